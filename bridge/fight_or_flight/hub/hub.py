"""Every connection, from its hello to its end. It does no I/O but the database's, and has no timers."""

from collections.abc import Callable

from .. import bundle
from ..protocol.refusal import Refusal
from ..rules.phrase import say
from . import handshake, limits, messages
from .clock import Clock
from .connection import Connection
from .session import Session
from .storage.database import Database
from .storage.store import Store
from .tab import Peer, Tab
from .witness import Witness


class Hub:
    """A transport calls `connect`, `receive` and `disconnect`, and something calls `tick` each second."""

    def __init__(
        self,
        database: Database,
        admission: handshake.Admission,
        *,
        clock: Clock | None = None,
        message_rate: int = limits.MESSAGES_PER_SECOND,
        witness: Witness | None = None,
    ) -> None:
        self.database, self.clock, self.message_rate = database, clock or Clock(), message_rate
        self.admission, self.witness = admission, witness or Witness()
        self.sessions: dict[str, Session] = {}
        self.connections: dict[Peer, Connection] = {}
        self._data_version = 0
        self._logged = ""

    def connect(self, peer: Peer) -> None:
        self.connections[peer] = Connection(peer, self.clock.elapsed(), self.message_rate)
        unpaired = [each for each in self.connections.values() if not each.tab]
        if len(unpaired) > limits.UNPAIRED_SOCKETS:
            self._expel(
                unpaired[0], Refusal("limit", say("error.limit.unpaired", limit=limits.UNPAIRED_SOCKETS))
            )

    def disconnect(self, peer: Peer) -> None:
        connection = self.connections.pop(peer, None)
        if connection and (tab := connection.tab) and (session := connection.session):
            self._guarded(lambda: session.leave(tab))
            if session.idle:
                del self.sessions[session.store.world]

    def receive(self, peer: Peer, text: str | bytes) -> None:
        self._guarded(self._drop_revoked)
        connection = self.connections.get(peer)
        if connection is None:
            return
        if not connection.tab or not connection.session:
            try:
                self._greet(connection, text)
            except Exception as error:
                self._expel(connection, error)
        elif too_many := connection.count_message(self.clock.elapsed()):
            # Closed rather than ignored: the module then sends everything afresh, and nothing is lost.
            self._expel(connection, too_many)
        else:
            try:
                connection.session.receive(connection.tab, messages.parse(text))
            except Exception as error:
                connection.send(messages.as_error(error, messages.head(text).id))

    def tick(self) -> None:
        self._guarded(self._drop_revoked)
        now = self.clock.elapsed()
        for connection in list(self.connections.values()):
            silence = now - connection.heard
            if not connection.tab:
                if silence >= limits.HELLO_SECONDS:
                    self._expel(
                        connection, Refusal("limit", say("error.limit.hello", limit=limits.HELLO_SECONDS))
                    )
            elif silence >= limits.SILENCE_SECONDS:
                self._expel(connection)
            else:
                connection.beat_if_due(now)
        for session in list(self.sessions.values()):
            self._guarded(session.tick)
            if session.idle:
                del self.sessions[session.store.world]

    def _greet(self, connection: Connection, text: str | bytes) -> None:
        hello, (browser, token) = handshake.admit(text, self.admission)
        if session := self.sessions.get(hello.world):
            # A tab can reconnect before we notice that its last connection died. Close that one now.
            for old in [tab for tab in session.tabs if tab.id == hello.tab]:
                self._expel(self.connections[old.peer])
            if len(session.tabs) >= limits.TABS:
                raise Refusal("limit", say("error.limit.tabs", limit=limits.TABS))
        if hello.world not in self.sessions:
            self.sessions[hello.world] = Session(Store(self.database, hello.world), self.clock, self.witness)
        connection.session, connection.heard = self.sessions[hello.world], self.clock.elapsed()
        connection.tab = Tab(hello.tab, hello.user, browser, connection.peer)
        connection.session.tabs.append(connection.tab)
        connection.send({"type": "welcome", "version": bundle.version(), "token": token})

    def _drop_revoked(self) -> None:
        """`unpair` runs in another process. SQLite's data version says cheaply whether any has written."""
        [(version,)] = self.database.query("PRAGMA data_version")
        if version != self._data_version:
            self._data_version = version
            for connection in list(self.connections.values()):
                if connection.tab and not self.admission.still_admitted(connection.tab.browser):
                    self._expel(connection, Refusal("not_paired", say("error.not_paired")))

    def _expel(self, connection: Connection, error: Exception | None = None) -> None:
        if error:
            connection.send(messages.as_error(error, None))
        connection.peer.close()
        self.disconnect(connection.peer)

    def _guarded(self, step: Callable[[], None]) -> None:
        """One world's trouble stops no other. It is logged once, and not at every tick."""
        try:
            step()
        except Exception as error:
            if repr(error) != self._logged:
                self._logged = repr(error)
                messages.as_error(error, None)
