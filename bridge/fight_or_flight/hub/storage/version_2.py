"""The step from version 1 of the database. It works on plain JSON, so later models cannot change it."""

import json
import sqlite3
from fractions import Fraction
from itertools import groupby
from typing import Any, TypeAlias

from .search import searchable

Json: TypeAlias = dict[str, Any]

_HOME_NAMES = {"Party": "force.party", "Enemies": "force.enemies"}
_STAGES = {"open": "draft", "verifying": "under_way", "rolling": "under_way", "checks": "under_way"}
_CONTEST = ("parts", "resources", "roller", "told_hopeless", "tries", "tab", "dice", "retries")
_GROUP_CHECK = ("dc", "start_round", "runners", "had_gone", "decision", "loss", "regroup")
_ESCAPES = ("flight_success", "flight_critical", "unopposed", "retreat")


def _pick(source: Json, *names: str) -> Json:
    return {name: source[name] for name in names if name in source}


def _force(id_: str, old: Json, combat: Json) -> Json:
    """A Force that the GM made has its side guessed when its members are next seen."""
    homes = [home for home, force in combat["homes"].items() if force == id_]
    named = old["name"] not in _HOME_NAMES
    return _pick(old, "using", "adjustment", "adjustment_label") | {
        "default_name": {"key": _HOME_NAMES.get(old["name"], "force.new"), "args": {}},
        "name": old["name"] if named else None,
        "side": "party" if homes == ["party"] else "foes" if homes else "third",
        "open": homes == ["party"],
        "blank": len(homes) != 1,
        "opposed_by": {
            other: each["opposes"][id_] for other, each in combat["forces"].items() if id_ in each["opposes"]
        },
        "got_away": old.get("got_away_by") if old.get("got_away") else None,
    }


def _correction(force: Json) -> Json | None:
    past = max(force["pasts"], key=lambda each: len(each["retreats"]))
    made = {
        "round": past["attempts_round"],
        "attempts": past["attempts_offset"],
        "criticals": past["criticals_offset"],
    }
    return made if made["attempts"] or made["criticals"] else None


def _pin_rulings(encounter: Json) -> None:
    """Two rulings have changed, and a past retreat keeps the numbers that it was played with."""
    for force in encounter["forces"]:
        for creature in force["creatures"]:
            speeds = {way: Fraction(speed) for way, speed in (creature["speeds"] or {}).items()}
            walk, fly = speeds.get("walk", 0), speeds.get("fly", 0)
            if speeds.get("swim") and (walk or fly) and not speeds.get(creature["moving"]):
                creature["moving"] = "fly" if fly >= walk else "walk"
        standing = [each for each in force["creatures"] if not each["excluded"] and each["hp"] > 0]
        if force["using"] is None and all(each["size"] == "colossal" for each in standing):
            force["using"] = []


def _scene(frozen: Json) -> Json:
    encounter, members = frozen["encounter"], frozen["members"]
    _pin_rulings(encounter)
    involved = [
        force for force in encounter["forces"] if any(each["id"] in members for each in force["creatures"])
    ]
    involved.sort(key=lambda force: force["name"] != encounter["fleeing"])
    players = {
        force["name"] for force, side in zip(involved, frozen["sides"], strict=True) if side["players"]
    }
    banners = {
        name: {"title": name, "side": "party" if name in players else "foes", "open": name in players}
        for name in (force["name"] for force in encounter["forces"])
    }
    return frozen | {"banners": banners}


def _retreat(old: Json) -> Json:
    contest = _pick(old, *_CONTEST) | {"kind": "contest", "verifying": old["stage"] == "verifying"}
    group_check = _pick(old, *_GROUP_CHECK) | {"kind": "group_check"}
    chosen, shelved = (contest, group_check) if old["procedure"] == "contest" else (group_check, contest)
    if (loss := old["loss"]) and loss["posts"]:
        loss["posted"] = loss["hint"]
    taken_out = {"combatants": old["removed"], "guests": old["guests_out"], "turn": old["turn_to_restore"]}
    return _pick(old, "id", "combat", "time", "void", "outcome") | {
        "stage": _STAGES.get(old["stage"], old["stage"]),
        "draft": _pick(old, "watchers", "fleeing", "giver", "carriers", "table_asked", "votes")
        | {"shelved": [shelved]},
        "procedure": chosen,
        "frozen": old["frozen"] and _scene(old["frozen"]),
        "aftermath": _pick(old, "price", "stayers", "fates", "turn_ended")
        | {
            "down_settled": old["down_settled"] or old["stage"] != "done",
            "taken_out": taken_out
            if old["tracker"] == "removed" or old["removed"] or old["guests_out"]
            else None,
            "combat_ended": old["tracker"] == "ended",
        },
        "writes": {
            id_: each for id_, each in old["writes"].items() if not each["purpose"].endswith("defence")
        },
        "notes": [
            {"kind": each["key"].removeprefix("note."), "values": each["args"]} for each in old["notes"]
        ],
        "card": {"revision": old["card_revision"], "digest": old["card_digest"], "shown": old["card_shown"]},
    }


def _settle_rout(old: Json, retreat: Json, old_combat: Json, combat: Json) -> None:
    """A rout was a Force from the start. Now it is one only once it has got away."""
    rout, frozen = old["rout"], retreat["frozen"]
    away = (old["outcome"] in _ESCAPES or old["decision"] == "loss") and not old["void"]
    if away:
        retreat["aftermath"]["departure"] = {"force": frozen["force"]}
    was = rout and (old_combat["forces"].get(rout["force"]) or rout.get("state"))
    if not was or not was["split_from"]:
        return
    split, parent = rout["force"], was["split_from"]
    force = combat["forces"].get(split) or _force(split, was, old_combat) | {"opposed_by": rout["opposed"]}
    creatures = [key for key, each in combat["places"].items() if each == split] or rout["creatures"]
    retreat["draft"] |= {
        "fleeing": parent,
        "rout": {"creatures": creatures, "force": force | {"got_away": None}},
    }
    if away:
        retreat["aftermath"]["departure"]["places"] = dict.fromkeys(creatures, parent)
    elif combat["forces"].pop(split, None):
        combat["places"] |= {key: parent for key in creatures if combat["places"].get(key) == split}
    if frozen and not away:
        frozen["force"] = "routed"


def _combat(old: Json, old_retreats: list[Json]) -> tuple[Json, list[Json]]:
    combat = old | {
        "places": dict(old["places"]),
        "forces": {id_: _force(id_, each, old) for id_, each in old["forces"].items()},
        "corrections": {id_: made for id_, each in old["forces"].items() if (made := _correction(each))},
    }
    retreats = {each["id"]: _retreat(each) for each in old_retreats}
    for each in old_retreats:
        _settle_rout(each, retreats[each["id"]], old, combat)
    for entry in combat["ledger"]:
        members = retreats[entry["retreat"]]["frozen"]["members"]
        entry["creatures"] = [key for key, each in members.items() if each["role"] in ("runs", "stays")]
    return combat, list(retreats.values())


def _words(retreat: Json) -> str:
    scene, loss = retreat["frozen"] or {"members": {}, "banners": {}}, retreat["procedure"].get("loss") or {}
    names = dict.fromkeys(each["name"] for each in scene["members"].values())
    return searchable(
        [*names, *scene["banners"], *(loss.get(name, "") for name in ("title", "hint", "note"))]
    )


def migrate(connection: sqlite3.Connection) -> None:
    connection.execute("DROP TABLE audit")
    connection.execute("ALTER TABLE retreats ADD COLUMN words TEXT NOT NULL DEFAULT ''")
    rows = connection.execute(
        "SELECT world, json_extract(state, '$.combat'), id FROM retreats ORDER BY 1, 2, rowid"
    )
    ids = {combat: [row[2] for row in its] for combat, its in groupby(rows, lambda row: row[:2])}
    for world, id_, state in connection.execute("SELECT world, id, state FROM combats").fetchall():
        read = "SELECT state FROM retreats WHERE world = ? AND id = ?"
        old = [
            json.loads(connection.execute(read, (world, each)).fetchone()[0])
            for each in ids.get((world, id_), [])
        ]
        combat, retreats = _combat(json.loads(state), old)
        connection.execute(
            "UPDATE combats SET state = ? WHERE world = ? AND id = ?", (json.dumps(combat), world, id_)
        )
        connection.executemany(
            "UPDATE retreats SET state = ?, words = ? WHERE world = ? AND id = ?",
            [(json.dumps(each), _words(each), world, each["id"]) for each in retreats],
        )
