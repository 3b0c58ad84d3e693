"""The kinds of write that a retreat remembers, and the kinds of work that it leaves to the GM.

Each kind is declared once, beside the code that uses it. Declaring it lists it here, under its stored name.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from ..protocol import commands
from ..protocol.commands import Command
from ..protocol.incoming import Ack
from ..rules.phrase import Phrase
from .state.retreat import ChoreNote, Retreat, Write
from .state.table import Table

Undo: TypeAlias = Callable[[Table, Retreat, Write], None]

MADE = ("applied", "already")
CHORES: dict[str, "Chore"] = {}
PURPOSES: dict[str, "Purpose"] = {}


@dataclass(frozen=True)
class Chore:
    """Something that the GM must do, or check, by hand. The catalogue words it as `note.<kind>`."""

    kind: str
    after_undo: str | None = None  # the note that takes its place when the retreat is undone

    def __post_init__(self) -> None:
        CHORES[self.kind] = self

    def note(self, retreat: Retreat, **values: Any) -> Phrase:
        retreat.notes.append(ChoreNote(kind=self.kind, values=values))
        return retreat.notes[-1].phrase


@dataclass(frozen=True)
class Purpose:
    """Why a command is sent. That decides what follows from its acknowledgement, and how it is undone."""

    name: str
    failed: Chore | None = None  # left to the GM if Foundry does not carry it out
    then: Callable[[Table, Retreat, Ack], None] | None = None  # run if Foundry does
    undo: Undo | None = None
    puts_back: bool = False  # It is part of an undo, so it still matters once the retreat is void.
    stale_is_fine: bool = False

    def __post_init__(self) -> None:
        assert self.name not in PURPOSES, "a stored write must lead back to one purpose"
        PURPOSES[self.name] = self

    def send(self, table: Table, retreat: Retreat, command: Command, name: str = "") -> None:
        """`name` is that of the creature concerned, for a note to the GM."""
        retreat.writes[table.order(command, retreat)] = Write(command=command, purpose=self.name, name=name)

    def send_opposite(self, table: Table, retreat: Retreat, write: Write) -> None:
        self.send(table, retreat, _opposite(write), write.name)


def _opposite(write: Write) -> Command:
    """The command that takes a write back, for those that need nothing but the write itself."""
    match made := write.command:
        case commands.Spend():
            return commands.Refund(**made.model_dump(exclude={"op"}), left=write.left)
        case commands.AddDead() | commands.AddInjury() | commands.AddCaptured():
            return commands.ClearEffects(receipt=made.receipt)
        case commands.Mend():
            return commands.Unmend(actor=made.actor, receipt=made.receipt)
        case commands.UseFeature():
            return commands.WithdrawFeature(receipt=made.receipt)
        case commands.EndConcentration():
            return commands.ResumeConcentration(actor=made.actor, concentration=made.concentration)
        case commands.HideTokens():
            return commands.HideTokens(tokens=made.tokens, hidden=False)
        case commands.MarkDrawn():
            return commands.MarkDrawn(results=made.results, drawn=False)
    raise AssertionError(f"{made.op} has no opposite")


def by_opposite(name: str) -> Undo:
    """Undoes a write with its opposite, under a purpose of this name. If that fails, the GM is told."""
    return Purpose(name, Chore(f"failed.{name}"), puts_back=True).send_opposite


def _refunded(table: Table, retreat: Retreat, ack: Ack) -> None:
    if ack.short:
        _SHORT.note(retreat, name=retreat.writes[ack.command].name, amount=ack.short)


_SHORT = Chore("refund_short")
# A stale refund is no failure: the GM is asked whether to give it back anyway.
REFUND = Purpose("refund", Chore("failed.refund"), then=_refunded, puts_back=True, stale_is_fine=True)
SET_TURN = Purpose("set_turn", Chore("failed.set_turn"), puts_back=True)
refund: Undo = REFUND.send_opposite


def reverse(table: Table, retreat: Retreat, writes: Iterable[Write]) -> None:
    """Undo those that were really made. The last goes first, since each expects to find what it left."""
    for write in reversed(list(writes)):
        if write.status in MADE and not write.reversed:
            write.reversed = True
            if undo := PURPOSES[write.purpose].undo:
                undo(table, retreat, write)
