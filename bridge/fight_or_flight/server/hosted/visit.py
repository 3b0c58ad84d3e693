"""A visit lasts for one login. It carries frames between Foundry's socket and the tunnel."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

import aiohttp
from yarl import URL

from ...hub.errors import ServiceError
from ...hub.hub import Hub
from ...hub.tunnel import Barred, Tunnel
from .channel import MODULE_EVENT, Channel, frame_in
from .errors import Away
from .probe import probe
from .users import no_longer_gms, read_gms, user_changes

# The users are read again this often, in case Foundry does not announce a new role or a closed world.
_RECHECK_SECONDS = 60
_PAUSE_SECONDS = 0.25  # Each edit of a user causes a read, and a player can edit their own at any rate.


class Visit:
    def __init__(self, hub: Hub, http: aiohttp.ClientSession, url: URL, channel: Channel) -> None:
        self._hub, self._http, self._url, self._channel = hub, http, url, channel
        self._tunnel = Tunnel(hub, channel.send, barred="unproven")
        self._stale = asyncio.Event()
        self._demoted: set[str] = set()
        channel.listener = self._on_event

    async def run(self, probed: Callable[[Barred | None], None]) -> NoReturn:
        """Ends with `Away` when the connection does."""
        try:
            while True:
                self._stale.clear()
                self._demoted.clear()
                gms = await read_gms(self._channel)
                if self._channel.user in gms:
                    raise ServiceError(
                        "That user is a GM, and Foundry could hand it work that only a browser can do. "
                        "Connect as a user with the Player role, made for the service."
                    )
                if self._tunnel.barred == "unproven":
                    await self._probe(min(gms))
                    probed(self._tunnel.barred)
                self._tunnel.set_gms(gms - self._demoted)
                await asyncio.sleep(_PAUSE_SECONDS)
                if self._tunnel.barred != "unproven":
                    with suppress(TimeoutError):
                        await self._channel.wait(self._stale.wait(), _RECHECK_SECONDS)
        finally:
            self._tunnel.close()

    async def _probe(self, gm: str) -> None:
        async with Channel.open(self._http, self._url) as witness:
            if witness.user != self._channel.user:
                raise Away("Foundry has ended the login.")
            barred = await probe(self._channel, witness, gm)
        if barred != self._tunnel.barred:
            self._tunnel = Tunnel(self._hub, self._channel.send, barred=barred)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        first, second, *_ = (*arguments, None, None)
        if event == MODULE_EVENT and isinstance(second, str):
            self._tunnel.receive(second, frame_in(first))
        elif event == "userActivity" and isinstance(second, dict) and "active" in second:
            if second["active"]:
                self._stale.set()
            else:
                self._tunnel.user_left(str(first))
        elif event.startswith("modifyDocument"):
            for change in user_changes(first):
                # A demotion counts at once. A promotion waits for the documents to be read again.
                self._demoted |= no_longer_gms(change)
                self._tunnel.set_gms(self._tunnel.gms - self._demoted)
                self._stale.set()
