"""One world's combats, retreats and outbox."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from ...protocol.commands import Command
from ...table.state.combat import Combat
from ...table.state.retreat import Retreat
from ...table.state.table import Table
from .database import Database
from .search import searchable, words_of

T = TypeVar("T")

# `changed` is the time in milliseconds. It always rises, even when the clock of the next host is behind.
_PUT_COMBAT = """
    INSERT INTO combats (world, id, open, state, changed) VALUES (:world, :combat, :open, :state, :now)
    ON CONFLICT (world, id) DO UPDATE SET open = :open, state = :state, changed = max(:now, changed + 1)
"""
_PUT_RETREAT = """
    INSERT INTO retreats (world, id, combat, time, on_record, unsettled, state, words, changed)
    VALUES (:world, :id, :combat, :time, :on_record, :unsettled, :state, :words, :now)
    ON CONFLICT (world, id) DO UPDATE SET time = :time, on_record = :on_record, unsettled = :unsettled,
        state = :state, words = :words, changed = max(:now, changed + 1)
"""
# Among the unsent commands it also keeps their order, for when they are copied to another database.
_PUT_COMMAND = """
    INSERT INTO outbox (world, id, combat, retreat, op, command, changed)
    SELECT :world, :id, :combat, :retreat, :op, :command, max(:now, ifnull(max(changed), 0) + 1)
    FROM outbox WHERE world = :world AND status IS NULL
"""
_END_COMMAND = """
    UPDATE outbox SET status = ?, epoch = ?, command = NULL, changed = changed + 1 WHERE world = ? AND id = ?
"""


@cache
def _commands() -> TypeAdapter[Command]:
    return TypeAdapter(Command)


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


class Store:
    def __init__(self, database: Database, world: str) -> None:
        self.database, self.world = database, world

    def _read(self, parse: Callable[[str], T], state: str) -> T:
        """SQLite has no checksums, so damage inside a row shows only here."""
        try:
            return parse(state)
        except ValidationError as error:
            raise self.database.damaged() from error

    def combat(self, combat: str) -> Combat:
        rows = self.database.query("SELECT state FROM combats WHERE world = ? AND id = ?", self.world, combat)
        return self._read(Combat.model_validate_json, rows[0][0]) if rows else Combat(id=combat)

    def open_combats(self) -> list[str]:
        return [
            row[0]
            for row in self.database.query("SELECT id FROM combats WHERE world = ? AND open", self.world)
        ]

    def retreat(self, retreat: str) -> Retreat | None:
        rows = self.database.query(
            "SELECT state FROM retreats WHERE world = ? AND id = ?", self.world, retreat
        )
        return self._read(Retreat.model_validate_json, rows[0][0]) if rows else None

    def log(
        self, *, unsettled: bool = False, search: str = "", limit: int = -1, offset: int = 0
    ) -> list[Retreat]:
        """Newest first. Each word of `search` must be in it."""
        words = searchable([search]).split()
        rows = self.database.query(
            "SELECT state FROM retreats WHERE world = ? AND on_record AND unsettled >= ?"
            + " AND instr(words, ?)" * len(words)
            + " ORDER BY time DESC, rowid DESC LIMIT ? OFFSET ?",
            *(self.world, unsettled, *words, limit, offset),
        )
        return [self._read(Retreat.model_validate_json, row[0]) for row in rows]

    def next_command(self) -> Pending | None:
        rows = self.database.query(
            "SELECT id, combat, retreat, command FROM outbox WHERE world = ? AND status IS NULL"
            " ORDER BY seq LIMIT 1",
            self.world,
        )
        if not rows:
            return None
        id_, combat, retreat, command = rows[0]
        return Pending(id_, combat, retreat, self._read(_commands().validate_json, command))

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
            row = {
                "id": retreat.id,
                "time": retreat.time,
                "on_record": retreat.on_record,
                "unsettled": retreat.unsettled,
                "state": retreat.model_dump_json(),
                "words": words_of(retreat),
            }
            connection.execute(_PUT_RETREAT, shared | row)
        for order in table.orders:
            command = {"op": order.command.op, "command": order.command.model_dump_json()}
            connection.execute(_PUT_COMMAND, shared | {"id": order.id, "retreat": order.retreat} | command)
