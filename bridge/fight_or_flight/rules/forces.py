"""A Force as it is mustered: its counted creatures, and the sums that the modifiers compare."""

from collections.abc import Iterable
from dataclasses import dataclass

from .creatures import HALF_SIZES, Standing, standing
from .encounter import Encounter, Force
from .fields import SPEED_TYPES, Exact, SpeedType


@dataclass(slots=True)
class Muster:
    force: Force
    members: list[Standing]
    colossals: list[Standing]
    heads: int
    half_size: int
    speed_sum: Exact  # the average Speed times `heads`, with every doubling
    using: list[SpeedType]


def heads(members: Iterable[Standing]) -> int:
    count = 0
    for member in members:
        count += member.creature.count
    return count


def tally(force: Force, members: list[Standing]) -> Muster:
    count = 0
    speed_sum: Exact = 0
    monstrous = False
    colossals = []
    size_by_way = dict.fromkeys(SPEED_TYPES, 0)
    for member in members:
        creature = member.creature
        count += creature.count
        size_by_way[member.way] += HALF_SIZES[creature.size] * creature.count
        speed_sum += member.speed * creature.count * (2 if creature.legendary_actions else 1)
        monstrous = monstrous or creature.monstrous
        if creature.size == "colossal":
            colossals.append(member)
    half_size = sum(size_by_way.values())
    if force.using is None:
        using = [way for way in SPEED_TYPES if 2 * size_by_way[way] > half_size]
    else:
        using = [way for way in SPEED_TYPES if way in force.using]
    return Muster(force, members, colossals, count, half_size, speed_sum * (2 if monstrous else 1), using)


def muster(force: Force, encounter: Encounter) -> Muster:
    return tally(force, [standing(creature, encounter) for creature in force.creatures if creature.counted])


def sides(encounter: Encounter) -> tuple[Muster, list[Muster]]:
    """The fleeing Force, and those that oppose it, in the encounter's order."""
    fleeing = encounter.fleeing_force
    others = [
        muster(force, encounter) for force in encounter.forces if force is not fleeing and force.opposes
    ]
    return muster(fleeing, encounter), [other for other in others if other.heads]
