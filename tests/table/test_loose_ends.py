"""Captives, those left behind, prisoners and foes at large, and what the log and the recap say of them."""

import json

import pytest

from fight_or_flight.hub import limits
from fight_or_flight.hub.storage.store import Store, columns_of
from fight_or_flight.text.words import word
from tests.faults.foundry import COMBAT, character, creature

SINCE = "2000-01-01T00:00:00Z"


def ask(table, kind, **fields):
    request = table.tabs[0].request(lambda: {"type": f"ask_{kind}", **fields})
    table.settle()
    return request.reply


def open_ends(table):
    entries = ask(table, "log", unsettled=True)["entries"]
    found = [
        (word(end["name"]), end["kind"]) for each in entries for end in each["ends"] if not end["settled"]
    ]
    assert ask(table, "loose_ends")["count"] == len(found)
    return found


def effects(table, name):
    return [each["status"] for each in table.foundry.actors[f"Actor.{name}"]["effects"].values()]


def capture_tor(table):
    table.do("open")
    table.roll(13, 10)
    table.choose("cost", "apply", cost="members", fate1="captured")


def goblin(number, **facts):
    return creature(f"goblin{number}", name=f"Goblin {number}", kind="goblin", kind_name="Goblin", **facts)


@pytest.fixture
def routed(sit):
    """Two goblins and Old Red have got away. The ghouls are of a kind too."""
    table = sit(goblin(1), goblin(2), creature("red", name="Old Red", kind="dragon", hp=34, max_hp=256))
    for name in ("ghoul", "ghast"):
        table.foundry.tokens[name]["kind_name"] = name.title()
    table.do("open")
    table.set("retreat", "fleeing", "enemies")
    table.set("force", "adjustment", 40, "enemies")
    table.roll(10, 10)
    return table


def test_a_captured_hero_is_a_loose_end_and_its_sheet_shows_it_until_it_is_settled(table):
    capture_tor(table)
    assert (open_ends(table), effects(table, "tor")) == ([("Tor", "captive")], ["captured"])
    assert word(ask(table, "loose_ends", named=True)["latest"]) == "Tor (Captive)"
    table.choose("loose0", "save_note", loss_note="In the bell tower")
    assert len(ask(table, "log", search="tower")["entries"]) == 1
    table.foundry.combat = None
    table.choose("loose0", "settle")
    assert (open_ends(table), effects(table, "tor")) == ([], [])
    table.choose("loose0", "reopen")
    assert (table.panel["ends"][0]["note"], effects(table, "tor")) == ("In the bell tower", ["captured"])


@pytest.mark.parametrize("settled", [False, True])
def test_undo_takes_the_loose_end_and_its_effect_away(table, settled):
    before = table.foundry.documents()
    capture_tor(table)
    if settled:
        table.choose("loose0", "settle")
    table.choose("undo", "undo")
    assert (open_ends(table), table.panel["ends"], table.foundry.documents()) == ([], [], before)


@pytest.mark.parametrize(
    ("fate", "then"), [("injured", [("Pip", "left")]), ("captured", [("Pip", "captive")]), ("killed", [])]
)
def test_one_who_is_left_behind_is_open_unless_it_is_killed(sit, fate, then):
    table = sit(character("pip", "bob", hp=0))
    table.do("open")
    table.set("creature", "carrier", "", "Token.pip")
    table.set("force", "adjustment", 40, "party")
    table.roll(10, 10)
    assert open_ends(table) == [("Pip", "left")]
    table.choose("fates", "apply", fate0=fate)
    assert open_ends(table) == then


def test_a_hidden_captive_gets_no_effect_since_every_browser_would_receive_it(table):
    table.foundry.tokens["tor"]["hidden"] = True
    capture_tor(table)
    assert (open_ends(table), effects(table, "tor")) == ([("Tor", "captive")], [])


def test_only_a_named_foe_who_ran_is_open_until_the_gm_adds_another(routed):
    assert open_ends(routed) == [("Old Red", "escaped")]
    options = {word(each["label"]): each["value"] for each in routed.prompt("follow")["fields"][0]["options"]}
    routed.choose("follow", "follow", loose_end=options["Two goblins (At large)"])
    assert open_ends(routed) == [("Old Red", "escaped"), ("Two goblins", "escaped")]


def test_alike_prisoners_are_one_loose_end(sit):
    table = sit(goblin(1, hp=0), goblin(2, hp=0), goblin(3))
    table.do("open")
    table.do("move", creatures=["Token.ghoul", "Token.ghast"], to="aside")
    table.set("retreat", "fleeing", "enemies")
    table.set("force", "adjustment", 40, "enemies")
    table.roll(10, 10)
    assert open_ends(table) == []
    table.choose("fates", "apply", fate0="captured", fate1="captured")
    assert (open_ends(table), effects(table, "goblin1")) == ([("Two goblins", "prisoner")], [])


@pytest.mark.parametrize(
    ("force", "ends"),
    [
        ("enemies", [("Ghoul", "prisoner"), ("Ghast", "prisoner")]),
        ("party", [("Mira", "captive"), ("Tor", "captive")]),
    ],
)
def test_those_who_surrender_are_loose_ends(table, force, ends):
    table.do("open")
    table.set("retreat", "fleeing", force)
    table.choose("surrender", "surrender")
    if force == "party":
        for user in ("ann", "bob"):
            table.player(user, "consent", "agree")
    assert open_ends(table) == ends
    assert effects(table, "mira") == ["captured"] * (force == "party")


def returning(table, *creatures):
    table.tabs[0].send({"type": "world", "world": table.foundry.world() | {"combats": [COMBAT, "next"]}})
    snapshot = {"combat": "next", "order": [], "creatures": list(creatures)}
    table.tabs[0].send({"type": "snapshot", "snapshot": snapshot})
    found = ask(table, "returns", combat="next")["returns"]
    return [word([each["name"], each["scene"], *each["how"]]) for each in found]


def test_a_named_foe_is_known_again_by_its_actor_or_by_a_new_token_of_its_name(routed):
    told = ["Old Red, The crypt, Clean escape, in round 1, 34 of 256 hit points left"]
    assert returning(routed, creature("red", name="A stranger")) == told
    assert returning(routed, creature("copy", name="Old Red", kind="dragon")) == told
    assert returning(routed, creature("other", name="Young Red", kind="dragon"), goblin(1)) == []
    assert ask(routed, "returns", combat=COMBAT)["returns"] == []
    routed.choose("loose0", "settle")
    assert returning(routed, creature("red")) == []


def test_a_retreat_from_before_loose_ends_opens_none_by_itself(table):
    capture_tor(table)
    old = table.retreat
    old.aftermath.ends, old.aftermath.captive_marks, old.writes = {}, {}, {}
    table.foundry.actors["Actor.tor"]["effects"].clear()
    table.database.query("UPDATE retreats SET state = ?, unsettled = 0", old.model_dump_json())
    table.kill()
    table.settle()
    table.choose("tracker", "take_out")
    assert (open_ends(table), effects(table, "tor")) == ([], [])
    table.choose("follow", "follow")
    assert (open_ends(table), effects(table, "tor")) == ([("Tor", "captive")], ["captured"])


def test_however_many_are_open_a_reminder_and_the_tracker_read_only_a_few(routed, monkeypatch):
    retreat = routed.retreat
    for number in range(200):
        copy = retreat.model_copy(update={"id": f"old{number}", "combat": f"was{number}"})
        row = {"world": routed.world, "id": copy.id, "combat": copy.combat, "state": copy.model_dump_json()}
        row |= columns_of(copy)
        marks = ", ".join("?" * len(row))
        routed.database.query(f"INSERT INTO retreats ({', '.join(row)}) VALUES ({marks})", *row.values())
    read, original = [], Store._retreats
    monkeypatch.setattr(Store, "_retreats", lambda self, rows: read.extend(rows) or original(self, rows))
    assert (ask(routed, "loose_ends")["count"], len(read)) == (201, 0)
    assert len(ask(routed, "loose_ends", named=True)["latest"]) == limits.REMINDED
    assert len(returning(routed, creature("red"))) == 1
    assert len(read) <= limits.REMINDED + limits.RETURNS


def test_the_log_tells_the_whole_story_and_the_recap_only_what_the_card_does(table):
    table.foundry.tokens["ghast"] |= {"hidden": True, "name": "Secret lurker"}
    capture_tor(table)
    table.choose("loose0", "save_note", loss_note="Secret note")
    [entry] = ask(table, "log")["entries"]
    assert (
        " ".join(map(word, entry["story"])) == "Mira got away from Ghoul and Secret lurker. Tor was captured."
    )
    [recap] = ask(table, "recap", since=SINCE)["entries"]
    assert recap["story"] == [table.card["story"], *table.card["account"]]
    assert "Secret" not in json.dumps(recap)
    assert ask(table, "recap", since="2100-01-01T00:00:00Z")["entries"] == []
    table.choose("undo", "undo")
    assert ask(table, "recap", since=SINCE)["entries"] == []


def test_the_log_has_a_draw_that_the_card_keeps_back(table):
    table.foundry.settings = {"tables": {"woes": "Woes"}}
    table.do("open")
    table.roll(13, 10)
    table.dice["thrown"] = {"drawn": ["The map is lost."]}
    table.choose("cost", "apply", cost="table")
    [entry] = ask(table, "log")["entries"]
    assert [word(line) for line in entry["story"][1:]] == ["Drawn from Woes: The map is lost."]
