"""One tab's hub. No result or command that it sends is let out until the state behind it is saved.

It does no I/O. Every GM tab, this one included, reaches it through the hosted link's frames.
"""

import sqlite3
from collections import deque
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from ..hub import limits
from ..hub.clock import Clock
from ..hub.handshake import Admitted
from ..hub.hub import Hub
from ..hub.storage.database import Database
from ..hub.storage.store import Store
from ..hub.tunnel import Frame, Tunnel
from ..hub.witness import Witness
from ..protocol.incoming import Hello
from ..protocol.refusal import Refusal
from ..rules.phrase import say
from .inbox import Inbox
from .journal import Journal, Save
from .shelf import Shelf, add_labels

WORLD = "built-in"


class _EveryGM:
    """The tunnel hears only those whom Foundry's server calls GMs, so there is nothing to pair."""

    def admit(self, hello: Hello) -> Admitted:
        if hello.world != WORLD:
            raise Refusal("not_paired", say("error.not_paired"))
        return Admitted(0)

    def still_admitted(self, browser: int) -> bool:
        return True


class _Held(NamedTuple):
    changes: int  # how many must be saved first
    user: str
    frame: Frame


class Work(TypedDict):
    """What the page is to do next. It has at most one save and one fetch under way."""

    save: Save | None
    fetch: list[str]
    frames: list[tuple[str, Frame]]
    damaged: int


class Host(Witness):
    """After any call into `tunnel`, or of `tick`, `saved`, `fetched` or `deleted`, do its `work`."""

    def __init__(self, labels: list[Any], commands: list[Any], *, clock: Clock | None = None) -> None:
        self.store = Store(Database(sqlite3.connect(":memory:")), WORLD)
        awaited = add_labels(self.store, labels) | {each["combat"] for each in commands}
        self.hub = Hub(self.store.database, _EveryGM(), clock=clock, witness=self)
        self._journal, self._inbox = Journal(self.store), Inbox(self.hub)
        self._shelf = Shelf(self.store, self._journal)
        self._sent: list[tuple[str, Frame]] = []
        self.tunnel = Tunnel(self._inbox, lambda user, frame: self._sent.append((user, frame)))
        self._held: deque[_Held] = deque()
        self._changes_held = 0  # how many the last frames were held for
        self._saved = 0
        self._saving: int | None = None
        self._save_began = 0.0
        self._fetching: list[str] = []
        self._grown = False  # there may be rows in memory that no tab needs
        self._inbox.awaited = awaited
        self._shelf.load(commands)

    def tick(self) -> None:
        if self._inbox.awaited:
            return
        self.hub.tick()
        if self._grown and self._saved == self._journal.changes:
            session = self.hub.sessions.get(WORLD)
            self._shelf.put_back(session.tables.snapshots if session else ())
            self._grown = False
        # While saves fail, tabs give up and come back. What waits for their old wires must not pile up.
        self._held = deque(
            each
            for each in self._held
            if each.frame["kind"] == "close" or (each.user, each.frame["wire"]) in self.tunnel.wires
        )

    def saved(self) -> None:
        assert self._saving is not None, "only a save that was handed out can be stored"
        self._saved, self._saving = self._saving, None
        self._grown = True

    def fetched(self, records: list[Any]) -> None:
        self._shelf.fill(self._fetching, records)
        self._inbox.awaited.difference_update(self._fetching)
        self._fetching, self._grown = [], True

    def deleted(self) -> None:
        """Some of the world's saves have gone. Whatever is in memory is saved again."""
        self._journal.note_all()

    def work(self) -> Work:
        self._hold(self._journal.changes)
        while self._inbox.deliver_one():
            self._hold(self._journal.changes)
        damaged, self._shelf.damaged = self._shelf.damaged, 0
        return {
            "save": self._next_save(),
            "fetch": self._next_fetch(),
            "frames": self._released(),
            "damaged": damaged,
        }

    def granted(self) -> None:
        """A tab that was frozen may have been replaced, and only a save finds that out."""
        if self._now() - self._save_began > limits.HOST_SECONDS:
            self._journal.changes += 1

    def edited(self) -> None:
        """The new odds need not wait for an edit's save. Its `done` does, so a lost edit is sent again."""
        self._hold(self._changes_held)

    def _hold(self, changes: int) -> None:
        """Keeps the frames just sent until that many changes are saved."""
        # Tabs find their host by the world's setting, so they need no `up`.
        self._held.extend(_Held(changes, user, frame) for user, frame in self._sent if frame["kind"] != "up")
        self._sent.clear()
        self._changes_held = changes

    def _now(self) -> float:
        return self.hub.clock.now().timestamp()  # unlike elapsed time, it goes on while a computer sleeps

    def _next_save(self) -> Save | None:
        if self._saving is not None or self._saved == self._journal.changes:
            return None
        self._saving, self._save_began = self._journal.changes, self._now()
        return self._journal.take()

    def _next_fetch(self) -> list[str]:
        if self._fetching:
            return []
        self._fetching = sorted(self._inbox.awaited)[: limits.HISTORY_FETCH_COMBATS]
        return self._fetching

    def _released(self) -> list[tuple[str, Frame]]:
        frames = []
        while self._held and self._held[0].changes <= self._saved:
            frames.append(self._held.popleft()[1:])
        return frames
