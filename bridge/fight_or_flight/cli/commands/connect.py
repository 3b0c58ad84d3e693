import asyncio
import getpass
import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from yarl import URL

from ...bundle import version
from ...hub.errors import ServiceError
from ...hub.storage.folder import Listening, record
from ...server.config import Config, configure
from ...server.hosted.address import candidates
from ...server.hosted.link import HostedLink
from ...server.hosted.login import Account
from ...server.pairing import PairedBrowsers
from ...server.running import stop_signal, ticking_hub
from ..arguments.options import DataDir
from ..console.terminal import has_keyboard, safe
from ..reports.codes import code_line, codes_on_enter, more_codes

_VARIABLE = "FOF_FOUNDRY_PASSWORD"


def connect(
    url: Annotated[str, Parameter(help="Your game's address, as it is in your browser.")],
    /,
    *,
    user: Annotated[
        str,
        Parameter(
            help="A Foundry user with the Player role, made for the service. Its password is asked for, "
            f"unless it is in {_VARIABLE}."
        ),
    ],
    data_dir: DataDir = None,
) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    urls, config = candidates(url), configure(data_dir=data_dir)
    with suppress(KeyboardInterrupt):
        asyncio.run(_connect(config, urls, Account(user, _password(user))))
    print("Stopped.")


def _password(user: str) -> str:
    password = os.environ.get(_VARIABLE)
    if password is None:
        if not has_keyboard():
            raise ServiceError(f"There is no terminal in which to ask for the password. Set {_VARIABLE}.")
        with suppress(EOFError):
            password = getpass.getpass(f'Foundry password of "{safe(user)}" (it stays hidden as you type): ')
    if not password:
        raise ServiceError(
            "The password may not be empty, or any player could log in as the service. "
            f'Give "{user}" one in Foundry\'s User Management.'
        )
    return password


def _tell(*lines: str) -> None:
    print(*map(safe, lines), sep="\n", flush=True)


def _introduce(pairing: PairedBrowsers, folder: Path, url: URL, user: str) -> None:
    _tell(
        f"Fight or Flight {version()} is running. Leave this window open; Ctrl-C stops it.",
        f"  Foundry:       {url}",
        f"  Logged in as:  {user}",
        f"  {code_line(pairing)}",
        f'In the module\'s Set-up, unfold "Hosted Foundry?", pick "{user}", and enter the code.',
        *more_codes(pairing, folder),
    )


async def _connect(config: Config, urls: list[URL], account: Account) -> None:
    stop, introduced = stop_signal(), False

    def linked(url: URL) -> None:
        nonlocal introduced
        if introduced:
            _tell("Logged in again.")
        else:
            _introduce(PairedBrowsers(hub.database), config.data_dir, url, account.name)
        introduced = True

    async with ticking_hub(config) as hub:
        record(config.data_dir, Listening(None, None))
        link = asyncio.create_task(HostedLink(hub, urls, account, tell=_tell, linked=linked).run())
        link.add_done_callback(lambda _: stop.set())
        try:
            with codes_on_enter(PairedBrowsers(hub.database), config.data_dir):
                await stop.wait()
        finally:
            link.cancel()
            with suppress(asyncio.CancelledError):
                await link
