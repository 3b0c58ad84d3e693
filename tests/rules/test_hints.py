import copy
from fractions import Fraction

import pytest
from hypothesis import given

from fight_or_flight.rules.contest import Contest
from fight_or_flight.rules.hints import hints

from .build import encounters, escape, fight, one, read


def changed(data, hint):
    """The file with the hint's change made, as a GM would make it."""
    data = copy.deepcopy(data)
    kind = hint.kind
    if kind == "cover":
        return data | {"place": "enclosed"}
    for creature in [each for force in data["forces"] for each in force["creatures"]]:
        if creature["name"] not in hint.change["args"]["names"]:
            continue
        conditions = set(creature.get("conditions", []))
        match kind:
            case "end_fear":
                conditions -= {"frightened"}
            case "free":
                conditions -= {"blinded", "grappled", "stunned" if data["edition"] == 2014 else ""}
                speeds = creature.setdefault("speeds", {"walk": 30 if data["units"] == "ft" else 9})
                for way, normal in creature.get("normal_speeds", {}).items():
                    speeds[way] = max(normal, speeds.get(way, 0), key=Fraction)
            case "clear_ground":
                creature["impeded"] = False
            case "stay":
                creature["stays_behind"] = True
            case _:
                conditions.add({"frighten": "frightened", "restrain": "restrained"}[kind])
        creature["conditions"] = sorted(conditions)
    return data


@given(encounters(["contest"]))
def test_a_hints_figure_is_the_odds_with_that_change_made(data):
    found = hints(Contest(read(data)))
    assert [hint.chance for hint in found] == [escape(changed(data, hint)) for hint in found]
    assert [hint.chance for hint in found] == sorted((hint.chance for hint in found), reverse=True)
    assert all(hint.chance >= escape(data) for hint in found)


def test_a_hopeless_force_still_learns_what_helps_most():
    best, *_ = hints(Contest(read(fight([one("Tor"), one("Odo", level=20)], ours={"adjustment": -60}))))
    assert (best.change, best.chance, best.gain) == ({"key": "hint.stay", "args": {"names": ["Odo"]}}, 0, 20)


@pytest.mark.parametrize("data", [fight(theirs={"opposes": False}), fight(ours={"fight_criticals": 2})])
def test_there_are_no_hints_when_nothing_can_be_rolled(data):
    assert hints(Contest(read(data))) == []
