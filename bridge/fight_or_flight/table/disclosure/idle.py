"""A player who was asked something, and no longer can be, is told why."""

from collections import defaultdict
from collections.abc import Iterator

from ...rules.phrase import Phrase, say
from ..forces.lineup import Lineup
from ..prompts.question import Question
from ..state.table import Table


def idle_note(retreat: str, what: str, line: Phrase, audience: list[str]) -> Question:
    # It is not awaited, so it fills a window that is open, and opens none.
    return Question(f"{retreat}:idle{what}:0", text=[line], audience=audience)


def called_off_notes(table: Table) -> list[Question]:
    off = table.combat.called_off
    if not (off and table.snapshot and table.snapshot.position == off.position):
        return []
    return [idle_note("called_off", "", say("players.called_off"), off.users)]


def idle_questions(lineup: Lineup) -> Iterator[Question]:
    facts, own = lineup.table.facts, defaultdict(list)
    for force_id, force in lineup.forces.items():
        for creature in force.creatures if force_id == lineup.fleeing or force.opposes else ():
            for user in facts[creature.id].owners:
                own[user].append(creature)
    in_sight = [
        each for each in lineup.own.force.creatures if facts[each.id].owners or not facts[each.id].hidden
    ]
    if not in_sight:
        return
    if not any(each.counted for each in in_sight):
        yield idle_note(lineup.retreat.id, "", say("players.nobody_left"), list(own))
        return
    for user, creatures in own.items():
        if all(each.down for each in creatures):
            yield idle_note(
                lineup.retreat.id, user, say("players.down", names=[each.name for each in creatures]), [user]
            )
