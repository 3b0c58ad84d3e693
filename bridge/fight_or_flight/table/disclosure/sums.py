"""When hidden creatures change the result, the enemy's total takes the difference. So the sums agree."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import TypeAlias

from ...rules.contest import Contest, Rolled
from ...rules.encounter import Encounter, Force
from ...rules.outcomes import OUTCOMES, outcome, worst
from .known import Known

ByForce: TypeAlias = dict[str, int]

_NATURAL = 20
_DIE_SPREAD = 2 * _NATURAL  # two rolls' margins never differ by more


def _leads(contest: Contest) -> ByForce:
    return {pairing.against: lead for pairing, lead in zip(contest.pairings, contest.leads, strict=True)}


def _agrees(seen: Contest, rolled: Rolled, fights: ByForce, leads: ByForce) -> bool:
    """Whether these dice and leads give what really happened, to the runners and to those who stayed."""
    dice, settings = [fights[force] for force in leads], seen.encounter.settings
    if worst(min(rolled.flight), dice, list(leads.values()), settings) != rolled.outcome:
        return False
    if not (rolled.second_flight and seen.sacrifice.creatures):
        return True
    unaided = [lead - seen.sacrifice.value for lead in leads.values()]
    got_out = worst(min(rolled.second_flight), dice, unaided, settings) == "flight_critical"
    return got_out == (rolled.stayers == "escape")


def _deciding(real: Contest, flight: int, fights: ByForce) -> str:
    """The pursuer against whom the runners did worst."""
    leads = _leads(real)

    def how_it_went(force: str) -> tuple[int, int]:
        result = outcome(flight, fights[force], leads[force], real.encounter.settings)
        return OUTCOMES.index(result), leads[force] - fights[force]

    return min(leads, key=how_it_went)


def _dice_to_show(fights: ByForce, decider: str, changeable: list[str]) -> Iterator[ByForce]:
    """The true dice first. No total can explain a natural 20, or the lack of one, so then a die gives way."""
    yield fights
    for force in changeable:
        yield fights | {force: fights[decider]}
    yield fights | {force: min(fights[force], _NATURAL - 1) for force in changeable}


def squared(
    known: Known, seen: Contest, real: Contest, rolled: Rolled, fights: ByForce, watched: str | None
) -> tuple[Encounter, ByForce]:
    """The encounter to show, and each pursuer's die. The difference goes in as the GM's adjustment.

    A player has cast the die of the `watched` pursuer, so that one stays as it fell.
    """
    shown, true = _leads(seen), _leads(real)
    if _agrees(seen, rolled, fights, shown):
        return seen.encounter, fights
    own, decider = seen.fleeing.force, _deciding(real, min(rolled.flight), fights)
    nearness = {each.force.name: known.nearness(each.force) for each in seen.opponents}
    # If a wholly hidden Force decided it, the plainest enemy takes the credit.
    plainest = sorted(
        shown, key=lambda force: (force != decider, nearness[force], shown[force] - fights[force])
    )
    # Players have read their own numbers before the roll, so those never move.
    own_moves = known.nearness(own) < max(nearness.values())

    def shifts_for(dice: ByForce, nudge: int) -> ByForce:
        wanted = true[decider] - fights[decider] + nudge
        if own_moves:
            return {own.name: wanted - min(shown[force] - dice[force] for force in shown)}
        leads = true | {plainest[0]: wanted + dice[plainest[0]]}
        return {force: shown[force] - leads[force] for force in shown}

    def fits(dice: ByForce, shifts: ByForce) -> bool:
        leads = {force: shown[force] + shifts.get(own.name, 0) - shifts.get(force, 0) for force in shown}
        return _agrees(seen, rolled, dice, leads)

    reach = _DIE_SPREAD + real.encounter.settings.critical_margin
    changeable = [force for force in plainest if force != watched]
    tries = product(_dice_to_show(fights, decider, changeable), sorted(range(-reach, reach + 1), key=abs))
    dice, nudge = next((each for each in tries if fits(each[0], shifts_for(*each))), (fights, 0))
    shifts = shifts_for(dice, nudge)

    def shifted(force: Force) -> Force:
        return replace(force, adjustment=force.adjustment + shifts.get(force.name, 0))

    return seen.encounter.model_copy(update={"forces": list(map(shifted, seen.encounter.forces))}), dice
