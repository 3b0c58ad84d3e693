"""The GM tells several creatures at once to stay behind."""

from ...protocol.actions import Cover, Stay
from ...protocol.refusal import Refusal
from ...rules.phrase import say
from ..forces import mounts
from ..forces.lineup import Lineup
from ..forces.roster import Roster, place
from ..lifecycle import switch_procedure
from ..state.combat import ASIDE
from ..state.retreat import Retreat
from ..state.table import Table
from .parts import decide


def _with_mounts(table: Table, retreat: Retreat, keys: list[str]) -> list[str]:
    for key in keys:
        table.facts_of(key)
    return mounts.with_mounts(keys, Roster(table, retreat.draft).places, table.combat.overrides)


def _tell(table: Table, retreat: Retreat, stays: dict[str, bool]) -> None:
    """A creature that already does as it is told is left alone, and so is its player's prompt."""
    for member in Lineup(table, retreat).own.members:
        key, was = member.creature.id, member.creature.stays_behind
        if stays.get(key, was) != was:
            decide(retreat.contest, table, retreat, key, "run" if was else "stay")


def stay(table: Table, retreat: Retreat, action: Stay) -> None:
    _tell(table, retreat, dict.fromkeys(_with_mounts(table, retreat, action.creatures), action.stays))


def set_running(table: Table, retreat: Retreat, action: Cover) -> None:
    """The first half of a `Cover`: these creatures' whole Force flees."""
    leaving, draft = _with_mounts(table, retreat, action.creatures), retreat.draft
    forces = {place(table, key) for key in leaving}
    if len(forces) != 1 or ASIDE in forces:
        raise Refusal("invalid", say("error.rout_one_force"))
    switch_procedure(retreat, "contest")  # Only a contest has a Sacrifice.
    draft.fleeing, draft.rout = forces.pop(), None


def cover(table: Table, retreat: Retreat, action: Cover) -> None:
    """The second half: all but these creatures stay behind."""
    leaving, draft = _with_mounts(table, retreat, action.creatures), retreat.draft
    counted = {member.creature.id: member.creature for member in Lineup(table, retreat).own.members}
    able = [key for key in leaving if key in counted and not counted[key].helpless]
    if not able:
        raise Refusal("invalid", say("error.cannot_run"))
    draft.giver = table.on_turn if table.on_turn in able else able[0]
    _tell(table, retreat, {key: key not in leaving for key in counted})
