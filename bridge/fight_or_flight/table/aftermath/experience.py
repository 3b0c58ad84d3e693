"""The XP for foes who fled or gave up. dnd5e's own award hands it out."""

from collections.abc import Iterator
from functools import partial

from ...rules.phrase import Phrase, say
from ..prompts.question import Offer, Question, Reply, choice
from ..state.retreat import Retreat
from ..state.table import Table
from .true_names import true_names


def _beaten(retreat: Retreat) -> dict[str, int]:
    """The XP of each who was still on its feet. A GM counts the fallen as in any other fight."""
    scene = retreat.scene
    keys = scene.with_role("runs", "stays") if scene.fleeing.side != "party" else []
    return {key: scene.members[key].xp for key in keys if scene.members[key].xp}


def worth(table: Table, retreat: Retreat) -> list[Phrase]:
    if not (table.world.experience and (beaten := _beaten(retreat))):
        return []
    return [say("xp.worth", xp=sum(beaten.values()), names=true_names(retreat.scene, beaten))]


def notes(retreat: Retreat) -> list[Phrase]:
    """dnd5e does not say whether the award was made, so an undo cannot take it back."""
    awarded = retreat.aftermath.xp_awarded
    return [say("xp.take_back", xp=awarded)] if retreat.void and awarded else []


def _record(retreat: Retreat, xp: int, _: Reply) -> None:
    retreat.aftermath.xp_awarded = xp


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    if not (lines := worth(table, retreat)):
        return
    xp, award = sum(_beaten(retreat).values()), choice("award")
    award["award"] = xp
    question = Question(f"{retreat.id}:xp:0", [award], say("xp.title"), lines)
    if retreat.aftermath.xp_awarded:
        question.text, question.place = [*lines, say("xp.opened")], "folded"
    yield Offer(question, partial(_record, retreat, xp))
