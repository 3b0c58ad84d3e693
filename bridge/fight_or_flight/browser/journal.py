"""Turns what the hub stores in memory into saves for the world.

Foundry sends each save to every browser, so most saves hold only the rows changed since the last whole one.
Either kind is one write, and so is stored whole or not at all.
"""

from collections.abc import Iterable
from typing import Literal

from typing_extensions import TypedDict

from ..hub import limits
from ..hub.history import saves
from ..hub.history.ageing import sort_by_age
from ..hub.storage.database import Database


class Write(TypedDict):
    slot: Literal["whole", "changes"]
    text: str


class Journal:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.changes = 0  # how many rows have been written, ever
        self.wholes = 0
        self._changed: dict[str, set[int]] = {table: set() for table in saves.TABLES}
        # The first save is whole, since the rows may have been migrated.
        self._whole: str | None = None
        self._room = 0
        database.connection.create_function("changed", 2, self._note)
        database.query("PRAGMA recursive_triggers = ON")  # or a REPLACE would hide the row that it deletes
        for table in saves.TABLES:
            for event, row in (("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old")):
                database.query(
                    f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON {table}"
                    f" BEGIN SELECT changed('{table}', {row}.rowid); END"
                )

    def _note(self, table: str, rowid: int) -> None:
        self._changed[table].add(rowid)
        self.changes += 1

    def write(self) -> Write:
        """Each must be stored before the next is asked for."""
        if self._whole:
            text = saves.take(self.database, self._changed, follows=self._whole).text()
            if len(text) <= self._room:
                return {"slot": "changes", "text": text}
        ages = sort_by_age(self.database, saves.WORLD)
        wanted = ages.kept | {"retreats": ages.kept["retreats"] | ages.old}
        for table, rowids in wanted.items():
            stored = {rowid for (rowid,) in self.database.query(f"SELECT rowid FROM {table}")}
            self._delete(table, stored - rowids)
            self._changed[table].clear()
        save = saves.take(self.database, wanted)
        text, self._whole, self.wholes = save.text(), save.whole, self.wholes + 1
        self._room = max(limits.HISTORY_CHANGES_BYTES, len(text) // 8)
        return {"slot": "whole", "text": text}

    def drop(self, retreats: Iterable[int]) -> None:
        self._delete("retreats", retreats)
        self.start_afresh()

    def start_afresh(self) -> None:
        """A whole save is due, though no row may have changed."""
        self._whole = None
        self.changes += 1

    def _delete(self, table: str, rowids: Iterable[int]) -> None:
        with self.database.transaction() as connection:
            connection.executemany(f"DELETE FROM {table} WHERE rowid = ?", [(rowid,) for rowid in rowids])
