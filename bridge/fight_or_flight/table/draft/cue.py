"""One quiet word to the GM when the foes' leader is down, or half of them are."""

from collections.abc import Iterator
from functools import partial

from ...rules.fields import ProcedureName
from ...rules.phrase import percent, say
from ..aftermath.wrap_up import fight_is_over
from ..forces.lineup import Lineup
from ..lifecycle import open_retreat
from ..prompts.offer import Offer
from ..prompts.question import Question, Reply, choice
from ..state.table import Table
from .forecast import forecast, lineup_if_it_fled


def _why(lineup: Lineup) -> str | None:
    """The leader has a higher CR than every other foe. A foe that the GM only left out has not fallen."""
    foes, facts = lineup.own.force.creatures, lineup.table.facts
    fallen = [each for each in foes if not each.counted and (each.down or facts[each.id].defeated)]
    if len(fallen) in (0, len(foes)):
        return None
    first, second, *_ = sorted(foes, key=lambda each: each.cr or 0, reverse=True)
    if first in fallen and (first.cr or 0) > (second.cr or 0):
        return "leader"
    return "half" if 2 * len(fallen) >= len(foes) else None


def _answer(table: Table, kind: ProcedureName, reply: Reply) -> None:
    table.combat.cued = True
    if reply.choice == "they_flee":
        open_retreat(table, reply.click.user, kind).draft.fleeing = table.combat.homes["enemies"]


def offers(table: Table) -> Iterator[Offer]:
    foes = table.combat.homes["enemies"]
    if not (table.world.cue and table.snapshot and table.snapshot.round) or table.combat.cued:
        return
    lineup = lineup_if_it_fled(table, foes)
    have_run = {key for entry in table.combat.ledger for key in entry.creatures}
    if have_run.intersection(lineup.roster.keys_in(foes)) or fight_is_over(table):
        return
    if (why := _why(lineup)) and (found := forecast(lineup)):
        procedure, chance = found
        line = say(f"cue.{why}", chance=percent(chance))
        question = Question("cue:foes:0", [choice("they_flee"), choice("dismiss")], text=[line], look="cue")
        yield Offer(question, partial(_answer, table, procedure))
