"""Logging in as a user. No request here follows a redirect, so the password goes to one address alone."""

from dataclasses import dataclass, field

import aiohttp
from yarl import URL

from ..errors import ServiceError
from .channel import Channel, session_id
from .errors import DIRECT_LINK, Away, UnknownUser
from .status import host_login, json_object, read_start

_NAMES_SHOWN = 12


@dataclass(frozen=True)
class Account:
    name: str
    password: str = field(repr=False)


async def log_in(http: aiohttp.ClientSession, url: URL, account: Account) -> str:
    """Leaves the session's cookie in `http`, and returns the user's id."""
    try:
        async with http.get(url / "join", allow_redirects=False):
            if not session_id(http, url):
                raise host_login(url)
        async with Channel.open(http, url) as channel:
            user = _user_id((await channel.ask("getJoinData")).get("users"), account.name)
        # The key changed its spelling within v14.
        form = {"action": "join", "userid": user, "userId": user, "password": account.password}
        async with http.post(url / "join", json=form, allow_redirects=False) as response:
            _check(response.status, await read_start(response), account.name)
    except (aiohttp.ClientError, TimeoutError):
        raise Away("Foundry stopped answering during the login.") from None
    return user


def _user_id(users: object, typed: str) -> str:
    if not isinstance(users, list):
        raise Away("Foundry did not list its users.")
    ids = {str(user.get("name")): str(user.get("_id")) for user in users if isinstance(user, dict)}
    alike = [name for name in ids if name.strip().casefold() == typed.strip().casefold()]
    if typed in ids or len(alike) == 1:
        return ids.get(typed) or ids[alike[0]]
    names = ", ".join(list(ids)[:_NAMES_SHOWN]) + (", ..." if len(ids) > _NAMES_SHOWN else "")
    raise UnknownUser(
        f'This world has no user called "{typed}". Create one in Foundry\'s User Management, with the Player '
        f"role and a password. Its users are: {names}"
    )


def _check(status: int, body: bytes, name: str) -> None:
    """The answer is never repeated: a stranger's could quote the request."""
    if status == 200 and json_object(body).get("status") == "success":
        return
    if b"ErrorInvalidPassword" in body:
        raise ServiceError(f'Wrong password for "{name}". You can set a new one in User Management.')
    if b"ErrorBanned" in body:
        raise ServiceError(f'"{name}" may not join this world. Give it the Player role in User Management.')
    if 400 <= status < 500 and status != 429 and b"WorldPendingSetup" not in body:
        raise ServiceError(f'Foundry refused to log "{name}" in (HTTP {status}). {DIRECT_LINK}')
    raise Away(f"Foundry is not taking logins yet (HTTP {status}).")
