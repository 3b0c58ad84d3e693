"""The hosted link in this process, and those whom it meets, with no browser."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

import aiohttp
from aiohttp import web
from yarl import URL

from fight_or_flight.protocol import VERSION
from fight_or_flight.server.hosted.address import candidates
from fight_or_flight.server.hosted.channel import MODULE_EVENT, Channel
from fight_or_flight.server.hosted.link import HostedLink
from fight_or_flight.server.hosted.login import Account, log_in
from tests.standin import SERVICE

LINKED = "linked"


def hello(**fields) -> str:
    return json.dumps({"type": "hello", "protocol": VERSION, "world": "w", "tab": "t", "user": "gm"} | fields)


@asynccontextmanager
async def service(hub, url, user=SERVICE, password="service-password"):
    """Gives a function that waits for the next thing said, or raises what ended the link."""
    said = asyncio.Queue()
    link = HostedLink(
        hub,
        candidates(url),
        Account(user, password),
        tell=said.put_nowait,
        linked=lambda _: said.put_nowait(LINKED),
    )
    task = asyncio.create_task(link.run())
    task.add_done_callback(lambda _: said.put_nowait(None))

    async def hear(words=""):
        while words not in (line := await said.get() or task.result()):
            pass
        return line

    try:
        yield hear
    finally:
        if task.cancel():
            with suppress(asyncio.CancelledError):
                await task


class Page:
    """A user's socket, and the frames that the service has sent to it."""

    def __init__(self, foundry, channel):
        self.channel, self.service = channel, foundry.world.user_id(SERVICE)
        self.frames = asyncio.Queue()
        channel.listener = self._listen

    def _listen(self, event, arguments):
        if event == MODULE_EVENT and arguments[1] == self.service and arguments[0]["data"]["kind"] != "probe":
            self.frames.put_nowait(arguments[0]["data"])

    def send(self, kind, wire="a", **rest):
        self.channel.send(self.service, {"kind": kind, "wire": wire, **rest})

    async def next(self):
        while (frame := await self.frames.get())["kind"] == "up":
            pass
        return frame

    async def link(self, **fields):
        self.send("open")
        assert await self.next() == {"kind": "opened", "wire": "a"}
        self.send("part", n=0, text=hello(**fields))
        return json.loads((await self.next())["text"])

    async def modify_user(self, action, **operation):
        answer = await self.channel.ask(
            "modifyDocument", {"type": "User", "action": action, "operation": operation}
        )
        assert "error" not in answer


@asynccontextmanager
async def page(foundry, user):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as http:
        await log_in(http, URL(foundry.url), Account(user, foundry.world.passwords[user]))
        async with Channel.open(http, URL(foundry.url)) as channel:
            yield Page(foundry, channel)


@asynccontextmanager
async def website(handler):
    """Some other server, on loopback."""
    runner = web.ServerRunner(web.Server(handler, access_log=None))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
