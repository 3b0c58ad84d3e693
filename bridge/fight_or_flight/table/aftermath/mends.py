"""Revives a creature on its sheet, or ends its conditions, and takes that back on undo."""

from ...protocol.commands import Mend
from ..state.retreat import Retreat
from ..state.table import Table
from ..writes import Chore, Purpose, by_opposite

_MEND_BY_HAND = Chore("failed.mend", after_undo="failed.unmend")
_MEND = Purpose("mend", _MEND_BY_HAND, undo=by_opposite("unmend"))


def mend(table: Table, retreat: Retreat, key: str, *, ends: list[str], revives: bool = False) -> None:
    name = retreat.scene.members[key].name
    if actor := table.actor_to_write(retreat, key):
        command = Mend(actor=actor, revives=revives, ends=ends, receipt=table.new_id())
        _MEND.send(table, retreat, command, name)
    else:
        _MEND_BY_HAND.note(retreat, name=name)
