"""A database that is already there. A mistyped folder gets a message, and no new database."""

import sqlite3
from pathlib import Path

from .. import limits
from .database import FILE_NAME, MIGRATIONS, Database, StorageError


class NoDatabase(StorageError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"There is no database in {folder}. Start the service once, or give the --data-dir that it uses."
        )


def has_database(folder: Path) -> bool:
    try:
        return (folder / FILE_NAME).stat().st_size > 0
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise StorageError(f"The data folder {folder} cannot be used: {error.strerror}.") from None


def open_existing(folder: Path) -> Database:
    if not has_database(folder):
        raise NoDatabase(folder)
    return Database(folder)


class ReadOnlyDatabase(Database):
    def __init__(self, folder: Path) -> None:
        if not has_database(folder):
            raise NoDatabase(folder)
        self.path = folder / FILE_NAME
        with self._explained():
            # Not SQLite's mode=ro, which cannot tidy its side files away when it closes.
            self.connection = sqlite3.connect(self.path, timeout=limits.LOCK_SECONDS, isolation_level=None)
        try:
            self.query("PRAGMA query_only = ON")
            if self._version() < len(MIGRATIONS):
                raise StorageError(f"The database {self.path} is out of date. Start the service once.")
        except StorageError:
            self.close()
            raise

    def check(self) -> None:
        if self.query("PRAGMA quick_check(1)") != [("ok",)]:
            raise self.damaged()
