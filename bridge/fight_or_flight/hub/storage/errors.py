"""What went wrong with the database, and what the user can do about it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import ServiceError

_CURES = {
    "SQLITE_FULL": "cannot grow, because the disk is full. Free some space",
    "SQLITE_BUSY": "is locked by another program. Close that program",
    "SQLITE_READONLY": "is read-only. Close any program that has it open,"
    " and give your user write access to it and its folder",
    "SQLITE_CANTOPEN": "cannot be opened. Close any program that has it open,"
    " and give your user write access to it and its folder",
    "SQLITE_CORRUPT": "is damaged. Restore a backup, or move it away to start afresh",
    "SQLITE_NOTADB": "is damaged, or is not a database. Restore a backup, or move it away to start afresh",
    "SQLITE_IOERR": "cannot be read or written. Check that the disk is not full or failing",
}


class StorageError(ServiceError):
    pass


def damaged(name: Path | str) -> StorageError:
    return StorageError(f"The database {name} {_CURES['SQLITE_CORRUPT']}.")


def unusable(folder: Path, error: OSError) -> StorageError:
    return StorageError(f"The data folder {folder} cannot be used: {error.strerror}.")


def kind(error: sqlite3.Error) -> str:
    """SQLITE_IOERR for SQLITE_IOERR_WRITE, and so on."""
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def failure(name: Path | str, error: sqlite3.Error) -> StorageError:
    return StorageError(f"The database {name} {_CURES.get(kind(error), f'failed: {error}')}.")


@contextmanager
def explained(name: Path | str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise failure(name, error) from error


def check_pages(connection: sqlite3.Connection, name: Path | str) -> None:
    with explained(name):
        if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise damaged(name)
