"""The lock that lets one service use a data folder. It ends with its process, even in a crash."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import StorageError, unusable

LOCK_NAME = "service.lock"
# A starting service waits this long, since `is_occupied` takes the lock for an instant.
_GLANCE_SECONDS = 0.2


class Occupied(StorageError):
    pass


@contextmanager
def locked(folder: Path, advice: str, seconds: float = _GLANCE_SECONDS) -> Iterator[None]:
    from filelock import FileLock, Timeout  # It is imported late, since the browser's Python lacks it.

    try:
        lock = FileLock(folder / LOCK_NAME, mode=0o600).acquire(timeout=seconds)
    except Timeout:
        raise Occupied(f"Fight or Flight is already running on the data folder {folder}. {advice}") from None
    except OSError as error:
        raise unusable(folder, error) from None
    with lock:
        yield


def is_occupied(folder: Path) -> bool:
    try:
        if (folder / LOCK_NAME).is_file():
            with locked(folder, "", seconds=0):
                pass
    except (StorageError, OSError) as error:
        return isinstance(error, Occupied)
    return False
