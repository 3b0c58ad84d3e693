"""Questions about past retreats, and their answers. None of them changes anything."""

from typing import Literal

from typing_extensions import TypedDict

from ..rules.phrase import Phrase
from .base import Id, Label, Model, Moment, Natural
from .views import Panel


class AskLog(Model):
    type: Literal["ask_log"]
    id: Id
    unsettled: bool = False
    search: Label = ""
    page: Natural = 0


class LogEntry(Panel):
    story: list[Phrase]
    details: list[Phrase]


class LogMessage(TypedDict):
    type: Literal["log"]
    id: str
    entries: list[LogEntry]
    more: bool


class AskRecap(Model):
    type: Literal["ask_recap"]
    id: Id
    since: Moment
    page: Natural = 0


class Recap(TypedDict):
    """One retreat, as players may know it."""

    time: str
    headline: Phrase
    story: list[Phrase]
    details: list[Phrase]


class RecapMessage(TypedDict):
    type: Literal["recap"]
    id: str
    entries: list[Recap]
    more: bool


class AskLooseEnds(Model):
    type: Literal["ask_loose_ends"]
    id: Id
    named: bool = False  # Name the latest few, as well as counting them all.


class LooseEndsMessage(TypedDict):
    type: Literal["loose_ends"]
    id: str
    count: int
    latest: list[Phrase]


class AskReturns(Model):
    """Asks which creatures of this combat got away from an earlier one, and are still a loose end."""

    type: Literal["ask_returns"]
    id: Id
    combat: Id


class Return(TypedDict):
    name: Phrase
    time: str
    scene: str
    how: list[Phrase]
    note: str


class ReturnsMessage(TypedDict):
    type: Literal["returns"]
    id: str
    returns: list[Return]
