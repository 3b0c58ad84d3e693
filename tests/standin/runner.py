"""Runs the server on its own thread and loop, so that synchronous tests can drive it."""

import asyncio
import json
import threading
from copy import deepcopy
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

from . import caching, joining
from .backup import Backup
from .browser import Tab
from .pages import Loan
from .server.routes import PAGE, Routes
from .server.sockets import Sockets
from .server.state import State
from .switches import Switches
from .world import GM, World

MODULE = Path(__file__).parents[2] / "foundry-module"


def _content(body: bytes | Path) -> bytes:
    if isinstance(body, bytes):
        return body
    return body.read_bytes() if body.is_file() else b""


class StandIn:
    """One Foundry on loopback. It works on a copy of the world's documents."""

    def __init__(
        self,
        world: World,
        *,
        generation: int = 13,
        switches: Switches | None = None,
        module: Path = MODULE,
        module_enabled: bool = True,
        system: str = "dnd5e",
        system_version: str = "5",
        prefix: str = "",
        dice_so_nice: bool = False,
        host_login: bool = False,
        active: bool = True,
        port: int = 0,
        joined: bool = False,
    ):
        self.world = world
        self.generation = generation
        self.port = port
        self._joined = joined
        #: `switches`, `active`, `host_login` and `module_enabled` may be changed here while it runs.
        self.state = State(
            world,
            generation=generation,
            switches=switches or Switches(),
            module=module,
            module_enabled=module_enabled,
            system=system,
            system_version=system_version,
            prefix=prefix,
            dice_so_nice=dice_so_nice,
            host_login=host_login,
            active=active,
        )
        self.tabs: list[Tab] = []
        self._loans: list[Loan] = []

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}{self.state.prefix}"

    def url_for(self, user: str, *, spread: bool = True) -> str:
        """The game page, logged in as that user. `spread` shows the sidebar's tabs side by side."""
        return f"{self.url}/game?as={quote(user)}{'&spread' * spread}"

    def start(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="stand-in", daemon=True)
        self._thread.start()
        self._run(self._listen())
        return self

    def stop(self) -> None:
        for tab in self.tabs:
            tab.detach()
        while self._loans:
            self._loans.pop().give_back()
        self._run(self._shut_down())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def restart(self) -> None:
        """Drop every connection and session, keep the documents. Open pages need `Tab.reload`."""
        self._run(self._shut_down())
        self.state.sessions.clear()
        self._run(self._listen())

    def backup(self) -> Backup:
        """The world's documents, packs and files, as they are now."""
        return self._copy(lambda: Backup.of(self.state))

    def restore(self, backup: Backup, *, privacy: bool = False) -> None:
        """Restart from a backup. Without `privacy`, no folder is private, as on another server."""
        self._run(self._shut_down())
        self.state.sessions.clear()
        backup.restore(self.state, privacy=privacy)
        self._run(self._listen())

    def open(
        self,
        browser,
        user: str = GM,
        *,
        beside: Tab | None = None,
        local_storage: dict | None = None,
        sabotage: str | None = None,
        theme: str = "dark",
        spread: bool = True,
    ) -> Tab:
        """Open a page as that user, in a browser context of its own or `beside` another tab."""
        if not beside:
            self._loans.append(Loan(browser, f"http://127.0.0.1:{self.port}", theme))
        tab = Tab(beside.page.context.new_page() if beside else self._loans[-1].page, user)
        self.tabs.append(tab)
        tab.load(self.url_for(user, spread=spread), local_storage=local_storage, sabotage=sabotage)
        return tab

    @property
    def errors(self) -> list[str]:
        """Uncaught errors and console errors of every page opened so far."""
        return [f"{tab.user}: {error}" for tab in self.tabs for error in tab.errors]

    def documents(self) -> dict[str, list]:
        """A copy of every stored document, by collection or by pack, such as "world.notes"."""
        database = self.state.database
        return self._copy(
            lambda: database.documents | {key: p.documents for key, p in database.packs.items()}
        )

    def sent_to(self, user: str) -> list[tuple[str, list]]:
        """Every `(event, arguments)` sent to that user's sockets, acknowledgements and `world` included."""
        return self._copy(lambda: self.state.sent[self.world.user_id(user)])

    def served_to(self, user: str) -> list[tuple[str, bytes]]:
        """Every `(path, body)` that HTTP gave that user's browser. Files from its own cache are not here."""
        served = self._copy(lambda: self.state.served[self.world.user_id(user)])
        return [(path, _content(body)) for path, body in served]

    def bytes_to(self, user: str) -> list[bytes]:
        """All that the user's browser got: each socket message as JSON, then each HTTP body."""
        messages = (
            json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in self.sent_to(user)
        )
        return [*(text.encode(errors="replace") for text in messages), *(b for _, b in self.served_to(user))]

    def _copy(self, read):
        async def copy():
            return deepcopy(read())

        return self._run(copy())

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(timeout=30)

    async def _listen(self):
        self._sockets = Sockets(self.state)
        app = Routes(self.state).application(self._sockets)
        if self._joined:
            app.middlewares.append(joining.middleware(self._entries()))
        app.on_response_prepare.append(self._before_sending)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.SockSite(self._runner, caching.listen(self.port, (self.state.module, self._joined))).start()
        self.port = self._runner.addresses[0][1]

    def _entries(self) -> dict[str, tuple[Path, str]]:
        state, manifest = self.state, self.state.manifest
        return {
            f"{state.prefix}/standin": (PAGE, "main.mjs"),
            f"{state.prefix}/modules/{manifest['id']}": (state.module, *manifest["esmodules"]),
        }

    async def _before_sending(self, _request, response):
        if self.tabs:  # a person's own browser must see each edit to a file
            caching.allow_keeping(response)

    async def _shut_down(self):
        for connection in self._runner.server.connections:
            if connection.transport:
                connection.transport.abort()
        await self._runner.cleanup()
        leftovers = asyncio.all_tasks() - {asyncio.current_task()}
        for task in leftovers:
            task.cancel()
        await asyncio.gather(*leftovers, return_exceptions=True)
