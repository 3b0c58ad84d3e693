"""Finding Foundry, by its status route."""

import json
import re
from dataclasses import dataclass

import aiohttp
from yarl import URL

from .errors import DIRECT_LINK, Unreachable

_ROUTE = "api/status"
_READ_BYTES = 256 * 1024
_PASSWORD_FIELD = re.compile(rb"type=[\"']?password", re.IGNORECASE)


class _Silent(Unreachable):
    """Nothing answered at all, which tells the user less than any other failure does."""


@dataclass(frozen=True)
class ServerStatus:
    url: URL
    active: bool
    world: str


def host_login(url: URL) -> Unreachable:
    return Unreachable(
        f"{url} asks for a sign-in of its own, in front of Foundry's, and the service cannot pass that. "
        + DIRECT_LINK
    )


async def read_start(response: aiohttp.ClientResponse) -> bytes:
    """Reads only the start, since a wrong address may answer with a body of any size."""
    try:
        return await response.content.readexactly(_READ_BYTES)
    except EOFError as short:
        return bytes(getattr(short, "partial", b""))


def json_object(body: bytes) -> dict[str, object]:
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


async def find(http: aiohttp.ClientSession, urls: list[URL]) -> ServerStatus:
    failures: list[Unreachable] = []
    for url in urls:
        try:
            return await _status(http, url)
        except aiohttp.ClientConnectorCertificateError:
            raise Unreachable(
                f"The https certificate of {url} is not one that this computer trusts, so the password was "
                "not sent. Renew the certificate, or name your own in the variable SSL_CERT_FILE."
            ) from None
        except Unreachable as failure:
            failures.append(failure)
    raise next((failure for failure in failures if not isinstance(failure, _Silent)), failures[-1])


async def _status(http: aiohttp.ClientSession, url: URL) -> ServerStatus:
    try:
        async with http.get(url / _ROUTE, allow_redirects=False) as response:
            body = await read_start(response)
    except aiohttp.ClientConnectorCertificateError:
        raise
    except (aiohttp.ClientProxyConnectionError, aiohttp.ClientHttpProxyError) as error:
        cause = f"answered HTTP {error.status}" if hasattr(error, "status") else "does not answer"
        raise Unreachable(
            f"{url} was not reached: the proxy in HTTPS_PROXY {cause}. Check that variable and the "
            f"address, or add {url.host} to NO_PROXY."
        ) from None
    except (aiohttp.ClientError, TimeoutError, UnicodeError):
        raise _Silent(
            f"Nothing answers at {url}. Check that Foundry is running, and copy its whole address from "
            "your browser, with its http:// or https://."
        ) from None
    status = json_object(body)
    if response.status == 200 and isinstance(active := status.get("active"), bool):
        return ServerStatus(url, active, str(status.get("world")))
    if 300 <= response.status < 400:
        moved = _moved_to(response)
        if not moved:
            raise host_login(url)
        if (url.scheme, moved.scheme, moved.host) == ("http", "https", url.host):
            return await _status(http, moved)
        risk = " It is not https, so the password would travel unencrypted." if moved.scheme == "http" else ""
        raise Unreachable(
            f"{url} redirects to {moved}. If that is your Foundry, connect to that address.{risk}"
        )
    if response.status in (401, 403) or _PASSWORD_FIELD.search(body):
        raise host_login(url)
    if response.status in (502, 503, 504):
        raise Unreachable(f"The host at {url} answers, but Foundry is not running there. Start it.")
    raise Unreachable(f"{url} is not Foundry. Copy the address in your browser while your game is open.")


def _moved_to(response: aiohttp.ClientResponse) -> URL | None:
    """Returns Foundry's new address, or None if the redirect leads to anything but a status route."""
    try:
        target = response.url.join(URL(response.headers.get("Location", "")))
    except ValueError:
        return None
    same_route = target.path.endswith(f"/{_ROUTE}")
    return target.with_path(target.path.removesuffix(f"/{_ROUTE}")) if same_route else None
