"""Short ways to write an encounter, and strategies that make them up."""

import json
from pathlib import Path

from hypothesis import strategies as st

from fight_or_flight import odds, read_encounter
from fight_or_flight.rules.encounter import HELPLESS
from fight_or_flight.rules.fields import SIZES, SPEED_TYPES

CRITICALS = ["margin", "natural_20", "either"]
EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.json"))


def one(name="Someone", **fields):
    return {"name": name, **fields}


def fight(party=None, *foes, ours=None, theirs=None, **fields):
    """A file's data: `party` flees from each list of `foes`. `ours` and `theirs` are fields of the Forces."""
    forces = [{"name": "Party", "creatures": party or [one()], **(ours or {})}]
    for place, creatures in enumerate(foes or [[one()]]):
        forces.append({"name": f"Foes {place + 1}", "creatures": creatures, **(theirs or {})})
    return {"forces": forces, **fields}


def read(data):
    return read_encounter(json.dumps(data))


def modifiers(data, side="flight"):
    return odds(read(data)).as_json()["contests"][0][side]


def escape(data):
    chances = odds(read(data)).odds
    return chances["flight_success"] + chances["flight_critical"]


_speeds = st.dictionaries(
    st.sampled_from(SPEED_TYPES), st.sampled_from([0, 7.5, 15, 30, 40, 80, "100/3", "0.1234"]), max_size=2
)
_conditions = ["frightened", "blinded", "stunned", "grappled", "incapacitated", "prone"]
_contributions = [{"kind": "spell", "level": 3}, {"kind": "maneuver", "degree": 1, "focus": 1}]
_creatures = st.fixed_dictionaries(
    {},
    optional={
        "count": st.integers(1, 4),
        "size": st.sampled_from(SIZES),
        "hp": st.sampled_from([0, 5, 10, 10]),
        "max_hp": st.just(10),
        "speeds": _speeds,
        "normal_speeds": _speeds,
        "conditions": st.lists(st.sampled_from(_conditions), max_size=2),
        "level": st.integers(1, 8),
        "cr": st.sampled_from([0.125, "1/2", 3]),
        "legendary_actions": st.booleans(),
        "legendary_resistances": st.integers(0, 1),
        "stays_behind": st.booleans(),
        "forgoes_defence": st.booleans(),
        "check_bonus": st.integers(-3, 9),
        "contribution": st.sampled_from(_contributions),
    },
)


@st.composite
def encounters(draw, procedures=("contest", "group_check")):
    """Data that can always be rolled, in which no two creatures share a name."""
    forces = []
    for place in range(draw(st.integers(2, 3))):
        able = draw(_creatures) | {"hp": 10, "level": 3, "stays_behind": False}
        able["conditions"] = [each for each in able.get("conditions", []) if each not in HELPLESS]
        creatures = [able, *draw(st.lists(_creatures, max_size=3))]
        forces.append([one(f"C{place}.{index}", **each) for index, each in enumerate(creatures)])
    return fight(
        *forces,
        ours={"attempts_this_round": draw(st.integers(0, 1)), "adjustment": draw(st.integers(-5, 5))},
        procedure=draw(st.sampled_from(procedures)),
        edition=draw(st.sampled_from([2014, 2024])),
        units=draw(st.sampled_from(["ft", "m"])),
        difficult_terrain=draw(st.booleans()),
        place=draw(st.sampled_from(["open", "open", "enclosed", "underwater"])),
        settings={"critical": draw(st.sampled_from(CRITICALS))},
    )
