"""Stands between the tabs and the hub, and holds their messages while a combat is being fetched."""

from collections import deque
from collections.abc import Callable
from functools import partial

from ..hub.hub import Hub
from ..hub.storage.store import Shelved
from ..hub.tab import Peer


class Inbox:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._steps: deque[Callable[[], None]] = deque()
        self.awaited: set[str] = set()

    def connect(self, peer: Peer) -> None:
        self._steps.append(partial(self._hub.connect, peer))

    def receive(self, peer: Peer, text: str | bytes) -> None:
        self._steps.append(partial(self._hub.receive, peer, text))

    def disconnect(self, peer: Peer) -> None:
        self._steps.append(partial(self._hub.disconnect, peer))

    def deliver_one(self) -> bool:
        """Returns False if nothing could be tried. A message that needs a shelved combat waits for it."""
        if self.awaited or not self._steps:
            return False
        try:
            self._steps[0]()
        except Shelved as shelved:
            self.awaited = shelved.combats
        else:
            self._steps.popleft()
        return True
