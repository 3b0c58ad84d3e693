"""A token's facts as a creature of the rules."""

from collections.abc import Mapping
from fractions import Fraction
from operator import itemgetter

from ...protocol.snapshot import Checks, CreatureFacts
from ...rules import limits
from ...rules.creatures import IMMOBILISING, standing_with, way_of_moving
from ...rules.encounter import Creature, Encounter
from ...rules.fields import SIZE_NAMES, Exact, SpeedType, Units, simplest
from ...rules.phrase import Phrase, figure, say
from ...rules.places import speeds_in_place

# dnd5e takes 1.5 m as exactly 5 ft.
_FEET: dict[str, Fraction] = {
    "ft": Fraction(1),
    "m": Fraction(10, 3),
    "mi": Fraction(5280),
    "km": Fraction(10_000, 3),
}
_STOPPING = IMMOBILISING[2024] | {"unconscious"}
_SUSPECT_FEET = 500  # No hasted monk is this fast. A bad effect can join "30" and "10" into 3010.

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
    if not checks:
        return "", 0
    fitting = [(id_, skill.check) for id_ in FITTING_SKILLS if (skill := checks.skills.get(id_))]
    return max(fitting, key=itemgetter(1), default=("", 0))


def _speeds_if_free(facts: CreatureFacts) -> Mapping[SpeedType, float]:
    """A sheet shows no speed for one that is held. The rules stop it themselves, until it is mended."""
    if any(facts.speeds.values()) or _STOPPING.isdisjoint(facts.statuses):
        return facts.speeds
    others = [each for each in facts.movement_changes if _STOPPING.isdisjoint(each.statuses)]

    def factor(way: SpeedType) -> float:
        return min([1, *(each.multiplier for each in others if each.multiplier and way in each.ways)])

    return {way: speed * factor(way) for way, speed in (facts.normal_speeds or {}).items()}


def creature(facts: CreatureFacts, units: Units) -> Creature:
    """What depends on its way of moving is left to `judge_movement`, since the GM may yet change that.

    A creature whose hit points or speeds could not be read is taken to be standing, and to walk 30 ft.
    """
    hp_known = "hp" not in facts.unknown
    return Creature(
        name=facts.name.strip() or "?",
        id=facts.key,
        size="colossal" if facts.colossal else SIZE_NAMES.get(facts.size, "medium"),
        hp=facts.hp if hp_known else None,
        max_hp=facts.max_hp if hp_known else None,
        speeds=None if "speed" in facts.unknown else _speeds(_speeds_if_free(facts), facts.units, units),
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
        check_bonus=best_skill(facts.checks)[1],
    )


def judge_movement(creature: Creature, facts: CreatureFacts, encounter: Encounter) -> None:
    """What speeds alone do not tell: a costly Region, a halving effect, and slowing that comes from fear."""
    if not (facts.costly_ways or facts.movement_changes or facts.unafraid_speeds):
        return
    current, normal = speeds_in_place(creature, encounter)
    way = way_of_moving(current, creature.moving, normal, encounter.units)
    if way in facts.costly_ways:
        creature.impeded = True
    if any(
        change.multiplier is not None
        and change.multiplier <= 0.5
        and way in change.ways
        and "frightened" not in change.statuses
        and _STOPPING.isdisjoint(change.statuses)
        for change in facts.movement_changes
    ):
        creature.slowed = bool(creature.speeds or creature.normal_speeds)
    elif facts.unafraid_speeds is not None:
        unafraid = _speeds(facts.unafraid_speeds, facts.units, encounter.units)
        creature.slowed = standing_with(creature, encounter, unafraid, creature.conditions, None).slowed


def doubts(facts: CreatureFacts, *, speed_settled: bool = False) -> list[Phrase]:
    """What the GM should check before trusting this creature's numbers."""
    found = []
    fastest = max(facts.speeds.values()) if facts.speeds else 0
    if fastest * float(_FEET[facts.units]) > _SUSPECT_FEET and not speed_settled:
        found.append(say("doubt.speed", name=facts.name, speed=figure(quantity(fastest)), units=facts.units))
    if facts.estimated:
        found.append(say("doubt.estimated", name=facts.name))
    if facts.size not in SIZE_NAMES and not facts.colossal:
        found.append(say("doubt.size", name=facts.name, size=facts.size))
    return found
