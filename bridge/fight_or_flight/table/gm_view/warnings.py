"""What the GM should know before the dice, under any procedure. A warning never blocks."""

from collections.abc import Iterator

from ...rules.phrase import Phrase, say
from ...systems.dnd5e.creatures import doubts
from ..forces.carriers import carriers, held_by
from ..forces.lineup import Lineup


def warnings(lineup: Lineup) -> Iterator[Phrase]:
    facts, overrides = lineup.table.facts, lineup.table.combat.overrides
    if not lineup.position.round:
        yield say("warning.not_started")
    involved = [member.creature for each in (lineup.own, *lineup.opponents) for member in each.members]
    if hidden := [each.name for each in involved if facts[each.id].hidden]:
        yield say("warning.hidden", names=hidden)
    left = [
        lineup.creatures[key]
        for key, carrier in carriers(lineup).items()
        if not carrier and facts[key].owners and key not in lineup.draft.carriers
    ]
    if held := [each.name for each in left if held_by(each)]:
        yield say("warning.held", names=held)
    if heavy := [each.name for each in left if not held_by(each)]:
        yield say("warning.no_carrier", names=heavy)
    for key, creature in lineup.creatures.items():
        settled = creature.excluded or (key in overrides and overrides[key].speed is not None)
        yield from doubts(facts[key], speed_settled=settled)
