"""Finding a retreat in the log by the start of its id, without reading any retreat."""

from collections.abc import Iterable

from .database import Database

_LAST_CHARACTER = "\U0010ffff"


def retreats_starting(database: Database, worlds: Iterable[str], start: str) -> list[tuple[str, str]]:
    """Returns the world and the id of each."""
    # A range, unlike LIKE, uses the index, and gives no meaning to a typed % or _.
    sql = "SELECT world, id FROM retreats WHERE world = ? AND id >= ? AND id < ? AND on_record"
    start = start.encode(errors="replace").decode()  # A typed argument may hold bytes that are not text.
    return [row for world in worlds for row in database.query(sql, world, start, start + _LAST_CHARACTER)]
