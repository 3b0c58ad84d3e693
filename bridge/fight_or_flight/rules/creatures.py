"""How one counted creature stands: its way of moving, its Speed, and what hinders it."""

from collections.abc import Mapping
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


@dataclass(slots=True)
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
    conditions = creature.conditions
    given = given_speeds(creature, encounter)
    normal = given if creature.normal_speeds is None else creature.normal_speeds
    current = given if IMMOBILISING[encounter.edition].isdisjoint(conditions) else {}
    way = way_of_moving(current, creature.moving)
    speed = current.get(way, 0)

    has = {kind for speeds in (normal, current) for kind in speeds if speeds[kind]}
    if "fly" in has:
        has.add("walk")
    slowed = creature.slowed
    if slowed is None:
        slowed = 2 * speed <= normal.get(way, 0) if speed else any(normal.values())
    impeded = creature.impeded
    if impeded is None:
        impeded = way == "walk" and encounter.difficult_terrain and not creature.ignores_difficult_terrain

    helpless = not HELPLESS.isdisjoint(conditions)
    inhibited = slowed or not INHIBITING.isdisjoint(conditions)
    return Standing(
        creature, way, speed, has, helpless, "frightened" in conditions, slowed, inhibited, impeded
    )
