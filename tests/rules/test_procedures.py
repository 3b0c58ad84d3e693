"""The edges of rolling a contest or a group check that the worked cases leave out."""

import random
from decimal import Decimal
from fractions import Fraction

import pytest

from fight_or_flight import EncounterError, odds, resolve
from fight_or_flight.rules.chances import bonus_needed, escape_chance
from fight_or_flight.rules.contest import Contest
from fight_or_flight.rules.phrase import percent
from fight_or_flight.text.words import word

from .build import fight, one, read

STAYER = [one(), one(stays_behind=True)]
PAIR = [one(count=2)]


def group(party, *foes, **fields):
    return read(fight(party, *foes, procedure="group_check", **fields))


@pytest.mark.parametrize(
    ("dice", "outcome", "stayers"),
    [
        ([15, 5, 15], "flight_critical", "escape"),
        ([15, 5, 14], "flight_critical", "lost"),
        ([6, 5], "flight_success", "lost"),
        ([5, 5], "tie", None),
        ([4, 5], "fight_success", None),
    ],
)
def test_a_sacrifice_worth_nothing_is_still_a_sacrifice(dice, outcome, stayers):
    result = resolve(read(fight(STAYER, PAIR, dice=[*dice, 1, 1])))
    assert (result.outcome, result.stayers, result.dice) == (outcome, stayers, dice)


def test_the_second_flight_roll_keeps_disadvantage():
    result = resolve(read(fight(STAYER, PAIR, ours={"fight_criticals": 1}, dice=[20, 20, 1, 20, 2])))
    assert (result.outcome, result.stayers) == ("flight_critical", "lost")


def test_disadvantage_never_stacks():
    data = fight(ours={"fight_criticals": 1, "attempts_this_round": 3}, dice=[9, 8, 7, 1, 1])
    assert resolve(read(data)).dice == [9, 8, 7]


def test_a_natural_20_that_loses_is_no_critical():
    data = fight(ours={"adjustment": -5}, settings={"critical": "natural_20"}, dice=[20, 19])
    assert resolve(read(data)).outcome == "fight_success"


@pytest.mark.parametrize("procedure", ["contest", "group_check"])
def test_a_force_with_nobody_counted_does_not_oppose(procedure):
    encounter = read(fight([one(level=1)], [one(hp=0)], [], procedure=procedure, dice=[]))
    assert resolve(encounter).outcome == odds(encounter).outcome == "unopposed"


def test_too_few_dice_is_an_error_only_when_rolling():
    encounter = read(fight(STAYER, PAIR, dice=[20, 1]))
    assert odds(encounter).outcome is None
    with pytest.raises(EncounterError, match="dice: too few"):
        resolve(encounter)


def test_dice_come_from_the_given_generator():
    twin = random.Random(7)
    assert resolve(read(fight()), rng=random.Random(7)).dice == [twin.randint(1, 20), twin.randint(1, 20)]


def test_ninety_nine_opponents_have_exact_odds():
    chances = odds(read(fight([one()], *[[one()]] * 99))).odds
    beaten = sum(Fraction(face - 1, 20) ** 99 for face in range(1, 21)) / 20
    assert chances["flight_success"] + chances["flight_critical"] == beaten


def test_the_bonus_needed_is_the_least_that_gives_a_chance():
    needed = bonus_needed([-30, 4])
    assert escape_chance([-30 + needed, 4], True) > 0 == escape_chance([-31 + needed, 4], True)


def test_a_runner_at_speed_zero_is_warned_of_but_not_one_who_stays():
    party = [one("Tor", conditions=["grappled"]), one("Odo", conditions=["grappled"], stays_behind=True)]
    (stuck,) = Contest(read(fight(party))).warnings()
    assert stuck == {"key": "warning.speed_zero", "args": {"names": ["Tor"]}}


def test_a_force_that_pays_for_lacking_walk_is_warned_of():
    (shark,) = Contest(read(fight([one()], [one(speeds={"swim": 40})]))).warnings()
    assert word(shark).startswith("Foes 1 pays")


@pytest.mark.parametrize(("walk", "dc"), [(29, 5), (30, 10), (31, 15), (60, 15), (60.5, 20)])
def test_dc_steps_with_no_doubling(walk, dc):
    foe = one(speeds={"walk": walk}, legendary_actions=True, monstrous=True)
    assert odds(group([one(level=1)], [foe])).dc == dc


def test_characters_at_speed_zero_set_the_dc_when_all_are():
    assert odds(group([one(level=1, conditions=["grappled"])])).dc == 20


def test_the_gm_may_set_the_dc():
    assert odds(group([one(level=1)], dc=20)).odds == {"retreat": Fraction(1, 20)}


def test_contest_fields_do_nothing_in_a_group_check():
    party = [one(level=1, stays_behind=True, conditions=["frightened"])]
    laden = group(party, ours={"fight_criticals": 2, "adjustment": 9})
    assert odds(laden) == odds(group([one(level=1)]))


def test_all_roll_even_once_the_result_is_certain():
    result = resolve(group([one(level=1, count=3)], dice=[10, 10, 10]))
    assert (result.outcome, result.passed) == ("retreat", 3)


def test_the_odds_of_a_vast_group_check_can_be_written():
    result = odds(group([one(level=1, count=1700, forgoes_defence=True)]))
    numerator, denominator = result.as_json()["odds"]["retreat"].split("/")
    assert len(denominator) > 4300
    assert Fraction(int(Decimal(numerator)), int(Decimal(denominator))) == result.odds["retreat"]


@pytest.mark.parametrize(
    ("chance", "shown"), [("0", "0%"), ("1/400", "<1%"), ("1/8", "13%"), ("399/400", ">99%"), ("1", "100%")]
)
def test_only_the_impossible_and_the_certain_read_so(chance, shown):
    assert str(percent(Fraction(chance))) == shown
