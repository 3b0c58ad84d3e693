"""Version 1 kept a GM's correction of tries and criticals under a Force's id, among those by creature.

Only a snapshot tells who is in a Force, so the correction moves onto the Force until one comes.
"""

import json
import sqlite3


def move_to_forces(connection: sqlite3.Connection) -> None:
    rows = connection.execute(
        "SELECT rowid, state FROM combats WHERE json_valid(state)"
        " AND json_extract(state, '$.corrections') != '{}'"
    )
    for row, state in rows.fetchall():
        combat = json.loads(state)
        for id_, force in combat["forces"].items():
            force["unclaimed"] = combat["corrections"].pop(id_, None)
        connection.execute("UPDATE combats SET state = ? WHERE rowid = ?", (json.dumps(combat), row))
