"""The flags that a variable may stand for. Cyclopts takes the flag, else the variable, else the default."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeAlias
from urllib.parse import urlsplit

from cyclopts import CycloptsError, Parameter, Token

from ...server.config import DEFAULT_PORT
from ...server.paths import as_meant


class PortFromVariable(int):
    """Unlike --port, FOF_PORT gives way to a running service's port and to a launcher for `connect`."""


def _setting(variable: str, parse: Callable[[Token], object], wanted: str) -> Parameter:
    """`parse` gets all the values as one. An error names the flag or the variable that held them."""

    def convert(_: Any, tokens: Sequence[Token]) -> object:
        token = tokens[0].evolve(value=",".join(each.value.strip() for each in tokens))
        try:
            return parse(token)
        except ValueError:
            raise CycloptsError(f'{token.keyword} must be {wanted}, not "{token.value}".') from None

    return Parameter(env_var=variable, converter=convert, negative=())


def _matching(pattern: str, text: str) -> str:
    if not re.fullmatch(pattern, text):
        raise ValueError(text)
    return text


def _port(token: Token) -> int:
    if not 0 <= (port := int(token.value)) <= 65535:
        raise ValueError(port)
    return PortFromVariable(port) if token.source == "env" else port


def _host_name(typed: str) -> str:
    """Takes the host from a name or a whole address, with or without its scheme, port and path."""
    if typed.count(":") > 1 and re.fullmatch(r"[\da-fA-F:]+", typed):
        typed = f"[{typed}]"
    host = urlsplit(typed if "//" in typed else f"//{typed}").hostname or ""
    return _matching(r"\w[\w.-]*|[\da-f:]+", host.rstrip("."))


def _host_names(token: Token) -> list[str]:
    return [_host_name(each) for each in re.findall(r"""[^\s,;"']+""", token.value)]


def fixed_port(port: int) -> int:
    """Refuses port 0 for a command that must know the port without listening on it."""
    if not port:
        raise CycloptsError(f"Port 0 is only for serve. Give --port a fixed number, such as {DEFAULT_PORT}.")
    return port


DataDir: TypeAlias = Annotated[
    Path | None,
    Parameter(metavar="DIR", help="The folder of the database; by default, your user data folder."),
    _setting("FOF_DATA_DIR", lambda token: as_meant(token.value), "a folder"),
]
Address: TypeAlias = Annotated[
    str,
    Parameter(metavar="ADDRESS", help="The address to listen on; by default, this computer only."),
    _setting("FOF_HOST", lambda token: _matching(".+", token.value), "an address, such as 0.0.0.0"),
]
Port: TypeAlias = Annotated[
    int | None,
    Parameter(metavar="PORT", help=f"The service's port; by default {DEFAULT_PORT}."),
    _setting("FOF_PORT", _port, f"a whole number up to 65535, such as {DEFAULT_PORT}"),
]
AllowHost: TypeAlias = Annotated[
    list[str] | None,
    Parameter(metavar="NAME", help="A host name by which the service is reached. Repeat for more."),
    _setting("FOF_ALLOW_HOST", _host_names, "a host name in full, such as nas.local"),
]
MessageRate: TypeAlias = Annotated[
    int,
    Parameter(show=False),
    _setting(
        "FOF_MESSAGE_RATE", lambda token: int(_matching(r"[1-9]\d*", token.value)), "a whole number above 0"
    ),
]
FoundryData: TypeAlias = Annotated[
    Path | None, Parameter(metavar="DIR", help="Foundry's User Data Path, if it is not found by itself.")
]
