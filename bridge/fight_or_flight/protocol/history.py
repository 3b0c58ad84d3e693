"""A history outside its database, and the messages that copy or delete one."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field
from typing_extensions import TypedDict

from .base import Id, Model, Moment

RecordKind: TypeAlias = Literal["combat", "retreat", "command"]


class Record(Model):
    """One stored row. It names no world, so a copy of a Foundry world simply has a copy of its history."""

    kind: RecordKind
    id: Id
    combat: Id
    version: Annotated[int, Field(ge=1)]  # Of the database that the row is from.
    changed: Annotated[int, Field(ge=0, le=2**53)]  # The newer of two copies has the higher.
    columns: dict[str, str | Annotated[int, Field(ge=0, le=2**53)] | None]  # The row's other columns.
    state: str | None = None  # JSON. A command that has been carried out has none.


class GetHistory(Model):
    """Asks for one page of the world's combats and retreats."""

    type: Literal["get_history"]
    id: Id
    after: tuple[Id, Id, Id] | None = None  # The `next` of the page before.
    moving: bool = False  # Adds the unsent commands. Refused while any tab is playing.


class PutHistory(Model):
    """Merges one page into the world's history. Of two copies of a record, the newer is kept."""

    type: Literal["put_history"]
    id: Id
    page: str  # A JSON list of records, deflated, in base 64.
    moving: bool = False  # A move's last page. Its commands replace the unsent ones. Refused during play.


class DeleteHistory(Model):
    """Deletes old retreats, but none that is unsettled or that a combat still needs."""

    type: Literal["delete_history"]
    id: Id
    before: Moment
    confirmed: bool = False  # Until then they are only counted.


class HistoryPage(TypedDict):
    type: Literal["history_page"]
    id: str
    page: str
    next: tuple[str, str, str] | None


class HistoryChanged(TypedDict):
    """How many of the log's retreats were put in or deleted, and how many records were unreadable."""

    type: Literal["history_changed"]
    id: str
    retreats: int
    damaged: int
