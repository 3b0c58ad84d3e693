"""A Force as it is mustered: its counted creatures, and the sums that the modifiers compare."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from .creatures import Standing, standing
from .encounter import Encounter, Force
from .fields import SPEED_TYPES, Exact, SpeedType, simplest
from .settings import Settings


@dataclass(kw_only=True)
class Muster:
    force: Force
    members: list[Standing]
    heads: int
    size: Exact
    speed: Exact  # the average
    using: list[SpeedType]

    @cached_property
    def colossals(self) -> list[Standing]:
        return [member for member in self.members if member.colossal]

    @cached_property
    def frightened(self) -> list[Standing]:
        return [member for member in self.members if member.frightened]

    @cached_property
    def inhibited(self) -> list[Standing]:
        return [member for member in self.members if member.inhibited]

    @cached_property
    def stayers(self) -> list[Standing]:
        return [member for member in self.members if member.creature.stays_behind]

    @cached_property
    def runners(self) -> list[Standing]:
        return [member for member in self.members if not member.creature.stays_behind]

    @cached_property
    def contributors(self) -> list[Standing]:
        return [member for member in self.members if member.creature.contribution]


def heads(members: Iterable[Standing]) -> int:
    return sum(member.creature.count for member in members)


def _size(members: Iterable[Standing]) -> Exact:
    return sum(member.weight * member.creature.count for member in members)


def _average_speed(members: list[Standing], settings: Settings) -> Exact:
    times = settings.speed_multipliers
    total = sum(
        member.speed * member.creature.count * (times.legendary if member.creature.legendary_actions else 1)
        for member in members
    )
    monstrous = any(member.creature.monstrous for member in members)
    return simplest(Fraction(total * (times.monstrous if monstrous else 1), heads(members) or 1))


def _using(force: Force, members: list[Standing], encounter: Encounter) -> list[SpeedType]:
    if force.using is not None:
        return [way for way in SPEED_TYPES if way in force.using]
    measure = heads if all(member.colossal for member in members) else _size
    whole, ways = measure(members), {member.way for member in members}
    if encounter.place == "underwater":
        ways.discard("walk")
    return [
        way for way in SPEED_TYPES if way in ways and 2 * measure(m for m in members if m.way == way) > whole
    ]


def tally(force: Force, members: list[Standing], encounter: Encounter) -> Muster:
    return Muster(
        force=force,
        members=members,
        heads=heads(members),
        size=_size(members),
        speed=_average_speed(members, encounter.settings),
        using=_using(force, members, encounter),
    )


def muster(force: Force, encounter: Encounter) -> Muster:
    return tally(
        force, [standing(creature, encounter) for creature in force.creatures if creature.counted], encounter
    )


def muster_all(encounter: Encounter) -> tuple[Muster, list[Muster]]:
    """The fleeing Force, and those that oppose it, in the encounter's order."""
    fleeing = encounter.fleeing_force
    others = [
        muster(force, encounter) for force in encounter.forces if force is not fleeing and force.opposes
    ]
    return muster(fleeing, encounter), [other for other in others if other.heads]
