"""The messages that move a world's history between the service and the module's built-in Python."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from .base import Id, Model


class GetHistory(Model):
    """Asks for the world's recent history. Refused while any tab is playing."""

    type: Literal["get_history"]
    id: Id


class PutHistory(Model):
    """Adds a history to the world's, and replaces its unsent writes. Refused while any tab is playing."""

    type: Literal["put_history"]
    id: Id
    saves: Annotated[list[str], Field(min_length=1, max_length=2)] = Field(
        description="The whole, then perhaps the changes since, as they were saved with the world."
    )


class HistoryMessage(TypedDict):
    """The history, for `get_history`. Null once `put_history` is stored."""

    type: Literal["history"]
    id: str
    save: str | None
