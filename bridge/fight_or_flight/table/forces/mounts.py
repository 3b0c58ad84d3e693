"""A rider moves as its mount does, while the mount is in its Force and can move."""

from collections.abc import Mapping

from ...rules.creatures import IMMOBILISING, standing
from ...rules.encounter import Encounter, Force
from ...rules.places import speeds_in_place
from ..state.combat import Overrides


def with_mounts(keys: list[str], places: Mapping[str, str], overrides: Mapping[str, Overrides]) -> list[str]:
    """A mount goes where its rider goes."""
    ridden = ((key, overrides[key].rides) for key in keys if key in overrides)
    ridden_here = [mount for key, mount in ridden if mount and places.get(mount) == places[key]]
    return list(dict.fromkeys(keys + ridden_here))


def mount_up(force: Force, overrides: Mapping[str, Overrides], encounter: Encounter) -> None:
    creatures = {each.id: each for each in force.creatures}
    for key, rider in creatures.items():
        given = overrides.get(key)
        if not given or given.speed is not None:
            continue
        mount = creatures.get(given.rides or "")
        if not (mount and mount.counted):
            continue
        stands = standing(mount, encounter)
        if stands.speed and IMMOBILISING[encounter.edition].isdisjoint(rider.conditions):
            rider.speeds, rider.normal_speeds = speeds_in_place(mount, encounter)
            rider.moving, rider.ignores_place = stands.way, True
            rider.impeded = stands.impeded if given.impeded is None else given.impeded
            rider.slowed = stands.slowed if given.inhibited is None else given.inhibited
