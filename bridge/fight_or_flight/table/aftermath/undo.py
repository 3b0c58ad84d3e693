"""Undo reverses each change that was really made, and lists what it could not put back."""

from collections.abc import Iterator
from functools import partial

from ...protocol.commands import Refund
from ...rules.phrase import say
from ..forces import ledger
from ..prompts.question import Offer, Question, Reply, choice
from ..state.retreat import ChoreNote, Retreat, Write
from ..state.table import Table
from ..writes import CHORES, REFUND, reverse
from .wrap_up import bring_back


def _undo(table: Table, retreat: Retreat, _: Reply) -> None:
    retreat.void = True
    retreat.notes = [
        ChoreNote(kind=chore.after_undo, values=note.values)
        for note in retreat.notes
        if (chore := CHORES.get(note.kind)) and chore.after_undo
    ]
    ledger.strike(table.combat, retreat.id)
    bring_back(table, retreat)
    unwind(table, retreat)


def unwind(table: Table, retreat: Retreat) -> None:
    """Reverse a void retreat's writes, but only once none of them is still in the outbox."""
    if retreat.all_written:
        reverse(table, retreat, retreat.writes.values())


def _settle(table: Table, retreat: Retreat, write: Write, reply: Reply) -> None:
    write.reversed = True
    if reply.choice == "give_back":
        REFUND.send(table, retreat, write.command.model_copy(update={"left": None}), write.name)
    elif REFUND.failed:
        REFUND.failed.note(retreat, name=write.name)


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    if table.combat.latest == retreat.id and not table.busy:
        button = choice("undo", confirm="undo_surrender" if retreat.surrendered else "undo")
        question = Question(f"{retreat.id}:undo:0", [button], place="footer")
        yield Offer(question, partial(_undo, table, retreat))
    for command_id, write in retreat.writes.items():
        if isinstance(write.command, Refund) and write.status == "stale" and not write.reversed:
            line = say("undo.changed", name=write.name, amount=write.command.amount)
            question = Question(
                f"{retreat.id}:refund{command_id}:0", [choice("give_back"), choice("leave")], text=[line]
            )
            yield Offer(question, partial(_settle, table, retreat, write))
