"""A surrender as players know it."""

from collections.abc import Iterator

from ...rules.phrase import capital, say
from ..forces.lineup import Lineup
from ..player_view.public import PublicPlay
from ..prompts.question import Question
from ..state.retreat import Retreat
from ..state.table import Table
from ..surrender import procedure
from .known import Known


def questions(known: Known, table: Table, retreat: Retreat, lineup: Lineup | None) -> Iterator[Question]:
    yield from procedure.questions(lineup) if lineup else ()


def disclose(known: Known, table: Table, retreat: Retreat, lineup: Lineup | None) -> PublicPlay:
    scene = known.scene
    who, foes = known.crowd(scene.with_role("runs", "stays")), known.crowd(scene.with_role("opposes"))
    offered = say("surrender.offered_to" if foes else "surrender.offered", who=who, foes=foes)
    return PublicPlay(situation=capital(offered))
