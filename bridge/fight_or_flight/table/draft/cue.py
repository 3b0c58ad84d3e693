"""One quiet word to the GM when the foes' leader is down, or half of them are."""

from collections.abc import Iterator
from functools import partial

from ...protocol.snapshot import CreatureFacts
from ...rules.encounter import DOWN
from ...rules.phrase import percent, say
from ..aftermath.wrap_up import fight_is_over
from ..forces.lineup import Lineup
from ..forces.roster import Roster
from ..prompts.offer import Offer
from ..prompts.question import Question, Reply, choice
from ..state.table import Table
from .opening import new_retreat, open_retreat


def _is_down(facts: CreatureFacts) -> bool:
    return (
        facts.defeated or (facts.hp <= 0 and "hp" not in facts.unknown) or not DOWN.isdisjoint(facts.statuses)
    )


def _why(foes: list[CreatureFacts]) -> str | None:
    """The leader is the one whose CR is above all the others'."""
    down = sum(map(_is_down, foes))
    if down in (0, len(foes)):
        return None
    first, second, *_ = sorted(foes, key=lambda each: each.cr or 0, reverse=True)
    if _is_down(first) and (first.cr or 0) > (second.cr or 0):
        return "leader"
    return "half" if 2 * down >= len(foes) else None


def _answer(table: Table, kind: str, reply: Reply) -> None:
    table.combat.cued = True
    if reply.choice == "they_flee":
        open_retreat(table, reply.click.user, kind).draft.fleeing = table.combat.homes["enemies"]


def offers(table: Table) -> Iterator[Offer]:
    foes = table.combat.homes["enemies"]
    if not (table.world.cue and table.snapshot and table.snapshot.round) or table.combat.cued:
        return
    roster, have_run = Roster(table, None), {key for entry in table.combat.ledger for key in entry.creatures}
    why = _why(roster.facts_in(foes))
    if not why or have_run.intersection(roster.keys_in(foes)) or fight_is_over(table):
        return
    retreat = new_retreat(table, "", table.world.procedure)
    retreat.draft.fleeing = foes
    lineup = Lineup(table, retreat)
    playable = [each for each in retreat.procedures if lineup.own.heads and not each.problem(lineup)]
    if playable and lineup.opponents:
        line = say(f"cue.{why}", chance=percent(playable[0].chance(lineup)))
        question = Question("cue:foes:0", [choice("they_flee"), choice("dismiss")], text=[line], look="cue")
        yield Offer(question, partial(_answer, table, playable[0].kind))
