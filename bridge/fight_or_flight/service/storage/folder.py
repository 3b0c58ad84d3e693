"""One service at a time may use a data folder, and it records there how it runs."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from ..errors import ServiceError
from .database import Database

LOCK_NAME = "service.lock"
RECORD_NAME = "service.json"
_GLANCE_SECONDS = 0.2  # `is_occupied` holds the lock for an instant, which must not turn a service away


class Listening(NamedTuple):
    """Both are None for `connect`, which opens no port."""

    host: str | None
    port: int | None


@contextmanager
def occupy(folder: Path) -> Iterator[Database]:
    """The operating system drops the lock when the process dies, so a crash leaves none behind."""
    with closing(Database(folder)) as database:
        try:
            lock = _lock(folder).acquire(timeout=_GLANCE_SECONDS)
        except Timeout:
            raise ServiceError(
                f"Fight or Flight is already running on the data folder {folder}."
                " Use that one, or stop it first."
            ) from None
        except OSError as error:
            raise ServiceError(f"The data folder {folder} cannot be used: {error.strerror}.") from None
        with lock:
            _forget(folder)
            database.check()
            try:
                yield database
            finally:
                _forget(folder)


def is_occupied(folder: Path) -> bool:
    try:
        if (folder / LOCK_NAME).is_file():
            with _lock(folder).acquire(blocking=False):
                pass
    except OSError as error:
        return isinstance(error, Timeout)
    return False


def record(folder: Path, listening: Listening) -> None:
    with suppress(OSError):  # only `doctor` reads it, so the service runs without it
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


def _lock(folder: Path) -> BaseFileLock:
    return FileLock(folder / LOCK_NAME, mode=0o600)
