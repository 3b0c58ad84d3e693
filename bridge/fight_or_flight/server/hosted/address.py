"""Foundry's address, from whatever the GM pasted."""

import ipaddress
import re

from yarl import URL

from ...hub.errors import ServiceError

_PAGES = {"game", "join", "setup", "auth", "license", "players", "stream", "no"}
_NUMBER = re.compile(r"\d+|0x[\da-f]*")


def is_nearby(url: URL) -> bool:
    """Whether the host is this computer, or is on its own network."""
    host = url.host or ""
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        # A host that is one number, such as 134744072, is another spelling of an IP address.
        return ("." not in host and not _NUMBER.fullmatch(host)) or host.endswith((".local", ".localhost"))


def origin_header(url: URL) -> dict[str, str]:
    """Foundry's own page sends this header. Version 14 refuses a login without it."""
    return {"Origin": str(url.origin())}


def candidates(typed: str) -> list[URL]:
    """Returns the addresses at which Foundry may be, the likeliest first."""
    text = typed.strip().strip("\"'<>")
    try:
        url = URL(text if "://" in text else f"https://{text}")
        valid = url.scheme in ("http", "https") and url.host and not any(map(str.isspace, url.host))
    except ValueError:
        valid = False
    # The error does not repeat the address, since it may hold a password.
    if not valid:
        raise ServiceError("That is not a web address. Copy the one in your browser while Foundry is open.")
    if url.user or url.password:
        raise ServiceError("Leave the name and password out of the address. Give the name with --user.")
    schemes = [url.scheme]
    # A public address is tried unencrypted only if the GM typed http://, since the password goes to it.
    if "://" not in text and is_nearby(url):
        schemes.append("http")
    parts = [part for part in url.path.split("/") if part]
    # A route prefix may itself be called "game".
    paths = [parts[:-1], parts] if parts and parts[-1].lower() in _PAGES else [parts]
    return [url.with_scheme(scheme).with_path("/".join(path)) for path in paths for scheme in schemes]
