"""The group check's plans: who trades their defence for advantage."""

from collections.abc import Iterator
from functools import partial

from ...rules.group_plans import GroupPlan, plan_group_check
from ...rules.phrase import percent, say, signed
from ...rules.plans import EVEN_ODDS, worth_offering
from ..forces.lineup import Lineup
from ..prompts.question import Offer, Question, Reply, choice
from ..prompts.steps import steps
from ..state.group_check import GroupState

_LARGEST_PARTY = 20  # past this, planning would hold up every change to the window


def _advise(state: GroupState, plans: dict[str, GroupPlan], reply: Reply) -> None:
    state.advised = [each.id for each in plans[reply.choice].forgoes_defence] if plans else []


def offers(state: GroupState, lineup: Lineup) -> Iterator[Offer]:
    check, id_ = lineup.group_check, lineup.retreat.id
    if advised := [lineup.creatures[key].name for key in state.advised if key in lineup.creatures]:
        line = say("plan.advised", names=advised)
        question = Question(f"{id_}:proposed:0", [choice("drop_plan")], text=[line], look="plan")
        yield Offer(question, partial(_advise, state, {}))
        return
    if not check.opponents or len(check.characters) > _LARGEST_PARTY:
        return
    found = plan_group_check(check)
    plans = worth_offering(found.escape, found.fewest, found.best)
    question = Question(f"{id_}:plans:0", look="plan")
    for name, plan in plans.items():
        deeds = steps(lineup.table.facts, ((each.id, say("plan.forgo"), []) for each in plan.forgoes_defence))
        row = choice(name, say(f"plan.{name}"))
        question.choices.append({**row, "steps": deeds, "figure": percent(plan.escape)})
    if found.missing:
        question.text = [say("plan.short_checks", bonus=signed(found.missing), chance=percent(EVEN_ODDS))]
    chances = {name: plan.escape for name, plan in plans.items()}
    yield Offer(question, partial(_advise, state, plans), as_seen=tuple(plans), chances=chances)
