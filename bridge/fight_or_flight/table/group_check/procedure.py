"""The group check's main buttons, and its status in the window."""

from collections.abc import Iterator
from fractions import Fraction

from ...protocol.views import Window
from ...rules.phrase import say
from ..forces.lineup import Lineup
from ..lifecycle import main_offer
from ..prompts.offer import Offer
from ..prompts.question import Reply, choice
from ..state.retreat import Retreat
from ..state.table import Table
from . import breakdown, checks, losses, ways_out
from .round import call_off, declare, mid_round, tried_before


def chance(lineup: Lineup) -> Fraction:
    return lineup.group_check.odds()["retreat"]


def _declare_offer(table: Table, retreat: Retreat, lineup: Lineup) -> Offer:
    state, late = retreat.group_check, bool(lineup.opponents) and mid_round(table)

    def later(_: Reply) -> None:
        state.start_round = table.seen.round + 1
        retreat.draft.pin(lineup.fleeing)

    label = "declare_anyway" if late or tried_before(table) else "declare"
    choices = [choice("later", primary=True)] if late and not state.start_round else []
    choices.append(
        choice("declare", say(f"choice.{label if lineup.opponents else 'unopposed'}"), primary=not late)
    )
    return main_offer(table, retreat, choices, later=later, declare=lambda _: declare(state, table, retreat))


def _round_offer(table: Table, retreat: Retreat) -> Offer:
    undecided = [each for each in retreat.group_check.runners if each.keeps_defence is None and not each.out]

    def keep_all(_: Reply) -> None:
        for runner in undecided:
            checks.choose_defence(table, retreat, runner, keeps=True)

    choices = [choice("keep_all")] if undecided else []
    return main_offer(table, retreat, choices, keep_all=keep_all, cancel=lambda _: call_off(table, retreat))


def offers(table: Table, retreat: Retreat, lineup: Lineup | None) -> Iterator[Offer]:
    state = retreat.group_check
    if lineup and not lineup.problem():
        yield from ways_out.offers(state, lineup)
        yield _declare_offer(table, retreat, lineup)
        return
    yield from checks.offers(state, table, retreat)
    yield from losses.decision_offers(state, table, retreat)
    if retreat.is_open:
        yield from checks.corrections(state, retreat)
        yield _round_offer(table, retreat)


def card_offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    yield from losses.offers(retreat.group_check, table, retreat)
    yield from checks.corrections(retreat.group_check, retreat)


def describe(window: Window, table: Table, retreat: Retreat, lineup: Lineup | None) -> None:
    state = retreat.group_check
    if lineup is None:
        window["status"], window["group"] = say("status.checks"), breakdown.progress(state, table, retreat)
        return
    if state.start_round:
        window["status"] = window["status"] or say("status.later", round=state.start_round)
    elif mid_round(table):
        window["warnings"].append(say("warning.mid_round"))
    if tried_before(table):
        window["warnings"].append(say("warning.second_time"))
