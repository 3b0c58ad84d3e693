"""The GM tells several creatures at once to stay behind."""

from ...protocol.actions import Cover, Stay
from ...protocol.refusal import Refusal
from ...rules.phrase import say
from ..forces.lineup import Lineup
from ..forces.moves import make_their_force_flee, with_mounts
from ..lifecycle import switch_procedure
from ..state.retreat import Retreat
from ..state.table import Table
from .parts import decide


def _tell(table: Table, retreat: Retreat, stays: dict[str, bool]) -> None:
    """A creature that already does as it is told is left alone, and so is its player's prompt."""
    for member in Lineup(table, retreat).own.members:
        key, was = member.creature.id, member.creature.stays_behind
        if stays.get(key, was) != was:
            decide(retreat.contest, table, retreat, key, "run" if was else "stay")


def stay(table: Table, retreat: Retreat, action: Stay) -> None:
    _tell(table, retreat, dict.fromkeys(with_mounts(table, retreat.draft, action.creatures), action.stays))


def set_running(table: Table, retreat: Retreat, action: Cover) -> None:
    """The first half of a `Cover`: these creatures' whole Force flees."""
    make_their_force_flee(table, retreat.draft, with_mounts(table, retreat.draft, action.creatures))
    switch_procedure(retreat, "contest")  # Only a contest has a Sacrifice.


def cover(table: Table, retreat: Retreat, action: Cover) -> None:
    """The second half: all but these creatures stay behind."""
    leaving, draft = with_mounts(table, retreat.draft, action.creatures), retreat.draft
    counted = {member.creature.id: member.creature for member in Lineup(table, retreat).own.members}
    able = [key for key in leaving if key in counted and not counted[key].helpless]
    if not able:
        raise Refusal("invalid", say("error.cannot_run"))
    draft.giver = table.on_turn if table.on_turn in able else able[0]
    _tell(table, retreat, {key: key not in leaving for key in counted})
