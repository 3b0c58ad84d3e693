"""The plans and hints in the GM's window, each as a button."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from ...protocol.prompts import Choice
from ...rules.contest import Contest
from ...rules.encounter import Creature
from ...rules.errors import EncounterError
from ...rules.hints import Hint, hints
from ...rules.phrase import Phrase, percent, say, signed
from ...rules.plans import EVEN_ODDS, ContestPlans, Option, Plan, improving, plan_contest
from ...systems.dnd5e.means import Use
from ..forces.lineup import Lineup
from ..prompts.offer import Offer
from ..prompts.question import Question, Reply, choice
from ..state.contest import ContestState, CreaturePart, Proposal
from . import parts, pledges

Uses: TypeAlias = dict[str, dict[str, Use]]  # by creature, and then by id


def _in_plans(lineup: Lineup, key: str) -> bool:
    """A plan for players leaves out an ally whom they cannot see."""
    facts = lineup.table.facts[key]
    return not lineup.roster.forces[lineup.fleeing].open or bool(facts.owners) or not facts.hidden


def _uses(state: ContestState, lineup: Lineup) -> Uses:
    chase = pledges.chase_of(lineup, pursuing=False)
    keys = (member.creature.id for member in lineup.own.members)
    return {
        key: {use.id: use for means in kit.helpful for use in means.uses}
        for key in keys
        if _in_plans(lineup, key) and (kit := pledges.kit(state, lineup.table, key, chase))
    }


def _plan(lineup: Lineup, contest: Contest, uses: Uses) -> ContestPlans:
    mounts = {given.rides for given in lineup.table.combat.overrides.values()}

    def options_of(creature: Creature) -> Iterator[Option]:
        for id_, use in uses.get(creature.id, {}).items():
            if gives := use.contribution:
                yield Option(
                    id=id_, name=use.feature.name, contribution=gives, cost=use.cost, upcast=use.upcast
                )

    def may_stay(creature: Creature) -> bool:
        return creature.id not in mounts and _in_plans(lineup, creature.id)

    return plan_contest(contest, options_of, may_stay=may_stay)


def _step(creature: Creature, use: Use) -> Phrase:
    if use.upcast:
        return say("plan.upcast", what=use.feature.name, level=use.level or 0, name=creature.name)
    return say("plan.step", what=use.feature.name, name=creature.name)


def _propose(state: ContestState, lineup: Lineup, uses: Uses, plans: dict[str, Plan], reply: Reply) -> None:
    """Players get their shares to accept or change. The GM's own creatures simply do theirs."""
    table, plan, shares = lineup.table, plans[reply.choice], dict[str, Proposal]()
    for creature, option in plan.contributions:
        use = uses[creature.id][option.id]
        shares[creature.id] = Proposal(pledge=pledges.pledge_of(table, creature.id, use, use.contribution))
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


def _plans_offer(state: ContestState, lineup: Lineup, contest: Contest) -> Iterator[Offer]:
    uses = _uses(state, lineup)
    try:
        found = _plan(lineup, contest, uses)
    except EncounterError:  # house rules with bonuses in the thousands
        return
    plans = improving(found.escape, cheapest=found.cheapest, best=found.best, sacrifice=found.sacrifice)
    question = Question(f"{lineup.retreat.id}:plans:0", look="plan")
    for name, plan in plans.items():
        steps = [_step(each, uses[each.id][option.id]) for each, option in plan.contributions]
        steps += [say("plan.stays", name=each.name) for each in plan.stays_behind]
        odds = {"before": percent(found.escape), "after": percent(plan.escape)}
        row = choice(name, say(f"plan.{name}"))
        question.choices.append(
            {**row, "detail": say("plan.line", steps=steps, **odds), "figure": odds["after"]}
        )
    if found.missing:
        key = "plan.short" if any(uses.values()) else "plan.nothing"
        question.text = [say(key, bonus=signed(found.missing), chance=percent(EVEN_ODDS))]
    if question.choices or question.text:
        yield Offer(question, partial(_propose, state, lineup, uses, plans), as_seen=tuple(plans))


def _settle(state: ContestState, waiting: list[Creature], reply: Reply) -> None:
    for each in waiting if reply.choice == "accept_all" else ():
        parts.accept_proposal(state.parts[each.id])
    state.drop_plan()


def _proposed_offer(state: ContestState, lineup: Lineup, contest: Contest, waiting: list[Creature]) -> Offer:
    def accepting(creature: Creature) -> Creature:
        share = state.parts[creature.id].proposal or Proposal()
        gives = share.pledge.contribution if share.pledge else creature.contribution
        return replace(creature, contribution=gives, stays_behind=creature.stays_behind or share.stays)

    then = percent(contest.changed(waiting, accepting).escape)
    line = say("plan.waiting", names=[each.name for each in waiting], chance=then)
    question = Question(
        f"{lineup.retreat.id}:proposed:0", [choice("accept_all"), choice("drop_plan")], look="plan"
    )
    question.text = [line]
    return Offer(question, partial(_settle, state, waiting))


def _follow(state: ContestState, lineup: Lineup, found: dict[str, Hint], reply: Reply) -> None:
    hint = found[reply.choice]
    keys = [creature.id for creature in hint.creatures]
    if hint.kind == "stay":
        parts.decide(state, lineup.table, lineup.retreat, keys[0], "stay")
    else:
        lineup.draft.assumed.setdefault(hint.kind, []).extend(keys)


def _hint_offers(state: ContestState, lineup: Lineup, contest: Contest) -> Iterator[Offer]:
    found: dict[str, Hint] = {hint.kind: hint for hint in hints(contest)}
    rows: list[Choice] = [
        {
            "id": kind,
            "label": hint.change,
            "figure": percent(hint.chance) if hint.chance else signed(hint.gain),
        }
        for kind, hint in found.items()
    ]
    if rows:
        question = Question(f"{lineup.retreat.id}:hints:0", rows, look="hint")
        yield Offer(question, partial(_follow, state, lineup, found), as_seen=tuple(found))


def offers(state: ContestState, lineup: Lineup, contest: Contest) -> Iterator[Offer]:
    if contest.foregone:
        return
    own = [member.creature for member in lineup.own.members]
    if waiting := [each for each in own if each.id in state.parts and state.parts[each.id].proposal]:
        yield _proposed_offer(state, lineup, contest, waiting)
    elif lineup.table.resources:
        yield from _plans_offer(state, lineup, contest)
    yield from _hint_offers(state, lineup, contest)
