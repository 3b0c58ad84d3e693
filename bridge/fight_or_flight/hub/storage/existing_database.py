"""A database that is already there. A mistyped folder gets a message, and no new database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .database import Database
from .errors import StorageError, explained
from .file import DatabaseFile
from .schema import MIGRATIONS, stored_version


def existing_file(folder: Path) -> DatabaseFile:
    file = DatabaseFile(folder)
    if not file.exists():
        raise StorageError(
            f"There is no database in {folder}. Start the service once, or give the --data-dir that it uses."
        )
    return file


def open_existing(folder: Path) -> Database:
    return Database(existing_file(folder).folder)


@contextmanager
def reading(folder: Path) -> Iterator[Database]:
    """Changes nothing. An older release's file is read through a copy that is migrated in memory."""
    file = existing_file(folder)
    name = str(file.path)
    with explained(name), closing(file.read()) as stored, closing(sqlite3.connect(":memory:")) as copy:
        if stored_version(stored, name) == len(MIGRATIONS):
            yield Database(stored, name)
        else:
            stored.backup(copy)
            yield Database(copy, name)
