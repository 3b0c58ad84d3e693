"""Messages from a GM's tab to the service."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, Field

from ..rules import limits
from .actions import Action
from .base import Id, Key, Label, Model, Natural, Note, at_most
from .facts import Concentration, Resources, Stock, Vitals, WorldFacts
from .history import DeleteHistory, GetHistory, PutHistory
from .house_rules import TryRules
from .log import AskLog, AskLooseEnds, AskRecap, AskReturns
from .look import AskLook
from .snapshot import Position, Snapshot

Status: TypeAlias = Literal["applied", "already", "stale", "gone", "refused"]


SOURCE_NESTING = 32  # with the retreat around it; a browser's Python can encode no more than 48 levels


def _shallow(sources: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Sources are stored inside a retreat, which must stay shallow enough to be read back."""
    level: list[Any] = list(sources)
    for _ in range(SOURCE_NESTING):
        level = [
            child
            for each in level
            for child in (each.values() if isinstance(each, dict) else each)
            if isinstance(child, dict | list)
        ]
    if level:
        raise ValueError(f"is nested past the limit of {SOURCE_NESTING} levels")
    return sources


class Hello(Model):
    """The first message. It carries a token, or a pairing code to trade for one."""

    type: Literal["hello"]
    protocol: Natural
    version: Label = ""  # The module's, unless Python is built into that same module.
    world: Id
    title: Label = ""
    tab: Id
    user: Id
    browser: Label = ""  # Words by which the GM will know this browser in a list.
    token: Label | None = None
    code: Label | None = None


class WorldMessage(Model):
    """Sent after `welcome`, and whenever it changes. A tab may be made the writer only after it."""

    type: Literal["world"]
    world: WorldFacts


class SnapshotMessage(Model):
    type: Literal["snapshot"]
    snapshot: Snapshot


class ResourcesMessage(Stock):
    """Sent before a retreat is opened, and whenever it changes while one is open."""

    type: Literal["resources"]
    combat: Id


class Act(Model):
    """A click. Sending the same `id` again does nothing."""

    type: Literal["act"]
    id: Id
    combat: Id
    revision: Annotated[int, Field(ge=0)]  # Of the view that the user saw.
    action: Action
    player: Id | None = None  # The `senderId` of the player whose click this passes on.
    snapshot: Snapshot | None = None


class Ack(Model):
    type: Literal["ack"]
    command: Id
    epoch: Id
    status: Status
    detail: Note = ""
    left: Natural | None = None
    short: Natural = 0  # How much of a refund did not fit.
    position: Position | None = None
    concentration: Concentration | None = None
    resources: Annotated[dict[Key, Resources], at_most(limits.CREATURES)] = {}
    vitals: Annotated[dict[Key, Vitals], at_most(limits.CREATURES)] = {}
    combatants: Annotated[list[dict[str, Any]], at_most(limits.CREATURES), AfterValidator(_shallow)] = []
    missing: Annotated[list[Id], at_most(limits.CREATURES)] = []


class Claim(Model):
    """Asks whether a command is still this tab's to carry out, in case the tab was frozen meanwhile."""

    type: Literal["claim"]
    id: Id
    command: Id
    epoch: Id


class AskPanel(Model):
    """Asks for the GM's part of a card."""

    type: Literal["ask_panel"]
    id: Id
    retreat: Id


class Beat(Model):
    """The answer to the service's `beat`. It needs no timer, so a throttled tab still gives it."""

    type: Literal["beat"]


Incoming: TypeAlias = Annotated[
    Hello
    | WorldMessage
    | SnapshotMessage
    | ResourcesMessage
    | Act
    | Claim
    | Ack
    | AskPanel
    | AskLog
    | AskRecap
    | AskLooseEnds
    | AskReturns
    | TryRules
    | AskLook
    | GetHistory
    | PutHistory
    | DeleteHistory
    | Beat,
    Field(discriminator="type"),
]
