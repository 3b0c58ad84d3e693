"""What each acknowledgement means to the retreat that sent the command."""

from ..protocol.commands import Command, PutCard, ReadResources
from ..protocol.facts import Resources
from ..protocol.incoming import Ack
from ..rules.phrase import say
from .aftermath import undo
from .events import Acknowledged, Event
from .group_check import defence
from .state.retreat import Retreat, Write
from .state.table import Table
from .writes import MADE, PURPOSES, Chore

_RACED = Chore("raced", after_undo="raced")


def changes_nothing(table: Table, event: Event) -> bool:
    """Whether this is a success that no retreat records.

    A large group check has hundreds of those, and handling each in full would copy the state.
    """
    if not isinstance(event, Acknowledged) or isinstance(event.command, PutCard):
        return False
    retreat = table.retreats.get(event.retreat or "")
    return event.ack.status in MADE and not (retreat and event.ack.command in retreat.writes)


def acknowledge(table: Table, retreat: Retreat | None, command: Command, ack: Ack) -> None:
    if ack.status == "refused":
        table.notices.append(say("notice.refused", what=say(f"op.{command.op}"), detail=ack.detail))
    if retreat is None:
        return
    if isinstance(command, PutCard):
        if ack.status == "refused":
            retreat.card.refused = command.revision
        else:
            retreat.card.shown = max(retreat.card.shown, command.revision)
    elif write := retreat.writes.get(ack.command):
        write.status, write.left, write.position = ack.status, ack.left, ack.position
        _follow(table, retreat, write, ack)
        if retreat.void:
            undo.unwind(table, retreat)
    else:
        defence.failed(table, retreat, command)


def _follow(table: Table, retreat: Retreat, write: Write, ack: Ack) -> None:
    purpose = PURPOSES[write.purpose]
    if isinstance(write.command, ReadResources):
        # This changed nothing, so it is not kept. An actor that could not be read has nothing to spend.
        del retreat.writes[ack.command]
        resources = {actor: ack.resources.get(actor, Resources()) for actor in write.command.actors}
        ack = ack.model_copy(update={"status": "applied", "resources": resources})
    if retreat.void and not purpose.puts_back:
        return
    if ack.status in MADE:
        if purpose.then:
            purpose.then(table, retreat, ack)
    elif purpose.failed and not (ack.status == "stale" and purpose.stale_is_fine):
        table.notices.append(purpose.failed.note(retreat, name=write.name))


def raced(table: Table, retreat: Retreat | None, op: str) -> None:
    """Two tabs each made the same write. The card is sent again, in case the older one landed last."""
    table.notices.append(say("note.raced", what=say(f"op.{op}")))
    if retreat:
        _RACED.note(retreat, what=say(f"op.{op}"))
        retreat.card.digest = ""
