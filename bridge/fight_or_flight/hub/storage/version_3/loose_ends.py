"""Lets the log count loose ends, and find a foe who got away, without reading any retreat."""

import sqlite3

_STATEMENTS = (
    "ALTER TABLE retreats ADD COLUMN at_large TEXT NOT NULL DEFAULT ''",
    "CREATE INDEX loose_ends ON retreats (world, time, unsettled) WHERE unsettled",
    "CREATE INDEX foes_at_large ON retreats (world, time, at_large, combat, id) WHERE at_large != ''",
)


def index(connection: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        connection.execute(statement)
