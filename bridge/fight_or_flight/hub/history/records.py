"""Rows to records, and back."""

import sqlite3
from typing import NamedTuple

from pydantic import ValidationError

from ...protocol.history import Record, RecordKind
from ...table.state.retreat import Retreat
from .origins import copy_to_keep


class Layout(NamedTuple):
    """Where one kind of record is stored."""

    table: str
    state: str  # the column that holds its JSON
    combat: str  # the column that names its combat


LAYOUTS: dict[RecordKind, Layout] = {
    "combat": Layout("combats", "state", "id"),
    "retreat": Layout("retreats", "state", "combat"),
    "command": Layout("outbox", "command", "combat"),
}


def select(
    connection: sqlite3.Connection, world: str, kind: RecordKind, where: str = "TRUE", *values: object
) -> list[Record]:
    layout = LAYOUTS[kind]
    [(version,)] = connection.execute("PRAGMA user_version")
    rows = connection.execute(f"SELECT * FROM {layout.table} WHERE world = ? AND {where}", (world, *values))
    names = [column[0] for column in rows.description]
    apart = {"world", "seq", "id", "changed", layout.state, layout.combat}
    return [
        Record.model_construct(
            kind=kind,
            id=row["id"],
            combat=row[layout.combat],
            version=version,
            changed=row["changed"],
            columns={name: value for name, value in row.items() if name not in apart},
            state=row[layout.state],
        )
        for row in (dict(zip(names, each, strict=True)) for each in rows)
    ]


class RowWriter:
    """Puts records in as they are, in whichever columns this version of the database has."""

    def __init__(self, connection: sqlite3.Connection, world: str) -> None:
        self._connection, self._world = connection, world
        self._columns = {
            kind: {name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", (table,))}
            for kind, (table, _, _) in LAYOUTS.items()
        }

    def merge(self, records: list[Record]) -> list[Record]:
        """For those of today's version. Returns the ones that had something that was not yet stored."""
        newer = []
        # Commands keep their order. Combats come last, since joining two looks at their retreats.
        for record in sorted(records, key=lambda each: (each.kind == "combat", each.changed)):
            stored = select(self._connection, self._world, record.kind, "id = ?", record.id)
            kept = copy_to_keep(stored[0], record, self._retreat) if stored else record
            self.put(kept)  # Also if it is unchanged: built in, the world may have lost what is in memory.
            if kept not in stored:
                newer.append(kept)
        return newer

    def _retreat(self, id_: str | None) -> Retreat | None:
        found = select(self._connection, self._world, "retreat", "id = ?", id_)
        try:
            return Retreat.model_validate_json(found[0].state or "") if found else None
        except ValidationError:
            return None

    def put(self, record: Record) -> None:
        layout = LAYOUTS[record.kind]
        given = record.columns | {
            "world": self._world,
            layout.combat: record.combat,
            "id": record.id,
            "changed": record.changed,
            layout.state: record.state,
        }
        # The names come from the table, so a file cannot put its own text into the query.
        names = sorted(self._columns[record.kind] & given.keys() - {"seq"})
        marks = ", ".join("?" * len(names))
        self._connection.execute(
            f"INSERT OR REPLACE INTO {layout.table} ({', '.join(names)}) VALUES ({marks})",
            [given[name] for name in names],
        )
