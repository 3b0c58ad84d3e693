"""Creatures as a GM knows them, hidden or not. Nothing that players read may use this."""

from collections.abc import Iterable

from ...text.crowds import Crowd, crowd, mention
from ..state.scene import Scene


def true_names(scene: Scene, keys: Iterable[str]) -> Crowd:
    members, heads = scene.members, scene.heads
    return crowd(mention(members[key].name, members[key].alias, heads.get(key, 1)) for key in keys)
