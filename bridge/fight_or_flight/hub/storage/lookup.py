"""Finding a retreat in the log by the start of its id, without reading any retreat."""

from collections.abc import Iterable
from typing import NamedTuple

from .database import Database

_LAST_CHARACTER = "\U0010ffff"


class Found(NamedTuple):
    world: str
    id: str


def retreats_starting(database: Database, worlds: Iterable[str], start: str) -> list[Found]:
    # A range, unlike LIKE, uses the index, and gives no meaning to a typed % or _.
    sql = "SELECT world, id FROM retreats WHERE world = ? AND id >= ? AND id < ? AND on_record"
    start = start.encode(errors="replace").decode()  # an argument may hold bytes that are not text
    return [
        Found(*row) for each in worlds for row in database.query(sql, each, start, start + _LAST_CHARACTER)
    ]
