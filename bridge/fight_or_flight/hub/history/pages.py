"""A history in pieces that each fit in a message."""

import base64
import zlib
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from ...protocol.history import GetHistory, HistoryPage, Record
from ...protocol.refusal import Refusal
from ...rules.phrase import say
from .. import limits
from ..storage.store import Store
from .records import select

# A combat's rows stay side by side, since a migration may need them together.
# Its own row comes last, since joining two copies of it looks at its retreats.
_NEXT_ROWS = """
    SELECT combat, kind, id FROM (
        SELECT id AS combat, 'combat' AS kind, id FROM combats WHERE world = ?1
        UNION ALL SELECT combat, 'retreat', id FROM retreats WHERE world = ?1
    ) WHERE ?2 IS NULL OR (combat, kind, id) < (?2, ?3, ?4) ORDER BY combat DESC, kind DESC, id DESC LIMIT ?5
"""


def read_page(store: Store, asked: GetHistory) -> HistoryPage:
    connection, after = store.database.connection, asked.after or (None, None, None)
    rows = store.database.query(_NEXT_ROWS, store.world, *after, limits.HISTORY_PAGE_RECORDS)
    store.require(*{combat for combat, _, _ in rows})
    unsent = asked.moving and not asked.after
    records = select(connection, store.world, "command", "status IS NULL") if unsent else []
    size, last = 0, None
    for last in rows:
        _, kind, id_ = last
        records += select(connection, store.world, kind, "id = ?", id_)
        size += len(records[-1].state or "")
        if size > limits.HISTORY_PAGE_BYTES:
            break
    page = base64.b64encode(zlib.compress(to_json(records))).decode()
    return {"type": "history_page", "id": asked.id, "page": page, "next": last}


def unpack(page: str) -> list[Any]:
    try:
        unpacker = zlib.decompressobj()
        items = from_json(unpacker.decompress(base64.b64decode(page), limits.HISTORY_UNPACKED_BYTES))
    except (ValueError, zlib.error):
        items = None
    if not isinstance(items, list):
        raise Refusal("bad_message", say("error.history.damaged"))
    return items


def as_records(items: list[Any]) -> list[Record]:
    """Without the items that are not records."""
    records = []
    for item in items:
        with suppress(ValidationError):
            records.append(Record.model_validate(item))
    return records
