"""Writes to the sheet what a contribution has mended, and takes it back on undo."""

from ...protocol.commands import Mend, Unmend
from ...rules.contest import Contest
from ...rules.creatures import Standing
from ..state.retreat import Retreat, Write
from ..state.table import Table
from ..writes import Chore, Purpose

_UNMEND = Purpose("unmend", Chore("failed.unmend"), puts_back=True)
_MEND_BY_HAND = Chore("failed.mend", after_undo="failed.unmend")


def _unmend(table: Table, retreat: Retreat, write: Write) -> None:
    assert isinstance(write.command, Mend)
    _UNMEND.send(table, retreat, Unmend(actor=write.command.actor, receipt=write.command.receipt), write.name)


_MEND = Purpose("mend", _MEND_BY_HAND, undo=_unmend)


def _write(table: Table, retreat: Retreat, mended: Standing) -> None:
    before, after, member = mended.entry, mended.creature, retreat.scene.members[mended.creature.id]
    revives = after.hit_points[0] > before.hit_points[0]
    ends = [each for each in before.conditions if each not in after.conditions]
    if not (revives or ends):
        return
    if member.actor:
        mend = Mend(actor=member.actor, revives=revives, ends=ends, receipt=table.new_id())
        _MEND.send(table, retreat, mend, member.name)
    else:
        _MEND_BY_HAND.note(retreat, name=member.name)


def write_all(table: Table, retreat: Retreat, contest: Contest) -> None:
    for muster in (contest.fleeing, *contest.opponents):
        for member in muster.members:
            if member.unmended:
                _write(table, retreat, member)
