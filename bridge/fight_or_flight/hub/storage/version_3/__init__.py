"""The step from version 2 of the database. It works on plain JSON, so later models cannot change it.

A combat may lack some of its retreats, and a retreat may lack its combat.
"""

import sqlite3

from . import corrections, cues, loose_ends, openness, stamps


def migrate(connection: sqlite3.Connection) -> None:
    stamps.add(connection)
    corrections.restate(connection)
    cues.name_triggers(connection)
    openness.keep_the_gms_word(connection)
    loose_ends.index(connection)
