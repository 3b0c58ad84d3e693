"""A Force's side is guessed once, when it gets its first members. After that only the GM changes it."""

from collections.abc import Collection

from ...protocol.snapshot import CreatureFacts
from ...protocol.views import Side
from ...systems.dnd5e.leaning import leaning
from ..state.combat import ForceState


def guess(force: ForceState, members: list[CreatureFacts], came_from: Collection[Side | None] = ()) -> None:
    """`came_from` has the side of each Force that they left, and None for those who stood aside."""
    force.blank = not members
    if members:
        force.side = _side(members, set(came_from))


def _side(members: list[CreatureFacts], came_from: set[Side | None]) -> Side:
    leanings = {leaning(each) for each in members}
    if all(each.owners for each in members):
        return "party"
    if not came_from and 2 * sum(bool(each.owners) for each in members) >= len(members):
        return "party"
    if came_from == {"party"}:  # enemies alone are prisoners who bolt; with a hero they are escorted
        return "party" if "enemies" not in leanings or any(each.owners for each in members) else "foes"
    if "foes" in came_from or ("enemies" in leanings and came_from != {"third"}):
        return "foes"
    return "party" if leanings <= {"party", "summon"} and "third" not in came_from else "third"


def stands_against(force_id: str, force: ForceState, fleeing: ForceState) -> bool:
    """Whether it opposes, before any vote."""
    return fleeing.opposed_by.get(force_id, opposes_by_side(force, fleeing))


def opposes_by_side(force: ForceState, fleeing: ForceState) -> bool:
    return force.side != fleeing.side and not force.got_away
