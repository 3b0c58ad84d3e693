"""Messages from the service to a GM's tab."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from ..rules.phrase import Phrase
from .commands import Command
from .history import HistoryChanged, HistoryPage
from .house_rules import RulesTried
from .log import LogMessage, LooseEndsMessage, RecapMessage, ReturnsMessage
from .look import LookMessage
from .views import GmView, Panel, PlayerView

ErrorCode: TypeAlias = Literal[
    "bad_message",
    "limit",
    "not_paired",
    "bad_code",
    "world_taken",
    "module_too_new",  # any mismatch of versions; every release knows it by this name
    "forbidden",
    "already",
    "stale",
    "invalid",
    "not_found",
    "busy",
    "storage",
    "internal",
]


class Welcome(TypedDict):
    type: Literal["welcome"]
    version: str
    token: str | None


class RoleMessage(TypedDict):
    """A tab with an epoch is the writer: it carries out commands, and passes on the players' views."""

    type: Literal["role"]
    epoch: str | None


class ViewMessage(TypedDict):
    type: Literal["view"]
    view: GmView
    players: dict[str, PlayerView]


class PanelMessage(TypedDict):
    type: Literal["panel"]
    id: str | None
    panel: Panel


class CommandMessage(TypedDict):
    type: Literal["command"]
    id: str
    epoch: str
    command: Command


class Granted(TypedDict):
    type: Literal["granted"]
    id: str


class Done(TypedDict):
    """A click is stored. It took its combat from revision `before` to `after`."""

    type: Literal["done"]
    id: str
    before: int
    after: int


class ErrorMessage(TypedDict):
    type: Literal["error"]
    id: str | None
    code: ErrorCode
    reason: Phrase


class Notice(TypedDict):
    type: Literal["notice"]
    text: Phrase


class ServiceBeat(TypedDict):
    type: Literal["beat"]


Outgoing: TypeAlias = (
    Welcome
    | RoleMessage
    | ViewMessage
    | PanelMessage
    | LogMessage
    | RecapMessage
    | LooseEndsMessage
    | ReturnsMessage
    | RulesTried
    | LookMessage
    | CommandMessage
    | Granted
    | Done
    | ErrorMessage
    | Notice
    | HistoryPage
    | HistoryChanged
    | ServiceBeat
)
