"""The planner on six creatures who have 100 options each and can mend one another, and on other fights."""

import json
import random
from dataclasses import replace
from statistics import median
from time import perf_counter

from fight_or_flight import Encounter, read_encounter
from fight_or_flight.encounter_file.plans import plan
from fight_or_flight.rules.contest import Contest
from fight_or_flight.rules.plans import ContestPlans

from .figure import Figure, require

_ILLS = ["frightened", "grappled", "blinded"]


def _encounter(creatures: int, options: int, highest: int, behind: int, mending: bool = False) -> Encounter:
    """Options worth up to `highest`, whose cost rises with their bonus, against foes `behind` ahead.

    With `mending`, each hero has an ill, half of the options mend some hero, and a fifth clash or leave.
    """
    rng = random.Random(1)

    def option(place: int) -> dict[str, object]:
        bonus = 1 + place % highest
        made = {"name": f"Option {place}", "kind": "other", "bonus": bonus, "cost": bonus + rng.randint(0, 3)}
        if mending and rng.random() < 0.5:
            made["mends"] = {"creature": f"Hero {rng.randrange(creatures)}", "ends": _ILLS}
        if mending and rng.random() < 0.2:
            made |= {"once": f"Effect {rng.randrange(5)}"} if rng.random() < 0.5 else {"leaves": True}
        return made

    party = [
        {"name": f"Hero {place}", "level": 5, "options": [option(each) for each in range(options)]}
        for place in range(creatures)
    ]
    for place, hero in enumerate(party if mending else ()):
        hero["conditions"] = [_ILLS[place % len(_ILLS)]]
    foes = {"name": "Foes", "adjustment": behind, "creatures": [{"name": "Foe", "count": creatures}]}
    return read_encounter(json.dumps({"forces": [{"name": "Party", "creatures": party}, foes]}))


def _ms(encounter: Encounter, rounds: int) -> float:
    times = []
    for _ in range(rounds):
        start = perf_counter()
        plans = plan(encounter).plans
        times.append(perf_counter() - start)
        cheapest = plans.cheapest if isinstance(plans, ContestPlans) else None
        picks = (
            {creature.name: option.contribution for creature, option in cheapest.contributions}
            if cheapest
            else {}
        )
    party, foes = encounter.forces
    played = replace(
        party, creatures=[replace(each, contribution=picks.get(each.name)) for each in party.creatures]
    )
    escape = Contest(Encounter(forces=[played, foes])).escape
    require(
        cheapest is not None and cheapest.escape == escape, "the plan does not give the odds that it claims"
    )
    return 1000 * median(times)


def measure(rounds: int = 20) -> dict[str, Figure]:
    detail = {
        "no_mending_ms": _ms(_encounter(6, 100, highest=20, behind=30), rounds),
        "all_600_distinct_ms": _ms(_encounter(6, 100, highest=100, behind=300), rounds),
        "usual_fight_ms": _ms(_encounter(5, 10, highest=4, behind=8), rounds),
        "horde_of_1000_ms": _ms(_encounter(1000, 5, highest=5, behind=20), rounds),
    }
    return {"plan_ms": Figure(_ms(_encounter(6, 100, highest=20, behind=30, mending=True), rounds), detail)}
