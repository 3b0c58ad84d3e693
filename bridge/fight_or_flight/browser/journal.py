"""Notes each row that the hub changes in memory, so that a save holds only those."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from typing_extensions import TypedDict

from ..hub.history.records import LAYOUTS, select
from ..hub.storage.store import Store
from ..protocol.history import Record, RecordKind


class Save(TypedDict):
    records: list[Record]
    deleted: list[tuple[RecordKind, str]]
    unread: list[tuple[RecordKind, str, int]]  # with their stamps, the copies to set aside first


def name_of(record: dict[str, Any]) -> tuple[RecordKind, str, str]:
    """A record replaces the saved one of the same name. The module's `nameOf` must agree."""
    return record["kind"], record["id"], (record.get("columns") or {}).get("origins", "")


class Journal:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.changes = 0  # how many have been made, ever
        self.unread: dict[tuple[RecordKind, str, str], int] = {}  # the stamps of copies that were rejected
        self._changed: dict[tuple[RecordKind, str], None] = {}
        self._paused = False
        store.database.connection.create_function("changed", 2, self.note)
        for kind, (table, _, _) in LAYOUTS.items():
            for event, row in (("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old")):
                store.database.query(
                    f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON {table}"
                    f" BEGIN SELECT changed('{kind}', {row}.id); END"
                )

    def note(self, kind: RecordKind, id_: str) -> None:
        if not self._paused:
            self._changed[kind, id_] = None
            self.changes += 1

    def note_all(self) -> None:
        self.changes += 1  # a save follows even if there is no row
        for kind, (table, state, _) in LAYOUTS.items():
            for (id_,) in self._store.database.query(f"SELECT id FROM {table} WHERE {state} != ''"):
                self.note(kind, id_)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For rows that only come from, or go back to, what the world has saved."""
        self._paused = True
        try:
            yield
        finally:
            self._paused = False

    def take(self) -> Save:
        save: Save = {"records": [], "deleted": [], "unread": []}
        for kind, id_ in self._changed:
            if found := select(self._store.database.connection, self._store.world, kind, "id = ?", id_):
                save["records"] += found
            else:
                save["deleted"].append((kind, id_))
        for record in save["records"]:
            if (stamp := self.unread.pop(name_of(vars(record)), None)) is not None:
                save["unread"].append((record.kind, record.id, stamp))
        self._changed.clear()
        return save
