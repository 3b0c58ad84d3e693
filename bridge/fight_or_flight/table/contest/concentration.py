"""A contribution that needs concentration ends the one before it, whether or not it is put into play."""

from ...protocol.commands import EndConcentration, ReadConcentration
from ...protocol.incoming import Ack
from ..state.retreat import Retreat, Write
from ..state.table import Table
from ..writes import MADE, Chore, Purpose, by_opposite


def end(table: Table, retreat: Retreat, key: str) -> None:
    """It is read first, so that undo has something to put back."""
    member = retreat.scene.members[key]
    if member.actor:
        _READ.send(table, retreat, ReadConcentration(actor=member.actor), member.name)
    elif key in table.facts and table.facts[key].concentration:
        _END_BY_HAND.note(retreat, name=member.name)


def _was_read(table: Table, retreat: Retreat, ack: Ack) -> None:
    read = retreat.writes[ack.command]
    assert isinstance(read.command, ReadConcentration)
    if ack.concentration:
        command = EndConcentration(actor=read.command.actor, concentration=ack.concentration)
        _END.send(table, retreat, command, read.name)


def _resume(table: Table, retreat: Retreat, write: Write) -> None:
    assert isinstance(write.command, EndConcentration)
    _begin_again(table, retreat, write)
    if write.command.concentration.more:
        _PLACE_AGAIN.note(retreat, name=write.name, feature=write.command.concentration.name)


def ended(retreat: Retreat, actor: str) -> str | None:
    """The name of what this actor has stopped concentrating on."""
    for write in retreat.writes.values():
        made = write.command
        if isinstance(made, EndConcentration) and made.actor == actor and write.status in MADE:
            return made.concentration.name
    return None


_END_BY_HAND = Chore("failed.end_concentration", after_undo="failed.resume_concentration")
_PLACE_AGAIN = Chore("place_again")
_READ = Purpose("read_concentration", _END_BY_HAND, then=_was_read)
_END = Purpose("end_concentration", _END_BY_HAND, undo=_resume)
_begin_again = by_opposite("resume_concentration")
