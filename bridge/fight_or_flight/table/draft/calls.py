"""A player calls for a retreat, and the GM accepts or declines."""

from collections.abc import Iterator
from functools import partial

from ...protocol.refusal import Refusal
from ...rules.phrase import say
from ..forces.roster import place
from ..lifecycle import open_retreat
from ..player_view.view import call_question
from ..prompts.question import Offer, Question, Reply, by_choice, choice
from ..state.combat import ASIDE
from ..state.table import Table


def _callers(table: Table, user: str) -> list[str]:
    """The player's creatures that are in a Force, best placed to give the order first."""
    facts = table.facts
    owned = [key for key, each in facts.items() if user in each.owners and place(table, key) != ASIDE]
    return sorted(owned, key=lambda key: (facts[key].hp <= 0, key != table.on_turn, not facts[key].level))


def call(table: Table, user: str) -> None:
    if not _callers(table, user):
        raise Refusal("forbidden", say("error.not_in_combat"))
    if table.busy or (table.open and table.open.draft.table_asked):
        raise Refusal("stale", say("error.under_way"))
    table.combat.calls[user] = "waiting"


def _accept(table: Table, user: str, reply: Reply) -> None:
    table.combat.calls.clear()
    draft = open_retreat(table, reply.click.user).draft
    if table.busy:
        return
    draft.table_asked = True
    if callers := _callers(table, user):
        own, routed = place(table, callers[0]), draft.rout.creatures if draft.rout else []
        if not any(key in table.facts and place(table, key) == own for key in routed):
            draft.fleeing, draft.giver, draft.rout = own, callers[0], None


def _decline(table: Table, user: str, _: Reply) -> None:
    table.combat.calls[user] = "declined"


def _drop(table: Table, user: str, _: Reply) -> None:
    del table.combat.calls[user]


def offers(table: Table) -> Iterator[Offer]:
    for user, state in table.combat.calls.items():
        if state == "waiting" and user in table.world.players:
            choices = [choice("accept", primary=True), choice("decline")]
            made = say("call.made", name=table.player_name(user))
            yield Offer(
                Question(f"call:{user}:0", choices, text=[made], awaited=True),
                by_choice(accept=partial(_accept, table, user), decline=partial(_decline, table, user)),
            )
        yield Offer(Question(call_question(user, state).id), partial(_drop, table, user))
