"""Keeps a retreat's loose ends, and its captives' sheets, in step with what became of its creatures."""

from ...protocol.commands import AddCaptured
from ..state.aftermath import LooseEnd
from ..state.retreat import Retreat
from ..state.table import Table
from ..writes import Chore, Purpose, by_opposite
from .candidates import candidates

_release = by_opposite("release")
_MARK = Purpose("captured", Chore("failed.captured"), undo=_release)


def _heroes(retreat: Retreat) -> list[str]:
    """Every browser receives an effect, so one that the card does not name gets none."""
    scene, ends = retreat.scene, retreat.aftermath.ends.values()
    captives = (key for each in ends if each.is_open and each.kind == "captive" for key in each.creatures)
    return [key for key in captives if scene.members[key].owners and scene.seen(key)]


def _mark_sheets(table: Table, retreat: Retreat) -> None:
    """A captured hero's sheet shows it, for as long as that loose end is open."""
    marks, heroes = retreat.aftermath.captive_marks, _heroes(retreat)
    released = {marks.pop(key) for key in list(marks) if key not in heroes}
    for write in list(retreat.writes.values()):
        if isinstance(write.command, AddCaptured) and write.command.receipt in released:
            # Commands go in order, so this need not wait for the effect to be made.
            write.reversed = True
            _release(table, retreat, write)
    for key in heroes:
        if key not in marks and (actor := table.actor_to_write(retreat, key)):
            receipt = marks[key] = table.new_id()
            add = AddCaptured(actor=actor, id=receipt, receipt=receipt)
            _MARK.send(table, retreat, add, retreat.scene.members[key].name)


def follow_fates(table: Table, retreat: Retreat, before: Retreat | None) -> None:
    """Only what this event brought about is opened. So a retreat from an earlier release stays quiet."""
    ends, now, earlier = retreat.aftermath.ends, candidates(retreat), candidates(before)
    for key, found in now.items():
        is_news = key not in earlier or earlier[key].kind != found.kind
        if key in ends:
            ends[key].kind, ends[key].creatures = found.kind, found.creatures
            ends[key].settled &= not is_news
        elif found.by_default and is_news:
            ends[key] = LooseEnd(kind=found.kind, creatures=found.creatures)
    for key in ends.keys() - now.keys():
        # A correction may bring it back, and then its note is still there.
        ends[key].creatures = []
    if ends and not retreat.void:  # An undo reverses the marks with every other write.
        _mark_sheets(table, retreat)
