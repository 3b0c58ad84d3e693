"""What is stored about one retreat, of either procedure."""

from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

from pydantic import ConfigDict, Field

from ..protocol.base import Model
from ..protocol.commands import Command
from ..protocol.facts import Cost, Resources, Secrets
from ..protocol.incoming import Status
from ..protocol.snapshot import Position
from ..rules.contest import Contest
from ..rules.encounter import Contribution, Encounter
from ..rules.fields import Procedure
from ..rules.outcomes import ESCAPES
from ..rules.phrase import Phrase
from .combat import ForceState, Guest

Stage: TypeAlias = Literal["open", "verifying", "rolling", "checks", "done", "cancelled"]
Role: TypeAlias = Literal["runs", "stays", "down", "gone", "opposes"]
Fate: TypeAlias = Literal["injured", "captured", "killed"]


class Pledge(Model):
    """A Special contribution that has been offered, and what it will cost at the roll."""

    name: str
    contribution: Contribution | None = Field(description="Null until the GM gives the number.")
    actor: str
    costs: list[Cost] = []
    by_hand: bool = False
    gone: bool = False


class Part(Model):
    """One creature's part in a contest."""

    step: Literal["asked", "volunteering", "picking", "answered"] = "asked"
    answers: int = 0
    stays: bool = False
    pledge: Pledge | None = None
    refused: bool = False


class Member(Model):
    model_config = ConfigDict(frozen=True)  # copies of a retreat share it

    name: str
    shown: Literal["name", "nameless", "hidden"]
    friend: bool
    actor: str | None = Field(description="Null if its actor stands for others too, and so is left alone.")
    combatant: str | None
    owners: list[str]
    role: Role
    carrier: str | None = None

    def carried_by(self, carrier: str | None) -> Self:
        return self.model_copy(update={"carrier": carrier})

    def now(self, role: Role) -> Self:
        return self.model_copy(update={"role": role, "carrier": None})


class Party(Model):
    """How the card speaks of a Force."""

    name: str | None = Field(description="Null if all of it is hidden.")
    players: bool


class Frozen(Model):
    """The table at the roll or the declaration. Later changes to tokens and settings do not touch it."""

    model_config = ConfigDict(frozen=True)  # copies of a retreat share its parts, and its `contest`

    encounter: Encounter
    position: Position
    force: str
    giver: str | None
    members: dict[str, Member]
    sides: list[Party] = Field(description="The fleeing Force, then each opponent.")
    secrets: Secrets

    @cached_property
    def contest(self) -> Contest:
        return Contest(self.encounter)


class Check(Model):
    how: Phrase
    line: str = ""
    faces: list[int] = []
    keep: Literal["lowest", "highest"] = "highest"
    total: int
    order: int


class Runner(Model):
    """A character in a group check."""

    key: str
    due_round: int
    reached: bool = False
    out: bool = False
    keeps_defence: bool | None = None
    receipt: str | None = None
    defended_actor: str | None = None
    answers: int = 0
    check: Check | None = None


class Price(Model):
    """What a Flight success cost."""

    hit_dice: int = 0
    note: str = ""


class Loss(Model):
    title: str = ""
    hint: str = ""
    note: str = ""
    settled: bool = False
    posts: int = 0


class Write(Model):
    """A command, and what it really changed, so that undo can reverse it."""

    command: Command
    purpose: str
    name: str = ""
    status: Status | None = None
    left: int | None = None
    position: Position | None = None
    reversed: bool = False


class Rout(Model):
    """A part of a Force that split off to flee."""

    force: str
    creatures: list[str]
    state: ForceState | None = Field(None, description="As it was when it rejoined, for another try.")
    opposed: dict[str, bool] = Field({}, description="The GM's word on it then, by the opposing Force.")


class Retreat(Model):
    id: str
    combat: str
    time: str
    procedure: Procedure
    stage: Stage = "open"
    void: bool = False
    tries: int = Field(0, description="Part of the Roll prompt's id, so that an old click cannot roll again.")

    # Before the dice. Null means "as detected".
    watchers: list[str] = []
    fleeing: str | None = None
    giver: str | None = None
    rout: Rout | None = None
    dc: int | None = None
    roller: str | None = None
    start_round: int | None = None
    table_asked: bool = False
    told_hopeless: bool = False
    parts: dict[str, Part] = {}
    votes: dict[str, dict[str, bool]] = Field({}, description="Whether to oppose, by Force and player.")
    carriers: dict[str, str] = Field({}, description="An empty carrier means left behind.")
    resources: dict[str, Resources] = {}

    # The dice.
    frozen: Frozen | None = None
    tab: str = ""
    dice: dict[int, list[int]] = Field({}, description="Flight, each Fight, then the second Flight.")
    runners: list[Runner] = []
    had_gone: list[str] = Field([], description="The combatants whose turn came before the declaration.")
    outcome: str | None = None
    stayers: str | None = None

    # Afterwards.
    price: Price | None = None
    fates: dict[str, Fate] = {}
    down_settled: bool = False
    decision: Literal["loss", "fight_on"] | None = None
    loss: Loss | None = None
    regroup: Literal["here", "nearby"] | None = None
    tracker: Literal["removed", "ended"] | None = None
    removed: list[dict[str, Any]] = []
    guests_out: dict[str, Guest] = {}
    turn_to_restore: Position | None = None
    turn_ended: bool = False
    retries: int = 0
    writes: dict[str, Write] = {}
    notes: list[Phrase] = []

    card_revision: int = 0
    card_digest: str = ""
    card_shown: int = Field(0, description="The latest revision that was acknowledged.")

    @property
    def is_open(self) -> bool:
        return self.stage not in ("done", "cancelled")

    @property
    def on_record(self) -> bool:
        """It has a card, and a place in the log."""
        return self.stage in ("checks", "done")

    @property
    def escaped(self) -> bool:
        return self.outcome in (*ESCAPES, "unopposed", "retreat") or self.decision == "loss"

    @property
    def unsettled(self) -> bool:
        return self.loss is not None and not self.loss.settled and not self.void

    @property
    def scene(self) -> Frozen:
        assert self.frozen is not None, "only a retreat that has left the open stage is frozen"
        return self.frozen
