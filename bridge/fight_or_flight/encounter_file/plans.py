"""`plan` for an encounter file: its options go in, and plans that go by name come out."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..rules.contest import Contest
from ..rules.contributions import usual_cost
from ..rules.encounter import Creature, Encounter, Friends
from ..rules.errors import EncounterError
from ..rules.fields import likeness
from ..rules.group_check import GroupCheck
from ..rules.group_plans import GroupPlan, GroupPlans, plan_group_check
from ..rules.plans import EVEN_ODDS, ContestPlans, Plan, PlanOption, plan_contest
from ..rules.result import written


@dataclass
class Planned:
    _procedure: Contest | GroupCheck
    target: Fraction
    plans: ContestPlans | GroupPlans | None  # None when nothing can be rolled

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"procedure": self._procedure.encounter.procedure}
        plans = self.plans
        if plans is None:
            return data | {"outcome": self._procedure.foregone}
        data |= {"target": written(self.target), "escape": written(plans.escape), "missing": plans.missing}
        if isinstance(plans, GroupPlans):
            found = {"fewest": _group_plan(plans.fewest), "best": _group_plan(plans.best)}
            return data | {"plans": found, "proven": plans.proven}
        named = {"cheapest": plans.cheapest, "best": plans.best, "sacrifice": plans.last_resort}
        return data | {"plans": {name: _contest_plan(each) for name, each in named.items()}}


def _contest_plan(plan: Plan | None) -> dict[str, Any] | None:
    if plan is None:
        return None
    return {
        "contributions": {creature.name: option.name for creature, option in plan.contributions},
        "stays_behind": [creature.name for creature in plan.stays_behind],
        "cost": int(plan.cost) if plan.cost.denominator == 1 else float(plan.cost),
        "escape": written(plan.escape),
    }


def _group_plan(plan: GroupPlan | None) -> dict[str, Any] | None:
    if plan is None:
        return None
    return {
        "skills": {creature.name: skill for creature, skill in plan.skills},
        "forgoes_defence": [creature.name for creature in plan.forgoes_defence],
        "escape": written(plan.escape),
    }


def _options(creature: Creature) -> list[PlanOption]:
    return [
        PlanOption(
            name=each.name,
            contribution=each,
            cost=usual_cost(each) if each.cost is None else each.cost,
            leaves=each.leaves,
            once=each.once and likeness(each.once),
        )
        for each in creature.options
    ]


def _check_choosers(encounter: Encounter) -> None:
    """A plan names its creatures, so one with something to choose from must be the only one of its name."""
    force = encounter.fleeing_force
    field = "options" if encounter.procedure == "contest" else "skills"
    names = [unicodedata.normalize("NFC", creature.name) for creature in force.creatures]
    bearers = Counter(names)
    for place, (creature, name) in enumerate(zip(force.creatures, names, strict=True)):
        if not (creature.counted and getattr(creature, field)):
            continue
        where = f"forces[{encounter.forces.index(force)}].creatures[{place}].{field} ({name!r})"
        if bearers[name] > 1:
            raise EncounterError(f"{where}: a creature with {field} needs a name of its own in its Force")
        if creature.count > 1 and field == "options":
            raise EncounterError(f"{where}: a creature with options needs a count of 1")


def _check_mending(encounter: Encounter) -> None:
    force = encounter.fleeing_force
    friends = Friends(force)
    for place, creature in enumerate(force.creatures):
        for number, option in enumerate(creature.options if creature.counted else ()):
            if problem := friends.problem(option):
                where = f"forces[{encounter.forces.index(force)}].creatures[{place}].options[{number}]"
                raise EncounterError(f"{where}.{problem[0]} ({option.name!r}): {problem[1]}")


def plan(encounter: Encounter, target: Fraction = EVEN_ODDS) -> Planned:
    _check_choosers(encounter)
    if encounter.procedure == "group_check":
        check = GroupCheck(encounter)
        return Planned(check, target, None if check.foregone else plan_group_check(check, target))
    _check_mending(encounter)
    contest = Contest(encounter)
    return Planned(contest, target, None if contest.foregone else plan_contest(contest, _options, target))
