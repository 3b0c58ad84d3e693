"""The five exact chances of a contest, from its leads, by the rules and by icepool."""

from fractions import Fraction
from itertools import product
from statistics import median
from time import perf_counter

import icepool

from fight_or_flight.rules.chances import outcome_chances
from fight_or_flight.rules.outcomes import OUTCOMES
from fight_or_flight.rules.settings import Settings

from .figure import Figure, require

SETTINGS = Settings()
LEADS = [[0], [-7], [4], [12], [3, -2], [12, 8, 21]]


def _outcome(margin: int) -> str:
    step = 2 if abs(margin) >= SETTINGS.critical_margin else 1
    return OUTCOMES[2 + step * ((margin > 0) - (margin < 0))]


def _by_icepool(leads: list[int], disadvantage: bool) -> dict[str, Fraction]:
    """As one who knows icepool would write it: by the worst margin, with no joint enumeration."""
    d20 = icepool.Die(range(1, 21))
    flight = icepool.lowest(d20, d20) if disadvantage else d20
    fights = [d20 - lead for lead in leads]
    outcomes = (flight - (icepool.highest(fights) if len(fights) > 1 else fights[0])).map(_outcome)
    return {name: Fraction(outcomes.probability(name)) for name in OUTCOMES}


def measure(rounds: int = 200) -> dict[str, Figure]:
    contests = list(product(LEADS, (False, True)))
    ours, theirs = [], []
    for _ in range(rounds):
        start = perf_counter()
        found = [outcome_chances(leads, disadvantage, SETTINGS) for leads, disadvantage in contests]
        middle = perf_counter()
        expected = [_by_icepool(leads, disadvantage) for leads, disadvantage in contests]
        theirs.append(perf_counter() - middle)
        ours.append(middle - start)
        require(found == expected, "icepool gives other odds")
    ours_us, icepool_us = (1e6 * median(times) / len(contests) for times in (ours, theirs))
    return {"odds_vs_icepool": Figure(icepool_us / ours_us, {"ours_us": ours_us, "icepool_us": icepool_us})}
