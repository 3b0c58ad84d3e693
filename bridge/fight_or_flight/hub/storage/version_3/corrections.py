"""A GM's correction of tries or criticals was a difference. Now it is the count that they meant.

Version 1 kept it under a Force's id, among those by creature. Only a snapshot tells who is in a Force,
so such a correction moves onto the Force until one comes.
"""

import json
import sqlite3
from typing import Any


def _said(offset: int, entries: list[dict[str, Any]]) -> dict[str, Any] | None:
    if not offset:
        return None
    return {"value": max(0, len(entries) + offset), "covers": [entry["retreat"] for entry in entries]}


def _as_meant(key: str, old: dict[str, int], ledger: list[dict[str, Any]]) -> dict[str, Any]:
    ran = [entry for entry in ledger if key in entry["creatures"]]
    tries = [entry for entry in ran if entry["attempt"] and entry["round"] == old["round"]]
    return {
        "round": old["round"],
        "attempts": _said(old["attempts"], tries),
        "criticals": _said(old["criticals"], [entry for entry in ran if entry["critical"]]),
    }


def restate(connection: sqlite3.Connection) -> None:
    rows = connection.execute(
        "SELECT rowid, state FROM combats WHERE json_valid(state)"
        " AND json_extract(state, '$.corrections') != '{}'"
    )
    for row, state in rows.fetchall():
        combat = json.loads(state)
        for id_, force in combat["forces"].items():
            force["unclaimed"] = combat["corrections"].pop(id_, None)
        combat["corrections"] = {
            key: _as_meant(key, old, combat["ledger"]) for key, old in combat["corrections"].items()
        }
        connection.execute("UPDATE combats SET state = ? WHERE rowid = ?", (json.dumps(combat), row))
