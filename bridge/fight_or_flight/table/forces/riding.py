"""A rider moves as its mount does, while the mount can move."""

from collections.abc import Mapping

from ...rules.creatures import IMMOBILISING, given_speeds, standing
from ...rules.encounter import Creature, Encounter
from ..state.combat import Overrides


def mount_up(
    creatures: Mapping[str, Creature], overrides: Mapping[str, Overrides], encounter: Encounter
) -> None:
    for key, given in overrides.items():
        rider, mount = creatures.get(key), creatures.get(given.rides or "")
        if not (rider and mount and mount.counted) or given.speed is not None:
            continue
        stands = standing(mount, encounter)
        if stands.speed and IMMOBILISING[encounter.edition].isdisjoint(rider.conditions):
            rider.speeds, rider.normal_speeds = given_speeds(mount, encounter), mount.normal_speeds
            rider.moving = stands.way
            rider.impeded = stands.impeded if given.impeded is None else given.impeded
            rider.slowed = stands.slowed if given.inhibited is None else given.inhibited
