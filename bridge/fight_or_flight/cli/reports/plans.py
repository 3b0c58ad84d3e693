"""The readable report of the plans for one encounter."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rich.console import RenderableType

from ...encounter_file.plans import Planned
from ...rules.contest import Contest
from ...rules.contributions import worth
from ...rules.encounter import Creature, Friends
from ...rules.group_plans import GroupPlan, GroupPlans
from ...rules.hints import hints
from ...rules.phrase import figure, percent, signed
from ...rules.plans import ContestPlans, Plan, PlanOption
from ...rules.result import odds
from ...text.words import word
from ..console.terminal import plain
from . import result


def report(planned: Planned) -> RenderableType:
    if planned.plans is None:
        return result.report(odds(planned._procedure.encounter))
    return result.page(_sections(planned, planned.plans))


def _sections(planned: Planned, plans: ContestPlans | GroupPlans) -> Iterator[Sequence[RenderableType]]:
    procedure, target = planned._procedure, planned.target
    standing = (
        f"Chance to escape as things stand: {_shown(plans.escape, target)}. Target: {_in_full(target)}."
    )
    yield [*result.heading(procedure), plain(standing)]
    if isinstance(plans, GroupPlans):
        yield from _group_plans(plans, target)
    elif isinstance(procedure, Contest):
        yield from _contest_plans(procedure, plans, target)
    yield result.warning_lines(procedure)


def _in_full(chance: Fraction) -> str:
    return f"{figure(100 * chance, places=4)}%"


def _shown(chance: Fraction, target: Fraction) -> str:
    rounds_up_to_it = (
        chance < target and percent(chance) == percent(target) and percent(chance).style == "percent"
    )
    return f"just under {_in_full(target)}" if rounds_up_to_it else str(percent(chance))


def _title(name: str, before: Fraction, after: Fraction, target: Fraction) -> RenderableType:
    text = f"{name}: {percent(before)} to {_shown(after, target)}"
    return plain(text, "bold green" if after >= target else "bold")


def _step(contest: Contest, creature: Creature, option: PlanOption) -> str:
    bonus, friends = worth(option.contribution, contest.encounter.settings), Friends(contest.fleeing.force)
    step = f"{creature.name}: {option.name} ({signed(bonus)}, cost {figure(option.cost)})"
    mended = ((friends.find(mends), mends) for mends in option.contribution.all_mends)
    changes = (result.mending(friend, friend.mended([mends])) for friend, mends in mended if friend)
    outcome = ", and ".join(filter(None, changes))
    return f"{step}, so {outcome}" if outcome else step


def _contest_plans(contest: Contest, plans: ContestPlans, target: Fraction) -> Iterator[list[RenderableType]]:
    def lines(name: str, plan: Plan) -> list[RenderableType]:
        steps = [_step(contest, creature, option) for creature, option in plan.contributions]
        steps += [f"{creature.name} stays behind" for creature in plan.stays_behind]
        if len(steps) > 1 or plan.stays_behind:
            steps.append(f"In all: {signed(plan.bonus)}, cost {figure(plan.cost)}")
        return [_title(name, plans.escape, plan.escape, target), *(plain(f"  {step}") for step in steps)]

    same = plans.cheapest == plans.best
    if plans.escape >= target:
        yield [plain("The target is already reached.")]
    elif plans.cheapest and not same:
        yield lines("Cheapest", plans.cheapest)
    if plans.best.contributions:
        yield lines("Cheapest and best" if same else "Best", plans.best)
    elif plans.escape < target:
        yield [plain("No option raises the chance.")]
    if plans.last_resort:
        yield lines("Last resort", plans.last_resort)
    if plans.missing:
        lead = "For everyone to run" if plans.last_resort else "No plan reaches the target. With all running"
        ideas = [
            f"  {word(hint.change)} ({signed(hint.gain)})" for hint in hints(contest) if hint.kind != "stay"
        ]
        yield [
            plain(f"{lead}, Flight needs {signed(plans.missing)} more."),
            *map(plain, ["What would help:", *ideas] if ideas else []),
        ]


def _group_plans(plans: GroupPlans, target: Fraction) -> Iterator[list[RenderableType]]:
    def lines(name: str, plan: GroupPlan) -> list[RenderableType]:
        forgoers = result.names(plan.forgoes_defence) or "nobody more"
        return [
            _title(name, plans.escape, plan.escape, target),
            plain(f"  Trading defence for advantage: {forgoers}"),
        ]

    if plans.best.skills:
        skills = [f"  {each.name}: {skill} {signed(each.skills[skill])}" for each, skill in plans.best.skills]
        yield [plain("Skills to use", "bold"), *map(plain, skills)]
    same = plans.fewest == plans.best
    if plans.escape >= target:
        yield [plain("The target is already reached.")]
    elif plans.fewest and not same:
        yield lines("Fewest at risk" if plans.proven else "Few at risk", plans.fewest)
    if plans.best.escape > plans.escape:
        yield lines("Best", plans.best)
    if plans.missing:
        yield [plain(f"No plan reaches the target. Every check needs {signed(plans.missing)} more.")]
