"""One world's combats, retreats and outbox."""

from collections.abc import Callable
from dataclasses import dataclass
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
        world = self.world
        with self.database.transaction() as connection:
            if ending:
                connection.execute(
                    "UPDATE outbox SET status = ?, epoch = ?, command = NULL WHERE world = ? AND id = ?",
                    (ending.status, ending.epoch, world, ending.command),
                )
            if table is None:
                return
            combat = table.combat
            connection.execute(
                "INSERT OR REPLACE INTO combats VALUES (?, ?, ?, ?)",
                (world, combat.id, table.open is not None, combat.model_dump_json()),
            )
            connection.executemany(
                "INSERT INTO retreats VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (world, id) DO UPDATE SET"
                " time = excluded.time, on_record = excluded.on_record, unsettled = excluded.unsettled,"
                " state = excluded.state, words = excluded.words",
                [
                    (world, r.id, r.time, r.on_record, r.unsettled, r.model_dump_json(), words_of(r))
                    for r in table.changed
                ],
            )
            connection.executemany(
                "INSERT INTO outbox (world, id, combat, retreat, op, command) VALUES (?, ?, ?, ?, ?, ?)",
                [
                    (world, o.id, combat.id, o.retreat, o.command.op, o.command.model_dump_json())
                    for o in table.orders
                ],
            )
