"""The HTTP session that carries every request to Foundry, the websocket's handshake included."""

import os
import ssl
from contextlib import suppress
from functools import cache
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
from aiohttp import ClientHandlerType, ClientRequest, ClientResponse
from yarl import URL

from ...hub.errors import ServiceError
from .channel import ANSWER_SECONDS


@cache
def _trusted() -> ssl.SSLContext:
    trusted = ssl.create_default_context()
    with suppress(KeyError, OSError):  # OpenSSL reads it too, but on Windows it garbles a path with accents
        trusted.load_verify_locations(os.environ["SSL_CERT_FILE"])
    return trusted


def http_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=_trusted()),
        # The default jar drops the cookies of a host that is given by its IP address.
        cookie_jar=aiohttp.CookieJar(unsafe=True, quote_cookie=False),
        timeout=aiohttp.ClientTimeout(total=ANSWER_SECONDS, connect=10),
        middlewares=[_through_proxy, _no_redirected_websocket],
    )


async def _through_proxy(request: ClientRequest, send: ClientHandlerType) -> ClientResponse:
    """aiohttp's `trust_env` would not apply HTTPS_PROXY to a websocket, and would send logins from .netrc.

    Plain http never goes through a proxy, which could read the password.
    """
    named = getproxies_environment().get("https")
    if named and request.is_ssl() and not proxy_bypass_environment(f"{request.host}:{request.port}"):
        request.proxy = _proxy_address(named.strip())
    return await send(request)


def _proxy_address(named: str) -> URL:
    with suppress(ValueError):
        proxy = URL(named if "://" in named else f"http://{named}")
        if proxy.scheme in ("http", "https") and proxy.host:
            return proxy
    # The value is not repeated, since it may hold a password.
    raise ServiceError("HTTPS_PROXY must name an http or https proxy, such as http://proxy.example:3128.")


async def _no_redirected_websocket(request: ClientRequest, send: ClientHandlerType) -> ClientResponse:
    """aiohttp would follow the redirect, and could take the login to plain http or to another host."""
    response = await send(request)
    if "Upgrade" in request.headers and 300 <= response.status < 400:
        response.close()
        raise aiohttp.ClientConnectionError("The websocket was redirected.")
    return response
