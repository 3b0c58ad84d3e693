import copy
import random

from hypothesis import given
from hypothesis import strategies as st

from fight_or_flight import odds, read_encounter, resolve
from fight_or_flight.rules.outcomes import OUTCOMES

from .build import encounters, escape, read


@given(encounters(["contest"]))
def test_the_five_outcomes_sum_to_one(data):
    chances = odds(read(data)).odds
    assert sum(chances[name] for name in OUTCOMES) == 1
    assert min(chances.values()) >= 0
    assert chances["stayers_escape"] <= chances["flight_critical"]


@given(encounters(), st.randoms())
def test_the_order_of_creatures_is_irrelevant(data, rng):
    shuffled = copy.deepcopy(data)
    for force in shuffled["forces"]:
        rng.shuffle(force["creatures"])
    assert odds(read(shuffled)).as_json() == odds(read(data)).as_json()


@given(encounters())
def test_a_count_is_that_many_creatures(data):
    apart = copy.deepcopy(data)
    for force in apart["forces"]:
        force["creatures"] = [c | {"count": 1} for c in force["creatures"] for _ in range(c.get("count", 1))]
    assert odds(read(apart)).as_json() == odds(read(data)).as_json()


@given(encounters(["contest"]), st.integers(1, 10))
def test_a_bonus_never_lowers_a_forces_odds(data, bonus):
    ours, theirs = copy.deepcopy(data), copy.deepcopy(data)
    ours["forces"][0]["adjustment"] += bonus
    theirs["forces"][1]["adjustment"] = bonus
    assert escape(theirs) <= escape(data) <= escape(ours)


@given(encounters(["group_check"]), st.integers(1, 10))
def test_a_bonus_never_lowers_a_partys_odds(data, bonus):
    before = odds(read(data)).odds["retreat"]
    character = data["forces"][0]["creatures"][0]
    character["check_bonus"] = character.get("check_bonus", 0) + bonus
    assert odds(read(data)).odds["retreat"] >= before


@given(encounters())
def test_a_dumped_encounter_reads_back_the_same(data):
    encounter = read(data)
    again = read_encounter(encounter.model_dump_json())
    assert again == encounter
    assert (
        resolve(again, rng=random.Random(1)).as_json() == resolve(encounter, rng=random.Random(1)).as_json()
    )


@given(encounters(), st.integers(0, 99))
def test_the_dice_of_a_result_replay_it(data, seed):
    result = resolve(read(data), rng=random.Random(seed))
    assert resolve(read(data | {"dice": result.dice})) == result
