"""A retreat's loose ends as one list, its campaign loss included."""

from collections.abc import Iterator

from ...protocol.views import LooseEndView
from ...rules.phrase import say
from ..group_check.losses import loss_offers
from ..loose_ends.offers import edit_offers, name_of
from ..state.retreat import Retreat
from ..state.scene import Scene
from ..state.table import Table


def scene_id(scene: Scene) -> str | None:
    """A creature's key is the UUID of its first token."""
    return next((key.split(".")[1] for key in scene.members if key.startswith("Scene.")), None)


def loose_ends(table: Table, retreat: Retreat) -> Iterator[LooseEndView]:
    for end, offer in edit_offers(retreat):
        first = retreat.scene.members[end.creatures[0]]
        yield {
            "id": offer.question.id.rpartition(":")[0],
            "kind": end.kind,
            "name": name_of(retreat, end.creatures),
            "actors": [
                each for each in (first.actor, first.base_actor and f"Actor.{first.base_actor}") if each
            ],
            "settled": end.settled,
            "note": end.note,
            "prompts": [offer.question.prompt()],
        }
    if (loss := retreat.group_check.loss) and not retreat.void:
        yield {
            "id": f"{retreat.id}:loss",
            "kind": "loss",
            "name": say("plain", text=loss.title) if loss.title else say("end.unwritten"),
            "actors": [],
            "settled": loss.settled,
            "note": loss.note,
            "prompts": [each.question.prompt() for each in loss_offers(table, retreat, loss)],
        }
