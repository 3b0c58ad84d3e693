"""A token's facts as a creature of the rules."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from ...protocol.snapshot import Checks, CreatureFacts
from ...rules import limits
from ...rules.creatures import standing_with, way_of_moving
from ...rules.encounter import Creature, Encounter
from ...rules.fields import SIZE_NAMES, Exact, SpeedType, Units, simplest
from ...rules.phrase import Phrase, figure, say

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


@lru_cache(maxsize=256)  # a game has few speeds and CRs, and making a Fraction is slow
def quantity(number: float) -> Exact:
    """Thousandths are exact for every speed and CR in the game, and drop a float's noise."""
    return int(number) if number == int(number) else simplest(Fraction(round(number * 1000), 1000))


def _speeds(speeds: Mapping[SpeedType, float], given_in: str, wanted_in: Units) -> dict[SpeedType, Exact]:
    if given_in == wanted_in:
        same = {}
        for way, speed in speeds.items():
            if speed:
                same[way] = quantity(speed)
        return same
    factor = _FEET[given_in] / _FEET[wanted_in]
    converted = {way: (quantity(speed) * factor).limit_denominator(1000) for way, speed in speeds.items()}
    return {way: min(limits.NUMBER, simplest(speed)) for way, speed in converted.items() if speed}


def best_skill(checks: Checks | None) -> tuple[str, int]:
    skills = checks.skills if checks else {}
    best, highest = "", -limits.NUMBER - 1
    for skill in FITTING_SKILLS:
        if skill in skills and skills[skill].check > highest:
            best, highest = skill, skills[skill].check
    return best, highest if best else 0


def creature(facts: CreatureFacts, units: Units) -> Creature:
    """All but its `best_skill`, and what depends on a way of moving that may change: `judge_movement`."""
    # By position, since so many keywords take several times as long.
    return Creature(
        facts.name.strip() or "?",
        facts.key,
        1,
        "colossal" if facts.colossal else SIZE_NAMES.get(facts.size, "medium"),
        facts.hp,
        facts.max_hp,
        _speeds(facts.speeds, facts.units, units),
        _speeds(facts.normal_speeds, facts.units, units) if facts.normal_speeds else None,
        facts.moving,
        [status.strip().lower() or "?" for status in facts.statuses] if facts.statuses else [],
        facts.level or None,
        quantity(facts.cr) if facts.cr else 0,
        facts.legendary_actions > 0,
        facts.legendary_resistances,
        facts.monstrous,
        facts.defeated,
        facts.ignores_difficult_terrain,
    )


def judge_movement(creature: Creature, facts: CreatureFacts, encounter: Encounter) -> None:
    """What speeds alone do not tell: a costly Region, a halving effect, and slowing that comes from fear."""
    if not (facts.costly_ways or facts.movement_changes or facts.unafraid_speeds):
        return
    way = way_of_moving(creature.speeds or {}, creature.moving, creature.normal_speeds, encounter.units)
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
        unafraid = _speeds(facts.unafraid_speeds, facts.units, encounter.units)
        creature.slowed = standing_with(creature, encounter, unafraid, creature.conditions, None).slowed


def doubts(facts: CreatureFacts) -> list[Phrase]:
    """What the GM should check before trusting this creature's numbers."""
    found = []
    fastest = max(facts.speeds.values()) if facts.speeds else 0
    if (fastest if facts.units == "ft" else fastest * _FEET[facts.units]) > _SUSPECT_FEET:
        found.append(say("doubt.speed", name=facts.name, speed=figure(quantity(fastest)), units=facts.units))
    if facts.estimated:
        found.append(say("doubt.estimated", name=facts.name))
    if facts.size not in SIZE_NAMES and not facts.colossal:
        found.append(say("doubt.size", name=facts.name, size=facts.size))
    return found
