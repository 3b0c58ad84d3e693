"""Logging in as a user. No request here follows a redirect, so the password goes to one address alone."""

from dataclasses import dataclass, field

import aiohttp
from yarl import URL

from ...hub.errors import ServiceError
from .address import origin_header
from .channel import Channel, session_id
from .errors import DIRECT_LINK, Away, UnknownUser
from .status import host_login, json_object, read_start

_NAMES_SHOWN = 12


@dataclass(frozen=True)
class Account:
    name: str
    password: str = field(repr=False)


async def log_in(http: aiohttp.ClientSession, url: URL, account: Account) -> str:
    """Leaves the session's cookie in `http`, and returns the user's id.

    Asking for the join page logs a session out, so this must not run while a channel of `http` is open.
    """
    try:
        async with http.get(url / "join", allow_redirects=False):
            if not session_id(http, url):
                raise host_login(url)
        async with Channel.open(http, url) as channel:
            user, name = _find_user((await channel.ask("getJoinData")).get("users"), account.name)
        # Until 14.365 Foundry's own form sends `userid`. From 14.366 it sends the other two.
        who = {"userid": user, "userId": user, "username": name}
        form = {"action": "join", **who, "password": account.password}
        async with http.post(
            url / "join", json=form, headers=origin_header(url), allow_redirects=False
        ) as response:
            body = await read_start(response)
            if not _let_in(response, body):
                raise _refusal(response.status, body, name)
    except (aiohttp.ClientError, TimeoutError):
        raise Away("Foundry stopped answering during the login.") from None
    return user


def _find_user(users: object, typed: str) -> tuple[str, str]:
    """Returns the user's id, and the name as Foundry spells it."""
    if not isinstance(users, list):
        raise Away("Foundry did not list its users.")
    ids = {str(user.get("name")): str(user.get("_id")) for user in users if isinstance(user, dict)}
    alike = [name for name in ids if name.strip().casefold() == typed.strip().casefold()]
    if typed in ids or len(alike) == 1:
        name = typed if typed in ids else alike[0]
        return ids[name], name
    names = ", ".join(list(ids)[:_NAMES_SHOWN]) + (", ..." if len(ids) > _NAMES_SHOWN else "")
    raise UnknownUser(
        f'This world has no user called "{typed}". Create one in Foundry\'s User Management, with the Player '
        f"role and a password. Its users are: {names}"
    )


def _let_in(response: aiohttp.ClientResponse, body: bytes) -> bool:
    """Foundry's public clients accept three kinds of answer as success. The socket's greeting confirms it."""
    if response.status == 302:
        return response.headers.get("Location", "").endswith("/game")
    answer = json_object(body) if response.status == 200 else {}
    return answer.get("status") == "success" or str(answer.get("redirect")).endswith("/game")


def _refusal(status: int, body: bytes, name: str) -> Exception:
    """The message never quotes the server's answer, which could hold the password that we sent."""
    if b"ErrorInvalidPassword" in body:
        return ServiceError(f'Wrong password for "{name}". You can set a new one in User Management.')
    if b"ErrorBanned" in body:
        return ServiceError(f'"{name}" may not join this world. Give it the Player role in User Management.')
    if 400 <= status < 500 and status != 429 and b"WorldPendingSetup" not in body:
        return ServiceError(f'Foundry refused to log "{name}" in (HTTP {status}). {DIRECT_LINK}')
    return Away(f"Foundry is not taking logins yet (HTTP {status}).")
