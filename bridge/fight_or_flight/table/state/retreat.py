"""One retreat: a header, the GM's draft, one procedure's own state, and the aftermath."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from ...protocol.base import Model
from ...protocol.commands import Command
from ...protocol.incoming import Status
from ...protocol.snapshot import Position
from ...rules.hints import Kind
from ...rules.outcomes import ESCAPES
from ...rules.phrase import Phrase, say
from .aftermath import Aftermath
from .combat import ForceState
from .contest import ContestState
from .group_check import GroupState
from .scene import Scene

RetreatStage: TypeAlias = Literal["draft", "under_way", "done", "cancelled"]

_GOT_AWAY = ESCAPES | {"unopposed", "retreat", "loss"}
ROUT = "routed"  # the id under which a rout stands among the Forces while it is played


ProcedureState: TypeAlias = Annotated[ContestState | GroupState, Field(discriminator="kind")]


class Rout(Model):
    """A few creatures of a Force that flee without the rest. They stay in it unless they get away."""

    creatures: list[str]
    force: ForceState


class Draft(Model):
    """What is chosen before the dice. Null means "as detected"."""

    watchers: list[str] = []  # The GMs who have its window open.
    fleeing: str | None = None
    rout: Rout | None = None
    giver: str | None = None
    carriers: dict[str, str] = {}  # An empty carrier means left behind.
    willing: dict[str, bool] = {}  # Each player's answer to carrying, by carrier.
    assumed: dict[Kind, list[str]] = {}  # The hints that the GM has followed.
    table_asked: bool = False
    votes: dict[str, dict[str, bool]] = {}  # Whether to oppose, by Force and player.
    decided: list[str] = []  # The Forces for which the GM has settled that vote.
    shelved: list[ProcedureState] = []  # The other procedures, for a GM who switches back.

    def pin(self, fleeing: str) -> None:
        """Fix who flees. Players are about to answer, so the next turn must no longer change it."""
        if not self.rout:
            self.fleeing = fleeing


class Surrender(Model):
    """Those who would have fled give up instead."""

    agreed: dict[str, bool] = {}  # Each player's answer.


class Write(Model):
    """A command, and what it really changed, so that undo can reverse it."""

    command: Command
    purpose: str  # The name of a `writes.Purpose`.
    name: str = ""
    status: Status | None = None
    left: int | None = None
    position: Position | None = None
    reversed: bool = False


class ChoreNote(Model):
    """A `writes.Chore` that this retreat has left to the GM."""

    kind: str
    values: dict[str, Any] = {}

    @property
    def phrase(self) -> Phrase:
        return say(f"note.{self.kind}", **self.values)


class Posted(Model):
    """The card, as far as Foundry has it."""

    revision: int = 0
    digest: str = ""
    shown: int = 0  # The latest revision that was acknowledged.
    refused: int = 0  # The latest revision that Foundry would not take.

    @property
    def is_answered(self) -> bool:
        """Whether Foundry has either shown the latest revision or refused it."""
        return self.revision in (self.shown, self.refused or None)


class Retreat(Model):
    id: str
    combat: str
    time: str
    stage: RetreatStage = "draft"
    void: bool = False
    outcome: str | None = None

    draft: Draft = Field(default_factory=Draft)
    procedure: ProcedureState
    surrender: Surrender | None = None  # While it is set, no procedure is played.
    frozen: Scene | None = None
    aftermath: Aftermath = Field(default_factory=Aftermath)

    writes: dict[str, Write] = {}
    notes: list[ChoreNote] = []
    card: Posted = Field(default_factory=Posted)

    @property
    def is_open(self) -> bool:
        return self.stage in ("draft", "under_way")

    @property
    def contest(self) -> ContestState:
        """A retreat keeps the state of both procedures, whichever is chosen."""
        if self.procedure.kind == "contest":
            return self.procedure
        return next(each for each in self.draft.shelved if each.kind == "contest")

    @property
    def group_check(self) -> GroupState:
        return next(each for each in (self.procedure, *self.draft.shelved) if each.kind == "group_check")

    @property
    def on_record(self) -> bool:
        """Whether it has a card and a place in the log. A group check has both from its declaration."""
        return self.stage == "done" or (self.stage == "under_way" and self.procedure.kind == "group_check")

    @property
    def ending(self) -> str:
        """The outcome, or what the players chose after a failed group check."""
        return self.group_check.decision or self.outcome or ("abandoned" if self.void else "under_way")

    @property
    def escaped(self) -> bool:
        return self.ending in _GOT_AWAY

    @property
    def surrendered(self) -> bool:
        return self.outcome == "surrender"

    @property
    def left_fight(self) -> bool:
        return self.escaped or self.surrendered

    @property
    def way(self) -> Literal["contest", "group_check", "surrender"]:
        return "surrender" if self.surrender else self.procedure.kind

    @property
    def unsettled(self) -> int:
        """How many loose ends are open. A campaign loss is one of them."""
        loss = self.group_check.loss
        ends = sum(each.is_open for each in self.aftermath.ends.values())
        return 0 if self.void else ends + (loss is not None and not loss.settled)

    @property
    def all_written(self) -> bool:
        return all(write.status for write in self.writes.values())

    @property
    def scene(self) -> Scene:
        assert self.frozen is not None, "only a retreat that has left the draft has a scene"
        return self.frozen
