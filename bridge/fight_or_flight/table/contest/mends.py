"""Writes to the sheet what a contribution has mended."""

from ...rules.contest import Contest
from ...rules.creatures import Standing
from ..aftermath.mends import mend
from ..state.retreat import Retreat
from ..state.table import Table


def _write(table: Table, retreat: Retreat, mended: Standing) -> None:
    before, after = mended.entry, mended.creature
    revives = after.hit_points[0] > before.hit_points[0]
    ends = [each for each in before.conditions if each not in after.conditions]
    if revives or ends:
        mend(table, retreat, after.id, ends=ends, revives=revives)


def write_all(table: Table, retreat: Retreat, contest: Contest) -> None:
    for muster in (contest.fleeing, *contest.opponents):
        for member in muster.members:
            if member.unmended:
                _write(table, retreat, member)
