"""A Force as it is mustered: its counted creatures, and the sums that the modifiers compare."""

from collections.abc import Iterable
from dataclasses import dataclass

from .creatures import HALF_SIZES, Standing, standing
from .encounter import Encounter, Force
from .fields import SPEED_TYPES, Exact, SpeedType


@dataclass
class Muster:
    force: Force
    members: list[Standing]
    heads: int
    half_size: int
    speed_sum: Exact  # the average Speed times `heads`, with every doubling
    using: list[SpeedType]

    # The members that some modifier asks about, found in one pass.
    colossals: list[Standing]
    doubling: list[Standing]
    frightened: list[Standing]
    inhibited: list[Standing]
    stayers: list[Standing]
    contributors: list[Standing]


def heads(members: Iterable[Standing]) -> int:
    count = 0
    for member in members:
        count += member.creature.count
    return count


def tally(force: Force, members: list[Standing]) -> Muster:
    made = Muster(force, members, 0, 0, 0, [], [], [], [], [], [], [])
    size_by_way = dict.fromkeys(SPEED_TYPES, 0)
    monstrous = False
    for member in members:
        creature = member.creature
        count = creature.count
        made.heads += count
        size_by_way[member.way] += HALF_SIZES[creature.size] * count
        made.speed_sum += member.speed * (2 * count if creature.legendary_actions else count)
        if creature.size == "colossal":
            made.colossals.append(member)
        if creature.legendary_actions or creature.monstrous:
            made.doubling.append(member)
            monstrous = monstrous or creature.monstrous
        if member.frightened:
            made.frightened.append(member)
        if member.inhibited:
            made.inhibited.append(member)
        if creature.stays_behind:
            made.stayers.append(member)
        if creature.contribution:
            made.contributors.append(member)
    if monstrous:
        made.speed_sum *= 2
    made.half_size = sum(size_by_way.values())
    for way, size in size_by_way.items():
        if (2 * size > made.half_size) if force.using is None else (way in force.using):
            made.using.append(way)
    return made


def muster(force: Force, encounter: Encounter) -> Muster:
    return tally(force, [standing(creature, encounter) for creature in force.creatures if creature.counted])


def sides(encounter: Encounter) -> tuple[Muster, list[Muster]]:
    """The fleeing Force, and those that oppose it, in the encounter's order."""
    fleeing = encounter.fleeing_force
    others = [
        muster(force, encounter) for force in encounter.forces if force is not fleeing and force.opposes
    ]
    return muster(fleeing, encounter), [other for other in others if other.heads]
