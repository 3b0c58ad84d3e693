"""How one counted creature stands: its way of moving, its Speed, and what hinders it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from .encounter import Creature, Encounter
from .fields import Exact, Size, SpeedType

HELPLESS = frozenset({"incapacitated", "stunned", "paralyzed", "petrified"})
INHIBITING = frozenset({"blinded", "dazed"})
_HELD = frozenset({"grappled", "restrained", "paralyzed", "petrified"})
IMMOBILISING = {2014: _HELD | {"stunned"}, 2024: _HELD}

# In halves, so that a Tiny creature is a whole number.
HALF_SIZES: dict[Size, int] = {
    "tiny": 1,
    "small": 2,
    "medium": 2,
    "large": 4,
    "huge": 8,
    "gargantuan": 16,
    "colossal": 0,
}
TEN_FEET = {"ft": 10, "m": 3}


@dataclass
class Standing:
    creature: Creature
    way: SpeedType
    speed: Exact
    has: set[SpeedType]
    helpless: bool
    frightened: bool
    slowed: bool
    inhibited: bool
    impeded: bool


def way_of_moving(speeds: Mapping[SpeedType, Exact], chosen: SpeedType | None = None) -> SpeedType:
    if chosen and speeds.get(chosen):
        return chosen
    walk, fly = speeds.get("walk", 0), speeds.get("fly", 0)
    if walk or fly:
        return "fly" if fly >= walk else "walk"
    others: tuple[SpeedType, ...] = ("swim", "climb", "burrow")
    fastest = max(others, key=lambda way: speeds.get(way, 0))
    return fastest if speeds.get(fastest) else "walk"


def given_speeds(creature: Creature, encounter: Encounter) -> dict[SpeedType, Exact]:
    return {"walk": 3 * TEN_FEET[encounter.units]} if creature.speeds is None else creature.speeds


def standing(creature: Creature, encounter: Encounter) -> Standing:
    speeds = creature.speeds or given_speeds(creature, encounter)
    return standing_with(creature, encounter, speeds, creature.conditions, creature.slowed)


def standing_with(
    creature: Creature,
    encounter: Encounter,
    given: Mapping[SpeedType, Exact],
    conditions: Collection[str],
    slowed: bool | None,
) -> Standing:
    """With these in place of the creature's own, so that a what-if need not copy the creature."""
    current = given
    helpless = frightened = inhibited = False
    if conditions:
        helpless, frightened = not HELPLESS.isdisjoint(conditions), "frightened" in conditions
        inhibited = not INHIBITING.isdisjoint(conditions)
        if not IMMOBILISING[encounter.edition].isdisjoint(conditions):
            current = {}
    way = way_of_moving(current, creature.moving)
    speed = current.get(way, 0)

    normal = given if creature.normal_speeds is None else creature.normal_speeds
    has = _ways(normal) if normal is current else _ways(normal) | _ways(current)
    if slowed is None:
        slowed = 2 * speed <= normal.get(way, 0) if speed else any(normal.values())
    impeded = creature.impeded
    if impeded is None:
        impeded = way == "walk" and encounter.difficult_terrain and not creature.ignores_difficult_terrain
    return Standing(creature, way, speed, has, helpless, frightened, slowed, slowed or inhibited, impeded)


def _ways(speeds: Mapping[SpeedType, Exact]) -> set[SpeedType]:
    ways = set(speeds) if all(speeds.values()) else {way for way in speeds if speeds[way]}
    if "fly" in ways:
        ways.add("walk")
    return ways
