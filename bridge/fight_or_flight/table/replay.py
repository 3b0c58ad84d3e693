"""A past retreat as an encounter file, which `resolve` plays to the same outcome."""

from dataclasses import replace

from ..rules.encounter import Encounter
from ..rules.group_check import GroupCheck
from . import group, rolling
from .retreat import Retreat

_TYPED_FACE = 10  # a result that the GM typed had no die, so its bonus makes up the total


def replay(retreat: Retreat) -> Encounter | None:
    """None if there is nothing to play: a group check that is unfinished, or in which nobody rolled."""
    encounter = retreat.scene.encounter.model_copy(deep=True)
    if not retreat.runners:
        encounter.dice = rolling.faces(retreat)
        return encounter
    if not retreat.outcome or not any(runner.check for runner in retreat.runners):
        return None
    characters, force = GroupCheck(encounter).characters, encounter.fleeing_force
    force.creatures = [creature for creature in force.creatures if creature not in characters]
    encounter.dc, encounter.dice = group.dc(retreat), []
    for runner, character in zip(retreat.runners, characters, strict=True):
        played = replace(character, count=1, excluded=runner.check is None)
        if check := runner.check:
            faces = check.faces or [_TYPED_FACE]
            kept = max(faces) if check.keep == "highest" else min(faces)
            played.forgoes_defence = check.keep == "highest" and len(faces) == 2
            played.check_bonus = check.total - kept
            encounter.dice += faces if played.forgoes_defence else [kept]
        force.creatures.append(played)
    return encounter
