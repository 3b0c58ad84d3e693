import getpass
import os
from contextlib import suppress
from typing import Annotated

from cyclopts import Parameter
from yarl import URL

from ...hub.errors import ServiceError
from ...hub.limits import MESSAGES_PER_SECOND
from ...hub.storage.folder import Listening, record
from ...server.config import Config, default_data_dir
from ...server.hosted.address import candidates
from ...server.hosted.link import HostedLink
from ...server.hosted.login import Account
from ...server.pairing import PairedBrowsers
from ...server.service import ticking_hub
from ..arguments.options import DataDir, MessageRate
from ..console.keyboard import on_enter
from ..console.service_window import introduce, print_codes, run_until_stopped
from ..console.terminal import has_keyboard, safe, tell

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
    message_rate: MessageRate = MESSAGES_PER_SECOND,
) -> None:
    urls, config = candidates(url), Config(data_dir or default_data_dir(), message_rate=message_rate)
    run_until_stopped(_connect(config, urls, Account(user, _password(user))))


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


async def _connect(config: Config, urls: list[URL], account: Account) -> None:
    introduced = False
    folder, user = config.data_dir, account.name

    def linked(url: URL) -> None:
        nonlocal introduced
        if introduced:
            tell("Logged in again.")
        else:
            advice = f'In the module\'s Set-up, unfold "Hosted Foundry?", pick "{user}", and enter the code.'
            introduce(pairing, folder, {"Foundry": url, "Logged in as": user}, advice)
        introduced = True

    async with ticking_hub(config) as hub:
        pairing = PairedBrowsers(hub.database)
        record(folder, Listening(None, None))
        with on_enter(lambda: print_codes(pairing, folder)):
            await HostedLink(hub, urls, account, tell=tell, linked=linked).run()
