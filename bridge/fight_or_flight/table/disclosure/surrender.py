"""A surrender as players know it."""

from ...rules.phrase import capital, say
from ..forces.lineup import Lineup
from ..player_view.public import PublicPlay
from ..state.retreat import Retreat
from ..state.scene import Scene
from ..state.table import Table
from ..surrender.procedure import questions
from .known import Known


def disclose(known: Known, table: Table, retreat: Retreat, scene: Scene, lineup: Lineup | None) -> PublicPlay:
    who, foes = known.crowd(scene.with_role("runs", "stays")), known.crowd(scene.with_role("opposes"))
    offered = say("surrender.offered_to" if foes else "surrender.offered", who=who, foes=foes)
    return PublicPlay(questions=list(questions(lineup)) if lineup else [], situation=capital(offered))
