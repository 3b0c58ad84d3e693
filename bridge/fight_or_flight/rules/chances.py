"""Exact odds of the contest, in whole-number weights.

A higher Fight die never helps the fleeing Force. So for each Flight die, the Fight dice that allow an
outcome or better run from 1 up to a bound, and several opponents multiply their bounds.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from .outcomes import OUTCOMES
from .settings import Settings

FACES = range(1, 21)
# How many rolls end in each face: of one die, and of the lower of two.
_FLIGHT_WEIGHTS = {False: [1] * 20, True: [41 - 2 * face for face in FACES]}

Bounds = Sequence[int]  # for each Flight die, how many Fight dice allow the outcome


@lru_cache
def _up_to(offset: int) -> Bounds:
    """The Fight dice that are at most the Flight die plus `offset`."""
    return tuple(max(0, min(20, face + offset)) for face in FACES)


def _flight_critical(lead: int, settings: Settings) -> Bounds:
    bounds = [0] * 20 if settings.critical == "natural_20" else _up_to(lead - settings.critical_margin)
    return bounds if settings.critical == "margin" else [*bounds[:-1], _up_to(lead - 1)[-1]]


def _no_fight_critical(lead: int, settings: Settings) -> Bounds:
    bounds = [20] * 20 if settings.critical == "natural_20" else _up_to(lead + settings.critical_margin - 1)
    if settings.critical == "margin":
        return bounds
    return [min(bound, max(19, no_loss)) for bound, no_loss in zip(bounds, _up_to(lead), strict=True)]


def _ways(opponents: Sequence[Bounds], disadvantage: bool) -> int:
    return sum(map(prod, zip(_FLIGHT_WEIGHTS[disadvantage], *opponents, strict=True)))


def _all_ways(opponents: int, disadvantage: bool) -> int:
    return int(20 ** (opponents + 1 + disadvantage))


def escape_chance(leads: list[int], disadvantage: bool) -> Fraction:
    ways = _ways([_up_to(lead - 1) for lead in leads], disadvantage)
    return Fraction(ways, _all_ways(len(leads), disadvantage))


def outcome_chances(leads: list[int], disadvantage: bool, settings: Settings) -> dict[str, Fraction]:
    total = _all_ways(len(leads), disadvantage)
    or_better = [
        total,
        _ways([_no_fight_critical(lead, settings) for lead in leads], disadvantage),
        _ways([_up_to(lead) for lead in leads], disadvantage),
        _ways([_up_to(lead - 1) for lead in leads], disadvantage),
        _ways([_flight_critical(lead, settings) for lead in leads], disadvantage),
        0,
    ]
    return {name: Fraction(or_better[i] - or_better[i + 1], total) for i, name in enumerate(OUTCOMES)}


def stayers_chance(leads: list[int], sacrifice: int, disadvantage: bool, settings: Settings) -> Fraction:
    """Two Flight criticals against the same Fight dice, the second without the Sacrifice bonus."""
    weights = _FLIGHT_WEIGHTS[disadvantage]
    firsts = [_flight_critical(lead, settings) for lead in leads]
    seconds = [_flight_critical(lead - sacrifice, settings) for lead in leads]
    ways = 0
    for face, weight in enumerate(weights):
        if all(second[face] for second in seconds):
            both = [
                [min(bound, second[face]) for bound in first]
                for first, second in zip(firsts, seconds, strict=True)
            ]
            ways += weight * _ways(both, disadvantage)
    return Fraction(ways, _all_ways(len(leads), disadvantage) * sum(weights))


def bonus_needed(leads: list[int]) -> int:
    """What Flight lacks for its best roll to beat every opponent's worst."""
    return max(0, -18 - min(leads))
