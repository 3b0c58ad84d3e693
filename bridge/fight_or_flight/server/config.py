"""Where the service listens, and where it keeps its data."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from ..hub import limits

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8720


def default_data_dir() -> Path:
    return user_data_path("fight-or-flight", appauthor=False)


@dataclass(frozen=True)
class Config:
    data_dir: Path
    host: str = DEFAULT_HOST
    port: int = DEFAULT_PORT
    allow_host: Sequence[str] = ()
    message_rate: int = limits.MESSAGES_PER_SECOND
