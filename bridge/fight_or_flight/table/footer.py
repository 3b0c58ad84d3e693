"""The GM's main buttons for the open retreat."""

from functools import partial

from ..rules.chances import bonus_needed
from ..rules.phrase import say
from . import checks, group, rolling
from .announcing import announce
from .lineup import Lineup
from .offers import Button, Offer, Reply
from .opening import cancel_button
from .retreat import Retreat
from .table import Table


def _ask_table(table: Table, retreat: Retreat, _: Reply) -> None:
    # Players answer about this Force, so the turn moving on must not swap it under them.
    retreat.table_asked, retreat.fleeing = True, Lineup(table, retreat).fleeing
    table.combat.calls.clear()


def _tell_hopeless(table: Table, retreat: Retreat, _: Reply) -> None:
    retreat.told_hopeless = True
    announce(table, say("card.hopeless.title"), say("card.hopeless.text"))


def _next_round(table: Table, retreat: Retreat, _: Reply) -> None:
    retreat.start_round, retreat.fleeing = table.seen.round + 1, Lineup(table, retreat).fleeing


def _contest_buttons(lineup: Lineup, retreat: Retreat) -> list[Button]:
    table, contest = lineup.table, lineup.contest
    assert contest is not None
    label = say(f"choice.{contest.foregone or 'roll'}")
    buttons = [Button("roll", label, partial(rolling.roll, table, retreat), primary=True, as_seen=True)]
    if not retreat.table_asked and any(facts.owners for facts in table.facts.values()):
        buttons.append(Button("ask", say("choice.ask"), partial(_ask_table, table, retreat)))
    hopeless = not contest.foregone and bonus_needed(contest.leads)
    if hopeless and not retreat.told_hopeless and lineup.is_players(lineup.fleeing):
        buttons.append(Button("hopeless", say("choice.hopeless"), partial(_tell_hopeless, table, retreat)))
    return buttons


def _group_buttons(lineup: Lineup, retreat: Retreat) -> list[Button]:
    table = lineup.table
    late = bool(lineup.opposing) and group.mid_round(table)
    key = "declare_anyway" if late or group.tried_before(table) else "declare"
    label = say(f"choice.{key if lineup.opposing else 'unopposed'}")
    declare = Button(
        "declare", label, lambda _: group.declare(table, retreat), primary=not late, as_seen=True
    )
    if not late or retreat.start_round:
        return [declare]
    return [Button("later", say("choice.later"), partial(_next_round, table, retreat), primary=True), declare]


def offer(table: Table, retreat: Retreat, lineup: Lineup | None) -> Offer:
    buttons = []
    if lineup and not lineup.problem():
        buttons = (_contest_buttons if retreat.procedure == "contest" else _group_buttons)(lineup, retreat)
    elif any(runner.keeps_defence is None and not runner.out for runner in retreat.runners):
        buttons = [Button("keep_all", say("choice.keep_all"), partial(checks.keep_all, table, retreat))]
    return Offer(
        f"{retreat.id}:main:{retreat.tries}", [*buttons, cancel_button(table, retreat)], place="footer"
    )
