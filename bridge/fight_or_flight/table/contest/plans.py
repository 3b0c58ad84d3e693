"""The plans in the GM's window, each as a button with a short list of who does what."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ...protocol.prompts import Step
from ...rules.creatures import Standing
from ...rules.encounter import Creature
from ...rules.errors import EncounterError
from ...rules.forces import heads
from ...rules.phrase import Phrase, percent, say, signed
from ...rules.plans import EVEN_ODDS, NOTICEABLE, ContestPlans, Plan, PlanOption, plan_contest, worth_offering
from ...systems.dnd5e.escapes import Help
from ...systems.dnd5e.means import Use
from ...systems.dnd5e.prices import Uses, doubt, prices, reluctance
from ..forces.lineup import Lineup
from ..prompts.question import Offer, Question, Reply, choice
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
    uses = [
        use
        for means, help_ in kits.suggested(member)
        if means.patients or kits.in_truth.suits(help_)
        for use in means.uses
        if use.once not in taken
    ]
    uses = [use for use in uses if use.slips_free] or uses
    spare = any(not use.ends and not use.patients for use in uses)
    return {use.id: use for use in uses if not (spare and use.ends and not use.patients)}


def _uses(cast: Cast) -> Uses:
    lineup = cast.lineup
    offered = [lineup.retreat.contest.parts[each.creature.id].pledge for each in lineup.own.contributors]
    taken = {pledge.once for pledge in offered if pledge and pledge.once}
    members = (each for each in lineup.own.members if cast.includes(each.creature.id))
    return {each.creature.id: _worth_asking(each, cast.kits, taken) for each in members}


def _plan(cast: Cast, uses: Uses) -> ContestPlans:
    contest, foes = cast.contest, heads(cast.kits.foes)
    costs = prices(uses, cast.kits.in_truth, foes)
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


def _steps(cast: Cast, plan: Plan, uses: Uses) -> list[Step]:
    """Those who stay come last."""
    chosen, staying = _chosen(plan, uses), [each.id for each in plan.stays_behind]
    keys = [key for key in chosen if key not in staying] + staying
    deeds = ((key, *_deed(chosen.get(key), cast.kits, stays=key in staying)) for key in keys)
    return steps(cast.lineup.table.facts, deeds)


def _plans(cast: Cast) -> Advice:
    lineup, uses = cast.lineup, _uses(cast)
    try:
        found = _plan(cast, uses)
    except EncounterError:
        # The search is past its limit, as with house rules that give bonuses in thousands.
        return Advice([], cast.contest.escape)
    plans = worth_offering(found.escape, found.cheapest, found.best, found.last_resort)
    question = Question(f"{lineup.retreat.id}:plans:0", look="plan")
    for name, plan in plans.items():
        row = choice(name, say(f"plan.{name}"))
        question.choices.append({**row, "steps": _steps(cast, plan, uses), "figure": percent(plan.escape)})
    if found.missing and any(uses.values()):
        question.text = [say("plan.short", bonus=found.missing, chance=percent(EVEN_ODDS))]
    elif found.missing:
        question.text = [say("plan.nothing", bonus=signed(found.missing), chance=percent(EVEN_ODDS))]
    chances = {name: plan.escape for name, plan in plans.items()}
    offer = Offer(question, partial(_propose, lineup, uses, plans), as_seen=tuple(plans), chances=chances)
    return Advice([offer], found.best.escape)


def _settle(lineup: Lineup, waiting: list[Creature], reply: Reply) -> None:
    state = lineup.retreat.contest
    for each in waiting if reply.choice == "accept_all" else ():
        parts.accept_proposal(state.parts[each.id])
    state.drop_plan()


def advice(cast: Cast) -> Advice:
    """The plans, or else the one that has been chosen and waits for its players."""
    lineup, contest, state = cast.lineup, cast.contest, cast.lineup.retreat.contest
    if not (waiting := parts.asked_by_plan(state, contest)):
        return _plans(cast) if lineup.table.resources else Advice([], contest.escape)
    then = parts.if_all_accept(state, contest).escape
    line = say("plan.waiting", names=[each.name for each in waiting], chance=percent(then))
    buttons = [choice("accept_all"), choice("drop_plan")]
    question = Question(f"{lineup.retreat.id}:proposed:0", buttons, text=[line], look="plan")
    return Advice([Offer(question, partial(_settle, lineup, waiting))], then)
