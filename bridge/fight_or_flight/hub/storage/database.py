"""Queries and transactions, on a data folder's file or on any SQLite connection."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .errors import check_pages, explained, failure
from .file import DatabaseFile
from .schema import APPLICATION_ID, migrate, stored_version


class Database:
    def __init__(self, place: Path | sqlite3.Connection, name: str = "in memory") -> None:
        """Opens a data folder, or takes over a connection, which messages call `name`.

        Either is brought up to date. With a connection, no file, lock or backup is involved.
        """
        self.file: DatabaseFile | None = None
        if isinstance(place, sqlite3.Connection):
            self.connection, self.name = place, name
            place.isolation_level = None
            with explained(name):
                migrate(place, name)
        else:
            self.file = DatabaseFile(place)
            self.connection, self.name = self.file.open(), str(self.file.path)

    def check(self) -> None:
        """Find damage and a lack of write access now, and not in the middle of a fight."""
        check_pages(self.connection, self.name)
        with self.transaction() as connection:
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")

    def query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        try:
            return self.connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise failure(self.name, error) from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        if self.file:
            self.file.check_in_place()
        with explained(self.name), self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            stored_version(self.connection, self.name)  # a later release may have migrated it meanwhile
            yield self.connection

    def close(self) -> None:
        self.connection.close()
