"""How one counted creature stands: its way of moving, its Speed, and what hinders it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from .encounter import DOWN, HELPLESS, Creature, Encounter
from .fields import TEN_FEET, Exact, SpeedType, Units
from .places import speeds_in_place

INHIBITING = frozenset({"blinded", "dazed"})
_HELD = frozenset({"grappled", "restrained", "paralyzed", "petrified"})
IMMOBILISING = {2014: _HELD | {"stunned"}, 2024: _HELD}
CONDITIONS = DOWN | HELPLESS | INHIBITING | _HELD | {"frightened"}  # all that the published rules ask about


@dataclass(kw_only=True)
class Standing:
    creature: Creature
    weight: Exact  # what one of it adds to its Force's size
    colossal: bool
    way: SpeedType
    land_way: SpeedType | None  # set only while it is assumed to swim: how it would move on land
    speed: Exact
    has: set[SpeedType]
    helpless: bool  # it gives no bonus; also true of one that was helpless or down until it was mended
    frightened: bool
    slowed: bool
    inhibited: bool
    impeded: bool
    unmended: Creature | None = None

    @property
    def entry(self) -> Creature:
        """The creature as its Force lists it, before any mending."""
        return self.unmended or self.creature

    @property
    def assumed_swimming(self) -> bool:
        """It swims because it can barely walk, though it may really be on land."""
        return self.land_way is not None


def _land_way(speeds: Mapping[SpeedType, Exact]) -> SpeedType | None:
    walk, fly = speeds.get("walk", 0), speeds.get("fly", 0)
    if not walk and not fly:
        return None
    return "fly" if fly >= walk else "walk"


def _barely_walks(normal: Mapping[SpeedType, Exact], units: Units) -> bool:
    on_land = max(normal.get("walk", 0), normal.get("fly", 0))
    return on_land <= TEN_FEET[units] and on_land < normal.get("swim", 0)


def way_of_moving(
    speeds: Mapping[SpeedType, Exact],
    chosen: SpeedType | None = None,
    normal: Mapping[SpeedType, Exact] | None = None,
    units: Units = "ft",
) -> SpeedType:
    """`speeds` are its current speeds. They also serve as its normal ones if `normal` is not given."""
    if chosen and speeds.get(chosen):
        return chosen
    if speeds.get("swim") and _barely_walks(speeds if normal is None else normal, units):
        return "swim"
    if way := _land_way(speeds):
        return way
    others: tuple[SpeedType, ...] = ("swim", "climb", "burrow")
    fastest = max(others, key=lambda way: speeds.get(way, 0))
    return fastest if speeds.get(fastest) else "walk"


def standing(creature: Creature, encounter: Encounter) -> Standing:
    conditions = set(creature.conditions)
    given, normal = speeds_in_place(creature, encounter)
    current = {} if conditions & IMMOBILISING[encounter.edition] else given
    way = way_of_moving(current, creature.moving, normal, encounter.units)
    speed = current.get(way, 0)

    has = {each for speeds in (normal, current) for each in speeds if speeds[each]}
    if "fly" in has:
        has.add("walk")
    slowed = creature.slowed
    if slowed is None:
        slowed = 2 * speed <= normal.get(way, 0) if speed else any(normal.values())
    impeded = creature.impeded
    if impeded is None:
        impeded = way == "walk" and encounter.difficult_terrain and not creature.ignores_difficult_terrain
    return Standing(
        creature=creature,
        weight=encounter.settings.size_weights.of(creature.size),
        colossal=creature.size == "colossal",
        way=way,
        land_way=_land_way(current) if way == "swim" and creature.moving != "swim" else None,
        speed=speed,
        has=has,
        helpless=bool(conditions & HELPLESS),
        frightened="frightened" in conditions,
        slowed=slowed,
        inhibited=slowed or bool(conditions & INHIBITING),
        impeded=impeded,
    )


def standing_with(
    creature: Creature,
    encounter: Encounter,
    given: Mapping[SpeedType, Exact],
    conditions: Collection[str],
    slowed: bool | None,
) -> Standing:
    """How it would stand with these in place of its own."""
    return standing(
        replace(creature, speeds=dict(given), conditions=list(conditions), slowed=slowed), encounter
    )
