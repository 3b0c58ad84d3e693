"""A token's facts as a creature of the rules."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from ..protocol.facts import Checks, CreatureFacts
from ..rules import limits
from ..rules.creatures import standing_with, way_of_moving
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


@lru_cache(maxsize=256)  # a game has few speeds and CRs, and making a Fraction is slow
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
    best, highest = "", 0
    for skill in FITTING_SKILLS:
        if (bonus := skills.get(skill)) and (not best or bonus["check"] > highest):
            best, highest = skill, bonus["check"]
    return best, highest


def creature(facts: CreatureFacts, units: Units) -> Creature:
    """Everything but what depends on the way of moving, which the GM may yet change: see `judge_movement`."""
    # Assigned one by one: passing so many keywords is far slower.
    made = Creature(facts.name.strip() or "?", facts.key)
    made.size = "colossal" if facts.colossal else SIZE_NAMES.get(facts.size, "medium")
    made.hp, made.max_hp = facts.hp, facts.max_hp
    made.speeds, made.moving = _speeds(facts.speeds, facts.units, units), facts.moving
    made.level, made.cr = facts.level or None, quantity(facts.cr or 0)
    made.legendary_actions = facts.legendary_actions > 0
    made.legendary_resistances = facts.legendary_resistances
    made.monstrous = facts.monstrous
    made.excluded = facts.defeated
    made.ignores_difficult_terrain = facts.ignores_difficult_terrain
    if facts.normal_speeds:
        made.normal_speeds = _speeds(facts.normal_speeds, facts.units, units)
    if facts.statuses:
        made.conditions = [status.strip().lower() or "?" for status in facts.statuses]
    if facts.checks:
        made.check_bonus = best_skill(facts.checks)[1]
    return made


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
        unafraid = _speeds(facts.unafraid_speeds, facts.units, encounter.units)
        creature.slowed = standing_with(creature, encounter, unafraid, creature.conditions, None).slowed


def doubts(facts: CreatureFacts) -> list[Phrase]:
    """What the GM should check before trusting this creature's numbers."""
    found = []
    fastest = max(facts.speeds.values() or (0,))
    if (fastest if facts.units == "ft" else fastest * _FEET[facts.units]) > _SUSPECT_FEET:
        found.append(say("doubt.speed", name=facts.name, speed=figure(quantity(fastest)), units=facts.units))
    if facts.estimated:
        found.append(say("doubt.estimated", name=facts.name))
    if facts.size not in SIZE_NAMES and not facts.colossal:
        found.append(say("doubt.size", name=facts.name, size=facts.size))
    return found
