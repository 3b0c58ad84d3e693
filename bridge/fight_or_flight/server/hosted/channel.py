"""One socket.io connection to Foundry."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import aiohttp
import socketio
from yarl import URL

from ...hub import limits
from ...hub.tunnel import Frame
from .address import origin_header
from .errors import Away

MODULE_EVENT = "module.fight-or-flight"
ANSWER_SECONDS = 30
_CLOSE_SECONDS = 2
_LOST = "The connection to Foundry was lost."
_UNREAD = (
    f"Foundry has stopped reading: its queue is past the limit of {limits.QUEUED_MESSAGES:,} messages "
    f"or {limits.QUEUED_BYTES // 2**20} MiB."
)

T = TypeVar("T")

# The library would log each dropped connection, and even the session id, so it gets a silent logger.
_SILENT_LOGGER = logging.Logger(__name__, logging.CRITICAL)


def session_id(http: aiohttp.ClientSession, url: URL) -> str | None:
    cookie = http.cookie_jar.filter_cookies(url / "socket.io/").get("session")
    return cookie.value if cookie else None


def frame_in(message: object) -> object:
    """The module's messages travel as `{to, data}`."""
    return message.get("data") if isinstance(message, dict) else None


class _Packet(socketio.packet.Packet):  # type: ignore[misc]
    """Any player can send JSON that is too deep for Python, and the library would print a traceback."""

    def decode(self, encoded_packet: str) -> Any:
        try:
            return super().decode(encoded_packet)
        except RecursionError:
            self.data = ["unreadable"]
            return 0  # The library expects the number of attachments.


class Channel:
    """Events reach `listener` in the order of their arrival, and frames leave in the order of `send`."""

    def __init__(self, http: aiohttp.ClientSession) -> None:
        self.user: str | None = None
        self.listener: Callable[[str, tuple[Any, ...]], None] = lambda *_: None
        self._greeted, self._lost = asyncio.Event(), asyncio.Event()
        self._outbox: asyncio.Queue[tuple[str, Frame]] = asyncio.Queue()
        self._queued_size = 0
        self._why_lost = _LOST
        self._client = socketio.AsyncClient(
            reconnection=False,
            handle_sigint=False,
            logger=_SILENT_LOGGER,
            engineio_logger=_SILENT_LOGGER,
            serializer=_Packet,
            http_session=http,
            # Every change in the world is broadcast to us, and an imported adventure is large.
            websocket_extra_options={"max_msg_size": 0},
        )
        self._client.on("*", self._on_event)
        self._client.on("disconnect", lambda *_: self._lost.set())

    @classmethod
    @asynccontextmanager
    async def open(cls, http: aiohttp.ClientSession, url: URL) -> AsyncIterator["Channel"]:
        channel = cls(http)
        pump = asyncio.create_task(channel._pump())
        try:
            await channel._connect(url, session_id(http, url) or "")
            yield channel
        finally:
            await channel._close()
            pump.cancel()

    async def _connect(self, url: URL, session: str) -> None:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                # v13 reads the query. v14 reads the cookie, which `http` adds.
                await self._client.connect(
                    str(url.with_query(session=session)),
                    headers=origin_header(url),
                    transports=["websocket"],
                    socketio_path=(url / "socket.io").raw_path,
                    wait_timeout=ANSWER_SECONDS,
                )
                await self.wait(self._greeted.wait())
        # A handshake that is cut short surfaces as almost any error, from two libraries.
        except Exception:
            raise Away(f"Foundry at {url} did not accept a websocket. A proxy may be blocking it.") from None

    async def _close(self) -> None:
        if self._client.connected:
            with suppress(Away, TimeoutError):
                await self.wait(self._outbox.join(), _CLOSE_SECONDS)
        with suppress(TimeoutError, aiohttp.ClientError, OSError):
            await asyncio.wait_for(self._client.disconnect(), _CLOSE_SECONDS)

    def _on_event(self, event: str, *arguments: Any) -> None:
        if event == "session":
            user = arguments[0].get("userId") if arguments and isinstance(arguments[0], dict) else None
            if self._greeted.is_set() and user != self.user:
                self._lost.set()
            self.user = user
            self._greeted.set()
        elif event == "shutdown":
            self._lost.set()
        else:
            self.listener(event, arguments)

    def send(self, user: str, frame: Frame) -> None:
        self._queued_size += len(frame.get("text", ""))
        if self._outbox.qsize() >= limits.QUEUED_MESSAGES or self._queued_size > limits.QUEUED_BYTES:
            # After the next login each page sends everything afresh, so nothing is lost.
            self._why_lost = _UNREAD
            self._lost.set()
        else:
            self._outbox.put_nowait((user, frame))

    async def _pump(self) -> None:
        while True:
            user, frame = await self._outbox.get()
            self._queued_size -= len(frame.get("text", ""))
            with suppress(socketio.exceptions.BadNamespaceError):  # The connection has just gone.
                await self._client.emit(MODULE_EVENT, ({"to": [user], "data": frame}, {"recipients": [user]}))
                # The library's own queue has no limit, so frames wait in ours.
                await self._client.eio.queue.join()
            self._outbox.task_done()

    async def ask(self, event: str, request: object = None) -> dict[str, Any]:
        try:
            answer = await self.wait(self._client.call(event, request, timeout=None), ANSWER_SECONDS)
        except TimeoutError:
            raise Away("Foundry has stopped answering.") from None
        except socketio.exceptions.BadNamespaceError:
            raise Away(_LOST) from None
        return answer if isinstance(answer, dict) else {}

    async def wait(self, work: Awaitable[T], seconds: float | None = None) -> T:
        """Raises `Away` as soon as the connection is lost, and `TimeoutError` after `seconds`."""
        task, lost = asyncio.ensure_future(work), asyncio.ensure_future(self._lost.wait())
        try:
            await asyncio.wait([task, lost], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            if task.done():
                return task.result()
            raise Away(self._why_lost) if self._lost.is_set() else TimeoutError()
        finally:
            task.cancel()
            lost.cancel()
