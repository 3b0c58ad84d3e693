"""Records from any release, made ready for this one's database. Damage costs only the damaged record."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing, suppress

from ...protocol.history import Record
from ...protocol.refusal import Refusal
from ...rules.phrase import say
from ...table.state.combat import Combat
from ...table.state.retreat import Retreat
from ..storage.errors import StorageError, explained
from ..storage.schema import MIGRATIONS, migrate, run_steps
from ..storage.store import columns_of, commands
from .records import LAYOUTS, RowWriter, select

_WORLD = "arriving"


def refuse_newer(versions: Iterable[int]) -> None:
    if max(versions, default=0) > len(MIGRATIONS):
        raise Refusal("storage", say("error.history.newer"))


def upgraded(records: list[Record]) -> list[Record]:
    """Those that can be read, in today's version."""
    refuse_newer(each.version for each in records)
    by_version = defaultdict(list)
    for record in records:
        by_version[record.version].append(record)
    current = by_version.pop(len(MIGRATIONS), [])
    migrated = [each for alike in by_version.values() for each in _migrate_what_can_be(alike)]
    return [each for each in current + migrated if _check(each)]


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
        for record in records:
            with suppress(sqlite3.IntegrityError):  # it lacks a column
                rows.put(record)
        with explained(_WORLD):
            migrate(connection, _WORLD)
        found = [each for kind in LAYOUTS for each in select(connection, _WORLD, kind)]
    for record in found:
        record.changed = stamps[record.kind, record.id]
    return found


def _check(record: Record) -> bool:
    """Whether it can be read. The columns that a row needs are made good, since a file may lack them."""
    state, columns = record.state or "", record.columns
    try:
        if record.kind == "command":
            is_finished = columns.get("status") is not None
            return bool(columns.get("op") and (is_finished or commands().validate_json(state)))
        if record.kind == "combat":
            record.columns = {"open": columns.get("open") or 0, "origins": str(columns.get("origins") or "")}
            return Combat.model_validate_json(state).id == record.id == record.combat
        retreat = Retreat.model_validate_json(state)
        record.columns = columns_of(retreat)
    except Exception:  # a state can be valid and still contradict itself
        return False
    return (retreat.id, retreat.combat) == (record.id, record.combat)
