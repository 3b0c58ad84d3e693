"""Which Force flees."""

from ..state.combat import ASIDE
from ..state.retreat import ROUT, Retreat
from .roster import Roster


def detected_fleeing(roster: Roster, retreat: Retreat) -> str:
    on_turn = roster.places.get(roster.table.on_turn or "", ASIDE)
    if retreat.procedure.on_turn_flees and on_turn != ASIDE:
        return on_turn
    return roster.table.combat.homes["party"]


def who_flees(roster: Roster, retreat: Retreat) -> str:
    chosen = ROUT if retreat.draft.rout else retreat.draft.fleeing
    return chosen if chosen and chosen in roster.forces else detected_fleeing(roster, retreat)
