"""A surrender as players know it."""

from ..forces.lineup import Lineup
from ..state.retreat import Retreat
from ..state.scene import Scene
from ..state.table import Table
from ..surrender.procedure import questions
from ..surrender.public import PublicSurrender
from .known import Known


def disclose(
    known: Known, table: Table, retreat: Retreat, scene: Scene, lineup: Lineup | None
) -> PublicSurrender:
    return PublicSurrender(
        questions=list(questions(lineup)) if lineup else [],
        force=known.title(scene.encounter.fleeing_force) or "",
        who=known.crowd(scene.with_role("runs", "stays")),
        captors=known.crowd(scene.with_role("opposes")),
    )
