"""The odds of a retreat that nobody has opened."""

from ..forces.lineup import Lineup
from ..lifecycle import new_retreat
from ..state.procedure import Procedure
from ..state.table import Table


def lineup_if_it_fled(table: Table, force: str) -> Lineup:
    retreat = new_retreat(table, "", table.world.procedure)
    retreat.draft.fleeing = force
    return Lineup(table, retreat)


def playable(lineup: Lineup) -> Procedure | None:
    """The chosen procedure, or else another that can be played. None if there is nothing to roll for."""
    procedures = lineup.retreat.procedures if lineup.own.heads and lineup.opponents else []
    return next((each for each in procedures if not each.problem(lineup)), None)
