"""What each acknowledgement means to the retreat that sent the command."""

from ..protocol.commands import Command, PutCard, ReadResources, Refund
from ..protocol.facts import Resources
from ..protocol.incoming import Ack
from ..rules.phrase import say
from .aftermath import price, undo, wrap_up
from .events import Acknowledged, Event
from .state.retreat import Retreat, Write
from .state.table import Table

_PUTTING_BACK = ("refund", "revive", "heal", "show", "set_turn", "restore", "restore_combat", "clear_defence")


def changes_nothing(table: Table, event: Event) -> bool:
    """A success that no retreat records. A large group check has hundreds, and each would copy the state."""
    if not isinstance(event, Acknowledged) or isinstance(event.command, PutCard):
        return False
    retreat = table.retreats.get(event.retreat or "")
    return event.ack.status in undo.MADE and not (retreat and event.ack.command in retreat.writes)


def acknowledge(table: Table, retreat: Retreat | None, command: Command, ack: Ack) -> None:
    if ack.status == "refused":
        table.notices.append(say("notice.refused", what=say(f"op.{command.op}"), detail=ack.detail))
    if retreat is None:
        return
    if isinstance(command, PutCard):
        if ack.status != "refused":
            retreat.card.shown = max(retreat.card.shown, command.revision)
    elif write := retreat.writes.get(ack.command):
        write.status, write.left, write.position = ack.status, ack.left, ack.position
        _follow(table, retreat, write, ack)
        if retreat.void:
            undo.unwind(table, retreat)
    else:
        retreat.procedure.command_failed(table, retreat, command)


def _follow(table: Table, retreat: Retreat, write: Write, ack: Ack) -> None:
    if isinstance(write.command, ReadResources):
        del retreat.writes[ack.command]
        resources = {actor: ack.resources.get(actor, Resources()) for actor in write.command.actors}
        if write.purpose == "hit_dice" and not retreat.void:
            price.spend_hit_dice(table, retreat, resources)
        for procedure in retreat.procedures:
            procedure.take_resources(retreat, write.purpose, resources)
    elif ack.status not in undo.MADE:
        _report(table, retreat, write)
    elif write.purpose in ("restore", "restore_combat"):
        undo.restored(table, retreat, ack)
    elif write.purpose == "read_combatants" and not retreat.void:
        wrap_up.remove(table, retreat, ack)
    elif write.purpose == "read_combat" and not retreat.void:
        wrap_up.end(table, retreat, ack)


def _report(table: Table, retreat: Retreat, write: Write) -> None:
    asks_the_gm = isinstance(write.command, Refund) and write.status == "stale"
    was_dead_already = write.purpose == "dead" and write.status == "stale"
    unwanted = retreat.void and write.purpose not in _PUTTING_BACK
    if not (asks_the_gm or was_dead_already or unwanted):
        purpose = "end_combat" if write.purpose == "read_combat" else write.purpose
        table.notices.append(retreat.note(f"failed.{purpose}", name=write.name))


def raced(table: Table, retreat: Retreat | None, op: str) -> None:
    """Two tabs each made the same write. The card is sent again, in case the older one landed last."""
    table.notices.append(say("note.raced", what=say(f"op.{op}")))
    if retreat:
        retreat.note("raced", what=say(f"op.{op}"))
        retreat.card.digest = ""
