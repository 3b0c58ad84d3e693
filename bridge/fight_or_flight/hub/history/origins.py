"""Which of two copies of a record to keep.

A combat whose record is locked or damaged is begun afresh, under a new origin. Neither copy then has what
the other has, so the two are joined. The result has the origins of both, so that happens only once.
"""

from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from ...protocol.history import Record
from ...table.forces.departure import follow_stored
from ...table.state.combat import Combat
from ...table.state.retreat import Retreat


def _origins(record: Record) -> set[str]:
    return set(str(record.columns.get("origins", "")).split(","))


def copy_to_keep(stored: Record, arriving: Record, find: Callable[[str | None], Retreat | None]) -> Record:
    """`find` gives a stored retreat. Either copy may be out of date, so the retreats have the last word."""
    older, newer = sorted((arriving, stored), key=lambda each: (each.changed, len(_origins(each))))
    if _origins(older) <= _origins(newer):
        return newer
    try:
        was, now = (Combat.model_validate_json(each.state or "") for each in (older, newer))
    except ValidationError:  # the service's own row is damaged
        return newer
    combat = Combat.model_validate(_overlay(*(each.model_dump(exclude_defaults=True) for each in (was, now))))
    first, second = (was, now) if min(_origins(older)) <= min(_origins(newer)) else (now, was)
    entries = {each.retreat: each for each in first.ledger + second.ledger}
    for retreat in filter(None, map(find, list(entries))):
        follow_stored(combat, retreat)
        if retreat.void:
            del entries[retreat.id]
    combat.ledger = sorted(entries.values(), key=lambda entry: entry.round)
    combat.revision, combat.events = was.revision + now.revision, was.events + now.events
    # Only one retreat can be open. One that is under way has dice, spent slots or effects behind it.
    was_rank, now_rank = (
        (_is_under_way(find(each.current)), bool(record.columns["open"]))
        for each, record in ((was, older), (now, newer))
    )
    if was_rank > now_rank:
        combat.current = was.current
    columns = {
        "open": older.columns["open"] or newer.columns["open"],
        "origins": ",".join(sorted(_origins(older) | _origins(newer))),
    }
    return newer.model_copy(update={"state": combat.model_dump_json(), "columns": columns})


def _is_under_way(retreat: Retreat | None) -> bool:
    return retreat is not None and retreat.stage == "under_way" and not retreat.void


def _overlay(was: Any, now: Any) -> Any:
    """All that either has decided. Where both have, the newer stands."""
    if not (isinstance(was, dict) and isinstance(now, dict)):
        return now
    return was | {key: _overlay(was.get(key), value) for key, value in now.items()}
