"""A typed client of the protocol: a GM's tab with no Foundry behind it."""

import secrets
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from pydantic_core import from_json
from websockets.asyncio.client import ClientConnection, connect

from ...protocol import VERSION
from ...protocol.actions import Action
from ...protocol.incoming import Act, Beat, Hello, Incoming
from ...protocol.outgoing import Outgoing
from ...protocol.refusal import Refusal
from ...protocol.snapshot import Snapshot
from ...protocol.views import GmView


class Client:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.token: str | None = None
        self.views: dict[str, GmView] = {}
        self._unasked: deque[Outgoing] = deque()

    async def send(self, message: Incoming) -> None:
        await self.socket.send(message.model_dump_json(exclude_defaults=True))  # as the module does

    async def receive(self, kind: str) -> Any:
        """The next message of this type. A command that comes first is kept; an error is raised."""
        if kind == "command" and self._unasked:
            return self._unasked.popleft()
        while True:
            message: Outgoing = from_json(await self.socket.recv(decode=False))
            if message["type"] == "view":
                self.views[message["view"]["combat"]] = message["view"]
            if message["type"] == kind:
                return message
            if message["type"] == "error":
                raise Refusal(message["code"], message["reason"])
            if message["type"] == "beat":
                await self.send(Beat(type="beat"))
            elif message["type"] == "command":
                self._unasked.append(message)

    async def act(self, snapshot: Snapshot, action: Action) -> GmView:
        """Click, and wait until it is stored."""
        combat = snapshot.combat
        revision = self.views[combat]["revision"] if combat in self.views else 0
        click = secrets.token_hex(8)
        await self.send(
            Act(type="act", id=click, combat=combat, revision=revision, action=action, snapshot=snapshot)
        )
        await self.receive("done")
        return self.views[combat]


@asynccontextmanager
async def link(
    url: str, world: str, *, code: str | None = None, token: str | None = None
) -> AsyncIterator[Client]:
    """`url` is the service's `http://` address. No proxy is used, so the token goes nowhere else."""
    async with connect(
        f"ws{url.removeprefix('http')}/ws", proxy=None, max_size=None, compression=None
    ) as socket:
        client = Client(socket)
        tab = secrets.token_hex(8)
        await client.send(
            Hello(type="hello", protocol=VERSION, world=world, tab=tab, user="gm", code=code, token=token)
        )
        client.token = (await client.receive("welcome"))["token"] or token
        yield client
