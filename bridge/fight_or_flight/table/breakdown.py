"""The numbers with all their reasons, for a GM's eyes only."""

from fractions import Fraction
from typing import Literal

from ..protocol.views import Chance, CharacterView, ContestView, GroupView, SideView
from ..rules.contest import Contest, Side
from ..rules.group_check import GroupCheck, at_least, pass_chance
from ..rules.outcomes import OUTCOMES
from ..rules.phrase import Phrase, percent, say
from ..rules.result import written
from ..systems.dnd5e.creatures import best_skill
from . import group
from .lineup import Lineup
from .retreat import Retreat
from .table import Table


def chance(exact: Fraction) -> Chance:
    wins, ways = exact.as_integer_ratio()
    return {"exact": written(exact), "percent": percent(exact), "share": wins / ways}


def _side(side: Side) -> SideView:
    return {
        "name": side.muster.force.name,
        "modifiers": [
            {
                "name": each.name,
                "value": each.value,
                "reason": each.reason,
                "creatures": [c.name if c.count == 1 else f"{c.name} ×{c.count}" for c in each.creatures],
            }
            for each in side.modifiers
        ],
        "total": side.total,
    }


def contest_view(contest: Contest) -> ContestView | None:
    if contest.foregone:
        return None
    odds = contest.odds()
    return {
        "pairings": [{"flight": _side(each.flight), "fight": _side(each.fight)} for each in contest.pairings],
        "disadvantage": contest.why_disadvantage() if contest.disadvantage else None,
        "escape": chance(contest.escape),
        "odds": [{"outcome": outcome, "chance": chance(odds[outcome])} for outcome in reversed(OUTCOMES)],
        "stayers": chance(odds["stayers_escape"]) if contest.sacrifice.creatures else None,
    }


def _assumed(table: Table, skill: str, bonus: int, dc: int, *, advantage: bool) -> tuple[Fraction, Phrase]:
    odds = pass_chance(bonus, dc, advantage=advantage)
    label = table.world.labels.get(skill, skill) or say("check.unnamed")
    key = "check.assumed_advantage" if advantage else "check.assumed"
    return odds, say(key, skill=label, bonus=f"{bonus:+d}", chance=percent(odds))


def group_preview(lineup: Lineup, check: GroupCheck) -> GroupView | None:
    if not check.opponents:
        return None
    assumed = [
        _assumed(lineup.table, lineup.skills.get(each.id, ""), each.check_bonus, check.dc, advantage=False)
        for each in check.characters
    ]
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


def group_progress(table: Table, retreat: Retreat) -> GroupView:
    declared, dc = GroupCheck(retreat.scene.encounter), group.dc(retreat)
    to_come = []
    characters: list[CharacterView] = []
    for runner, character in zip(retreat.runners, declared.characters, strict=True):
        state: Literal["waiting", "passed", "failed", "out"]
        if check := runner.check:
            state = "passed" if check.total >= dc else "failed"
            how = say("check.result", check=check.how, total=check.total)
        elif runner.out:
            state, how = "out", say("check.out")
        else:
            facts = table.facts.get(character.id)
            skill, bonus = best_skill(facts.checks) if facts else ("", character.check_bonus)
            odds, how = _assumed(table, skill, bonus, dc, advantage=runner.keeps_defence is False)
            state = "waiting"
            to_come.append(odds)
        characters.append({"name": character.name, "state": state, "how": how})
    needed, passed = group.needed(retreat), group.passed(retreat)
    return {
        "dc": dc,
        "dc_overridden": retreat.dc is not None,
        "reason": declared.why_dc(),
        "needed": say(
            "card.passed", passed=passed, needed=needed, of=sum(not r.out for r in retreat.runners)
        ),
        "escape": chance(at_least(max(0, needed - passed), to_come)),
        "characters": characters,
    }
