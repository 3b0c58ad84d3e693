"""A Force's `open` was either a guess or the GM's word. Only the GM's word is kept, as `revealed`."""

import json
import sqlite3
from typing import Any


def _restate(force: dict[str, Any]) -> None:
    """The guess opened the party's side alone. A closed Force there stays closed, whoever closed it."""
    was_open = force.pop("open", False)
    if not force.get("blank") and was_open != (force.get("side") == "party"):
        force["revealed"] = was_open


def keep_the_gms_word(connection: sqlite3.Connection) -> None:
    for table, path in (("combats", "$.forces"), ("retreats", "$.draft.rout.force")):
        rows = connection.execute(
            f"SELECT rowid, json_extract(state, :path) FROM {table}"
            " WHERE json_valid(state) AND json_type(state, :path) = 'object'",
            {"path": path},
        )
        for row, text in rows.fetchall():
            found = json.loads(text)
            for force in found.values() if table == "combats" else [found]:
                _restate(force)
            connection.execute(
                f"UPDATE {table} SET state = json_set(state, ?, json(?)) WHERE rowid = ?",
                (path, json.dumps(found), row),
            )
