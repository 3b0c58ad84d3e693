"""The SQLite file: opening it, its schema, and transactions. A file we cannot use is never replaced."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .. import limits
from ..errors import ServiceError

FILE_NAME = "fight-or-flight.sqlite3"
APPLICATION_ID = 0x466F4631  # "FoF1"

# The schema version is the number of these that have run. Add to the list; never change an entry.
MIGRATIONS = [
    """
    CREATE TABLE worlds (id TEXT PRIMARY KEY, title TEXT NOT NULL, created TEXT NOT NULL);
    CREATE TABLE browsers (
        id INTEGER PRIMARY KEY AUTOINCREMENT, world TEXT NOT NULL, token_hash TEXT NOT NULL UNIQUE,
        label TEXT NOT NULL, paired TEXT NOT NULL
    );
    CREATE TABLE codes (hash TEXT PRIMARY KEY, world TEXT, expires REAL NOT NULL);
    CREATE TABLE combats (
        world TEXT NOT NULL, id TEXT NOT NULL, open INTEGER NOT NULL, state TEXT NOT NULL,
        PRIMARY KEY (world, id)
    );
    CREATE INDEX open_combats ON combats (world) WHERE open;
    CREATE TABLE retreats (
        world TEXT NOT NULL, id TEXT NOT NULL, time TEXT NOT NULL, on_record INTEGER NOT NULL,
        unsettled INTEGER NOT NULL, state TEXT NOT NULL, PRIMARY KEY (world, id)
    );
    CREATE INDEX log ON retreats (world, time) WHERE on_record;
    CREATE TABLE outbox (
        seq INTEGER PRIMARY KEY, world TEXT NOT NULL, id TEXT NOT NULL, combat TEXT NOT NULL, retreat TEXT,
        op TEXT NOT NULL, command TEXT, status TEXT, epoch TEXT, UNIQUE (world, id)
    );
    CREATE INDEX pending ON outbox (world, seq) WHERE status IS NULL;
    CREATE TABLE audit (
        seq INTEGER PRIMARY KEY, world TEXT NOT NULL, combat TEXT NOT NULL, time TEXT NOT NULL,
        event TEXT NOT NULL
    )
    """,
]

_CURES = {
    "SQLITE_FULL": "cannot grow, because the disk is full. Free some space",
    "SQLITE_BUSY": "is locked by another program. Close that program",
    "SQLITE_READONLY": "is read-only. Give your user write access to it and its folder",
    "SQLITE_CANTOPEN": "cannot be opened. Give your user write access to it and its folder",
    "SQLITE_CORRUPT": "is damaged. Restore a backup, or move it away to start afresh",
    "SQLITE_NOTADB": "is damaged, or is not a database. Restore a backup, or move it away to start afresh",
    "SQLITE_IOERR": "cannot be read or written. Check that the disk is not full or failing",
}


class StorageError(ServiceError):
    pass


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Private notes live here. SQLite gives its side files the same mode.
            if not self.path.exists():
                self.path.touch(0o600)
            for suffix in ("", "-wal", "-shm") if os.name == "posix" else ():
                with suppress(FileNotFoundError):
                    if (mode := (file := folder / (FILE_NAME + suffix)).stat().st_mode) & 0o077:
                        file.chmod(mode & 0o700)
            self._file = self.path.stat()
        except OSError as error:
            raise StorageError(f"The data folder {folder} cannot be used: {error.strerror}.") from None
        with self._explained():
            self.connection = sqlite3.connect(self.path, timeout=limits.LOCK_SECONDS, isolation_level=None)
        try:
            self._prepare()
        except StorageError:
            self.close()
            raise

    def _prepare(self) -> None:
        version = self._version()
        self.query("PRAGMA journal_mode = WAL")
        self.query("PRAGMA synchronous = FULL")
        if version < len(MIGRATIONS):
            with self.transaction() as connection:
                # Read again under the lock: another process may have migrated meanwhile.
                for script in MIGRATIONS[self._version() :]:
                    for statement in script.split(";"):
                        connection.execute(statement)
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _version(self) -> int:
        [(version, application, tables)] = self.query(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        )
        if (tables or version or application) and application != APPLICATION_ID:
            raise StorageError(f"The database {self.path} belongs to another program. Move it away.")
        if version > len(MIGRATIONS):
            raise StorageError(f"The database {self.path} is from a newer Fight or Flight. Update this one.")
        return int(version)

    def check(self) -> None:
        """Find damage and a lack of write access now, and not in the middle of a fight."""
        if self.query("PRAGMA quick_check(1)") != [("ok",)]:
            raise self.damaged()
        with self.transaction() as connection:
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")

    def damaged(self) -> StorageError:
        return StorageError(f"The database {self.path} {_CURES['SQLITE_CORRUPT']}.")

    def _check_in_place(self) -> None:
        """SQLite would go on writing to a file that has been deleted or replaced, and lose it all."""
        with suppress(OSError):
            if os.path.samestat(self._file, self.path.stat()):
                return
        raise StorageError(
            f"The database {self.path} was moved, deleted or replaced. Put it back, and restart the service."
        )

    def _failure(self, error: sqlite3.Error) -> StorageError:
        kind = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        return StorageError(f"The database {self.path} {_CURES.get(kind, f'failed: {error}')}.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        try:  # spelt out, since every message makes a query
            return self.connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise self._failure(error) from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        self._check_in_place()
        with self._explained(), self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            self._version()  # a later release's command may have migrated the file since we opened it
            yield self.connection

    def close(self) -> None:
        self.connection.close()
