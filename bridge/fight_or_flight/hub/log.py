"""Answers questions about past retreats. Each reads only the few that it shows."""

from datetime import UTC
from typing import TypeAlias

from ..protocol.log import (
    AskLog,
    AskLooseEnds,
    AskRecap,
    AskReturns,
    LogMessage,
    LooseEndsMessage,
    RecapMessage,
    ReturnsMessage,
)
from ..protocol.outgoing import Outgoing
from ..table.disclosure.retreat import disclose
from ..table.gm_view.loose_ends import loose_ends
from ..table.gm_view.panel import log_entry
from ..table.loose_ends.offers import label
from ..table.loose_ends.returns import returns, signs_of
from ..table.player_view.card import recap
from . import limits
from .tables import Tables

LogQuestion: TypeAlias = AskLog | AskRecap | AskLooseEnds | AskReturns


def answer(tables: Tables, asked: LogQuestion) -> Outgoing:
    match asked:
        case AskLog():
            return _page(tables, asked)
        case AskRecap():
            return _recap(tables, asked)
        case AskLooseEnds():
            return _loose_ends(tables, asked)
        case AskReturns():
            return _returns(tables, asked)


def _page(tables: Tables, asked: AskLog) -> LogMessage:
    size = limits.LOG_PAGE
    found = tables.store.log(
        unsettled=asked.unsettled, search=asked.search, limit=size + 1, offset=asked.page * size
    )
    entries = [log_entry(tables.get(each.combat, each), each) for each in found[:size]]
    return {"type": "log", "id": asked.id, "entries": entries, "more": len(found) > size}


def _recap(tables: Tables, asked: AskRecap) -> RecapMessage:
    size, since = limits.LOG_PAGE, asked.since.astimezone(UTC).isoformat(timespec="microseconds")
    found = tables.store.log(since=since, limit=size + 1, offset=asked.page * size)
    told = (recap(disclose(tables.get(each.combat, each), each), each.time) for each in found[:size])
    return {"type": "recap", "id": asked.id, "entries": list(filter(None, told)), "more": len(found) > size}


def _loose_ends(tables: Tables, asked: AskLooseEnds) -> LooseEndsMessage:
    retreats = tables.store.log(unsettled=True, limit=limits.REMINDED) if asked.named else []
    ends = (end for each in retreats for end in loose_ends(tables.get(each.combat, each), each))
    latest = [label(end["kind"], end["name"]) for end in ends if not end["settled"]][: limits.REMINDED]
    return {"type": "loose_ends", "id": asked.id, "count": tables.store.count_loose_ends(), "latest": latest}


def _returns(tables: Tables, asked: AskReturns) -> ReturnsMessage:
    """A foe who has got away more than once is told of by its latest escape."""
    snapshot, store = tables.snapshots.get(asked.combat), tables.store
    present = {sign for each in snapshot.creatures for sign in signs_of(each)} if snapshot else set()
    matches: dict[str, set[str]] = {}
    for id_, at_large in store.foes_at_large(asked.combat):
        if len(matches) < limits.RETURNS and (signs := present.intersection(at_large.split())):
            matches[id_] = signs
            present.difference_update(signs)
    found = [each for id_ in matches if (left := store.retreat(id_)) for each in returns(left, matches[id_])]
    return {"type": "returns", "id": asked.id, "returns": found[: limits.RETURNS]}
