"""The group check's numbers with their reasons, for a GM's eyes only."""

from fractions import Fraction

from ...protocol.views import CharacterView, GroupView, chance
from ...rules.encounter import Creature
from ...rules.group_check import GroupCheck, at_least, pass_chance
from ...rules.phrase import Phrase, added, percent, say, term
from ...systems.dnd5e.creatures import best_skill
from ..state.group_check import GroupState
from ..state.retreat import Retreat
from ..state.table import Table


def _assumed(table: Table, character: Creature, dc: int, *, advantage: bool) -> tuple[Fraction, Phrase]:
    """A character's chance with its best skill, or with the GM's bonus, and the line that says so."""
    facts, given = table.facts.get(character.id), table.combat.overrides.get(character.id)
    follows_sheet = facts and (not given or given.check_bonus is None)
    skill, bonus = best_skill(facts.checks) if facts and follows_sheet else ("", character.check_bonus)
    odds = pass_chance(bonus, dc, advantage=advantage)
    label = term(skill, table.world.labels.get(skill, "")) if skill else say("check.unnamed")
    key = "check.assumed_advantage" if advantage else "check.assumed"
    return odds, say(key, skill=label, bonus=added(bonus), chance=percent(odds))


def preview(table: Table, check: GroupCheck) -> GroupView:
    assumed = [_assumed(table, each, check.dc, advantage=False) for each in check.characters]
    return {
        "dc": check.dc,
        "dc_overridden": check.encounter.dc is not None,
        "reason": check.why_dc(),
        "needed": say("card.needed", needed=check.needed, of=len(check.characters)),
        "escape": chance(at_least(check.needed, [odds for odds, _ in assumed])),
        "characters": [
            {"name": character.name, "state": "waiting", "how": how}
            for character, (_, how) in zip(check.characters, assumed, strict=True)
        ],
    }


def progress(state: GroupState, table: Table, retreat: Retreat) -> GroupView:
    scene = retreat.scene
    declared, dc = GroupCheck(scene.encounter), state.dc_in(scene)
    to_come = []
    characters: list[CharacterView] = []
    for runner, character in state.characters(scene.encounter):
        if check := runner.check:
            how = say("check.result", check=check.how, total=check.total)
            characters.append(
                {"name": character.name, "state": "passed" if check.total >= dc else "failed", "how": how}
            )
        elif excuse := runner.excuse(over=not retreat.is_open):
            characters.append({"name": character.name, "state": "out", "how": excuse})
        else:
            odds, how = _assumed(table, character, dc, advantage=runner.keeps_defence is False)
            to_come.append(odds)
            characters.append({"name": character.name, "state": "waiting", "how": how})
    needed, passed = state.needed(scene), state.passed(scene)
    return {
        "dc": dc,
        "dc_overridden": state.dc is not None,
        "reason": declared.why_dc(),
        "needed": say("card.passed", passed=passed, needed=needed, of=state.taking_part),
        "escape": chance(at_least(max(0, needed - passed), to_come)),
        "characters": characters,
    }
