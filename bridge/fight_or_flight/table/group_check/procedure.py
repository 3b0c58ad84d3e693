"""The group check's main buttons, its status in the window, and its replay."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from ...protocol.views import Window
from ...rules.encounter import HELPLESS, Encounter
from ...rules.phrase import say
from ..forces.lineup import Lineup
from ..lifecycle import main_offer
from ..prompts.question import Offer, Reply, choice
from ..state.retreat import Retreat
from ..state.table import Table
from . import breakdown, checks, losses, ways_out
from .round import call_off, declare, mid_round, tried_before

_TYPED_FACE = 10  # a result that the GM typed had no die, so its bonus makes up the total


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


def replay(retreat: Retreat) -> Encounter | None:
    """An encounter file that plays to the same outcome. None if it is unfinished, or nobody rolled."""
    state, encounter = retreat.group_check, retreat.scene.encounter.model_copy(deep=True)
    encounter.dice = []
    if not state.runners:
        return encounter
    if not retreat.outcome or not any(runner.check for runner in state.runners):
        return None
    characters, force = state.characters(encounter), encounter.fleeing_force
    rolling = {runner.key for runner in state.runners}
    force.creatures = [creature for creature in force.creatures if creature.id not in rolling]
    encounter.dc = state.dc_in(retreat.scene)
    for runner, character in characters:
        played = replace(character, count=1, excluded=runner.check is None)
        # An earlier release let the helpless roll.
        played.conditions = [each for each in played.conditions if each not in HELPLESS]
        if check := runner.check:
            kept = check.kept if check.faces else _TYPED_FACE
            played.forgoes_defence = check.keep == "highest" and len(check.faces) == 2
            played.check_bonus = check.total - kept
            encounter.dice += check.faces if played.forgoes_defence else [kept]
        force.creatures.append(played)
    return encounter
