"""When hidden creatures change the result, the enemy's total takes the difference. So the sums agree."""

from dataclasses import replace

from ...rules.contest import Contest, Rolled
from ...rules.encounter import Encounter, Force
from ...rules.outcomes import OUTCOMES, outcome
from .known import Known


def _margins(contest: Contest, flight: int, fights: dict[str, int]) -> dict[str, int]:
    leads = zip(contest.pairings, contest.leads, strict=True)
    return {pairing.against: flight + lead - fights[pairing.against] for pairing, lead in leads}


def _agrees(seen: Contest, rolled: Rolled, fights: dict[str, int]) -> bool:
    faces = [*rolled.flight, *(fights[each.against] for each in seen.pairings), *rolled.second_flight, 1, 1]
    on_show = seen.roll(iter(faces).__next__)
    return on_show.outcome == rolled.outcome and on_show.stayers in (None, rolled.stayers)


def _deciding(real: Contest, flight: int, fights: dict[str, int]) -> str:
    """The pursuer against whom the runners did worst."""
    leads = {pairing.against: lead for pairing, lead in zip(real.pairings, real.leads, strict=True)}

    def how_it_went(force: str) -> tuple[int, int]:
        result = outcome(flight, fights[force], leads[force], real.encounter.settings)
        return OUTCOMES.index(result), leads[force] - fights[force]

    return min(leads, key=how_it_went)


def squared(known: Known, seen: Contest, real: Contest, rolled: Rolled) -> tuple[Encounter, dict[str, int]]:
    """The encounter to show, and each pursuer's die. The difference goes in as the GM's adjustment."""
    flight = min(rolled.flight)
    fights = {pairing.against: die for pairing, die in zip(real.pairings, rolled.fights, strict=True)}
    if _agrees(seen, rolled, fights):
        return seen.encounter, fights
    own, decider, margins = (
        seen.fleeing.force,
        _deciding(real, flight, fights),
        _margins(real, flight, fights),
    )
    shown = _margins(seen, flight, fights)
    # Players have read their own numbers before the roll, so those never move.
    if known.nearness(own) < max(known.nearness(each.force) for each in seen.opponents):
        shifts = {own.name: margins[decider] - min(shown.values())}
    else:
        if decider not in shown:  # A wholly hidden Force decided it, so the plainest enemy takes the credit.
            enemies = {each.force.name: known.nearness(each.force) for each in seen.opponents}
            stand_in = min(shown, key=lambda force: (enemies[force], shown[force]))
            margins[stand_in] = margins[decider]
            if real.encounter.settings.critical != "margin" and 20 in (fights[stand_in], fights[decider]):
                fights[stand_in] = fights[decider]  # No total can explain a natural 20, or the lack of one.
        shifts = {force: now - margins[force] for force, now in _margins(seen, flight, fights).items()}

    def shifted(force: Force) -> Force:
        return replace(force, adjustment=force.adjustment + shifts.get(force.name, 0))

    return seen.encounter.model_copy(update={"forces": list(map(shifted, seen.encounter.forces))}), fights
