from fractions import Fraction

import pytest

from fight_or_flight.rules.creatures import standing
from fight_or_flight.rules.encounter import Creature, Encounter, Force
from fight_or_flight.rules.fields import SPEED_TYPES
from fight_or_flight.systems.dnd5e.creatures import best_skill, creature, doubts, judge_movement
from fight_or_flight.text.words import word

from .build import facts

HALVED = {"ways": SPEED_TYPES, "multiplier": 0.5}
FEAR = HALVED | {"statuses": ["frightened"]}


def stands(world_units="ft", difficult_terrain=False, **fields):
    forces = [Force(name="Party", creatures=[Creature(name="Mira")])]
    encounter = Encounter(forces=forces, units=world_units, difficult_terrain=difficult_terrain)
    given = facts(**fields)
    made = creature(given, world_units)
    judge_movement(made, given, encounter)
    return standing(made, encounter)


def checks(**bonuses):
    return {"abilities": {}, "skills": {id_: {"ability": "dex", "check": n} for id_, n in bonuses.items()}}


def test_each_fact_reaches_the_rules():
    given = facts(
        name=" Old Red ",
        size="grg",
        hp=5,
        speeds={"walk": 40, "fly": 80, "swim": 0},
        normal_speeds={"fly": 90},
        moving="walk",
        statuses=[" Frightened"],
        level=3,
        cr=0.125,
        legendary_actions=3,
        legendary_resistances=2,
        monstrous=True,
        defeated=True,
        ignores_difficult_terrain=True,
    )
    assert creature(given, "ft") == Creature(
        name="Old Red",
        id="token",
        size="gargantuan",
        hp=5,
        max_hp=22,
        speeds={"walk": 40, "fly": 80},
        normal_speeds={"fly": 90},
        moving="walk",
        conditions=["frightened"],
        level=3,
        cr=Fraction(1, 8),
        legendary_actions=True,
        legendary_resistances=2,
        monstrous=True,
        excluded=True,
        ignores_difficult_terrain=True,
    )


def test_a_token_with_no_speed_does_not_get_the_files_default():
    assert stands(speeds={}).speed == 0


def test_a_halving_effect_slows_however_it_stacks():
    monk = {"speeds": {"walk": 25}, "normal_speeds": {"walk": 40}}
    assert stands(**monk, movement_changes=[HALVED]).slowed
    assert not stands(**monk).slowed


@pytest.mark.parametrize(
    "change", [HALVED | {"multiplier": 0.75}, HALVED | {"multiplier": None}, HALVED | {"ways": ["swim"]}]
)
def test_a_lesser_effect_or_one_on_another_way_of_moving_does_not_slow(change):
    assert not stands(speeds={"walk": 25}, normal_speeds={"walk": 30}, movement_changes=[change]).slowed


def test_halving_cannot_slow_what_never_moves():
    assert not stands(speeds={}, movement_changes=[HALVED]).slowed


@pytest.mark.parametrize("speeds", [{"walk": 15}, {}])
def test_slowing_that_comes_from_fear_does_not_count_twice(speeds):
    afraid = stands(
        speeds=speeds,
        normal_speeds={"walk": 30},
        unafraid_speeds={"walk": 30},
        movement_changes=[FEAR],
        statuses=["frightened"],
    )
    assert (afraid.frightened, afraid.inhibited, afraid.speed) == (True, False, speeds.get("walk", 0))


@pytest.mark.parametrize(
    "other",
    [
        {"unafraid_speeds": {"walk": 25}, "movement_changes": [FEAR, HALVED]},
        {"unafraid_speeds": {"walk": 10}, "movement_changes": [FEAR]},
        {"unafraid_speeds": {"walk": 40}, "movement_changes": [FEAR], "statuses": ["grappled"]},
    ],
)
def test_fear_does_not_hide_another_cause_of_slowing(other):
    assert stands(speeds={"walk": 5}, normal_speeds={"walk": 40}, **other).slowed


def test_a_region_impedes_only_the_way_of_moving_that_it_charges():
    bat = {"speeds": {"walk": 5, "fly": 30}}
    assert stands(costly_ways=["walk"]).impeded
    assert not stands(**bat, costly_ways=["walk"]).impeded
    assert stands(**bat, costly_ways=["walk"], moving="walk").impeded
    assert stands(**bat, costly_ways=["fly"]).impeded


def test_a_region_that_spares_a_creature_does_not_clear_the_battlefield():
    assert stands(difficult_terrain=True, costly_ways=["swim"]).impeded
    assert not stands(difficult_terrain=True, ignores_difficult_terrain=True).impeded


@pytest.mark.parametrize(
    ("speed", "units", "world_units", "expected"),
    [
        (9, "m", "ft", 30),
        (7.5, "m", "ft", 25),
        (10, "m", "ft", Fraction(100, 3)),
        (25, "ft", "m", Fraction(15, 2)),
        (0.1 + 0.2, "m", "m", Fraction(3, 10)),
        (1, "mi", "ft", 5280),
        (0.009, "km", "m", 9),
        (1_000_000, "mi", "ft", 1_000_000),
    ],
)
def test_speeds_are_converted_exactly_as_dnd5e_does(speed, units, world_units, expected):
    assert stands(world_units, speeds={"walk": speed}, units=units).speed == expected


def test_normal_and_unafraid_speeds_are_converted_too():
    halved = {"units": "m", "speeds": {"walk": 4.5}, "normal_speeds": {"walk": 9}}
    assert stands(**halved).slowed
    assert not stands(**halved, unafraid_speeds={"walk": 9}).slowed


@pytest.mark.parametrize(
    ("speed", "units", "suspect"),
    [(500, "ft", False), (3010, "ft", True), (150, "m", False), (151, "m", True), (1, "mi", True)],
)
def test_a_speed_past_any_in_the_game_is_suspect(speed, units, suspect):
    found = [word(doubt) for doubt in doubts(facts(speeds={"walk": 1e-3, "fly": speed}, units=units))]
    assert [f"Ghoul has a speed of {speed} {units}" in text for text in found] == [True] * suspect


def test_an_estimate_and_an_unknown_size_are_doubted():
    odd = facts(size="vast", estimated=True, speeds={})
    assert [doubt["key"] for doubt in doubts(odd)] == ["doubt.estimated", "doubt.size"]
    assert creature(odd, "ft").size == "medium"
    tagged = facts(size="vast", colossal=True)
    assert (creature(tagged, "ft").size, doubts(tagged)) == ("colossal", [])


@pytest.mark.parametrize(
    ("bonuses", "expected"),
    [
        ({"arc": 9, "ste": 3, "ath": 1}, ("ste", 3)),
        ({"ste": 2, "ath": 2}, ("ath", 2)),
        ({"ath": -2, "acr": -1}, ("acr", -1)),
        ({"arc": 9}, ("", 0)),
    ],
)
def test_the_odds_assume_the_best_skill_that_could_get_one_away(bonuses, expected):
    assert best_skill(facts(checks=checks(**bonuses)).checks) == expected
