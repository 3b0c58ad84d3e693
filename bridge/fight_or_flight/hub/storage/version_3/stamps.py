"""Gives each row the `changed` stamp, which tells the newer of two copies, and each retreat its combat."""

import sqlite3

# Version 2 kept no time of change. A combat's count of events orders its copies just as well.
_STATEMENTS = (
    "ALTER TABLE combats ADD COLUMN changed INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE retreats ADD COLUMN changed INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE outbox ADD COLUMN changed INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE retreats ADD COLUMN combat TEXT NOT NULL DEFAULT ''",
    "UPDATE combats SET changed = ifnull(json_extract(state, '$.events'), 0) WHERE json_valid(state)",
    "UPDATE retreats SET combat = ifnull(json_extract(state, '$.combat'), '') WHERE json_valid(state)",
    """
    UPDATE retreats SET changed = combats.changed
    FROM combats WHERE combats.world = retreats.world AND combats.id = retreats.combat
    """,
    "UPDATE outbox SET changed = seq",
    "CREATE INDEX retreats_of_combat ON retreats (world, combat)",
)


def add(connection: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        connection.execute(statement)
