"""Merging records into a world's history, and deleting its old retreats."""

from collections.abc import Collection
from datetime import UTC

from ...protocol.history import DeleteHistory, HistoryChanged, PutHistory
from ..storage.store import Store
from .pages import as_records, unpack
from .records import RowWriter
from .upgrade import upgraded


def merge(store: Store, message: PutHistory) -> HistoryChanged:
    items = unpack(message.page)
    records = upgraded(as_records(items))
    store.require(*{each.combat for each in records})
    with store.database.transaction() as connection:
        if message.moving:
            # What was unsent when the world left has been sent since, or has come back with it.
            connection.execute("DELETE FROM outbox WHERE world = ? AND status IS NULL", (store.world,))
        wanted = [each for each in records if message.moving or each.kind != "command"]
        newer = RowWriter(connection, store.world).merge(wanted)
    retreats, damaged = sum(bool(each.columns.get("on_record")) for each in newer), len(items) - len(records)
    return {"type": "history_changed", "id": message.id, "retreats": retreats, "damaged": damaged}


def delete_old(store: Store, message: DeleteHistory, running: Collection[str]) -> HistoryChanged:
    """`running` is the combats that Foundry still has."""
    query, world = store.database.query, store.world
    before = message.before.astimezone(UTC).isoformat(timespec="microseconds")
    needed = {id_ for combat in (*running, *store.open_combats()) for id_ in store.combat(combat).live}
    needed |= {
        id_ for (id_,) in query("SELECT retreat FROM outbox WHERE world = ? AND status IS NULL", world)
    }
    rows = query(
        "SELECT id, combat, on_record FROM retreats WHERE world = ? AND time < ? AND NOT unsettled",
        world,
        before,
    )
    old = [row for row in rows if row[0] not in needed]
    if message.confirmed:
        with store.database.transaction() as connection:
            connection.executemany(
                "DELETE FROM retreats WHERE world = ? AND id = ?", [(world, id_) for id_, _, _ in old]
            )
            connection.executemany(
                "DELETE FROM combats WHERE world = ?1 AND id = ?2"
                " AND NOT EXISTS (SELECT 1 FROM retreats WHERE world = ?1 AND combat = ?2)",
                {(world, combat) for _, combat, _ in old if combat not in running},
            )
    retreats = sum(on_record for _, _, on_record in old)
    return {"type": "history_changed", "id": message.id, "retreats": retreats, "damaged": 0}
