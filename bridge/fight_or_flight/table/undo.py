"""Undo reverses each change that was really made, and lists what it could not put back."""

from collections.abc import Iterator
from functools import partial

from ..protocol.commands import (
    AddDead,
    ClearEffects,
    EndCombat,
    EndTurn,
    Refund,
    RemoveCombatants,
    RestoreCombatants,
    SetTurn,
    Spend,
)
from ..protocol.incoming import Ack
from ..rules.phrase import say
from . import arrangement, ledger
from .offers import Button, Offer, Reply
from .retreat import Retreat, Write
from .table import Table

MADE = ("applied", "already")
# What each note to the GM becomes. The others no longer matter.
_AFTER_UNDO = {
    "note.by_hand": "note.give_back",
    "note.failed.special": "note.give_back_special",
    "note.hit_dice_by_hand": "note.give_back_hit_dice",
    "note.failed.hit_die": "note.give_back_hit_die",
    "note.mark_dead": "note.unmark_dead",
    "note.failed.dead": "note.unmark_dead",
    "note.failed.defence": "note.delete_defence",
    "note.failed.end_turn": "note.turn_ended_by_hand",
    "note.failed.end_combat": "note.combat_ended_by_hand",
    "note.failed.clear_defence": "note.failed.clear_defence",
    "note.raced": "note.raced",
}


def _undo(table: Table, retreat: Retreat, _: Reply) -> None:
    kept = [note for note in retreat.notes if note["key"] in _AFTER_UNDO]
    retreat.void, retreat.notes = True, [say(_AFTER_UNDO[note["key"]], **note["args"]) for note in kept]
    ledger.strike(table.combat, retreat.id)
    table.combat.guests |= retreat.guests_out
    for key in retreat.guests_out:
        if table.combat.places.get(key) not in table.combat.forces:
            table.combat.places.pop(key, None)
    arrangement.rejoin(table, retreat)
    for write in retreat.writes.values():
        if isinstance(write.command, RemoveCombatants) and write.position and table.snapshot:
            # If play has gone on since, the turn stays where it is now.
            moved_on = table.snapshot.position != write.position
            retreat.turn_to_restore = table.snapshot.position if moved_on else retreat.turn_to_restore
    unwind(table, retreat)


def unwind(table: Table, retreat: Retreat) -> None:
    """Last write first, since each expects what it left. So it waits for those still in the outbox."""
    writes = list(retreat.writes.values())
    if all(write.status for write in writes):
        for write in reversed(writes):
            _reverse(table, retreat, write)


def _reverse(table: Table, retreat: Retreat, write: Write) -> None:
    if write.status not in MADE or write.reversed:
        return
    write.reversed = True
    match write.command:
        case Spend(actor=actor, pool=pool, amount=amount, receipt=receipt):
            refund = Refund(actor=actor, pool=pool, amount=amount, receipt=receipt, left=write.left)
            table.write(retreat, refund, "refund", write.name)
        case AddDead(receipt=receipt):
            table.write(retreat, ClearEffects(receipt=receipt), "revive", write.name)
        case EndTurn(combat=combat, expected=before) if write.position:
            table.write(retreat, SetTurn(combat=combat, expected=write.position, to=before), "set_turn")
        case RemoveCombatants(combat=combat):
            table.write(retreat, RestoreCombatants(combat=combat, combatants=retreat.removed), "restore")
        case EndCombat():
            retreat.notes.append(say("note.combat_ended"))


def restored(table: Table, retreat: Retreat, ack: Ack) -> None:
    names = {member.combatant: member.name for member in retreat.scene.members.values()}
    if ack.missing:
        retreat.notes.append(say("note.token_gone", names=[names.get(each, "?") for each in ack.missing]))
    turn = retreat.turn_to_restore
    if turn and turn.combatant and ack.position and ack.position != turn:
        table.write(retreat, SetTurn(combat=retreat.combat, expected=ack.position, to=turn), "set_turn")


def _settle(table: Table, retreat: Retreat, write: Write, give_back: bool, _: Reply) -> None:
    write.reversed = True
    if give_back:
        table.write(retreat, write.command.model_copy(update={"left": None}), "refund", write.name)
    else:
        retreat.notes.append(say("note.failed.refund", name=write.name))


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    if ledger.latest(table.combat) == retreat.id and not table.busy:
        button = Button(
            "undo", say("choice.undo"), partial(_undo, table, retreat), confirm=say("confirm.undo")
        )
        yield Offer(f"{retreat.id}:undo:0", [button], place="footer")
    for command_id, write in retreat.writes.items():
        if isinstance(write.command, Refund) and write.status == "stale" and not write.reversed:
            settle = partial(_settle, table, retreat, write)
            buttons = [
                Button("give_back", say("choice.give_back"), partial(settle, True)),
                Button("leave", say("choice.leave"), partial(settle, False)),
            ]
            question = say("undo.changed", name=write.name, amount=write.command.amount)
            yield Offer(f"{retreat.id}:refund{command_id}:0", buttons, text=[question])
