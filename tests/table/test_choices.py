"""What a GM or a player has chosen is kept while it holds, and never applied to something else."""

import pytest

from fight_or_flight.text.words import word
from tests.faults.foundry import character, creature, new_actor
from tests.table.test_sides import tokens
from tests.table.test_who_is_there import HORSE, speeds

WEB = [{"id": "web", "name": "Web", "spell_level": 1, "needs_slot": True}]


def refused(table, **action):
    request = table.tabs[0].click({"do": "set", **action})
    table.settle()
    return word(request.reply["reason"])


def test_a_rout_has_the_overrides_of_its_force(sit):
    table = sit(creature("wight"))
    table.do("open")
    table.set("force", "terrain", -5, "enemies")
    table.do("move", creatures=tokens("ghoul", "ghast"), to="rout")
    assert (table.window["contest"]["pairings"][0]["flight"]["total"], table.chance) == (-5, "26%")


@pytest.fixture
def pledged(table):
    table.foundry.kits = {"Actor.mira": WEB}
    table.do("open")
    table.choose("main", "ask")
    table.player("ann", "partToken.mira", "use0")
    return table


@pytest.mark.parametrize(
    "change",
    [
        {"do": "set", "on": "retreat", "target": "", "field": "fleeing", "value": "enemies"},
        {"do": "move", "creatures": tokens("ghoul"), "to": "rout"},
        {"do": "move", "creatures": tokens("mira"), "to": "enemies"},
    ],
)
def test_a_spell_offered_for_an_escape_is_not_spent_on_a_chase(pledged, change):
    pledged.do(**change)
    asked = pledged.prompt("partToken.mira", "ann")
    assert (asked["urgent"], word(asked["text"][0])) == (True, "Who flees has changed, so answer again.")
    pledged.roll(10, 9)
    assert pledged.foundry.actors["Actor.mira"]["pools"]["spell1"]["left"] == 4


def test_it_still_counts_for_one_who_still_flees(pledged):
    pledged.do("move", creatures=tokens("mira"), to="rout")
    pledged.roll(10, 9)
    assert pledged.foundry.actors["Actor.mira"]["pools"]["spell1"]["left"] == 3


def test_the_next_turn_does_not_change_who_flees_once_someone_has_answered(table):
    table.do("open")
    table.do("take_part", creature="Token.tor", choice="stay")
    table.next_turn()
    assert table.window["setup"]["fleeing"] == "party"


@pytest.mark.parametrize(("given", "fate"), [({}, "captured"), ({"load1_0": "killed"}, "killed")])
def test_a_carriers_death_kills_its_load_only_if_the_gm_says_so(sit, given, fate):
    table = sit(character("pip", "bob", hp=0))
    table.do("open")
    table.set("creature", "carrier", "Token.tor", "Token.pip")
    table.roll(12, 9)
    assert "Tor, carrying Pip" in [word(each["label"]) for each in table.prompt("cost")["fields"]]
    table.choose("cost", "apply", cost="members", fate1="killed", **given)
    assert table.retreat.aftermath.fates == {"Token.tor": "killed", "Token.pip": fate}
    assert ("dead" in table.foundry.actors["Actor.pip"]["effects"]) == (fate == "killed")


@pytest.mark.parametrize("where", ["nearby", "aside", "enemies", "counted"])
def test_a_mount_goes_back_to_where_it_was_when_its_last_rider_gets_off(table, where):
    if where in ("nearby", "counted"):
        table.foundry.nearby, table.foundry.actors[HORSE["actor"]] = [HORSE], new_actor()
    else:
        table.foundry.add(creature("horse", disposition="neutral" if where == "aside" else "hostile"))
    table.do("open")
    if where == "counted":
        table.choose("nearby", "count")
    before = table.window["setup"]
    for rider in ("mira", "tor"):
        table.set("creature", "rides", "Token.horse", f"Token.{rider}")
    table.set("creature", "rides", None, "Token.mira")
    assert "Horse" in speeds(table)
    table.set("creature", "rides", None, "Token.tor")
    assert table.window["setup"] == before


def test_a_rider_can_be_ridden_but_not_by_its_own_mount(sit):
    table = sit(creature("pony", disposition="friendly", speeds={"walk": 40}))
    table.do("open")
    table.set("creature", "rides", "Token.tor", "Token.mira")
    table.set("creature", "rides", "Token.pony", "Token.tor")
    assert speeds(table) == {"Mira": 40, "Tor": 40, "Pony": 40}
    for rider in ("Tor", "Pony"):
        why = refused(
            table, on="creature", target=f"Token.{rider.lower()}", field="rides", value="Token.mira"
        )
        assert why == f"{rider}: It cannot ride Mira, whom it carries."
    table.do("move", creatures=tokens("mira"), to="new")
    assert [row["name"] for row in table.force("Party")["creatures"]] == []


def test_hiding_is_offered_again_after_the_wrap_up_is_undone(sit):
    table = sit(*(creature(id_, key=f"Scene.s.Token.{id_}") for id_ in ("wight", "wraith")))
    table.do("open")
    table.do("move", creatures=["Scene.s.Token.wight", "Scene.s.Token.wraith"], to="rout")
    table.roll(20, 1)
    for _ in range(2):
        table.choose("tracker", "hide")
        assert table.foundry.tokens["wight"]["hidden"]
        table.choose("tracker", "put_back")
        assert not table.foundry.tokens["wight"]["hidden"]


@pytest.mark.parametrize(
    ("on", "target", "field", "told"),
    [
        ("creature", "Token.ghoul", "level", "Ghoul: Level must be a whole number"),
        ("force", "enemies", "criticals", "Enemies: Fight criticals must be a whole number"),
        ("force", "party", "terrain", "Party: Terrain must be a whole number"),
    ],
)
def test_a_refused_field_says_whose_it_is(table, on, target, field, told):
    table.do("open")
    assert refused(table, on=on, target=target, field=field, value=1.5).startswith(told)


def test_a_refused_field_of_a_creatures_prompt_says_whose_it_is(table):
    table.declare()
    table.choose("main", "keep_all")
    assert table.refusal("check0", "typed", total=1.5).startswith("Mira: ")
