"""A stock Firefox, driven over WebDriver BiDi. Playwright needs a build of its own, which no GM runs."""

import asyncio
import json
import re
import shutil
from base64 import b64decode
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import aiohttp

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")

_FIND = """(selector, text) => new Promise(function look(found) {
  const element = [...document.querySelectorAll(selector)]
    .find(each => each.checkVisibility() && each.textContent.includes(text));
  if (element) found(element);
  else setTimeout(look, 50, found);
})"""


class Firefox:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse):
        self._socket, self._ids = socket, count()
        #: Uncaught errors and console errors of every page.
        self.errors: list[str] = []

    async def call(self, method: str, **params) -> dict:
        await self._socket.send_json({"id": next(self._ids), "method": method, "params": params})
        while (message := await self._socket.receive_json())["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        if message["type"] == "error" or message["result"].get("type") == "exception":
            raise RuntimeError(f"{method} failed: {message}")
        return message["result"]

    async def open(self, url: str) -> "FirefoxPage":
        context = (await self.call("browsingContext.create", type="window"))["context"]
        await self.call(
            "browsingContext.setViewport", context=context, viewport={"width": 1366, "height": 768}
        )
        await self.call("browsingContext.navigate", context=context, url=url, wait="complete")
        page = FirefoxPage(self, context)
        await page.evaluate("standin.started")
        return page


@dataclass
class FirefoxPage:
    firefox: Firefox
    context: str

    async def evaluate(self, expression: str) -> dict:
        """The result, as BiDi describes a value."""
        options = {"expression": expression, "target": {"context": self.context}, "awaitPromise": True}
        return (await self.firefox.call("script.evaluate", **options))["result"]

    async def find(self, selector: str, text: str = "") -> dict:
        """Waits for a visible element that holds this text."""
        return await self.evaluate(f"({_FIND})(...{json.dumps([selector, text])})")

    async def click(self, selector: str, text: str = "") -> None:
        origin = {"type": "element", "element": {"sharedId": (await self.find(selector, text))["sharedId"]}}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        await self.firefox.call("input.performActions", context=self.context, actions=[mouse])

    async def screenshot(self) -> bytes:
        return b64decode(
            (await self.firefox.call("browsingContext.captureScreenshot", context=self.context))["data"]
        )


async def _address(process: asyncio.subprocess.Process) -> str:
    async for line in process.stderr:
        if found := re.search(r"ws://127\.0\.0\.1:\d+", line.decode()):
            return found[0]
    raise RuntimeError("Firefox closed before it took any connection.")


@asynccontextmanager
async def firefox(profile: Path):
    flags = ["--headless", "--no-remote", "--profile", str(profile), "--remote-debugging-port", "0"]
    process = await asyncio.create_subprocess_exec(PROGRAM, *flags, stderr=asyncio.subprocess.PIPE)
    try:
        address = f"{await _address(process)}/session"
        async with aiohttp.ClientSession() as http, http.ws_connect(address, max_msg_size=0) as socket:
            browser = Firefox(socket)
            await browser.call("session.new", capabilities={})
            await browser.call("session.subscribe", events=["log.entryAdded"])
            yield browser
    finally:
        process.terminate()
        await process.communicate()
