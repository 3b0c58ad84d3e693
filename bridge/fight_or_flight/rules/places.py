"""What the place does to a creature's speeds, before any other rule looks at them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeAlias

from .encounter import Creature, Encounter
from .fields import SIZES, TEN_FEET, Exact, SpeedType, simplest

Speeds: TypeAlias = dict[SpeedType, Exact]


def _best_on_land(speeds: Mapping[SpeedType, Exact]) -> Exact:
    return max(speeds.get("walk", 0), speeds.get("fly", 0))


def _enclosed(speeds: Speeds, *, grounded: bool) -> Speeds:
    kept: Speeds = {way: speed for way, speed in speeds.items() if way != "fly"}
    return kept if grounded else kept | {"walk": _best_on_land(speeds)}


def _underwater(speeds: Speeds, *, swims: bool) -> Speeds:
    if swims:
        return {"swim": speeds.get("swim", 0)}
    return {"walk": simplest(Fraction(_best_on_land(speeds), 2))}


def given_speeds(creature: Creature, encounter: Encounter) -> Speeds:
    return {"walk": 3 * TEN_FEET[encounter.units]} if creature.speeds is None else creature.speeds


def speeds_in_place(creature: Creature, encounter: Encounter) -> tuple[Speeds, Speeds]:
    """Its current speeds, whatever holds it, and its normal ones."""
    current = given_speeds(creature, encounter)
    normal = current if creature.normal_speeds is None else creature.normal_speeds
    if encounter.place == "open" or creature.ignores_place:
        return current, normal
    if encounter.place == "underwater":
        swims = bool(current.get("swim") or normal.get("swim"))
        return _underwater(current, swims=swims), _underwater(normal, swims=swims)
    large = SIZES.index(creature.size) >= SIZES.index("large")
    grounded = large and normal.get("walk", 0) > TEN_FEET[encounter.units]
    return _enclosed(current, grounded=grounded), _enclosed(normal, grounded=grounded)
