"""Connections to the hub, carried as frames on Foundry's module socket. It does no I/O.

`docs/reference/protocol-hosted.md` describes the frames.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeAlias

from . import limits
from .tab import Peer

# Escaped at the worst, 12 bytes each, these stay under socket.io's default limit of 1 MB.
PART_CHARACTERS = 60_000
_LONGEST_ID = 64

Frame: TypeAlias = dict[str, Any]
Emit: TypeAlias = Callable[[str, Frame], None]
Barred: TypeAlias = Literal["not_private", "unproven"]


class Receiver(Protocol):
    """The hub, or something that stands in front of it."""

    def connect(self, peer: Peer) -> None: ...

    def receive(self, peer: Peer, text: str | bytes) -> None: ...

    def disconnect(self, peer: Peer) -> None: ...


@dataclass(eq=False)
class Wire:
    """One connection of one GM tab, as a peer of the hub."""

    tunnel: "Tunnel"
    user: str
    id: str
    sent: int = 0
    received: int = 0
    parts: list[str] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        return self.tunnel.wires.get((self.user, self.id)) is self

    def send(self, message: bytes) -> None:
        text = message.decode() if self.is_open else ""
        for start in range(0, len(text), PART_CHARACTERS):
            end, number = start + PART_CHARACTERS, self.sent
            self.sent += 1
            part = {"n": number, "text": text[start:end], "more": end < len(text)}
            self.tunnel.emit(self.user, {"kind": "part", "wire": self.id, **part})

    def close(self) -> None:
        if self.is_open:
            del self.tunnel.wires[self.user, self.id]
            self.tunnel.emit(self.user, {"kind": "close", "wire": self.id})

    def fits(self, frame: Frame) -> bool:
        """Whether this is the next part, and keeps its message within bounds."""
        text = frame.get("text")
        if frame.get("n") != self.received or not isinstance(text, str) or len(text) > PART_CHARACTERS:
            return False
        # A hello is one part, so nothing is held for a tab that has shown no token.
        room = self.received > 0 and len(self.parts) * PART_CHARACTERS <= limits.MESSAGE_BYTES
        return room or not frame.get("more")

    def take(self, frame: Frame) -> bytes | None:
        """The whole message, if this part is its last."""
        self.received += 1
        self.parts.append(frame["text"])
        if frame.get("more"):
            return None
        text, self.parts = "".join(self.parts), []
        # JavaScript may have cut between the two halves of a character.
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace").encode()


class Tunnel:
    """Lasts for one login. `emit(user, frame)` must keep order, and may not block, raise or call back.

    While `barred`, it carries nothing, and tells each page that asks why.
    """

    def __init__(self, hub: Receiver, emit: Emit, *, barred: Barred | None = None) -> None:
        self.hub, self.emit, self.barred = hub, emit, barred
        self.gms: frozenset[str] = frozenset()
        self.wires: dict[tuple[str, str], Wire] = {}

    def set_gms(self, users: Iterable[str]) -> None:
        """Only these users are heard. Each new one is told, so that its pages need not wait to retry."""
        before, self.gms = self.gms, frozenset(users)
        self._drop([wire for wire in self.wires.values() if wire.user not in self.gms])
        for user in sorted(self.gms - before):
            self.emit(user, {"kind": "up"})

    def user_left(self, user: str) -> None:
        self._drop([wire for wire in self.wires.values() if wire.user == user])

    def close(self) -> None:
        self.set_gms(())

    def receive(self, sender: str, frame: object) -> None:
        """`sender` is the server's word. `frame` is anyone's."""
        if sender not in self.gms or not isinstance(frame, dict):
            return
        kind, name = frame.get("kind"), frame.get("wire")
        if not isinstance(name, str) or len(name) > _LONGEST_ID:
            return
        wire = self.wires.get((sender, name))
        if kind == "open" and not wire:
            self._open(sender, name)
        elif kind == "close" and wire:
            del self.wires[sender, name]
            self.hub.disconnect(wire)
        elif kind == "part" and not wire:
            self.emit(sender, {"kind": "close", "wire": name})
        elif kind == "part" and wire:
            if not wire.fits(frame):
                self._drop([wire])  # the page then sends everything afresh
            elif (message := wire.take(frame)) is not None:
                self.hub.receive(wire, message)

    def _open(self, user: str, name: str) -> None:
        if self.barred:
            self.emit(user, {"kind": "close", "wire": name, "why": self.barred})
        else:
            wire = self.wires[user, name] = Wire(self, user, name)
            self.emit(user, {"kind": "opened", "wire": name})
            self.hub.connect(wire)

    def _drop(self, wires: list[Wire]) -> None:
        # All are closed first: as each leaves, the hub sends fresh views to those that remain.
        for wire in wires:
            wire.close()
        for wire in wires:
            self.hub.disconnect(wire)
