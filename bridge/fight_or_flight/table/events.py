"""All that can happen to a table."""

from dataclasses import dataclass
from typing import TypeAlias

from ..protocol.actions import Action, Answer
from ..protocol.commands import Command
from ..protocol.incoming import Ack
from ..protocol.snapshot import Snapshot
from .prompts.question import Click


@dataclass
class Clicked:
    click: Click
    action: Action


@dataclass
class Acknowledged:
    retreat: str | None
    command: Command
    ack: Ack


@dataclass
class Raced:
    """A tab wrote after its command had been given to another, and finished there."""

    retreat: str | None
    op: str


@dataclass
class Observed:
    """A new snapshot has come, in place of `earlier`."""

    earlier: Snapshot | None = None


@dataclass
class Deleted:
    """The combat no longer exists."""


Event: TypeAlias = Clicked | Acknowledged | Raced | Observed | Deleted


def subject(event: Event) -> str | None:
    """The retreat that an event is about, which may be an old one that must be loaded first."""
    if isinstance(event, Clicked) and isinstance(event.action, Answer):
        return event.action.prompt.partition(":")[0]
    return event.retreat if isinstance(event, Acknowledged | Raced) else None
