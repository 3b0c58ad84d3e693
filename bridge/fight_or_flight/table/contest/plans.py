"""The plans in the GM's window, each as a button with a short list of who does what."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ...protocol.prompts import Choice, Step
from ...rules.contest import Contest
from ...rules.creatures import Standing
from ...rules.encounter import Creature
from ...rules.errors import EncounterError
from ...rules.phrase import Phrase, percent, say, signed
from ...rules.plans import EVEN_ODDS, NOTICEABLE, ContestPlans, Plan, PlanOption, plan_contest, worth_offering
from ...systems.dnd5e.escapes import Help
from ...systems.dnd5e.means import Use
from ...systems.dnd5e.prices import Uses, doubt, prices, reluctance
from ..forces.lineup import Lineup
from ..prompts.offer import Offer
from ..prompts.question import Question, Reply, choice
from ..prompts.steps import steps
from ..state.contest import CreaturePart, Proposal
from . import menu, parts, pledges
from .cast import Cast
from .kits import Kits

_SLACK = NOTICEABLE - Fraction(1, 200)  # the chance that a plan gives up, if that makes it cheaper


class Advice(NamedTuple):
    offers: list[Offer]
    escape: Fraction  # the best chance with nobody more left behind


def _worth_asking(member: Standing, kits: Kits, taken: set[str]) -> dict[str, Use]:
    """What would really work.

    One that can free itself is asked for nothing else, since it could not run. A caster is asked to give up
    its concentration only for a friend, or if it has nothing else.
    """
    kit = None if member.helpless else kits.of(member)
    uses = [
        use
        for means in (kit.helpful if kit else ())
        if means.help and means.help.suggested and (means.patients or kits.in_truth.suits(means.help))
        for use in means.uses
        if use.once not in taken
    ]
    uses = [use for use in uses if use.slips_free] or uses
    spare = any(not use.ends and not use.patients for use in uses)
    return {use.id: use for use in uses if not (spare and use.ends and not use.patients)}


def _uses(lineup: Lineup, kits: Kits, cast: Cast) -> Uses:
    offered = [lineup.retreat.contest.parts[each.creature.id].pledge for each in lineup.own.contributors]
    taken = {pledge.once for pledge in offered if pledge and pledge.once}
    members = (each for each in lineup.own.members if cast.includes(each.creature.id))
    return {each.creature.id: _worth_asking(each, kits, taken) for each in members}


def _plan(contest: Contest, uses: Uses, kits: Kits, cast: Cast) -> ContestPlans:
    foes = sum(each.creature.count for each in kits.foes)
    costs = prices(uses, kits.in_truth, foes)
    cured_at_once = {use.patients[0].ill for own in uses.values() for use in own.values() if use.patients[1:]}

    def once(use: Use, help_: Help) -> str | None:
        if use.patients and use.patients[0].ill in cured_at_once:
            return use.patients[0].ill
        return "the foe" if foes == 1 and "single" in help_.traits else use.once

    def options_of(creature: Creature) -> Iterator[PlanOption]:
        for id_, use in uses.get(creature.id, {}).items():
            if (gives := use.contribution) and use.help:
                yield PlanOption(
                    id=id_,
                    name=use.feature.name,
                    contribution=gives,
                    cost=Fraction(costs[creature.id][id_]),
                    leaves=use.help.leaves or "sustained" in use.help.traits,
                    once=once(use, use.help),
                    reluctance=reluctance(use, use.help),
                )

    found = plan_contest(contest, options_of, may_stay=cast.may_stay, slack=_SLACK)
    # One may hold the line for one, but half of a larger Force is too high a price to suggest.
    if found.last_resort and 2 * len(found.last_resort.stays_behind) >= max(3, len(contest.fleeing.runners)):
        found.last_resort = None
    return found


def _chosen(plan: Plan, uses: Uses) -> dict[str, Use]:
    return {creature.id: uses[creature.id][option.id] for creature, option in plan.contributions}


def _propose(lineup: Lineup, uses: Uses, plans: dict[str, Plan], reply: Reply) -> None:
    """Players get their shares to accept or change. The GM's own creatures simply do theirs."""
    table, state, plan = lineup.table, lineup.retreat.contest, plans[reply.choice]
    shares = {
        key: Proposal(pledge=pledges.pledge_of(table, key, use, use.contribution))
        for key, use in _chosen(plan, uses).items()
    }
    for creature in plan.stays_behind:
        shares.setdefault(creature.id, Proposal()).stays = True
    state.drop_plan()
    for key, share in shares.items():
        part = state.parts.setdefault(key, CreaturePart())
        part.proposal, part.step, part.answers = share, "asked", part.answers + 1
        if table.facts[key].owners:
            lineup.draft.table_asked = True
            table.combat.calls.clear()
        else:
            parts.accept_proposal(part)
    lineup.draft.pin(lineup.fleeing)


def _deed(use: Use | None, kits: Kits, *, stays: bool) -> tuple[Phrase, list[Phrase]]:
    if not use:
        return say("plan.stays"), []
    what = say("plan.upcast", what=use.feature.name, level=use.level or 0) if use.upcast else use.feature.name
    deed = say("plan.and_stays", what=what) if stays else say("plain", text=what)
    raised = use.idle_levels(kits.in_truth.edition)
    notes = menu.notes(use) + [say("plan.raised")] * bool(raised) + menu.scarcity(use)
    why = doubt(use, kits.in_truth)
    return deed, [*notes, say(f"doubt.{why}")] if why else notes


def _steps(lineup: Lineup, plan: Plan, uses: Uses, kits: Kits) -> list[Step]:
    """Those who stay come last."""
    chosen, staying = _chosen(plan, uses), [each.id for each in plan.stays_behind]
    keys = [key for key in chosen if key not in staying] + staying
    return steps(
        lineup.table.facts, ((key, *_deed(chosen.get(key), kits, stays=key in staying)) for key in keys)
    )


def _plans(lineup: Lineup, contest: Contest, kits: Kits, cast: Cast) -> Advice:
    uses = _uses(lineup, kits, cast)
    try:
        found = _plan(contest, uses, kits, cast)
    except EncounterError:
        # The search is past its limit, as with house rules that give bonuses in thousands.
        return Advice([], contest.escape)
    plans = worth_offering(found.escape, found.cheapest, found.best, found.last_resort)
    rows: list[Choice] = [
        {
            **choice(name, say(f"plan.{name}")),
            "steps": _steps(lineup, plan, uses, kits),
            "figure": percent(plan.escape),
        }
        for name, plan in plans.items()
    ]
    question = Question(f"{lineup.retreat.id}:plans:0", rows, look="plan")
    if found.missing:
        if any(uses.values()):
            question.text = [say("plan.short", bonus=found.missing, chance=percent(EVEN_ODDS))]
        else:
            question.text = [say("plan.nothing", bonus=signed(found.missing), chance=percent(EVEN_ODDS))]
    chances = {name: plan.escape for name, plan in plans.items()}
    offer = Offer(question, partial(_propose, lineup, uses, plans), as_seen=tuple(plans), chances=chances)
    return Advice([offer] if question.choices or question.text else [], found.best.escape)


def _settle(lineup: Lineup, waiting: list[Creature], reply: Reply) -> None:
    state = lineup.retreat.contest
    for each in waiting if reply.choice == "accept_all" else ():
        parts.accept_proposal(state.parts[each.id])
    state.drop_plan()


def _proposed(lineup: Lineup, contest: Contest, waiting: list[Creature]) -> Advice:
    then = parts.if_all_accept(lineup.retreat.contest, contest).escape
    line = say("plan.waiting", names=[each.name for each in waiting], chance=percent(then))
    buttons = [choice("accept_all"), choice("drop_plan")]
    question = Question(f"{lineup.retreat.id}:proposed:0", buttons, text=[line], look="plan")
    return Advice([Offer(question, partial(_settle, lineup, waiting))], then)


def advice(lineup: Lineup, contest: Contest, kits: Kits, cast: Cast) -> Advice:
    if waiting := parts.asked_by_plan(lineup.retreat.contest, contest):
        return _proposed(lineup, contest, waiting)
    return _plans(lineup, contest, kits, cast) if lineup.table.resources else Advice([], contest.escape)
