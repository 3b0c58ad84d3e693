"""Starting and stopping the service."""

import asyncio
import errno
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from yarl import URL

from ..hub.errors import ServiceError
from ..hub.hub import Hub
from ..hub.storage.folder import Listening, occupy, record
from .config import Config
from .direct.web import application
from .pairing import PairedBrowsers

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@asynccontextmanager
async def ticking_hub(config: Config) -> AsyncIterator[Hub]:
    async def tick() -> None:
        while True:
            await asyncio.sleep(1)
            hub.tick()

    with occupy(config.data_dir) as database:
        hub = Hub(database, PairedBrowsers(database), message_rate=config.message_rate)
        ticker = asyncio.create_task(tick())
        try:
            yield hub
        finally:
            ticker.cancel()


@asynccontextmanager
async def running(config: Config) -> AsyncIterator[tuple[PairedBrowsers, str]]:
    """Gives the service's pairings, and its address."""
    async with ticking_hub(config) as hub:
        runner = web.AppRunner(
            application(hub, [config.host, *config.allow_host]), access_log=None, shutdown_timeout=3
        )
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, config.host, config.port).start()
            except (OSError, UnicodeError) as error:
                raise ServiceError(_cannot_listen(config, error)) from None
            port = runner.addresses[0][1]
            record(config.data_dir, Listening(config.host, port))
            yield PairedBrowsers(hub.database), own_url(config.host, port)
        finally:
            await runner.cleanup()


def own_url(host: str, port: int) -> str:
    """Where this computer reaches a service that listens on `host`."""
    return str(URL.build(scheme="http", host=_EVERY_ADDRESS.get(host, host), port=port))


def _cannot_listen(config: Config, error: Exception) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return f"Port {config.port} is in use. Stop the program that has it, or pick another with --port."
    cause = os.strerror(number) if number and number > 0 else "no such address on this computer"
    return f"Cannot listen on {config.host} port {config.port}: {cause}."
