import asyncio
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import aiohttp
from websockets.exceptions import WebSocketException

from ...bundle import version
from ...hub.errors import ServiceError
from ...hub.storage.errors import check_pages
from ...hub.storage.existing_database import reading
from ...hub.storage.file import DatabaseFile
from ...hub.storage.folder import Listening, recorded
from ...hub.storage.lock import is_occupied
from ...install.foundry_folder import NoFoundry, find_data
from ...install.module_folder import has_python, installed_version, is_current, module_folder
from ...protocol.refusal import Refusal
from ...server.config import DEFAULT_HOST, DEFAULT_PORT, Config, default_data_dir
from ...server.direct.client import link
from ...server.pairing import PairedBrowsers
from ...server.service import own_url
from ...text.words import word
from ..arguments.options import DataDir, FoundryData, Port, PortFromVariable, fixed_port
from ..console.invocation import UPDATE_WITH_PYTHON, quoted, typed
from ..console.terminal import tell

WAIT_SECONDS = 10


class Skipped(Exception):
    """The check has nothing to look at. The message says why."""


def doctor(*, port: Port = None, foundry_data: FoundryData = None, data_dir: DataDir = None) -> int:
    folder = data_dir or default_data_dir()
    in_use = is_occupied(folder)
    service = recorded(folder) if in_use else None
    config = _where_to_look(folder, port, service)
    checks = [
        _report("Data folder", lambda: _folder(folder)),
        _report("Database", lambda: _database(folder)),
        *_report_link(config, service, in_use),
        _report("Module", lambda: _module(foundry_data)),
    ]
    failed = checks.count(False)
    print(f"\n{failed} of {len(checks)} checks failed." if failed else "\nNo problem found.")
    return 1 if failed else 0


def _where_to_look(folder: Path, port: int | None, service: Listening | None) -> Config | None:
    """A running service's own record counts, unless --port is given. With `connect` there is no port."""
    if service and (port is None or isinstance(port, PortFromVariable)):
        if service.port is None:
            return None
        port = service.port
    host = service and service.host
    return Config(folder, host or DEFAULT_HOST, int(fixed_port(DEFAULT_PORT if port is None else port)))


def _report_link(config: Config | None, service: Listening | None, in_use: bool) -> list[bool]:
    answering: Config | None = None

    def port() -> str:
        nonlocal answering
        if config is None:
            raise Skipped("The service is running with connect, which opens no port.")
        running = asyncio.run(_version_at(config, service))
        answering = config
        return _same_service(config, running, in_use)

    return [_report("Port", port), _report("Websocket", lambda: asyncio.run(_handshake(answering)))]


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        state, text = "ok", check()
    except Skipped as why:
        state, text = "skipped", str(why)
    except ServiceError as problem:
        state, text = "FAILED", str(problem)
    tell(f"{state:<8} {name + ':':<13} {text}")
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
        check_pages(database.connection, file.path)
        file.check_writable()
        return f"No damage found. Paired browsers: {len(PairedBrowsers(database).browsers())}."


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


async def _handshake(config: Config | None) -> str:
    """Sends a hello with no code or token. The service must refuse it, so it leaves nothing behind."""
    if config is None:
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
    if has_python(data):
        raise ServiceError(f"{problem}. {UPDATE_WITH_PYTHON}")
    flag = f" --foundry-data {quoted(data)}" if given else ""
    raise ServiceError(f"{problem}. Run this, then restart Foundry: {typed(f'install{flag}')}")
