"""Where the service listens and keeps its data: a flag, else an `FOF_` variable, else the default."""

import os
import re
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from ..hub import limits
from ..hub.errors import ServiceError
from .paths import as_meant

DEFAULT_PORT = 8720

_WANTED = {
    "host": "an address of this computer, such as 0.0.0.0",
    "port": f"a whole number up to 65535, such as {DEFAULT_PORT}",
    "data_dir": "a folder",
    "allow_host": "a host name in full, such as nas.local",
    "message_rate": "a whole number above 0",
}


class UsageError(ServiceError):
    """The command line, or a variable that stands for a flag, is wrong in itself."""


def default_data_dir() -> Path:
    return user_data_path("fight-or-flight", appauthor=False)


class Config(BaseModel):
    model_config = ConfigDict(validate_default=True, str_strip_whitespace=True)

    host: Annotated[str, Field(min_length=1)] = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = DEFAULT_PORT
    data_dir: Path = Field(default_factory=default_data_dir)
    allow_host: list[str] = []
    message_rate: Annotated[int, Field(ge=1)] = limits.MESSAGES_PER_SECOND

    @field_validator("allow_host", mode="before")
    @classmethod
    def _names(cls, value: str | list[str]) -> list[str]:
        text = value if isinstance(value, str) else ",".join(value)
        return [_host_in(each) for each in re.findall(r"""[^\s,;"']+""", text)]

    @field_validator("data_dir")
    @classmethod
    def _as_meant(cls, value: Path) -> Path:
        return as_meant(value)

    def fixed_port(self) -> int:
        """For a command that must know the port before, or without, listening on it."""
        if not self.port:
            raise UsageError(f"Port 0 is only for serve. Give --port a fixed number, such as {DEFAULT_PORT}.")
        return self.port


def _host_in(typed: str) -> str:
    """From a name or a whole address, with or without its scheme, port and path."""
    if typed.count(":") > 1 and re.fullmatch(r"[\da-fA-F:]+", typed):
        typed = f"[{typed}]"
    host = (urlsplit(typed if "//" in typed else f"//{typed}").hostname or "").rstrip(".")
    if not re.fullmatch(r"\w[\w.-]*|[\da-f:]+", host):
        raise ValueError(typed)
    return host


def configure(**flags: Any) -> Config:
    """Flags that were not given are None."""
    values = {name: value for name in Config.model_fields if (value := os.environ.get(f"FOF_{name.upper()}"))}
    try:
        return Config(**values | {name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        name, given = str(first["loc"][0]), first["input"]
        source = f"FOF_{name.upper()}" if flags.get(name) is None else f"--{name.replace('_', '-')}"
        shown = ",".join(given) if isinstance(given, list) else given
        raise UsageError(f'{source} must be {_WANTED[name]}, not "{shown}".') from None
