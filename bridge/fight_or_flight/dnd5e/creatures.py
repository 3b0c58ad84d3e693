"""A token's facts as a creature of the rules."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from ..protocol.facts import Checks, CreatureFacts
from ..rules import limits
from ..rules.creatures import standing, way_of_moving
from ..rules.encounter import Creature, Encounter
from ..rules.fields import SIZE_NAMES, Exact, SpeedType, Units, simplest
from ..rules.phrase import Phrase, figure, say

# dnd5e takes 1.5 m as exactly 5 ft.
_FEET: dict[str, Fraction] = {
    "ft": Fraction(1),
    "m": Fraction(10, 3),
    "mi": Fraction(5280),
    "km": Fraction(10_000, 3),
}
_SUSPECT_FEET = 500  # past a hasted monk; a bad effect that joins "30" and "10" makes 3010

# The skills that could plausibly get someone away. They only feed the odds: a player may roll any.
FITTING_SKILLS = ("ath", "acr", "ste", "dec", "itm", "ins", "prc", "sur")


def quantity(number: float) -> Exact:
    """Thousandths are exact for every speed and CR in the game, and drop a float's noise."""
    return int(number) if number == int(number) else simplest(Fraction(round(number * 1000), 1000))


def _speeds(speeds: Mapping[SpeedType, float], given_in: str, wanted_in: Units) -> dict[SpeedType, Exact]:
    if given_in == wanted_in:
        return {way: quantity(speed) for way, speed in speeds.items() if speed}
    factor = _FEET[given_in] / _FEET[wanted_in]
    converted = {way: (quantity(speed) * factor).limit_denominator(1000) for way, speed in speeds.items()}
    return {way: min(limits.NUMBER, simplest(speed)) for way, speed in converted.items() if speed}


def best_skill(checks: Checks | None) -> tuple[str, int]:
    skills = checks.skills if checks else {}
    fitting = [(skill, skills[skill].check) for skill in FITTING_SKILLS if skill in skills]
    return max(fitting, key=lambda each: each[1], default=("", 0))


def creature(facts: CreatureFacts, units: Units) -> Creature:
    """Everything but what depends on the way of moving, which the GM may yet change: see `judge_movement`."""
    return Creature(
        name=facts.name.strip() or "?",
        id=facts.key,
        size="colossal" if facts.colossal else SIZE_NAMES.get(facts.size, "medium"),
        hp=facts.hp,
        max_hp=facts.max_hp,
        speeds=_speeds(facts.speeds, facts.units, units),
        normal_speeds=_speeds(facts.normal_speeds, facts.units, units) if facts.normal_speeds else None,
        moving=facts.moving,
        conditions=[status.strip().lower() or "?" for status in facts.statuses],
        level=facts.level or None,
        cr=quantity(facts.cr or 0),
        legendary_actions=facts.legendary_actions > 0,
        legendary_resistances=facts.legendary_resistances,
        monstrous=facts.monstrous,
        excluded=facts.defeated,
        ignores_difficult_terrain=facts.ignores_difficult_terrain,
        check_bonus=best_skill(facts.checks)[1] if facts.checks else 0,
    )


def judge_movement(creature: Creature, facts: CreatureFacts, encounter: Encounter) -> None:
    """What speeds alone do not tell: a costly Region, a halving effect, and slowing that comes from fear."""
    if not (facts.costly_ways or facts.movement_changes or facts.unafraid_speeds):
        return
    way = way_of_moving(creature.speeds or {}, creature.moving)
    if way in facts.costly_ways:
        creature.impeded = True
    if any(
        change.multiplier is not None
        and change.multiplier <= 0.5
        and way in change.ways
        and "frightened" not in change.statuses
        for change in facts.movement_changes
    ):
        creature.slowed = bool(creature.speeds or creature.normal_speeds)
    elif facts.unafraid_speeds is not None:
        unafraid = replace(creature, speeds=_speeds(facts.unafraid_speeds, facts.units, encounter.units))
        creature.slowed = standing(unafraid, encounter).slowed


def doubts(facts: CreatureFacts) -> list[Phrase]:
    """What the GM should check before trusting this creature's numbers."""
    found = []
    fastest = max(facts.speeds.values(), default=0)
    if (fastest if facts.units == "ft" else fastest * _FEET[facts.units]) > _SUSPECT_FEET:
        found.append(say("doubt.speed", name=facts.name, speed=figure(quantity(fastest)), units=facts.units))
    if facts.estimated:
        found.append(say("doubt.estimated", name=facts.name))
    if facts.size not in SIZE_NAMES and not facts.colossal:
        found.append(say("doubt.size", name=facts.name, size=facts.size))
    return found
