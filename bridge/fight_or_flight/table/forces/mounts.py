"""A rider moves as its mount does, while the mount is in its Force and can move."""

from collections.abc import Mapping

from ...rules.creatures import IMMOBILISING, standing
from ...rules.encounter import Encounter, Force
from ...rules.places import speeds_in_place
from ..state.combat import Overrides


def beneath(rider: str, overrides: Mapping[str, Overrides]) -> list[str]:
    """Its mount, that one's mount, and so on. An older history may hold two that ride each other."""
    found = [rider]
    while (given := overrides.get(found[-1])) and given.rides and given.rides not in found:
        found.append(given.rides)
    return found[1:]


def mount_up(force: Force, overrides: Mapping[str, Overrides], encounter: Encounter) -> None:
    creatures = {each.id: each for each in force.creatures}
    # A mount that itself rides must have its speed first.
    for key in sorted(
        creatures.keys() & overrides.keys(), key=lambda key: (len(beneath(key, overrides)), key)
    ):
        rider, given = creatures[key], overrides[key]
        if given.speed is not None:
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
