"""The tables, and the steps that bring an older database up to date."""

import sqlite3
from collections.abc import Callable

from . import version_2, version_3
from .errors import StorageError

APPLICATION_ID = 0x466F4631  # "FoF1"

_FIRST_TABLES = """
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
"""


def _version_1(connection: sqlite3.Connection) -> None:
    for statement in _FIRST_TABLES.split(";"):
        connection.execute(statement)


# The version is the number of steps that have run. Add to the list; never change a released step.
# From version 2 on, a combat's oldest retreats may be missing. All pending steps share one transaction.
MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_version_1, version_2.migrate, version_3.migrate]


def stored_version(connection: sqlite3.Connection, name: str) -> int:
    """0 for an empty database. One that is not ours to read is refused."""
    [(version, application, tables)] = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    )
    if (tables or version or application) and application != APPLICATION_ID:
        raise StorageError(f"The database {name} belongs to another program. Move it away.")
    if version > len(MIGRATIONS):
        raise StorageError(f"The database {name} is from a newer Fight or Flight. Update this one.")
    return int(version)


def migrate(connection: sqlite3.Connection, name: str, before: Callable[[int], None] | None = None) -> None:
    """Runs every pending step, or none. `before` gets the old version, once nobody else can write."""
    if stored_version(connection, name) == len(MIGRATIONS):
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        version = stored_version(connection, name)  # another process may have got here first
        if before and 0 < version < len(MIGRATIONS):
            before(version)
        connection.set_authorizer(_refuse_commits)
        try:
            run_steps(connection, version, len(MIGRATIONS))
        except (sqlite3.Error, StorageError):
            raise
        except Exception as error:
            raise StorageError(
                f"The database {name} has a record that cannot be updated ({type(error).__name__})."
                " Nothing was changed. Restore a backup, or go on with the release that you had."
            ) from error
        finally:
            connection.set_authorizer(None)


def run_steps(connection: sqlite3.Connection, start: int, version: int) -> None:
    """From a `start` of 0, this makes that version's empty tables, for rows that were saved without them."""
    for step in MIGRATIONS[start:version]:
        step(connection)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {version}")


def _refuse_commits(action: int, *_: str | None) -> int:
    """A step that commits, as `executescript` does, would let a kill leave half a version."""
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION else sqlite3.SQLITE_OK
