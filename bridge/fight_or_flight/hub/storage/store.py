"""One world's combats, retreats and outbox."""

import json
import sqlite3
import sys
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from ...protocol.commands import Command
from ...table.loose_ends.returns import signs_at_large
from ...table.state.combat import Combat
from ...table.state.retreat import Retreat
from ...table.state.table import Table
from .database import Database
from .errors import damaged
from .search import searchable, words_of

T = TypeVar("T")

# `changed` is the time in milliseconds. It always rises, even when the clock of the next host is behind.
# A combat's origin is its first stamp (hub/history/origins.py).
_PUT_COMBAT = """
    INSERT INTO combats (world, id, open, state, changed, origins)
    VALUES (:world, :combat, :open, :state, :now, :now)
    ON CONFLICT (world, id) DO UPDATE SET open = :open, state = :state, changed = max(:now, changed + 1)
"""
_PUT_RETREAT = """
    INSERT INTO retreats (world, id, combat, time, on_record, unsettled, at_large, state, words, changed)
    VALUES (:world, :id, :combat, :time, :on_record, :unsettled, :at_large, :state, :words, :now)
    ON CONFLICT (world, id) DO UPDATE SET time = :time, on_record = :on_record, unsettled = :unsettled,
        at_large = :at_large, state = :state, words = :words, changed = max(:now, changed + 1)
"""
# Among the unsent commands it also keeps their order, for when they are copied to another database.
_PUT_COMMAND = """
    INSERT INTO outbox (world, id, combat, retreat, op, command, changed)
    SELECT :world, :id, :combat, :retreat, :op, :command, max(:now, ifnull(max(changed), 0) + 1)
    FROM outbox WHERE world = :world AND status IS NULL
"""
_DROP_CANCELLED_DRAFTS = """
    DELETE FROM retreats WHERE world = :world AND combat = :combat AND NOT on_record
    AND id NOT IN (SELECT value FROM json_each(:live))
    AND NOT EXISTS (SELECT 1 FROM outbox WHERE world = :world AND status IS NULL AND retreat = retreats.id)
"""
_SHELVED = """
    SELECT id FROM combats WHERE world = ?1 AND id IN (SELECT value FROM json_each(?2)) AND state = ''
    UNION
    SELECT combat FROM retreats
    WHERE world = ?1 AND combat IN (SELECT value FROM json_each(?2)) AND state = ''
"""
_END_COMMAND = """
    UPDATE outbox SET status = ?, epoch = ?, command = NULL, changed = changed + 1 WHERE world = ? AND id = ?
"""


@cache
def commands() -> TypeAdapter[Command]:
    return TypeAdapter(Command)


class Shelved(BaseException):
    """These combats must first be fetched from the world, which only a GM's browser has to do.

    It is no `Exception`, since it must pass the handlers that turn a failure into an answer.
    """

    def __init__(self, combats: set[str]) -> None:
        self.combats = combats


@dataclass
class Pending:
    id: str
    combat: str
    retreat: str | None
    command: Command


@dataclass
class Finished:
    combat: str
    retreat: str | None
    op: str
    status: str
    epoch: str | None


@dataclass
class Ending:
    """How a command left the outbox: an acknowledgement's status, or `raced`."""

    command: str
    status: str
    epoch: str | None = None


def columns_of(retreat: Retreat) -> dict[str, str | int | None]:
    """What the log sorts, filters and searches by."""
    return {
        "time": retreat.time,
        "on_record": int(retreat.on_record),
        "unsettled": retreat.unsettled,
        "at_large": " ".join(sorted(signs_at_large(retreat))),
        "words": words_of(retreat),
    }


class Store:
    def __init__(self, database: Database, world: str) -> None:
        self.database, self.world = database, world

    def _read(self, parse: Callable[[str], T], state: str) -> T:
        """SQLite has no checksums, so damage inside a row shows only here."""
        try:
            return parse(state)
        except ValidationError as error:
            raise damaged(self.database.name) from error

    def require(self, *combats: str) -> None:
        """A combat is fetched with all its retreats, so that no event stops half way for one."""
        if not self.database.file and (
            rows := self.database.query(_SHELVED, self.world, json.dumps(combats))
        ):
            raise Shelved({combat for (combat,) in rows})

    def combat(self, combat: str) -> Combat:
        self.require(combat)
        rows = self.database.query("SELECT state FROM combats WHERE world = ? AND id = ?", self.world, combat)
        return self._read(Combat.model_validate_json, rows[0][0]) if rows else Combat(id=combat)

    def open_combats(self) -> list[str]:
        return [
            row[0]
            for row in self.database.query("SELECT id FROM combats WHERE world = ? AND open", self.world)
        ]

    def retreat(self, retreat: str) -> Retreat | None:
        rows = self.database.query(
            "SELECT combat, state FROM retreats WHERE world = ? AND id = ?", self.world, retreat
        )
        return next(iter(self._retreats(rows)), None)

    def ids_starting(self, start: str) -> list[str]:
        """Those of the log, without reading any retreat."""
        # A range, unlike LIKE, uses the index, and gives no meaning to a typed % or _.
        sql = "SELECT id FROM retreats WHERE world = ? AND id >= ? AND id < ? AND on_record"
        start = start.encode(errors="replace").decode()  # A typed argument may hold bytes that are not text.
        return [id_ for (id_,) in self.database.query(sql, self.world, start, start + chr(sys.maxunicode))]

    def _retreats(self, rows: list[tuple[str, str]]) -> list[Retreat]:
        self.require(*(combat for combat, _ in rows))
        return [self._read(Retreat.model_validate_json, state) for _, state in rows]

    def log(
        self, *, unsettled: bool = False, search: str = "", since: str = "", limit: int = -1, offset: int = 0
    ) -> list[Retreat]:
        """Newest first. Each word of `search` must be in it."""
        words = searchable([search]).split()
        rows = self.database.query(
            "SELECT combat, state FROM retreats WHERE world = ? AND on_record AND time >= ?"
            + " AND unsettled" * unsettled
            + " AND instr(words, ?)" * len(words)
            + " ORDER BY time DESC, rowid DESC LIMIT ? OFFSET ?",
            *(self.world, since, *words, limit, offset),
        )
        return self._retreats(rows)

    def count_loose_ends(self) -> int:
        query = "SELECT ifnull(sum(unsettled), 0) FROM retreats WHERE world = ? AND unsettled"
        return int(self.database.query(query, self.world)[0][0])

    def foes_at_large(self, but_for: str) -> list[tuple[str, str]]:
        """Newest first: each retreat of another combat whose foes are at large, and their signs."""
        return self.database.query(
            "SELECT id, at_large FROM retreats WHERE world = ? AND at_large != '' AND combat != ?"
            " ORDER BY time DESC",
            *(self.world, but_for),
        )

    def next_command(self) -> Pending | None:
        rows = self.database.query(
            "SELECT id, combat, retreat, command FROM outbox WHERE world = ? AND status IS NULL"
            " ORDER BY seq LIMIT 1",
            self.world,
        )
        if not rows:
            return None
        id_, combat, retreat, command = rows[0]
        return Pending(id_, combat, retreat, self._read(commands().validate_json, command))

    def finished(self, command: str) -> Finished | None:
        rows = self.database.query(
            "SELECT combat, retreat, op, status, epoch FROM outbox"
            " WHERE world = ? AND id = ? AND status IS NOT NULL",
            *(self.world, command),
        )
        return Finished(*rows[0]) if rows else None

    def commit(self, table: Table | None, ending: Ending | None = None) -> None:
        """State and commands are stored together, or not at all."""
        with self.database.transaction() as connection:
            if ending:
                connection.execute(_END_COMMAND, (ending.status, ending.epoch, self.world, ending.command))
            if table:
                self._put(connection, table)

    def _put(self, connection: sqlite3.Connection, table: Table) -> None:
        combat, now = table.combat, int(datetime.fromisoformat(table.now).timestamp() * 1000)
        shared = {"world": self.world, "combat": combat.id, "now": now}
        is_open = table.open is not None
        connection.execute(_PUT_COMBAT, shared | {"open": is_open, "state": combat.model_dump_json()})
        for retreat in table.changed:
            row = columns_of(retreat) | {"id": retreat.id, "state": retreat.model_dump_json()}
            connection.execute(_PUT_RETREAT, shared | row)
        for order in table.orders:
            command = {"op": order.command.op, "command": order.command.model_dump_json()}
            connection.execute(_PUT_COMMAND, shared | {"id": order.id, "retreat": order.retreat} | command)
        connection.execute(_DROP_CANCELLED_DRAFTS, shared | {"live": json.dumps([*combat.live])})
