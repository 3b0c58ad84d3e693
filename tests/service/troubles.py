"""A crashed service's folder, a user without root's rights, and a full disk."""

import os
import shutil
import signal
from contextlib import closing, contextmanager

import pytest

from fight_or_flight.hub.storage.database import Database
from fight_or_flight.hub.storage.file import FILE_NAME

POSIX = pytest.mark.skipif(os.name != "posix", reason="needs file modes and resource limits")
NOBODY = 65534


def crashed(folder, sides=("-wal", "-shm")):
    """A copy of the folder as a kill leaves it, with the world "Late" in its -wal alone."""
    copy = folder / "crashed"
    copy.mkdir()
    with closing(Database(folder)) as database:
        database.query("INSERT INTO worlds (id, title, created) VALUES ('late', 'Late', '')")
        for side in ("", *sides):
            shutil.copy(folder / f"{FILE_NAME}{side}", copy)
    return copy


@contextmanager
def full_disk():
    """No file of this process can grow."""
    import resource

    handler, limit = signal.signal(signal.SIGXFSZ, signal.SIG_IGN), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limit[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
        signal.signal(signal.SIGXFSZ, handler)


@contextmanager
def ordinary_user(folder):
    """Root may write to any file, so it lends the folder to a user with no rights, and becomes that user."""
    if os.geteuid():
        yield
        return
    for path in (folder, *folder.rglob("*")):
        os.chown(path, NOBODY, -1)
    os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)
