"""Keeps only the combats that are in use in memory.

Every other row is a label: all of its columns but `state`, which is empty. That is enough to list, search
and delete retreats. The store raises `Shelved` for a combat that has such a row, and the page fetches it.
"""

import json
from collections.abc import Collection
from operator import itemgetter
from typing import Any

from ..hub.history.pages import as_records
from ..hub.history.records import LAYOUTS, RowWriter
from ..hub.history.upgrade import refuse_newer, upgraded
from ..hub.storage.schema import MIGRATIONS
from ..hub.storage.store import Store
from .journal import Journal, name_of

_AMONG = "IN (SELECT value FROM json_each(?))"
_LAYOUTS = {kind: layout for kind, layout in LAYOUTS.items() if kind != "command"}
_LISTED = {
    "combat": ("id", "changed", "open"),
    "retreat": ("id", "changed", "combat", "time", "on_record", "unsettled", "at_large", "words"),
}


def add_labels(store: Store, labels: list[Any]) -> set[str]:
    """Returns the combats that cannot wait: those with a copy that is open, or is due a migration.

    Start-up waits for thousands of these, so they are neither checked nor seen by the journal's triggers.
    """
    refuse_newer(each["version"] for each in labels)
    rows = sorted((each | (each.get("columns") or {}) for each in labels), key=itemgetter("changed"))
    with store.database.transaction() as connection:
        for kind, (table, _, _) in _LAYOUTS.items():
            names = _LISTED[kind]
            connection.executemany(
                f"INSERT OR REPLACE INTO {table} (world, state, {', '.join(names)})"
                f" VALUES (?, ''{', ifnull(?, 0)' * len(names)})",
                ((store.world, *map(row.get, names)) for row in rows if row["kind"] == kind),
            )
    return {row["combat"] for row in rows if row.get("open") or row["version"] < len(MIGRATIONS)}


class Shelf:
    def __init__(self, store: Store, journal: Journal) -> None:
        self._store, self._journal = store, journal
        self.damaged = 0  # how many records could not be read, and are yet to be reported
        store.database.query("CREATE INDEX shelved ON retreats (world, combat) WHERE state = ''")

    def fill(self, combats: Collection[str], items: list[Any]) -> None:
        """Swaps these combats' labels for what the page found.

        A record that has no label has been deleted meanwhile, or has been found unreadable before.
        """
        labels, among = set(), json.dumps([*combats])
        with self._journal.paused(), self._store.database.transaction() as connection:
            for kind, (table, _, combat) in _LAYOUTS.items():
                rows = f"FROM {table} WHERE state = '' AND {combat} {_AMONG}"
                labels |= {(kind, id_) for (id_,) in connection.execute(f"SELECT id {rows}", (among,))}
                connection.execute(f"DELETE {rows}", (among,))
        self.load([each for each in items if (each["kind"], each["id"]) in labels])

    def load(self, items: list[Any]) -> None:
        records = upgraded(as_records(items))
        with self._journal.paused(), self._store.database.transaction() as connection:
            RowWriter(connection, self._store.world).merge(records)
        readable = {name_of(vars(each)) for each in records}
        for item in items:
            if name_of(item) not in readable:
                self.damaged += name_of(item) not in self._journal.unread
                self._journal.unread[name_of(item)] = item["changed"]
            elif item["version"] < len(MIGRATIONS):
                self._journal.note(item["kind"], item["id"])

    def put_back(self, in_use: Collection[str]) -> None:
        """Frees the other combats. Every change to them must have been saved."""
        database = self._store.database
        unsent = [combat for (combat,) in database.query("SELECT combat FROM outbox WHERE status IS NULL")]
        kept = json.dumps([*in_use, *unsent, *self._store.open_combats()])
        with self._journal.paused(), database.transaction() as connection:
            for table, _, combat in _LAYOUTS.values():
                connection.execute(
                    f"UPDATE {table} SET state = '' WHERE state != '' AND {combat} NOT {_AMONG}", (kept,)
                )
