"""The plans and hints in the GM's window, each as a button."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...protocol.prompts import Choice
from ...rules.contest import Contest
from ...rules.encounter import Creature
from ...rules.errors import EncounterError
from ...rules.hints import Hint, Kind, hints
from ...rules.phrase import Phrase, percent, say, signed
from ...rules.plans import EVEN_ODDS, Option, Plan, plan_contest
from ...systems.dnd5e.means import Use
from ..forces.lineup import Lineup
from ..prompts.offer import Offer
from ..prompts.question import Question, Reply, choice
from . import parts, pledging
from .state import ContestState, Part, Proposal


def _options(state: ContestState, lineup: Lineup) -> dict[str, list[Option]]:
    """By creature. A plan for players leaves out an ally whom they cannot see."""
    table, foes = lineup.table, pledging.in_sight(lineup, lineup.opponents)
    is_open = lineup.roster.forces[lineup.fleeing].open
    keys = [member.creature.id for member in lineup.own.members]
    return {
        key: [
            Option(id=use.id, name=means.name, contribution=use.contribution, cost=use.cost)
            for means in pledging.helpful(pledging.kit(state, table, key), foes)
            for use in means.uses
            if use.contribution
        ]
        for key in keys
        if not is_open or table.facts[key].owners or not table.facts[key].hidden
    }


def _use(state: ContestState, lineup: Lineup, creature: Creature, option: Option) -> Use:
    found = pledging.kit(state, lineup.table, creature.id)
    use = found.use(option.id) if found else None
    assert use is not None
    return use


def _step(creature: Creature, use: Use) -> Phrase:
    if use.level and use.level != use.feature.spell_level:
        return say("plan.upcast", what=use.feature.name, level=use.level, name=creature.name)
    return say("plan.step", what=use.feature.name, name=creature.name)


def _propose(state: ContestState, lineup: Lineup, plans: dict[str, Plan], reply: Reply) -> None:
    """Players get their shares to accept or change. The GM's own creatures simply do theirs."""
    table, plan, shares = lineup.table, plans[reply.choice], dict[str, Proposal]()
    for creature, option in plan.contributions:
        use = _use(state, lineup, creature, option)
        shares[creature.id] = Proposal(pledge=pledging.pledge_of(table, creature.id, use, use.contribution))
    for creature in plan.stays_behind:
        shares.setdefault(creature.id, Proposal()).stays = True
    for part in state.parts.values():
        if part.proposal:
            part.proposal, part.answers = None, part.answers + 1
    for key, share in shares.items():
        part = state.parts.setdefault(key, Part())
        part.proposal, part.step, part.answers = share, "asked", part.answers + 1
        if table.facts[key].owners:
            lineup.draft.table_asked = True
            table.combat.calls.clear()
        else:
            parts.accept_proposal(part)
    lineup.draft.pin(lineup.fleeing)


def _plans_offer(state: ContestState, lineup: Lineup, contest: Contest) -> Iterator[Offer]:
    options = _options(state, lineup)
    try:
        found = plan_contest(contest, lambda creature: options.get(creature.id, ()))
    except EncounterError:  # house rules with bonuses in the thousands
        return
    plans: dict[str, Plan] = {}
    for name, plan in (("cheapest", found.cheapest), ("best", found.best), ("sacrifice", found.sacrifice)):
        if plan and plan.escape > max((each.escape for each in plans.values()), default=found.escape):
            plans[name] = plan
    question = Question(f"{lineup.retreat.id}:plans:0", look="plan")
    for name, plan in plans.items():
        steps = [_step(each, _use(state, lineup, each, option)) for each, option in plan.contributions]
        steps += [say("plan.stays", name=each.name) for each in plan.stays_behind]
        odds = {"before": percent(found.escape), "after": percent(plan.escape)}
        row = choice(name, say(f"plan.{name}"))
        question.choices.append(
            {**row, "detail": say("plan.line", steps=steps, **odds), "figure": odds["after"]}
        )
    if found.missing:
        key = "plan.short" if any(options.values()) else "plan.nothing"
        question.text = [say(key, bonus=signed(found.missing), chance=percent(EVEN_ODDS))]
    if question.choices or question.text:
        yield Offer(question, partial(_propose, state, lineup, plans), as_seen=tuple(plans))


def _settle(proposed: list[Part], reply: Reply) -> None:
    for part in proposed:
        if reply.choice == "accept_all":
            parts.accept_proposal(part)
        else:
            part.proposal, part.answers = None, part.answers + 1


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
    return Offer(question, partial(_settle, [state.parts[each.id] for each in waiting]))


def _follow(state: ContestState, lineup: Lineup, found: dict[str, Hint], reply: Reply) -> None:
    hint = found[reply.choice]
    keys = [creature.id for creature in hint.creatures]
    if hint.kind == "stay":
        parts.decide(state, lineup.table, lineup.retreat, keys[0], "stay")
    else:
        state.assumed.setdefault(hint.kind, []).extend(keys)


def _take_back(state: ContestState, kind: Kind, _: Reply) -> None:
    del state.assumed[kind]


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
    for kind, keys in state.assumed.items():
        change = say(
            f"hint.{kind}", names=[lineup.creatures[key].name for key in keys if key in lineup.creatures]
        )
        question = Question(f"{lineup.retreat.id}:assumed{kind}:0", [choice("take_back")], look="fix")
        question.text = [say("hint.assumed", change=change)]
        yield Offer(question, partial(_take_back, state, kind))
    if contest.foregone:
        return
    own = [member.creature for member in lineup.own.members]
    if waiting := [each for each in own if each.id in state.parts and state.parts[each.id].proposal]:
        yield _proposed_offer(state, lineup, contest, waiting)
    elif lineup.table.resources:
        yield from _plans_offer(state, lineup, contest)
    yield from _hint_offers(state, lineup, contest)
