"""The contest's numbers with all their reasons, for a GM's eyes only."""

from collections.abc import Callable
from typing import TypeAlias

from ...protocol.views import ContestView, ModifierView, SideView, chance
from ...rules.contest import Contest, Contestant, Rolled
from ...rules.encounter import Force
from ...rules.modifiers import Modifier
from ...rules.outcomes import OUTCOMES
from ...rules.phrase import Phrase, say

Titles: TypeAlias = Callable[[Force], str | Phrase]

_NAMES_SENT = 100  # for one modifier, shared among the pairings, since each repeats the fleeing Force


def _modifier(modifier: Modifier, most: int) -> ModifierView:
    names = [
        each.name if each.count == 1 else f"{each.name} ×{each.count}" for each in modifier.creatures[:most]
    ]
    more = len(modifier.creatures) - most
    return {
        "name": modifier.name,
        "label": modifier.label,
        "value": modifier.value,
        "detected": modifier.detected,
        "overridden": modifier.override is not None,
        "reason": modifier.reason,
        "creatures": [*names, f"+{more}"] if more > 0 else names,
    }


def contest_view(contest: Contest, title: Titles) -> ContestView | None:
    if contest.foregone:
        return None

    def side(contestant: Contestant) -> SideView:
        force, most = contestant.muster.force, _NAMES_SENT // len(contest.pairings)
        modifiers = [_modifier(each, most) for each in contestant.modifiers]
        return {"force": force.name, "name": title(force), "modifiers": modifiers, "total": contestant.total}

    odds = contest.odds()
    return {
        "pairings": [{"flight": side(each.flight), "fight": side(each.fight)} for each in contest.pairings],
        "disadvantage": contest.why_disadvantage() if contest.disadvantage else None,
        "escape": chance(contest.escape),
        "odds": [{"outcome": outcome, "chance": chance(odds[outcome])} for outcome in reversed(OUTCOMES)],
        "stayers": chance(odds["stayers_escape"]) if contest.sacrifice.creatures else None,
    }


def dice_lines(contest: Contest, dice: Rolled, title: Titles) -> list[Phrase]:
    lines = [
        say(
            "dice.pairing",
            force=title(pairing.fight.muster.force),
            flight_dice=[str(face) for face in dice.flight],
            flight=min(dice.flight) + pairing.flight.total,
            fight_die=die,
            fight=die + pairing.fight.total,
        )
        for pairing, die in zip(contest.pairings, dice.fights, strict=True)
    ]
    if dice.second_flight:
        lines.append(say("card.second_flight", dice=[str(face) for face in dice.second_flight]))
    return lines
