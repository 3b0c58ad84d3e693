"""Help that reaches a friend before the dice: it revives one who is down, or ends a condition."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from .contributions import Mends
from .creatures import Standing, standing
from .encounter import Creature, Encounter
from .forces import Muster, tally


def _standing_after(creature: Creature, mends: list[Mends], encounter: Encounter) -> Standing | None:
    """None if it is still not counted. What it may do in this attempt was settled before it was mended."""
    after = creature.mended(mends)
    if not after.counted:
        return None
    if not creature.counted:
        after = replace(after, stays_behind=False, contribution=None)
    stands = standing(after, encounter)
    stands.helpless, stands.unmended = creature.helpless or not creature.counted, creature
    return stands


def mended(muster: Muster, encounter: Encounter, also: Iterable[tuple[Creature, Mends]] = ()) -> Muster:
    """The Force once its contributions have mended whom they name, and `also` has been done too."""
    by_friend: dict[int, list[Mends]] = defaultdict(list)
    for friend, mends in (*(muster.force.mending() if muster.contributors else ()), *also):
        by_friend[id(friend)].append(mends)
    if not by_friend:
        return muster
    before = {id(member.creature): member for member in muster.members}
    members = [
        _standing_after(each, by_friend[id(each)], encounter)
        if id(each) in by_friend
        else before.get(id(each))
        for each in muster.force.creatures
    ]
    return tally(muster.force, [member for member in members if member], encounter)
