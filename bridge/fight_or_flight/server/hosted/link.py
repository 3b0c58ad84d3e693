"""Staying logged in to one Foundry, through its restarts."""

import asyncio
from collections.abc import Callable
from typing import NoReturn

import aiohttp
from yarl import URL

from ...hub.hub import Hub
from ...hub.tunnel import Barred
from .address import is_nearby
from .channel import Channel
from .errors import DIRECT_LINK, Away, UnknownUser, Unreachable
from .login import Account, log_in
from .session import http_session
from .status import ServerStatus, find
from .visit import Visit

_FIRST_WAIT, _LONGEST_WAIT = 0.25, 10.0
_BARRED: dict[Barred, str] = {
    "not_private": "This Foundry sends private module messages to every player, so nothing will be sent "
    f"through it. {DIRECT_LINK}",
    "unproven": "Foundry did not pass on the service's test message, so nothing will be sent through it yet. "
    f"Enable the module in this world, and launch the world again. Still stuck? {DIRECT_LINK}",
}


class HostedLink:
    """`tell` gets a line when things change. `linked` is called at each login that passes the probe."""

    def __init__(
        self,
        hub: Hub,
        urls: list[URL],
        account: Account,
        *,
        tell: Callable[[str], None],
        linked: Callable[[URL], None],
    ) -> None:
        self._hub, self._urls, self._account = hub, urls, account
        self._tell, self._linked = tell, linked
        self._found = False
        self._world: str | None = None  # The last world that accepted the login.
        self._told = ""
        self._wait = _FIRST_WAIT

    async def run(self) -> NoReturn:
        """Runs until it meets a problem that waiting cannot cure, and raises that as a `ServiceError`."""
        while True:
            try:
                async with http_session() as http:
                    await self._visit(http)
            except (Away, Unreachable) as error:
                if not self._found:
                    raise
                self._say(f"{error} Waiting; Ctrl-C stops.")
            await asyncio.sleep(self._wait)
            self._wait = min(self._wait * 2, _LONGEST_WAIT)

    async def _visit(self, http: aiohttp.ClientSession) -> NoReturn:
        status = await find(http, self._urls)
        url = status.url
        if not self._found and url.scheme == "http" and not is_nearby(url):
            self._say(f"{url} is not https, so the password travels unencrypted, as your players' do.")
        self._found, self._urls = True, [url]
        user = await self._log_in(http, status)
        async with Channel.open(http, url) as channel:
            if channel.user != user:
                raise Away("Foundry took the password, but did not keep the login.")
            await Visit(self._hub, http, url, channel).run(self._probed)

    async def _log_in(self, http: aiohttp.ClientSession, status: ServerStatus) -> str:
        if not status.active:
            raise Away(f"Foundry at {status.url} has no active world. Launch yours.")
        try:
            user = await log_in(http, status.url, self._account)
        except UnknownUser:
            if self._world in (None, status.world):
                raise
            raise Away(f'Another world is active, with no user called "{self._account.name}".') from None
        self._world = status.world
        return user

    def _probed(self, barred: Barred | None) -> None:
        if barred:
            self._say(_BARRED[barred])
        else:
            self._told, self._wait = "", _FIRST_WAIT
            self._linked(self._urls[0])

    def _say(self, line: str) -> None:
        if line != self._told:
            self._told = line
            self._tell(line)
