"""What players are told of everyone who did not simply run, in the order in which it happened."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import get_args

from ...rules.phrase import Phrase, say
from ...text.crowds import Crowd, crowd
from ..aftermath import price
from ..aftermath.fates import got_away
from ..aftermath.lots import with_lot
from ..state.aftermath import Fate
from ..state.retreat import Retreat
from .known import Known


class _RollCall:
    """Names creatures in the order of a story, so that a second ghoul is not taken for the first."""

    def __init__(self, known: Known, named: Iterable[str]) -> None:
        """`named` are those whom the story's first sentence names."""
        self._known, self._named = known, known.mentions(named)

    def crowd(self, keys: Iterable[str]) -> Crowd:
        mentions, earlier = self._known.mentions(keys), [each.name for each in self._named.values()]
        for key, each in mentions.items():
            each.is_further = key not in self._named and each.name in earlier
        self._named |= mentions
        return crowd(mentions.values())

    def lots(self, **lots: Iterable[str]) -> list[Phrase]:
        return [say(f"story.{lot}", who=who) for lot, keys in lots.items() if (who := self.crowd(keys))]

    def fates(self, fates: dict[str, Fate]) -> Iterator[Phrase]:
        for fate in get_args(Fate):
            if names := self.crowd(key for key in fates if fates[key] == fate):
                yield say(f"card.{fate}", names=names)


def ran_off(retreat: Retreat) -> list[str]:
    """Those who got away on their own feet, without staying behind first."""
    away = got_away(retreat) if retreat.escaped else []
    return [key for key in away if retreat.scene.members[key].role == "runs"]


def _escape(known: Known, retreat: Retreat) -> Iterator[Phrase]:
    scene, call, away = known.scene, _RollCall(known, ran_off(retreat)), got_away(retreat)
    yield from call.lots(
        broke_free=[key for key, freed in retreat.aftermath.freed.items() if freed],
        held=with_lot(retreat, "held"),
        stayed=with_lot(retreat, "stayed"),
        stayed_and_left=[key for key in scene.with_role("stays") if key in away],
        could_not_run=with_lot(retreat, "down") + scene.with_role("gone"),
        left=with_lot(retreat, "left"),
    )
    loads = defaultdict(list)
    for key in filter(scene.seen, with_lot(retreat, "carried")):
        loads[scene.members[key].carrier or ""].append(key)
    for carrier, keys in loads.items():
        load, by = call.crowd(keys), known.crowd([carrier])
        yield say("card.carried", names=load, by=by) if by else say("card.carried_off", names=load)
    yield from call.fates(retreat.aftermath.fates)
    yield from price.told(retreat, known)
    if retreat.ending == "loss":
        yield say("story.loss")


def account(known: Known, retreat: Retreat) -> list[Phrase]:
    scene = known.scene
    if retreat.escaped:
        return list(_escape(known, retreat))
    call = _RollCall(known, scene.with_role("runs"))
    if retreat.surrendered:
        # The story's first sentence has told of those who stood.
        down = scene.with_role("down")
        fallen = {key: fate for key, fate in retreat.aftermath.fates.items() if key in down}
        return [*call.lots(could_not_resist=(key for key in down if key not in fallen)), *call.fates(fallen)]
    return call.lots(offered=scene.with_role("stays"), could_not_run=scene.with_role("down", "gone"))
