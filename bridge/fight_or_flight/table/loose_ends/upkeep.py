"""Keeps a retreat's loose ends in step with what became of its creatures."""

from ..state.aftermath import LooseEnd
from ..state.retreat import Retreat
from ..state.table import Table
from .candidates import candidates
from .captives import mark_sheets


def follow_fates(table: Table, retreat: Retreat, before: Retreat | None) -> None:
    """Only what this event brought about is opened. So a retreat from an earlier release stays quiet."""
    ends, now, earlier = retreat.aftermath.ends, candidates(retreat), candidates(before)
    for key, found in now.items():
        is_news = key not in earlier or earlier[key].kind != found.kind
        if key in ends:
            ends[key].kind, ends[key].creatures = found.kind, found.creatures
            ends[key].settled &= not is_news
        elif found.by_default and is_news:
            ends[key] = LooseEnd(kind=found.kind, creatures=found.creatures)
    for key in ends.keys() - now.keys():
        # A correction may bring it back, and then its note is still there.
        ends[key].creatures = []
    if ends and not retreat.void:  # An undo reverses the marks with every other write.
        mark_sheets(table, retreat)
