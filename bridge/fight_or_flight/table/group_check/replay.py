"""A past group check as an encounter file, which `resolve` plays to the same outcome."""

from dataclasses import replace

from ...rules.encounter import HELPLESS, Encounter
from ..state.retreat import Retreat

_TYPED_FACE = 10  # a result that the GM typed had no die, so its bonus makes up the total


def replay(retreat: Retreat) -> Encounter | None:
    """None if it is unfinished, or nobody rolled."""
    state, encounter = retreat.group_check, retreat.scene.encounter.model_copy(deep=True)
    encounter.dice = []
    if not state.runners:
        return encounter
    if not retreat.outcome or not any(runner.check for runner in state.runners):
        return None
    characters, force = state.characters(encounter), encounter.fleeing_force
    rolling = {runner.key for runner in state.runners}
    force.creatures = [creature for creature in force.creatures if creature.id not in rolling]
    encounter.dc = state.dc_in(retreat.scene)
    for runner, character in characters:
        played = replace(character, count=1, excluded=runner.check is None)
        # An earlier release let the helpless roll.
        played.conditions = [each for each in played.conditions if each not in HELPLESS]
        if check := runner.check:
            kept = check.kept if check.faces else _TYPED_FACE
            played.forgoes_defence = check.keep == "highest" and len(check.faces) == 2
            played.check_bonus = check.total - kept
            encounter.dice += check.faces if played.forgoes_defence else [kept]
        force.creatures.append(played)
    return encounter
