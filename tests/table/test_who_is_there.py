"""Mounts that are not in the tracker, riders, carriers, and facts that could not be read."""

import pytest

from fight_or_flight.text.words import word
from tests.faults.foundry import character, creature, new_actor

HORSE = creature("horse", combatant=None, disposition="friendly", size="lg", speeds={"walk": 60}, cr=0.5)


def speeds(table):
    return {row["name"]: row["speed"] for row in table.force("Party")["creatures"]}


def carriers(table):
    return {each["name"]: each["carrier"] for each in table.window["setup"]["down"]}


@pytest.fixture
def stable(table):
    table.foundry.nearby, table.foundry.actors[HORSE["actor"]] = [HORSE], new_actor()
    table.do("open")
    return table


@pytest.mark.parametrize(
    ("answer", "counted"), [("count", ["Mira", "Tor", "Horse"]), ("leave_out", ["Mira", "Tor"])]
)
def test_a_mount_on_the_map_is_offered_once(stable, answer, counted):
    assert word(stable.prompt("nearby")["text"][0]) == "Horse is on the map, but not in the tracker."
    stable.choose("nearby", answer)
    assert list(speeds(stable)) == counted
    assert not stable.offered("nearby")


@pytest.mark.parametrize(("answer", "force"), [("count", "Party"), ("foes", "Enemies")])
def test_a_horse_with_a_hostile_token_can_join_either_side(stable, answer, force):
    stable.foundry.nearby = [HORSE | {"disposition": "hostile"}]
    stable.settle()
    stable.choose("nearby", answer)
    assert stable.force(force)["creatures"][-1]["name"] == "Horse"


def test_rides_is_one_choice_and_lasts_while_the_mount_can_move(stable):
    stable.set("creature", "rides", "Token.horse", "Token.mira")
    assert speeds(stable) == {"Mira": 60, "Tor": 30, "Horse": 60}
    stable.foundry.nearby = [HORSE | {"statuses": ["restrained"]}]
    stable.settle()
    assert speeds(stable)["Mira"] == 30


@pytest.mark.parametrize(
    ("tor", "fallen", "carrier", "warning"),
    [
        ({"strength": 16}, {}, "Token.tor", None),
        ({"strength": 8}, {"size": "sm"}, "Token.mira", None),
        ({"strength": 10}, {}, None, "Nobody who is free is strong enough to carry Pip."),
        (
            {"strength": 16, "statuses": ["grappled"]},
            {},
            None,
            "Nobody who is free is strong enough to carry Pip.",
        ),
        ({"strength": 16}, {"statuses": ["grappled"]}, None, "Pip is held fast, so nobody can pick them up."),
    ],
)
def test_a_carrier_is_chosen_by_size_and_strength(sit, tor, fallen, carrier, warning):
    table = sit(character("pip", "bob", hp=0, **fallen))
    table.foundry.tokens["mira"] |= {"size": "sm", "strength": 9}
    table.foundry.tokens["tor"] |= tor
    table.do("open")
    assert carriers(table) == {"Pip": carrier}
    assert [each for each in table.warnings if "Pip" in each] == [warning] * bool(warning)


def test_a_player_who_will_not_carry_passes_it_to_the_next(sit):
    table = sit(character("pip", "bob", hp=0, size="sm"))
    table.foundry.tokens["tor"]["strength"] = 18
    table.do("open")
    table.choose("main", "ask")
    assert table.told("bob")[-1] == "Pip cannot run. Will Tor carry them?"
    table.player("bob", "carry", "cannot_carry")
    table.player("ann", "carry", "carry")
    assert carriers(table) == {"Pip": "Token.mira"}
    assert not table.offered("carry")


def test_a_fact_that_could_not_be_read_is_asked_for_and_never_taken_as_zero(table):
    table.foundry.tokens["mira"] |= {"unknown": ["speed", "hp"], "speeds": {}, "hp": 0}
    table.do("open")
    assert speeds(table) == {"Mira": 30, "Tor": 30}
    assert [each["name"] for each in table.prompt("unknown")["fields"]] == ["speed", "hp"]
    table.choose("unknown", "fill_in", speed=45, hp=12)
    assert speeds(table)["Mira"] == 45
    assert not table.offered("unknown")


def test_a_shark_swims_until_one_click_puts_it_on_land(table):
    table.foundry.tokens["ghoul"]["speeds"] = {"walk": 5, "swim": 40}
    table.do("open")
    assert table.force("Enemies")["creatures"][0]["speed"] == 40
    table.choose("land", "on_land")
    assert table.force("Enemies")["creatures"][0]["speed"] == 5


def test_a_creature_keeps_its_overrides_and_its_check_when_its_token_is_replaced(table):
    table.do("open")
    table.set("creature", "speed", 50, "Token.tor")
    table.foundry.tokens["tor"]["key"] = "Combat.fight.Combatant.tor"
    table.settle()
    assert speeds(table)["Tor"] == 50
    table.set("retreat", "procedure", "group_check")
    table.choose("main", "declare")
    table.foundry.tokens["tor"]["key"] = "Token.elsewhere"
    table.choose("main", "keep_all")
    table.choose("check0", "typed", total=1)
    table.choose("check1", "typed", total=20)
    assert table.retreat.outcome == "retreat"


def test_a_mount_that_stood_aside_joins_its_rider(sit):
    table = sit(creature("pony", disposition="neutral", speeds={"walk": 40}))
    table.do("open")
    table.set("creature", "rides", "Token.pony", "Token.mira")
    assert speeds(table) == {"Mira": 40, "Tor": 30, "Pony": 40}


@pytest.mark.parametrize("mounts_first", [True, False])
def test_a_rider_who_bolts_takes_the_mount(stable, mounts_first):
    steps = [
        lambda: stable.set("creature", "rides", "Token.horse", "Token.mira"),
        lambda: stable.do("move", creatures=["Token.mira"], to="rout"),
    ]
    for step in steps if mounts_first else reversed(steps):
        step()
    stable.roll(10, 10)
    assert stable.retreat.scene.with_role("runs") == ["Token.mira", "Token.horse"]


def test_a_mount_that_is_taken_from_its_rider_gives_no_speed(stable):
    stable.set("creature", "rides", "Token.horse", "Token.mira")
    stable.do("move", creatures=["Token.horse"], to="enemies")
    assert speeds(stable) == {"Mira": 30, "Tor": 30}
