"""One service at a time may use a data folder, and it records there how it runs."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from .database import Database
from .lock import locked

RECORD_NAME = "service.json"


class Listening(NamedTuple):
    """Both are None for `connect`, which opens no port."""

    host: str | None
    port: int | None


@contextmanager
def occupy(folder: Path) -> Iterator[Database]:
    with closing(Database(folder)) as database, locked(folder, "Use that one, or stop it first."):
        _forget(folder)
        database.check()
        try:
            yield database
        finally:
            _forget(folder)


def record(folder: Path, listening: Listening) -> None:
    with suppress(OSError):  # Only `doctor` reads the record, so the service can run without it.
        (folder / RECORD_NAME).write_text(json.dumps(listening._asdict()))


def recorded(folder: Path) -> Listening | None:
    """A crash leaves the record behind, so it is true only while the folder is occupied."""
    try:
        return Listening(**json.loads((folder / RECORD_NAME).read_bytes()))
    except (OSError, TypeError, ValueError):
        return None


def _forget(folder: Path) -> None:
    with suppress(OSError):
        (folder / RECORD_NAME).unlink()
