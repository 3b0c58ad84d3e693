"""Delivers a world's outbox, one command at a time, to the one tab that holds the epoch."""

import secrets

from ..protocol.incoming import Claim
from ..protocol.refusal import Refusal
from ..rules.phrase import say
from . import limits
from .clock import Clock
from .storage.store import Pending, Store
from .tab import Tab


class Writer:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.store, self.clock = store, clock
        self.tab: Tab | None = None
        self.epoch = ""
        self.in_flight: Pending | None = None
        self.sent = 0.0
        self._granted = False
        self._held_until: float | None = None

    def elect(self, tabs: list[Tab]) -> None:
        """Hand over to the next tab in turn. A lone tab gets a new epoch, and the command again."""
        tabs = [tab for tab in tabs if tab.ready]
        after = 0
        if self.tab in tabs:
            self.tab.send({"type": "role", "epoch": None})
            after = tabs.index(self.tab) + 1
        self.tab = tabs[after % len(tabs)] if tabs else None
        self.epoch = secrets.token_hex(8)
        if not (self.in_flight and self._granted) or self.overdue:
            self.finish()
        elif self._held_until is None:
            # A tab that has lost its link may still be writing, and its successor must see that write.
            self._held_until = self.clock.elapsed() + limits.HANDOVER_SECONDS
        if self.tab:
            self.tab.send({"type": "role", "epoch": self.epoch})
            self.deliver()

    def finish(self) -> None:
        """The command in flight is no longer awaited."""
        self.in_flight, self._granted, self._held_until = None, False, None

    def tick(self) -> None:
        if self._held_until is not None and self.clock.elapsed() >= self._held_until:
            self.finish()
            self.deliver()

    def deliver(self) -> None:
        if self.tab and not self.in_flight and (pending := self.store.next_command()):
            self.in_flight, self.sent = pending, self.clock.elapsed()
            self.tab.send(
                {"type": "command", "id": pending.id, "epoch": self.epoch, "command": pending.command}
            )

    def grant(self, tab: Tab, claim: Claim) -> None:
        if (
            tab is not self.tab
            or claim.epoch != self.epoch
            or not self.in_flight
            or self.in_flight.id != claim.command
        ):
            raise Refusal("already", say("error.already"))
        self.sent, self._granted = self.clock.elapsed(), True
        tab.send({"type": "granted", "id": claim.id})

    @property
    def holding(self) -> bool:
        return self._held_until is not None

    @property
    def overdue(self) -> bool:
        return self.in_flight is not None and self.clock.elapsed() - self.sent >= limits.ACK_SECONDS
