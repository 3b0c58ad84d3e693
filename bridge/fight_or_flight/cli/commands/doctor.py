import asyncio
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import aiohttp
from websockets.exceptions import WebSocketException

from ...bundle import version
from ...hub.errors import ServiceError
from ...hub.storage.existing import reading
from ...hub.storage.file import DatabaseFile
from ...hub.storage.folder import Listening, recorded
from ...hub.storage.lock import is_occupied
from ...install.foundry_folder import NoFoundry, find_data
from ...install.module_folder import installed_version, is_current, module_folder
from ...protocol.refusal import Refusal
from ...server.config import DEFAULT_PORT, Config, configure
from ...server.direct.client import link
from ...server.pairing import PairedBrowsers
from ...server.running import own_url
from ...text.words import word
from ..arguments.options import DataDir, FoundryData, Port
from ..console.invocation import quoted, typed
from ..console.terminal import safe

WAIT_SECONDS = 10


class Skipped(Exception):
    """The check has nothing to look at. The message says why."""


def doctor(*, port: Port = None, foundry_data: FoundryData = None, data_dir: DataDir = None) -> int:
    config = configure(port=port, data_dir=data_dir)
    in_use = is_occupied(config.data_dir)
    service = recorded(config.data_dir) if in_use else None
    if service and service.port:
        config = config.model_copy(
            update={"host": service.host, "port": service.port if port is None else port}
        )
    portless = service is not None and service.port is None and port is None
    if not portless:
        config.fixed_port()
    answers = False

    def port_check() -> str:
        nonlocal answers
        if portless:
            raise Skipped("The service is running with connect, which opens no port.")
        running = asyncio.run(_version_at(config, service))
        answers = True
        return _same_service(config, running, in_use)

    passed = [
        _report("Data folder", lambda: _folder(config.data_dir)),
        _report("Database", lambda: _database(config.data_dir)),
        _report("Port", port_check),
        _report("Websocket", lambda: asyncio.run(_handshake(config, answers))),
        _report("Module", lambda: _module(foundry_data)),
    ]
    failed = passed.count(False)
    print(f"\n{failed} of {len(passed)} checks failed." if failed else "\nNo problem found.")
    return 1 if failed else 0


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        state, text = "ok", check()
    except Skipped as why:
        state, text = "skipped", str(why)
    except ServiceError as problem:
        state, text = "FAILED", str(problem)
    print(f"{state:<8} {name + ':':<13} {safe(text)}", flush=True)
    return state != "FAILED"


def _folder(folder: Path) -> str:
    nearest = next((each for each in (folder, *folder.parents) if os.path.lexists(each)), None)
    if nearest is None or not nearest.is_dir():
        raise ServiceError(f"{nearest or folder} is not a folder. Pick another with --data-dir.")
    if not os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
        raise ServiceError(f"You may not write to {nearest}. Get access, or pick another with --data-dir.")
    return str(folder) if nearest == folder else f"{folder} will be made when the service first starts."


def _database(folder: Path) -> str:
    file = DatabaseFile(folder)
    if not file.exists():
        raise Skipped("There is none yet.")
    with reading(folder) as database:
        file.check(database.connection)
        file.check_writable()
        return f"No damage found. Paired browsers: {len(PairedBrowsers(database).browser_ids())}."


async def _version_at(config: Config, service: Listening | None) -> str:
    health: Any = None
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(WAIT_SECONDS)) as http,
            http.get(f"{own_url(config.host, config.port)}/health", allow_redirects=False) as response,
        ):
            health = await response.json()
    except aiohttp.ClientConnectorError:
        flag = "" if config.port == DEFAULT_PORT else f" --port {config.port}"
        cure = f"Start the service with its launcher, or with: {typed(f'serve{flag}', config.data_dir)}"
        if service and service.port != config.port:
            how = f"on port {service.port}" if service.port else "with connect"
            cure = f"The service is running {how}, so leave out --port."
        raise ServiceError(f"Nothing listens on port {config.port}. {cure}") from None
    except (aiohttp.ClientError, TimeoutError, ValueError):
        pass
    if not isinstance(health, dict) or health.get("service") != "fight-or-flight":
        raise ServiceError(
            f"What has port {config.port} does not answer as Fight or Flight."
            " Stop that program, or start the service with another --port."
        )
    return str(health.get("version"))


def _same_service(config: Config, running: str, in_use: bool) -> str:
    if running != version():
        raise ServiceError(f"Version {running} is running, but this is {version()}. Restart the service.")
    if not in_use:
        raise ServiceError(
            f"The service on port {config.port} uses another data folder, so codes made here will not work."
            " Give every command the service's --data-dir."
        )
    return f"Fight or Flight {running} answers at {own_url(config.host, config.port)}"


async def _handshake(config: Config, answers: bool) -> str:
    """A hello with no code and no token is read, looked up and refused, and so leaves nothing behind."""
    if not answers:
        raise Skipped("It needs a service that answers on a port.")
    try:
        async with asyncio.timeout(WAIT_SECONDS), link(own_url(config.host, config.port), "doctor"):
            raise ServiceError("The service let in a browser that is not paired. Stop it, and reinstall it.")
    except Refusal as refusal:
        if refusal.code != "not_paired":
            raise ServiceError(word(refusal.reason)) from None
    except (WebSocketException, OSError, ValueError) as error:
        raise ServiceError(
            f"The handshake failed ({str(error) or 'no answer'}). Restart the service,"
            " and check that no antivirus or proxy blocks websockets."
        ) from None
    return "The service takes a connection and answers its hello."


def _module(given: Path | None) -> str:
    try:
        data = find_data(given)
    except NoFoundry as missing:
        raise Skipped(
            f"No Foundry in {missing.places}. That is fine for a hosted game; otherwise give --foundry-data."
        ) from None
    found, folder = installed_version(data), module_folder(data)
    if is_current(data):
        return f"Version {found} is in {folder}"
    if found is None:
        problem = f"It is not installed in {folder.parent}"
    elif found != version():
        problem = f"Version {found} is in {folder}, but the service is {version()}"
    else:
        problem = f"Files are missing or changed in {folder}"
    flag = f" --foundry-data {quoted(data)}" if given else ""
    raise ServiceError(f"{problem}. Run this, then restart Foundry: {typed(f'install{flag}')}")
