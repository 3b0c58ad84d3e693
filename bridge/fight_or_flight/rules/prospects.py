"""A Force's chance of escape for any bonus to Flight, with any of its ills mended."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, reduce
from heapq import merge
from itertools import groupby
from operator import or_

from .chances import escape_chance
from .contest import Contest
from .contributions import Contribution, Mends
from .creatures import CONDITIONS
from .encounter import Creature, Friends
from .fields import likeness
from .search import Effort

_HOPELESS_LEAD, _CERTAIN_LEAD = -19, 20  # against the hardest opponent
_STEPS_A_CREATURE = 3  # what it costs to work out its part in one pairing, beside one step of the search

_LEADS = range(_HOPELESS_LEAD, _CERTAIN_LEAD + 1)


@lru_cache
def _chances(gaps: tuple[int, ...], disadvantage: bool) -> Sequence[Fraction]:
    """For each lead over the hardest opponent. `gaps` says how much larger the lead over each other is."""
    return tuple(escape_chance([lead + gap for gap in gaps], disadvantage) for lead in _LEADS)


@lru_cache
def _all_chances(each_gaps: frozenset[tuple[int, ...]], disadvantage: bool) -> Sequence[Fraction]:
    curves = (_chances(gaps, disadvantage) for gaps in each_gaps)
    return tuple(chance for chance, _ in groupby(merge(*curves)))


class Prospects:
    """Each ill that could be mended is one bit of a whole number: being down, or having a condition."""

    def __init__(self, contest: Contest, effort: Effort) -> None:
        self._contest, self._effort = contest, effort
        self._friends = Friends(contest.fleeing.force)
        house = {likeness(rule.condition or "") for rule in contest.encounter.settings.house_modifiers}
        self._matter = CONDITIONS | house
        self._bits: dict[tuple[int, str | None], int] = {}
        self._cures: list[tuple[Creature, Mends]] = []  # one for each bit
        self._leads = {0: contest.leads}
        self._curves: dict[tuple[int, ...], Sequence[Fraction]] = {}
        self._curve_of: dict[int, tuple[int, Sequence[Fraction]]] = {}
        self._adds_a_runner: dict[int, bool] = {0: False}

    def _bit(self, friend: Creature, condition: str | None, mends: Mends) -> int:
        if (id(friend), condition) not in self._bits:
            self._bits[id(friend), condition] = 1 << len(self._cures)
            cure = replace(mends, revives=condition is None, ends=[condition] if condition else [])
            self._cures.append((friend, cure))
        return self._bits[id(friend), condition]

    def ills(self, gives: Contribution) -> int:
        """The bits of all that this would mend, and that some rule asks about."""
        return reduce(or_, map(self._ills, gives.all_mends), 0)

    def _ills(self, mends: Mends) -> int:
        if not (friend := self._friends.find(mends)):
            return 0
        ended = {each for each in mends.ends if each in friend.conditions and likeness(each) in self._matter}
        ills: list[str | None] = [
            *sorted(ended),
            *([None] if mends.revives and friend.can_be_revived else []),
        ]
        return sum(self._bit(friend, ill, mends) for ill in ills)

    def _play(self, ills: int) -> None:
        contest = self._contest
        sides = (len(contest.fleeing.force.creatures) + len(other.members) for other in contest.opponents)
        self._effort.spend(_STEPS_A_CREATURE * sum(sides))
        then = contest.mending([cure for place, cure in enumerate(self._cures) if ills >> place & 1])
        self._leads[ills] = then.leads
        self._adds_a_runner[ills] = len(then.fleeing.runners) > len(contest.fleeing.runners)

    def adds_a_runner(self, ills: int) -> bool:
        self._curve(ills)
        return self._adds_a_runner[ills]

    def _curve(self, ills: int) -> tuple[int, Sequence[Fraction]]:
        """The highest bonus that leaves no hope, and the chance at each bonus from there up to certainty."""
        if ills not in self._curve_of:
            if ills not in self._leads:
                self._play(ills)
            hardest = min(self._leads[ills])
            gaps = tuple(sorted(lead - hardest for lead in self._leads[ills]))
            if gaps not in self._curves:
                self._effort.spend(len(_LEADS) * len(gaps) * 20)
                self._curves[gaps] = _chances(gaps, self._contest.disadvantage)
            self._curve_of[ills] = _HOPELESS_LEAD - hardest, self._curves[gaps]
        return self._curve_of[ills]

    def chance(self, ills: int, bonus: int) -> Fraction:
        start, curve = self._curve(ills)
        return curve[max(0, min(len(curve) - 1, bonus - start))]

    def certain_at(self, ills: int) -> int:
        start, curve = self._curve(ills)
        return start + len(curve) - 1

    def needs(self, chance: Fraction) -> dict[int, int]:
        """The bonus that gives this chance, for each set of ills that has been asked about."""
        steps = {id(curve): bisect_left(curve, chance) for curve in self._curves.values()}
        needs = {ills: start + steps[id(curve)] for ills, (start, curve) in self._curve_of.items()}
        return needs if chance else {ills: min(0, need) for ills, need in needs.items()}

    def chances(self) -> Sequence[Fraction]:
        """All that any of those sets can give, from the lowest."""
        return _all_chances(frozenset(self._curves), self._contest.disadvantage)
