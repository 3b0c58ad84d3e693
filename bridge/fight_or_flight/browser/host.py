"""One tab's hub. Nothing that it sends is let out until the state behind it is saved with the world.

It does no I/O. Every GM tab, this one included, reaches it through the hosted link's frames.
"""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from ..hub import limits
from ..hub.admission import Admitted
from ..hub.clock import Clock
from ..hub.history import saves
from ..hub.hub import Hub
from ..hub.tunnel import Frame, Tunnel
from ..protocol.incoming import Hello
from ..protocol.refusal import Refusal
from ..rules.phrase import say
from .journal import Journal, Write
from .surplus import Surplus

_GRANT = '{"type":"granted"'


class _EveryGM:
    """The tunnel hears only those whom Foundry's server calls GMs, so there is nothing to pair."""

    def admit(self, hello: Hello) -> Admitted:
        if hello.world != saves.WORLD:
            raise Refusal("not_paired", say("error.not_paired"))
        return Admitted(0)

    def still_admitted(self, browser: int) -> bool:
        return True


class _Held(NamedTuple):
    changes: int  # how many must be saved first
    user: str
    frame: Frame


class Host:
    """After any call into `tunnel`, or of `tick` or `saved`, take `next_write` and `released`."""

    def __init__(self, saved: Sequence[str], *, clock: Clock | None = None) -> None:
        self.database = saves.restore(saved)
        self.hub = Hub(self.database, _EveryGM(), clock=clock)
        self.tunnel = Tunnel(self.hub, self._hold)
        self.journal = Journal(self.database)
        self.surplus = Surplus(self.journal)
        self._held: deque[_Held] = deque()
        self._saved = 0
        self._saving: int | None = None
        self._written = 0.0

    def _hold(self, user: str, frame: Frame) -> None:
        if frame["kind"] == "up":  # tabs find their host by the world's setting
            return
        # A tab that was frozen may have been replaced, and only a save finds that out.
        if frame.get("text", "").startswith(_GRANT) and self._now() - self._written > limits.HOST_SECONDS:
            self.journal.changes += 1
        self._held.append(_Held(self.journal.changes, user, frame))

    def _now(self) -> float:
        return self.hub.clock.now().timestamp()  # unlike elapsed time, it goes on while a computer sleeps

    def tick(self) -> None:
        self.hub.tick()
        # While saves fail, tabs give up and come back. What waits for their old wires must not pile up.
        self._held = deque(
            each
            for each in self._held
            if each.frame["kind"] == "close" or (each.user, each.frame["wire"]) in self.tunnel.wires
        )

    def next_write(self) -> Write | None:
        """One at a time. What changes meanwhile goes into the next."""
        if self._saving is not None or self._saved == self.journal.changes:
            return None
        write = self.journal.write()
        self._saving, self._written = self.journal.changes, self._now()
        return write

    def saved(self) -> None:
        assert self._saving is not None, "only a write that was handed out can be stored"
        self._saved, self._saving = self._saving, None

    def released(self) -> list[tuple[str, Frame]]:
        """Each frame with its user, in the order in which they were sent."""
        frames = []
        while self._held and self._held[0].changes <= self._saved:
            frames.append(self._held.popleft()[1:])
        return frames
