"""Version 2 stored only that a combat's one cue had been answered. Now each trigger is stored by name."""

import json
import sqlite3


def name_triggers(connection: sqlite3.Connection) -> None:
    rows = connection.execute(
        "SELECT rowid, state FROM combats WHERE json_valid(state) AND json_extract(state, '$.cued')"
    )
    for row, state in rows.fetchall():
        combat = json.loads(state)
        foes = combat.get("homes", {}).get("enemies", "enemies")
        combat["morale"] = {"spoken": [f"{foes}/leader", f"{foes}/half"]}
        del combat["cued"]
        connection.execute("UPDATE combats SET state = ? WHERE rowid = ?", (json.dumps(combat), row))
