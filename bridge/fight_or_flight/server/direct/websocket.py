"""The direct link: one websocket as a peer of the hub."""

import asyncio
from collections import deque
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from ...hub import limits
from ...hub.hub import Hub

_CLOSE_SECONDS = 2


class _Socket(web.WebSocketResponse):
    async def close(self, *, code: int = WSCloseCode.OK, message: bytes = b"", drain: bool = True) -> bool:
        """aiohttp refuses a frame by its header, before reading it, but does not say what the limit is."""
        if code == WSCloseCode.MESSAGE_TOO_BIG:
            message = f"past the limit of {limits.MESSAGE_BYTES} bytes in a message".encode()
        return await super().close(code=code, message=message, drain=drain)


class SocketPeer:
    """Queues what the hub sends, so that a slow reader holds up nobody else."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport | None) -> None:
        self._socket, self._transport = socket, transport
        self._queue: deque[bytes] = deque()
        self._queued_bytes = 0
        self._wake = asyncio.Event()
        self._closing: tuple[int, bytes] | None = None

    def send(self, message: bytes) -> None:
        if self._closing:
            return
        self._queue.append(message)
        self._queued_bytes += len(message)
        if len(self._queue) > limits.QUEUED_MESSAGES or self._queued_bytes > limits.QUEUED_BYTES:
            self._queue.clear()
            reason = (
                f"past the limit of {limits.QUEUED_MESSAGES} messages or {limits.QUEUED_BYTES} bytes unread"
            )
            self.close(WSCloseCode.POLICY_VIOLATION, reason.encode())
        self._wake.set()

    def close(self, code: int = WSCloseCode.POLICY_VIOLATION, reason: bytes = b"") -> None:
        if not self._closing:
            self._closing = code, reason
            self._wake.set()
            if self._transport:  # A client that has stopped reading never takes the close frame.
                asyncio.get_running_loop().call_later(_CLOSE_SECONDS, self._transport.abort)

    async def pump(self) -> None:
        with suppress(ConnectionError):
            while self._queue or not self._closing:
                if self._queue:
                    self._queued_bytes -= len(self._queue[0])
                    await self._socket.send_frame(self._queue.popleft(), WSMsgType.TEXT)
                else:
                    self._wake.clear()
                    await self._wake.wait()
            await self._socket.close(code=self._closing[0], message=self._closing[1])


async def serve_socket(hub: Hub, request: web.Request) -> web.WebSocketResponse:
    # The hub's own beat finds dead links. Compression costs more than it saves on loopback.
    socket = _Socket(max_msg_size=limits.MESSAGE_BYTES + 1, compress=False, timeout=_CLOSE_SECONDS)
    await socket.prepare(request)
    peer = SocketPeer(socket, request.transport)
    pump = asyncio.create_task(peer.pump())
    hub.connect(peer)
    try:
        async for frame in socket:
            if frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                hub.receive(peer, frame.data)
                # Frames that are already buffered would otherwise be read without ever yielding.
                await asyncio.sleep(0)
    finally:
        hub.disconnect(peer)
        peer.close(WSCloseCode.OK)
        await pump
    return socket
