"""Which rows a history of bounded size keeps."""

from dataclasses import dataclass

from .. import limits
from ..storage.database import Database
from ..storage.store import Store


@dataclass
class Ages:
    """Rowids by table. A row that is neither `kept` nor `old` is of no use to anyone."""

    kept: dict[str, set[int]]
    old: set[int]  # retreats in the log that there is no room for
    old_bytes: int


def sort_by_age(database: Database, world: str) -> Ages:
    def rows(sql: str, *values: object) -> list[tuple[int, str]]:
        return database.query(sql, world, *values)

    newest = rows("SELECT rowid, id FROM combats WHERE world = ? ORDER BY rowid DESC LIMIT ?", limits.COMBATS)
    open_ = rows("SELECT rowid, id FROM combats WHERE world = ? AND open")
    unsent = rows("SELECT rowid, retreat FROM outbox WHERE world = ? AND status IS NULL")
    sent = rows(
        "SELECT rowid, retreat FROM outbox WHERE world = ? ORDER BY rowid DESC LIMIT ?", limits.HISTORY_WRITES
    )
    kept = {
        "combats": {rowid for rowid, _ in newest + open_},
        "retreats": set(),
        "outbox": {rowid for rowid, _ in unsent + sent},
    }
    store, needed = Store(database, world), {retreat for _, retreat in unsent}
    for _, combat in newest[: limits.HISTORY_LIVE_COMBATS] + open_:
        needed |= store.combat(combat).live

    ages, room = Ages(kept, set(), 0), limits.HISTORY_BYTES
    for rowid, id_, on_record, unsettled, length in database.query(
        "SELECT rowid, id, on_record, unsettled, length(state) FROM retreats WHERE world = ?"
        " ORDER BY time DESC, rowid DESC",
        world,
    ):
        size = max(length, limits.HISTORY_BYTES // limits.HISTORY_RETREATS)
        if on_record:
            room -= size
        if id_ in needed or unsettled or (on_record and room >= 0):
            kept["retreats"].add(rowid)
        elif on_record:
            ages.old.add(rowid)
            ages.old_bytes += size
    return ages
