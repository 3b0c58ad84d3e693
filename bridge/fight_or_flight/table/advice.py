"""Warnings, which never block, and hints, for the GM's window."""

from ..rules.chances import bonus_needed
from ..rules.hints import hints
from ..rules.phrase import Phrase, percent, say
from ..systems.dnd5e.creatures import doubts
from . import group
from .lineup import Lineup
from .retreat import Retreat


def _timing(lineup: Lineup, retreat: Retreat) -> list[Phrase]:
    table = lineup.table
    if not lineup.position.round:
        return [say("warning.not_started")]
    if retreat.procedure == "group_check":
        late = group.mid_round(table) and not retreat.start_round
        return [say("warning.mid_round")] * late + [say("warning.second_time")] * group.tried_before(table)
    if lineup.giver and lineup.giver != lineup.on_turn:
        return [say("warning.off_turn", name=lineup.creatures[lineup.giver].name)]
    return []


def warnings(lineup: Lineup, retreat: Retreat) -> list[Phrase]:
    found = []
    contest = lineup.contest
    if retreat.procedure == "contest" and contest and not contest.foregone:
        if bonus := bonus_needed(contest.leads):
            found.append(say("hopeless.needed", bonus=f"+{bonus}"))
        for key, part in retreat.parts.items():
            pledge = part.pledge
            if pledge and key in lineup.creatures and (pledge.gone or not pledge.contribution):
                why = "gone" if pledge.gone else "unpriced"
                found.append(say(f"warning.{why}", name=lineup.creatures[key].name, feature=pledge.name))
        found += contest.warnings()
    found += _timing(lineup, retreat)
    facts, involved = lineup.table.facts, (lineup.sides[0], *lineup.sides[1])
    if hidden := [m.creature.name for each in involved for m in each.members if facts[m.creature.id].hidden]:
        found.append(say("warning.hidden", names=hidden))
    for key, creature in lineup.creatures.items():
        for doubt in doubts(facts[key]):
            given = lineup.table.combat.overrides.get(key)
            speed_settled = creature.excluded or (given is not None and given.speed is not None)
            if not (speed_settled and doubt["key"] == "doubt.speed"):
                found.append(doubt)
    return found


def worded_hints(lineup: Lineup, retreat: Retreat) -> list[Phrase]:
    contest = lineup.contest
    if retreat.procedure != "contest" or not contest or contest.foregone:
        return []
    before = percent(contest.escape)
    return [
        say("hint.raises", change=hint.change, before=before, after=percent(hint.chance))
        if hint.chance
        else say("hint.narrows", change=hint.change, gain=f"+{hint.gain}")
        for hint in hints(contest)
    ]
