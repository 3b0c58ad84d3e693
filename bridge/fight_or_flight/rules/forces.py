"""A Force as it is mustered: its counted creatures, and the sums that the modifiers compare."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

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
    colossals: list[Standing]
    frightened: list[Standing]
    inhibited: list[Standing]
    stayers: list[Standing]
    runners: list[Standing]
    contributors: list[Standing]


def heads(members: Iterable[Standing]) -> int:
    return sum(member.creature.count for member in members)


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
    by_heads = all(member.colossal for member in members)
    shares: dict[SpeedType, Exact] = dict.fromkeys(SPEED_TYPES, 0)
    for member in members:
        shares[member.way] += member.creature.count * (1 if by_heads else member.weight)
    whole = sum(shares.values())
    if encounter.place == "underwater":
        del shares["walk"]
    return [way for way, share in shares.items() if 2 * share > whole]


def tally(force: Force, members: list[Standing], encounter: Encounter) -> Muster:
    return Muster(
        force=force,
        members=members,
        heads=heads(members),
        size=sum(each.weight * each.creature.count for each in members),
        speed=_average_speed(members, encounter.settings),
        using=_using(force, members, encounter),
        colossals=[each for each in members if each.colossal],
        frightened=[each for each in members if each.frightened],
        inhibited=[each for each in members if each.inhibited],
        stayers=[each for each in members if each.creature.stays_behind],
        runners=[each for each in members if not each.creature.stays_behind],
        contributors=[each for each in members if each.creature.contribution],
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
