"""One retreat: a header, the GM's draft, one procedure's own state, and the aftermath."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BeforeValidator, Field, SerializeAsAny

from ...protocol.base import Model
from ...protocol.commands import Command
from ...protocol.incoming import Status
from ...protocol.snapshot import Position
from ...rules.hints import Kind
from ...rules.phrase import Phrase, say
from .aftermath import Aftermath
from .combat import ForceState
from .procedure import Procedure
from .scene import Scene

Stage: TypeAlias = Literal["draft", "under_way", "done", "cancelled"]

ROUT = "routed"  # the id under which a rout stands among the Forces while it is played


def _by_kind(stored: Any) -> Any:
    from ..procedures import PROCEDURES  # here, since each procedure imports this file

    if isinstance(stored, dict) and stored.get("kind") in PROCEDURES:
        return PROCEDURES[stored["kind"]].model_validate(stored)
    return stored


AnyProcedure: TypeAlias = Annotated[SerializeAsAny[Procedure], BeforeValidator(_by_kind)]


class Rout(Model):
    """Only these flee. They stay in their own Force unless they get away."""

    creatures: list[str]
    force: ForceState


class Draft(Model):
    """What is chosen before the dice. Null means "as detected"."""

    watchers: list[str] = Field([], description="The GMs who have its window open.")
    fleeing: str | None = None
    rout: Rout | None = None
    giver: str | None = None
    carriers: dict[str, str] = Field({}, description="An empty carrier means left behind.")
    willing: dict[str, bool] = Field({}, description="Each player's answer to carrying, by carrier.")
    assumed: dict[Kind, list[str]] = Field({}, description="The hints that the GM has followed.")
    table_asked: bool = False
    votes: dict[str, dict[str, bool]] = Field({}, description="Whether to oppose, by Force and player.")
    decided: list[str] = Field([], description="The Forces for which the GM has answered that question.")
    shelved: list[AnyProcedure] = Field([], description="The other procedures, for a GM who switches back.")

    def pin(self, fleeing: str) -> None:
        """Others now act on who flees, so the turn moving on must not change it."""
        if not self.rout:
            self.fleeing = fleeing


class Write(Model):
    """A command, and what it really changed, so that undo can reverse it."""

    command: Command
    purpose: str
    name: str = ""
    status: Status | None = None
    left: int | None = None
    position: Position | None = None
    reversed: bool = False


class Note(Model):
    """Something that the GM must do, or check, by hand."""

    kind: str
    values: dict[str, Any] = {}

    @property
    def phrase(self) -> Phrase:
        return say(f"note.{self.kind}", **self.values)


class Posted(Model):
    """The card, as far as Foundry has it."""

    revision: int = 0
    digest: str = ""
    shown: int = Field(0, description="The latest revision that was acknowledged.")


class Retreat(Model):
    id: str
    combat: str
    time: str
    stage: Stage = "draft"
    void: bool = False
    outcome: str | None = None

    draft: Draft = Field(default_factory=Draft)
    procedure: AnyProcedure
    frozen: Scene | None = None
    aftermath: Aftermath = Field(default_factory=Aftermath)

    writes: dict[str, Write] = {}
    notes: list[Note] = []
    card: Posted = Field(default_factory=Posted)

    @property
    def is_open(self) -> bool:
        return self.stage in ("draft", "under_way")

    @property
    def on_record(self) -> bool:
        """It has a card, and a place in the log."""
        return self.stage == "done" or (self.stage == "under_way" and self.procedure.has_card_under_way)

    @property
    def escaped(self) -> bool:
        return self.outcome == "unopposed" or self.procedure.escaped(self.outcome)

    @property
    def unsettled(self) -> bool:
        return self.procedure.unsettled and not self.void

    @property
    def all_written(self) -> bool:
        return all(write.status for write in self.writes.values())

    @property
    def procedures(self) -> list[Procedure]:
        return [self.procedure, *self.draft.shelved]

    @property
    def scene(self) -> Scene:
        assert self.frozen is not None, "only a retreat that has left the draft has a scene"
        return self.frozen

    def ask_afresh(self) -> None:
        """Others now flee, so what was voted or planned about the earlier ones no longer holds."""
        self.draft.votes, self.draft.decided = {}, []
        for procedure in self.procedures:
            procedure.drop_plan()

    def note(self, kind: str, **values: Any) -> Phrase:
        self.notes.append(Note(kind=kind, values=values))
        return self.notes[-1].phrase
