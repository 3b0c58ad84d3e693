"""One service at a time may use a data folder."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from .database import Database
from .errors import ServiceError

LOCK_NAME = "service.lock"


@contextmanager
def occupy(folder: Path) -> Iterator[Database]:
    """The operating system drops the lock when the process dies, so a crash leaves none behind."""
    with closing(Database(folder)) as database:
        try:
            lock = FileLock(folder / LOCK_NAME, mode=0o600).acquire(blocking=False)
        except Timeout:
            raise ServiceError(
                f"Fight or Flight is already running on the data folder {folder}."
                " Use that one, or stop it first."
            ) from None
        except OSError as error:
            raise ServiceError(f"The data folder {folder} cannot be used: {error.strerror}.") from None
        with lock:
            database.check()
            yield database
