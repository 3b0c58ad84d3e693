"""The best ways through a group check: each character's skill, and who trades defence for advantage."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, product
from math import prod

from . import limits
from .encounter import Creature
from .errors import EncounterError
from .group_check import GroupCheck, at_least, pass_chance
from .plans import EVEN_ODDS

# The most work that a full search may take. Trying one choice costs the number of characters squared, and a
# party of ten has at most 2**10 choices.
_EXHAUSTIVE = 2**10 * 10**2


@dataclass(kw_only=True)
class GroupPlan:
    skills: list[tuple[Creature, str]]  # for each that has a skill as good as its `check_bonus`
    forgoes_defence: list[Creature]  # besides those who already do
    escape: Fraction

    @property
    def is_free(self) -> bool:
        return not self.forgoes_defence


@dataclass(kw_only=True)
class GroupPlans:
    escape: Fraction  # as things stand
    fewest: GroupPlan | None  # the fewest give up their defence to reach the target
    best: GroupPlan
    missing: int  # what `best` lacks, on every check, to reach the target
    proven: bool  # False when the party is too large to be sure that `fewest` is the very fewest


@dataclass(eq=False)
class _Character:
    """An entry of the fleeing Force, with its best skill. All of its `count` choose alike."""

    creature: Creature
    skill: str | None
    bonus: int
    keeping: Fraction  # its chance to pass if the plan leaves its defence as it is
    forgoing: Fraction


def _character(creature: Creature, dc: int) -> _Character:
    good = {skill: bonus for skill, bonus in creature.skills.items() if bonus >= creature.check_bonus}
    skill = max(good, key=lambda each: good[each], default=None)
    bonus = creature.check_bonus if skill is None else good[skill]
    keeping = pass_chance(bonus, dc, advantage=creature.forgoes_defence)
    return _Character(creature, skill, bonus, keeping, pass_chance(bonus, dc, advantage=True))


def _heads(characters: list[_Character]) -> int:
    return sum(each.creature.count for each in characters)


class _Party:
    def __init__(self, check: GroupCheck) -> None:
        self.check = check
        self.characters = [
            _character(m.creature, check.dc) for m in check.fleeing.members if m.creature.takes_group_check
        ]
        self.helped = [each for each in self.characters if each.forgoing > each.keeping]

    def _retreat(self, to_pass: Callable[[_Character], Fraction]) -> Fraction:
        chances = [to_pass(each) for each in self.characters for _ in range(each.creature.count)]
        return at_least(self.check.needed, chances)

    def chance(self, forgoers: list[_Character]) -> Fraction:
        chosen = set(forgoers)
        return self._retreat(lambda each: each.forgoing if each in chosen else each.keeping)

    def plan(self, forgoers: list[_Character]) -> GroupPlan:
        return GroupPlan(
            skills=[(each.creature, each.skill) for each in self.characters if each.skill],
            forgoes_defence=[each.creature for each in self.characters if each in forgoers],
            escape=self.chance(forgoers),
        )

    def fewest(self, target: Fraction) -> tuple[list[_Character], bool]:
        """The fewest who must give up their defence to reach the target, and whether that is proven.

        Whom advantage helps most depends on all the others, so every choice is tried in a small party.
        """
        alike: dict[tuple[Fraction, int], list[_Character]] = defaultdict(list)
        for each in self.helped:
            alike[each.keeping, each.creature.count].append(each)
        kinds = list(alike.values())
        if prod(len(kind) + 1 for kind in kinds) * len(self.check.characters) ** 2 > _EXHAUSTIVE:
            by_gain = sorted(self.helped, key=lambda each: each.keeping - each.forgoing)
            count = bisect_left(range(len(by_gain)), target, key=lambda count: self.chance(by_gain[:count]))
            return by_gain[:count], False
        choices = [
            [each for kind, count in zip(kinds, counts, strict=True) for each in kind[:count]]
            for counts in product(*(range(len(kind) + 1) for kind in kinds))
        ]
        best_by_size = (
            max(same, key=self.chance) for _, same in groupby(sorted(choices, key=_heads), _heads)
        )
        return next(choice for choice in best_by_size if self.chance(choice) >= target), True

    def missing(self, target: Fraction) -> int:
        def chance_with(extra: int) -> Fraction:
            return self._retreat(lambda each: pass_chance(each.bonus + extra, self.check.dc, advantage=True))

        all_pass = self.check.dc - min(each.bonus for each in self.characters)
        return bisect_left(range(all_pass), target, key=chance_with)


def plan_group_check(check: GroupCheck, target: Fraction = EVEN_ODDS) -> GroupPlans:
    """For a group check that is opposed, and a target from 0 to 1."""
    if len(check.characters) > limits.CHARACTERS:
        raise EncounterError(f"forces: past the limit of {limits.CHARACTERS:,} characters in a plan")
    party = _Party(check)
    plain, best = party.plan([]), party.plan(party.helped)
    # Each character whom advantage helps raises the chance, unless success or failure is already certain.
    if best.escape == plain.escape:
        best = plain
    fewest, missing, proven = None, 0, True
    if plain.escape >= target:
        fewest = plain
    elif best.escape >= target:
        forgoers, proven = party.fewest(target)
        fewest = party.plan(forgoers)
    else:
        missing = party.missing(target)
    return GroupPlans(
        escape=check.odds()["retreat"], fewest=fewest, best=best, missing=missing, proven=proven
    )
