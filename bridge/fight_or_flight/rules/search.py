"""The cheapest set of picks, at most one from each stage, whose bonus is enough.

How much is enough depends on whom the picks mend, and two picks may rule each other out. So this is an A*
search. It estimates what the remaining stages will cost by the dearer of two easier problems: one in which
mending is free, and one in which any bonus can be bought at a flat rate. In both, nothing clashes.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from heapq import heappop, heappush, nsmallest
from math import inf
from operator import add, or_, sub
from typing import NamedTuple, TypeAlias

from . import limits
from .errors import EncounterError


class Pick(NamedTuple):
    bonus: int
    price: int  # 0 or more
    mends: int = 0  # a bit for each ill that it mends
    once: int = 0  # a bit that no two picks may share
    label: int = -1  # the caller's own


class Found(NamedTuple):
    picks: list[Pick]
    bonus: int
    price: int
    mends: int


Stage: TypeAlias = list[Pick]
Needs: TypeAlias = Mapping[int, int]  # the bonus that is enough, by what has been mended
_Trail: TypeAlias = "tuple[Pick, _Trail] | None"
_State: TypeAlias = tuple[int, int, int, int]  # the next stage, the mends, the `once` bits used, the bonus

_NOTHING = Pick(0, 0)


class Effort:
    """Counts the work that one set of plans takes, and refuses what is past the limit."""

    def __init__(self) -> None:
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > limits.PLAN_STEPS:
            raise EncounterError(f"options: past the limit of {limits.PLAN_STEPS:,} combinations to compare")


def _without_idle_onces(stages: list[Stage]) -> list[Stage]:
    """A `once` that only one stage has can clash with nothing."""
    holders = Counter(once for stage in stages for once in {pick.once for pick in stage})
    if 1 not in holders.values():
        return stages
    return [
        [pick._replace(once=0) if pick.once and holders[pick.once] == 1 else pick for pick in stage]
        for stage in stages
    ]


def _undominated(stage: Stage) -> Stage:
    """Without the picks for which another mends the same and gives as much, at no higher price."""
    most, kept = {(0, 0): 0}, []
    for pick in sorted(stage, key=lambda pick: (pick.price, -pick.bonus, pick.once)):
        if pick.bonus > most.get((pick.mends, 0), -inf) and pick.bonus > most.get(
            (pick.mends, pick.once), -inf
        ):
            most[pick.mends, pick.once] = pick.bonus
            kept.append(pick)
    return kept


def _thinned(stages: list[Stage], enough: int) -> list[Stage]:
    """A cheapest set has few picks. So of a horde that offers the same, only that many need be kept."""
    picks = [pick for stage in stages for pick in stage]
    smallest = min((pick.bonus for pick in picks if pick.bonus > 0), default=1)
    few = -(-enough // smallest) + reduce(or_, (pick.mends for pick in picks), 0).bit_count()
    alike: dict[tuple[int, int, int], list[tuple[int, Pick]]] = defaultdict(list)
    for place, stage in enumerate(stages):
        for pick in stage:
            alike[pick.bonus, pick.mends, pick.once].append((place, pick))
    kept: list[Stage] = [[] for _ in stages]
    for offers in alike.values():
        for place, pick in nsmallest(few, offers, key=lambda offer: offer[1].price):
            kept[place].append(pick)
    return [stage for stage in kept if stage]


class _Front(NamedTuple):
    """The lowest price of each bonus that some stages can give. Both lists rise."""

    bonuses: list[int]
    prices: list[int]

    def joined(self, stage: Stage, enough: int, effort: Effort) -> "_Front":
        picks = _undominated([Pick(pick.bonus, pick.price) for pick in stage])
        effort.spend(len(picks) * len(self.bonuses))
        lowest = dict(zip(self.bonuses, self.prices, strict=True))
        for bonus, price in zip(self.bonuses, self.prices, strict=True):
            for gain, outlay, _, _, _ in picks:
                total = bonus + gain if bonus + gain < enough else enough
                if total not in lowest or price + outlay < lowest[total]:
                    lowest[total] = price + outlay
                if total == enough:
                    break
        bonuses, prices = list[int](), list[int]()
        for bonus in sorted(lowest, reverse=True):
            if not prices or lowest[bonus] < prices[-1]:
                bonuses.append(bonus)
                prices.append(lowest[bonus])
        return _Front(bonuses[::-1], prices[::-1])


def _by_mends(stage: Stage) -> dict[int, Stage]:
    """Each list has the highest bonus first."""
    groups: dict[int, Stage] = defaultdict(list)
    for pick in sorted([*stage, _NOTHING], key=lambda pick: -pick.bonus):
        groups[pick.mends].append(pick)
    return groups


class _Ceiling(NamedTuple):
    """The most that some stages can give, when each `once` is taken at most one time."""

    plain: int  # from picks that have no `once`
    extra: dict[int, int]  # the most that each `once` could add to that

    def joined(self, stage: Stage) -> "_Ceiling":
        plain, extra = max(pick.bonus for pick in [*stage, _NOTHING] if not pick.once), dict(self.extra)
        for pick in stage:
            if pick.once:
                extra[pick.once] = max(extra.get(pick.once, 0), pick.bonus - plain)
        return _Ceiling(self.plain + plain, extra)

    def without(self, used: int) -> int:
        return self.plain + sum(extra for once, extra in self.extra.items() if not once & used)


class _Outlook(NamedTuple):
    """The best that the stages still to come can do, from one set of mends."""

    need: int  # the lowest bonus that could be enough in the end
    least: int  # the lowest bonus from which enough can still be reached
    outlay: int  # their lowest price from a bonus of 0, if any bonus could be bought or sold at the rate


class Search:
    def __init__(self, stages: list[Stage], most_needed: Callable[[int], int], effort: Effort) -> None:
        """`most_needed` gives, for a set of mends, the highest need that `cheapest` will be asked for."""
        self._effort = effort
        stages = [_undominated(stage) for stage in _without_idle_onces(stages)]
        # Once the stages that mend or clash are past, the estimate is exact.
        stages.sort(key=lambda stage: (not any(p.mends for p in stage), not any(p.once for p in stage)))
        setbacks = sum(min(pick.bonus for pick in [*stage, _NOTHING]) for stage in stages)
        self.enough = max(0, *map(most_needed, self._reachable(stages)[-1])) - setbacks
        stages = _thinned(stages, self.enough)
        self._stages = [_by_mends(stage) for stage in stages]
        self._mends = self._reachable(stages)
        self._fronts, self._ceilings = [_Front([0], [0])], [_Ceiling(0, {})]
        for stage in reversed(stages):
            self._fronts.insert(0, self._fronts[0].joined(stage, self.enough, effort))
            self._ceilings.insert(0, self._ceilings[0].joined(stage))

    def _reachable(self, stages: list[Stage]) -> list[set[int]]:
        """The sets of mends that can have been done before each stage, and after the last."""
        found = [{0}]
        for stage in stages:
            offered = {pick.mends for pick in stage} | {0}
            self._effort.spend(len(found[-1]) * len(offered))
            found.append({done | mends for done in found[-1] for mends in offered})
            if len(found[-1]) > limits.PLAN_MENDS:
                raise EncounterError(f"options: past the limit of {limits.PLAN_MENDS:,} ways to mend a Force")
        return found

    def _rate(self, needs: Needs) -> int:
        """About what a bonus of 1 costs. Any rate gives a true estimate, and a fair one gives a close one."""
        bonuses, prices = self._fronts[0]
        place = min(len(bonuses) - 1, bisect_left(bonuses, min(needs.values())))
        return prices[place] // max(1, bonuses[place])

    def _outlooks(self, needs: Needs, rate: int) -> list[dict[int, _Outlook]]:
        found = [{done: _Outlook(needs[done], needs[done], rate * needs[done]) for done in self._mends[-1]}]
        for stage, reached in zip(reversed(self._stages), reversed(self._mends[:-1]), strict=True):
            self._effort.spend(len(reached) * len(stage))
            gains = [picks[0].bonus for picks in stage.values()]
            losses = [min([pick.price - rate * pick.bonus for pick in picks]) for picks in stage.values()]
            later, outlooks = found[-1], {}
            for done in reached:
                need, least, outlay = zip(*[later[done | mends] for mends in stage], strict=True)
                outlooks[done] = _Outlook(
                    min(need), min(map(sub, least, gains)), min(map(add, outlay, losses))
                )
            found.append(outlooks)
        return found[::-1]

    def _lacking(self, outlook: _Outlook) -> int:
        return max(0, outlook.least, outlook.need - self._ceilings[0].without(0))

    def shortfall(self, needs: Needs) -> int:
        """What the best picks lack at the least. They may lack more, where they clash."""
        return self._lacking(self._outlooks(needs, 0)[0][0])

    def _moves(
        self, state: _State, outlooks: dict[int, _Outlook], rate: int
    ) -> Iterator[tuple[Pick, _State, int]]:
        """Each pick that could still lead somewhere, with the least that the rest would then cost."""
        place, done, used, bonus = state
        (bonuses, prices), ceiling = self._fronts[place + 1], self._ceilings[place + 1]
        most, still_wanted = ceiling.without(used), sum(ceiling.extra)
        for mends, picks in self._stages[place].items():
            need, least, outlay = outlooks[done | mends]
            least = max(least, need - most)
            for pick in picks:
                total = bonus + pick.bonus
                if total < least:
                    break
                if not pick.once & used:
                    after = place + 1, done | mends, (used | pick.once) & still_wanted, total
                    yield pick, after, max(prices[bisect_left(bonuses, need - total)], outlay - rate * total)

    def cheapest(self, needs: Needs, below: int) -> Found | None:
        """None if no set of picks is enough at a price under `below`."""
        rate = self._rate(needs)
        outlooks = self._outlooks(needs, rate)
        if self._lacking(outlooks[0][0]):
            return None
        start: _State = (0, 0, 0, 0)
        paid: dict[_State, tuple[int, _Trail]] = {start: (0, None)}
        # Of equal estimates the furthest along goes first, so that ties are not all tried.
        queue = [(0, 0, 0, start)]
        while queue:
            _, _, price, state = heappop(queue)
            lowest, trail = paid[state]
            if price > lowest:
                continue
            place, done, _, bonus = state
            if bonus >= needs[done]:
                return Found(list(_unwound(trail)), bonus, price, done)
            moves = list(self._moves(state, outlooks[place + 1], rate))
            self._effort.spend(1 + len(moves))
            for pick, after, rest in moves:
                total = price + pick.price
                if total + rest < below and (after not in paid or total < paid[after][0]):
                    paid[after] = total, trail if pick is _NOTHING else (pick, trail)
                    heappush(queue, (total + rest, -place, total, after))
        return None


def _unwound(trail: _Trail) -> Iterator[Pick]:
    while trail:
        pick, trail = trail
        yield pick
