from dataclasses import dataclass, field
from typing import Protocol

from pydantic_core import to_json

from ..protocol.outgoing import Outgoing


class Peer(Protocol):
    """A transport's end of one connection. Neither method may block, raise, or call back into the hub."""

    def send(self, message: bytes) -> None: ...

    def close(self) -> None: ...


@dataclass(eq=False)
class Tab:
    """A GM's page that has shown its token."""

    id: str
    user: str
    browser: int
    peer: Peer
    ready: bool = False  # whether it has reported its world
    combats: set[str] = field(default_factory=set)  # the combats that it last reported

    def send(self, message: Outgoing) -> None:
        self.peer.send(to_json(message))
