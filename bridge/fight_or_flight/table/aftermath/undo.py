"""Undo reverses each change that was really made, and lists what it could not put back."""

from collections.abc import Iterator
from functools import partial

from ...protocol import commands
from ...protocol.incoming import Ack
from ...rules.phrase import say
from ..forces import ledger
from ..prompts.offer import Offer
from ..prompts.question import Question, Reply, choice
from ..state.aftermath import TakenOut
from ..state.retreat import Note, Retreat, Write
from ..state.table import Table

MADE = ("applied", "already")
_WRAP_UP = ("hide", "remove", "end_combat")

# What each note to the GM becomes. The others no longer matter.
_AFTER_UNDO = {
    "by_hand": "give_back",
    "failed.special": "give_back_special",
    "hit_dice_by_hand": "give_back_hit_dice",
    "failed.hit_die": "give_back_hit_die",
    "mark_dead": "unmark_dead",
    "failed.dead": "unmark_dead",
    "failed.injury": "failed.heal",
    "failed.defence": "delete_defence",
    "failed.end_turn": "turn_ended_by_hand",
    "failed.end_combat": "combat_ended_by_hand",
    "failed.clear_defence": "failed.clear_defence",
    "raced": "raced",
}


def _bring_back(table: Table, retreat: Retreat) -> None:
    """The part of a wrap-up that is in our own state, and not in Foundry."""
    combat, taken_out = table.combat, retreat.aftermath.taken_out or TakenOut()
    taken_out.back = True
    combat.guests |= taken_out.guests
    combat.invited |= dict.fromkeys(taken_out.invited, True)
    for key in taken_out.guests:
        if combat.places.get(key) not in combat.forces:
            combat.places.pop(key, None)
    for write in retreat.writes.values():
        removed = (
            isinstance(write.command, commands.RemoveCombatants) and write.position and not write.reversed
        )
        if removed and table.snapshot and table.snapshot.position != write.position:
            taken_out.turn = table.snapshot.position  # play has gone on, so the turn stays where it is now


def undo_wrap_up(table: Table, retreat: Retreat) -> None:
    """The result stands."""
    _bring_back(table, retreat)
    retreat.aftermath.combat_ended = False
    _reverse_all(table, retreat, [each for each in retreat.writes.values() if each.purpose in _WRAP_UP])


def _undo(table: Table, retreat: Retreat, _: Reply) -> None:
    retreat.void = True
    kept = [note for note in retreat.notes if note.kind in _AFTER_UNDO]
    retreat.notes = [Note(kind=_AFTER_UNDO[note.kind], values=note.values) for note in kept]
    ledger.strike(table.combat, retreat.id)
    _bring_back(table, retreat)
    unwind(table, retreat)


def unwind(table: Table, retreat: Retreat) -> None:
    """It waits for the writes that are still in the outbox."""
    if retreat.all_written:
        _reverse_all(table, retreat, list(retreat.writes.values()))


def _reverse_all(table: Table, retreat: Retreat, writes: list[Write]) -> None:
    """Last write first, since each expects what it left."""
    for write in reversed(writes):
        if write.status in MADE and not write.reversed:
            write.reversed = True
            _reverse(table, retreat, write)


def _reverse(table: Table, retreat: Retreat, write: Write) -> None:
    after, send = retreat.aftermath, partial(table.write, retreat, name=write.name)
    match write.command:
        case commands.Spend(actor=actor, pool=pool, amount=amount, receipt=receipt):
            send(
                commands.Refund(actor=actor, pool=pool, amount=amount, receipt=receipt, left=write.left),
                "refund",
            )
        case commands.AddDead(receipt=receipt):
            send(commands.ClearEffects(receipt=receipt), "revive")
        case commands.AddInjury(receipt=receipt):
            send(commands.ClearEffects(receipt=receipt), "heal")
        case commands.HideTokens(tokens=tokens, hidden=True):
            send(commands.HideTokens(tokens=tokens, hidden=False), "show")
        case commands.EndTurn(combat=combat, expected=before) if write.position:
            send(commands.SetTurn(combat=combat, expected=write.position, to=before), "set_turn")
        case commands.RemoveCombatants(combat=combat) if after.taken_out:
            send(commands.RestoreCombatants(combat=combat, combatants=after.taken_out.combatants), "restore")
        case commands.EndCombat() if after.ended_combat:
            send(commands.RestoreCombat(source=after.ended_combat), "restore_combat")
        case commands.EndCombat():
            retreat.note("combat_ended")


def restored(table: Table, retreat: Retreat, ack: Ack) -> None:
    names = {member.combatant: member.name for member in retreat.scene.members.values()}
    if ack.missing:
        retreat.note("token_gone", names=[names.get(each, "?") for each in ack.missing])
    turn = retreat.aftermath.taken_out.turn if retreat.aftermath.taken_out else None
    if turn and turn.combatant and ack.position and ack.position != turn:
        table.write(
            retreat, commands.SetTurn(combat=retreat.combat, expected=ack.position, to=turn), "set_turn"
        )


def _settle(table: Table, retreat: Retreat, write: Write, reply: Reply) -> None:
    write.reversed = True
    if reply.choice == "give_back":
        table.write(retreat, write.command.model_copy(update={"left": None}), "refund", write.name)
    else:
        retreat.note("failed.refund", name=write.name)


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    if table.combat.latest == retreat.id and not table.busy:
        question = Question(f"{retreat.id}:undo:0", [choice("undo", confirm="undo")], place="footer")
        yield Offer(question, partial(_undo, table, retreat))
    for command_id, write in retreat.writes.items():
        if isinstance(write.command, commands.Refund) and write.status == "stale" and not write.reversed:
            line = say("undo.changed", name=write.name, amount=write.command.amount)
            question = Question(
                f"{retreat.id}:refund{command_id}:0", [choice("give_back"), choice("leave")], text=[line]
            )
            yield Offer(question, partial(_settle, table, retreat, write))
