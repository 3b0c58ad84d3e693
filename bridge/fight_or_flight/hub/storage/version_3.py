"""The step from version 2 of the database. It works on plain JSON, so later models cannot change it.

A combat may lack some of its retreats, and a retreat may lack its combat.
"""

import json
import sqlite3
from collections.abc import Callable

from .version_2 import Json

# Each row gets the `changed` stamp, which tells the newer of two copies, and each retreat its combat.
# Version 2 kept no time of change. A combat's count of events orders its copies just as well.
_STAMPS = (
    "ALTER TABLE combats ADD COLUMN changed INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE combats ADD COLUMN origins TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE retreats ADD COLUMN changed INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE outbox ADD COLUMN changed INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE retreats ADD COLUMN combat TEXT NOT NULL DEFAULT ''",
    "UPDATE combats SET changed = ifnull(json_extract(state, '$.events'), 0) WHERE json_valid(state)",
    "UPDATE retreats SET combat = ifnull(json_extract(state, '$.combat'), '') WHERE json_valid(state)",
    """
    UPDATE retreats SET changed = combats.changed
    FROM combats WHERE combats.world = retreats.world AND combats.id = retreats.combat
    """,
    "UPDATE outbox SET changed = seq",
    "CREATE INDEX retreats_of_combat ON retreats (world, combat)",
)
# These let the log count loose ends, and find a foe who got away, without reading any retreat.
_LOOSE_ENDS = (
    "ALTER TABLE retreats ADD COLUMN at_large TEXT NOT NULL DEFAULT ''",
    "CREATE INDEX loose_ends ON retreats (world, time, unsettled) WHERE unsettled",
    "CREATE INDEX foes_at_large ON retreats (world, time, at_large, combat, id) WHERE at_large != ''",
)


def migrate(connection: sqlite3.Connection) -> None:
    def rewrite(table: str, condition: str, change: Callable[[Json], None]) -> None:
        rows = connection.execute(f"SELECT rowid, state FROM {table} WHERE json_valid(state) AND {condition}")
        for row, text in rows.fetchall():
            state = json.loads(text)
            change(state)
            connection.execute(f"UPDATE {table} SET state = ? WHERE rowid = ?", (json.dumps(state), row))

    for statement in (*_STAMPS, *_LOOSE_ENDS):
        connection.execute(statement)
    rewrite("combats", "json_extract(state, '$.corrections') != '{}'", _restate_corrections)
    rewrite("combats", "json_extract(state, '$.cued')", _name_triggers)
    rewrite("combats", "json_type(state, '$.forces') = 'object'", _restate_forces)
    rewrite(
        "retreats",
        "json_type(state, '$.draft.rout.force') = 'object'",
        lambda retreat: _restate_openness(retreat["draft"]["rout"]["force"]),
    )


def _restate_corrections(combat: Json) -> None:
    """A GM's correction of tries or criticals was a difference. Now it is the count that they meant.

    Version 1 kept it under a Force's id, among those by creature. Only a snapshot tells who is in a Force,
    so such a correction moves onto the Force until one comes.
    """
    for id_, force in combat["forces"].items():
        force["unclaimed"] = combat["corrections"].pop(id_, None)
    combat["corrections"] = {
        key: _as_meant(key, old, combat["ledger"]) for key, old in combat["corrections"].items()
    }


def _as_meant(key: str, old: dict[str, int], ledger: list[Json]) -> Json:
    ran = [entry for entry in ledger if key in entry["creatures"]]
    tries = [entry for entry in ran if entry["attempt"] and entry["round"] == old["round"]]
    return {
        "round": old["round"],
        "attempts": _said(old["attempts"], tries),
        "criticals": _said(old["criticals"], [entry for entry in ran if entry["critical"]]),
    }


def _said(offset: int, entries: list[Json]) -> Json | None:
    if not offset:
        return None
    return {"value": max(0, len(entries) + offset), "covers": [entry["retreat"] for entry in entries]}


def _name_triggers(combat: Json) -> None:
    """Version 2 stored only that a combat's one cue had been answered. Now each trigger is stored by name."""
    foes = combat.get("homes", {}).get("enemies", "enemies")
    combat["morale"] = {"spoken": [f"{foes}/leader", f"{foes}/half"]}
    del combat["cued"]


def _restate_forces(combat: Json) -> None:
    for force in combat["forces"].values():
        _restate_openness(force)


def _restate_openness(force: Json) -> None:
    """A Force's `open` was either a guess or the GM's word. Only the GM's word is kept, as `revealed`.

    The guess opened the party's side alone. A closed Force there stays closed, whoever closed it.
    """
    was_open = force.pop("open", False)
    if not force.get("blank") and was_open != (force.get("side") == "party"):
        force["revealed"] = was_open
