"""Recognises a foe who got away, when it turns up in another combat."""

from collections.abc import Iterator
from hashlib import blake2b

from ...protocol.log import Return
from ...protocol.snapshot import CreatureFacts
from ...rules.phrase import say
from ...text.crowds import unnumbered
from ..state.aftermath import LooseEnd
from ..state.retreat import Retreat
from .offers import name_of


def _sign(*parts: str) -> str:
    return blake2b(repr(parts).encode(), digest_size=6).hexdigest()


def signs_of(facts: CreatureFacts) -> set[str]:
    """Its own actor, and its name together with the actor from which its token was made."""
    return {_sign(facts.actor), _sign(facts.kind, facts.name.casefold())}


def _signs(retreat: Retreat, end: LooseEnd) -> set[str]:
    """Any goblin may be called Goblin 2, so one without a name is known by its own actor alone."""
    members = [retreat.scene.members[key] for key in end.creatures]
    named = [each for each in members if each.personal and unnumbered(each.name) == each.name]
    by_name = {_sign(each.base_actor, each.name.casefold()) for each in named if len(members) == 1}
    return by_name | {_sign(each.actor) for each in members if each.actor}


def _at_large(retreat: Retreat) -> list[LooseEnd]:
    return [each for each in retreat.aftermath.ends.values() if each.is_open and each.kind == "escaped"]


def signs_at_large(retreat: Retreat) -> set[str]:
    return {sign for end in _at_large(retreat) for sign in _signs(retreat, end)}


def returns(retreat: Retreat, present: set[str]) -> Iterator[Return]:
    """How each of those who bear one of these signs left."""
    scene = retreat.scene
    for end in _at_large(retreat):
        if _signs(retreat, end) & present:
            how = [say("end.how", outcome=say(f"outcome.{retreat.ending}"), round=scene.position.round)]
            how += [
                say("end.hp", hp=each.hit_points[0], most=each.hit_points[1])
                for each in scene.encounter.fleeing_force.creatures
                if [each.id] == end.creatures
            ]
            name = name_of(retreat, end.creatures)
            yield {"name": name, "time": retreat.time, "scene": scene.place, "how": how, "note": end.note}
