"""Revives a creature on its sheet, or ends its conditions, and takes that back on undo."""

from ...protocol.commands import Mend, Unmend
from ..state.retreat import Retreat, Write
from ..state.table import Table
from ..writes import Chore, Purpose

_UNMEND = Purpose("unmend", Chore("failed.unmend"), puts_back=True)
_MEND_BY_HAND = Chore("failed.mend", after_undo="failed.unmend")


def _unmend(table: Table, retreat: Retreat, write: Write) -> None:
    assert isinstance(write.command, Mend)
    _UNMEND.send(table, retreat, Unmend(actor=write.command.actor, receipt=write.command.receipt), write.name)


_MEND = Purpose("mend", _MEND_BY_HAND, undo=_unmend)


def mend(table: Table, retreat: Retreat, key: str, *, ends: list[str], revives: bool = False) -> None:
    name = retreat.scene.members[key].name
    if actor := table.actor_to_write(retreat, key):
        _MEND.send(
            table, retreat, Mend(actor=actor, revives=revives, ends=ends, receipt=table.new_id()), name
        )
    else:
        _MEND_BY_HAND.note(retreat, name=name)
