"""Rows as text. A save holds either a whole history, or the rows that have changed since a whole one."""

import base64
import json
import secrets
import sqlite3
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from pydantic import Field

from ...protocol.base import Model
from ...protocol.refusal import Refusal
from ...rules.phrase import say
from .. import limits
from ..storage.database import Database, StorageError
from ..storage.schema import MIGRATIONS, create

TABLES = ("combats", "retreats", "outbox")
# A save names no world, so a copy of a Foundry world simply has a copy of its history.
WORLD = "built-in"

RowIds: TypeAlias = Mapping[str, Iterable[int]]
Row: TypeAlias = Sequence[str | int | float | None]


class Save(Model):
    version: int = Field(ge=1, description="Of the database, which says what the columns are.")
    whole: str = Field(description="The id of this save if it is whole, or else of the one that it follows.")
    rows: dict[str, dict[int, Row | None]] = Field(description="By table and rowid. Null is a deletion.")

    def text(self) -> str:
        """Packed piece by piece, since WebAssembly never gives back the memory that a whole copy takes."""
        packer = zlib.compressobj()
        pieces = json.JSONEncoder(separators=(",", ":")).iterencode(dict(self))
        packed = b"".join(packer.compress(piece.encode()) for piece in pieces) + packer.flush()
        return base64.b64encode(packed).decode()


def columns(connection: sqlite3.Connection, table: str) -> list[str]:
    """All but those that place a row in one database: its world, and any name for its rowid."""
    found = connection.execute("SELECT name, type, pk FROM pragma_table_info(?)", (table,))
    return [name for name, kind, key in found if name != "world" and not (key and kind == "INTEGER")]


def take(database: Database, rowids: RowIds, *, follows: str | None = None) -> Save:
    rows: dict[str, dict[int, Row | None]] = {}
    for table, ids in rowids.items():
        select = f"SELECT {', '.join(columns(database.connection, table))} FROM {table} WHERE rowid = ?"
        rows[table] = {id_: next(iter(database.query(select, id_)), None) for id_ in sorted(ids)}
    return Save.model_construct(version=len(MIGRATIONS), whole=follows or secrets.token_hex(8), rows=rows)


def restore(texts: Sequence[str]) -> Database:
    """A database in memory, under `WORLD`. One from an older release goes through the migrations."""
    connection = sqlite3.connect(":memory:", isolation_level=None)
    try:
        saves = [_read(text) for text in texts]
        if any(save.version > len(MIGRATIONS) for save in saves):
            raise Refusal("storage", say("error.history.newer"))
        if saves:
            create(connection, saves[0].version)
        for save in saves:
            # Changes that follow an earlier whole are already in this one.
            if save.whole == saves[0].whole:
                _put(connection, save)
        return Database(connection)
    except (ValueError, OverflowError, zlib.error, sqlite3.Error, StorageError) as error:
        raise Refusal("storage", say("error.history.damaged")) from error


def _read(text: str) -> Save:
    packed = zlib.decompressobj()
    data = packed.decompress(base64.b64decode(text), limits.HISTORY_UNPACKED_BYTES)
    if not packed.eof:
        raise ValueError("It is cut short, or too large.")
    return Save.model_validate_json(data)


def _put(connection: sqlite3.Connection, save: Save) -> None:
    for table, rows in save.rows.items():
        if table not in TABLES:
            raise ValueError("It has an unknown table.")
        names = ["rowid", "world", *columns(connection, table)]
        connection.executemany(f"DELETE FROM {table} WHERE rowid = ?", [(id_,) for id_ in rows])
        connection.executemany(
            f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})",
            [(id_, WORLD, *row) for id_, row in rows.items() if row],
        )
