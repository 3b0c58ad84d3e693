"""Records from any release, made ready for this one's database. Damage costs only the damaged record."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing, suppress

from ...protocol.history import Record
from ...protocol.refusal import Refusal
from ...rules.phrase import say
from ..storage.database import Database
from ..storage.errors import StorageError
from ..storage.schema import MIGRATIONS, run_steps
from ..storage.store import Store, columns_of
from .records import LAYOUTS, RowWriter, select

_WORLD = "arriving"


def refuse_newer(records: Iterable[Record]) -> None:
    if any(each.version > len(MIGRATIONS) for each in records):
        raise Refusal("storage", say("error.history.newer"))


def upgraded(records: list[Record]) -> list[Record]:
    """Those that can be read, in today's version."""
    refuse_newer(records)
    by_version = defaultdict(list)
    for record in records:
        by_version[record.version].append(record)
    return [each for alike in by_version.values() for each in _migrate_what_can_be(alike)]


def _migrate_what_can_be(records: list[Record]) -> list[Record]:
    """A step fails whole, so the record that it trips on is found by halving."""
    try:
        return _migrate(records)
    except StorageError:
        if len(records) == 1:
            return []
    records, half = sorted(records, key=lambda each: each.combat), len(records) // 2
    return _migrate_what_can_be(records[:half]) + _migrate_what_can_be(records[half:])


def _migrate(records: list[Record]) -> list[Record]:
    stamps = {(each.kind, each.id): each.changed for each in records}
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        run_steps(connection, 0, records[0].version)
        rows = RowWriter(connection, _WORLD)
        # An empty state would be taken for one that is still to be fetched.
        for record in (each for each in records if each.state != ""):
            with suppress(sqlite3.IntegrityError):  # it lacks a column
                rows.put(record)
        store = Store(Database(connection), _WORLD)
        found = [each for kind in LAYOUTS for each in select(connection, _WORLD, kind)]
        for record in found:
            record.changed = stamps[record.kind, record.id]
        return [each for each in found if _check(store, each)]


def _check(store: Store, record: Record) -> bool:
    """Whether it can be read. A retreat's columns are worked out afresh, since a file may lack them."""
    try:
        if record.kind == "command":
            return record.columns["status"] is not None or bool(store.read_command(record.state or ""))
        if record.kind == "combat":
            return store.combat(record.id).id == record.id
        retreat = store.retreat(record.id)
    except StorageError:
        return False
    if not retreat or (retreat.id, retreat.combat) != (record.id, record.combat):
        return False
    record.columns = columns_of(retreat)
    return True
