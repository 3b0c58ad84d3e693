"""Where the service listens and keeps its data: a flag, else an `FOF_` variable, else the default."""

from pathlib import Path
from typing import Annotated, Any

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from ..paths import as_meant
from . import limits
from .errors import ServiceError

DEFAULT_PORT = 8720


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="FOF_", env_ignore_empty=True, str_strip_whitespace=True)

    host: Annotated[str, Field(min_length=1)] = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = DEFAULT_PORT
    data_dir: Path = Field(default_factory=lambda: user_data_path("fight-or-flight", appauthor=False))
    allow_host: Annotated[list[str], NoDecode] = []
    message_rate: Annotated[int, Field(ge=1)] = limits.MESSAGES_PER_SECOND

    @field_validator("allow_host", mode="before")
    @classmethod
    def _names(cls, value: str | list[str]) -> list[str]:
        return (value if isinstance(value, str) else ",".join(value)).replace(",", " ").lower().split()

    @field_validator("data_dir")
    @classmethod
    def _as_meant(cls, value: Path) -> Path:
        return as_meant(value)


def configure(**flags: Any) -> Config:
    """Flags that were not given are None."""
    try:
        return Config(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        source = f"FOF_{name.upper()}" if flags.get(name) is None else f"--{name.replace('_', '-')}"
        raise ServiceError(f"{source}: {first['msg']}") from None
