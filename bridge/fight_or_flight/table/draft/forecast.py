"""The odds of a retreat that nobody has opened."""

from fractions import Fraction

from ...rules.fields import ProcedureName
from ..forces.lineup import Lineup
from ..lifecycle import new_retreat
from ..procedures import PROCEDURES
from ..state.table import Table


def lineup_if_it_fled(table: Table, force: str) -> Lineup:
    retreat = new_retreat(table, "", table.world.procedure)
    retreat.draft.fleeing = force
    return Lineup(table, retreat)


def forecast(lineup: Lineup) -> tuple[ProcedureName, Fraction] | None:
    """The chosen procedure, or else another that can be played, with its chance. None if there is no roll."""
    if lineup.own.heads and lineup.opponents:
        for kind in (lineup.retreat.procedure.kind, *PROCEDURES):
            if not lineup.problem_with(kind):
                return kind, PROCEDURES[kind].chance(lineup)
    return None
