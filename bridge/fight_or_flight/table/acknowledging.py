"""What each acknowledgement means to the retreat that sent the command."""

from ..protocol.commands import Command, PutCard, ReadResources, Refund
from ..protocol.facts import Resources
from ..protocol.incoming import Ack
from ..rules.phrase import say
from . import fates, rolling, tracker, undo
from .retreat import Retreat, Write
from .table import Table

_PUTTING_BACK = ("refund", "revive", "set_turn", "restore", "clear_defence")


def acknowledge(table: Table, retreat: Retreat | None, command: Command, ack: Ack) -> None:
    if ack.status == "refused":
        table.notices.append(say("notice.refused", what=say(f"op.{command.op}"), detail=ack.detail))
    if retreat is None:
        return
    if isinstance(command, PutCard):
        if ack.status != "refused":
            retreat.card_shown = max(retreat.card_shown, command.revision)
        return
    write = retreat.writes[ack.command]
    write.status, write.left, write.position = ack.status, ack.left, ack.position
    if isinstance(command, ReadResources):
        del retreat.writes[ack.command]
        _read(
            table,
            retreat,
            write.purpose,
            {actor: ack.resources.get(actor, Resources()) for actor in command.actors},
        )
    elif ack.status not in undo.MADE:
        _report(table, retreat, write)
    elif write.purpose == "restore":
        undo.restored(table, retreat, ack)
    elif write.purpose == "read_combatants" and not retreat.void:
        tracker.remove(table, retreat, ack)
    if retreat.void:
        undo.unwind(table, retreat)


def _read(table: Table, retreat: Retreat, purpose: str, resources: dict[str, Resources]) -> None:
    if purpose == "pick" and retreat.stage == "open":
        retreat.resources |= resources
    elif purpose == "verify" and retreat.stage == "verifying":
        rolling.verified(retreat, resources)
    elif purpose == "hit_dice" and not retreat.void:
        fates.spend_hit_dice(table, retreat, resources)


def _report(table: Table, retreat: Retreat, write: Write) -> None:
    asks_the_gm = isinstance(write.command, Refund) and write.status == "stale"
    was_dead_already = write.purpose == "dead" and write.status == "stale"
    unwanted = retreat.void and write.purpose not in _PUTTING_BACK
    if not (asks_the_gm or was_dead_already or unwanted):
        retreat.notes.append(say(f"note.failed.{write.purpose}", name=write.name))
        table.notices.append(retreat.notes[-1])


def raced(table: Table, retreat: Retreat | None, op: str) -> None:
    """Two tabs each made the same write. The card is sent again, in case the older one landed last."""
    table.notices.append(say("note.raced", what=say(f"op.{op}")))
    if retreat:
        retreat.notes.append(table.notices[-1])
        retreat.card_digest = ""
