"""The best ways out of a contest: who contributes what, whom that mends, and who stays behind.

A chance stands for a bonus to reach. So each plan is a few searches for the cheapest way to some chance.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import floor, lcm
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from .contest import Contest
from .contributions import Contribution, worth
from .encounter import Creature
from .fields import Exact
from .modifiers import sacrifice_power
from .prospects import Prospects
from .search import Effort, Found, Needs, Pick, Search

EVEN_ODDS = Fraction(1, 2)
NOTICEABLE = Fraction(3, 100)  # the least rise in the chance that is worth paying for
WORTH_A_LIFE = Fraction(1, 10)  # and the least that is worth leaving someone behind for


@dataclass(frozen=True, kw_only=True)
class PlanOption:
    """A contribution that a creature could make."""

    id: str = ""  # the caller's own
    name: str
    contribution: Contribution
    cost: Exact  # 0 or more
    leaves: bool = False  # it takes the creature away, which then cannot stay behind
    once: str | None = None  # a plan has at most one of the options that share this
    reluctance: int = 0  # of plans that are otherwise equal, the one with the least is taken


OptionsOf: TypeAlias = Callable[[Creature], Iterable[PlanOption]]


@dataclass(kw_only=True)
class Plan:
    contributions: list[tuple[Creature, PlanOption]]
    stays_behind: list[Creature]
    cost: Exact
    bonus: int  # what its contributions and Sacrifice add to Flight
    escape: Fraction

    @property
    def is_free(self) -> bool:
        return not (self.cost or self.stays_behind)


@dataclass(kw_only=True)
class ContestPlans:
    escape: Fraction  # as things stand
    cheapest: Plan | None
    best: Plan
    last_resort: Plan | None
    missing: int  # the bonus that Flight would still need to reach the target with everyone running


class _Stayers(NamedTuple):
    creatures: tuple[Creature, ...] = ()
    power: Exact = 0
    frailty: int = 0  # the more hit points they have, the lower

    def joined(self, other: "_Stayers") -> "_Stayers":
        return _Stayers(
            self.creatures + other.creatures, self.power + other.power, self.frailty + other.frailty
        )


class _Deed(NamedTuple):
    """One thing that a plan could ask for: a contribution, some who stay behind, or both."""

    contribution: tuple[Creature, PlanOption] | None = None
    bonus: int = 0
    ills: int = 0
    stayers: _Stayers = _Stayers()

    def price(self, unit: int) -> tuple[int, ...]:
        """What plans are ranked by, from what matters most. `unit` makes every cost whole."""
        option = self.contribution[1] if self.contribution else None
        return (
            len(self.stayers.creatures),
            int(option.cost * unit) if option else 0,
            int(bool(option)),
            self.stayers.frailty,
            option.reluctance if option else 0,
        )


_Menus: TypeAlias = list[list[_Deed]]  # a plan takes at most one deed from each


def _place_values(prices: list[list[tuple[int, ...]]]) -> list[int]:
    """Packs a price into one number: each part outweighs all that the later ones can add up to."""
    highest = [map(max, zip(*menu, strict=True)) for menu in prices if menu]
    totals = [sum(column) for column in zip(*highest, strict=True)] or [0] * len(_Deed().price(1))
    values = [1]
    for total in reversed(totals):
        values.insert(0, values[0] * (total + 1))
    return values


class _Planner:
    """Finds plans among some menus. `spare` is the fraction that rounding takes off the Sacrifice so far."""

    def __init__(self, menus: _Menus, prospects: Prospects, effort: Effort, spare: Exact = 0) -> None:
        self._prospects, self._deeds = prospects, [deed for menu in menus for deed in menu]
        options = [deed.contribution[1] for deed in self._deeds if deed.contribution]
        unit = lcm(*{option.cost.denominator for option in options})
        prices = [[deed.price(unit) for deed in menu] for menu in menus]
        self._priceless, *values = _place_values(prices)
        self._a_stayer, self._a_cost = values[:2]
        # The search counts in whole numbers, so a bonus of 1 is this many of its own.
        self._scale = lcm(spare.denominator, *{deed.stayers.power.denominator for deed in self._deeds})
        self._spare = int(spare * self._scale)
        onces = {
            once: 1 << place for place, once in enumerate(dict.fromkeys(o.once for o in options)) if once
        }
        self._out_of_reach = int(sum(abs(deed.bonus) + deed.stayers.power for deed in self._deeds)) + 2
        labels = count()
        stages = [
            [
                Pick(
                    bonus=int((deed.bonus + deed.stayers.power) * self._scale),
                    price=sum(map(int.__mul__, price, values)),
                    mends=deed.ills,
                    once=onces.get(deed.contribution[1].once or "", 0) if deed.contribution else 0,
                    label=next(labels),
                )
                for deed, price in zip(menu, menu_prices, strict=True)
            ]
            for menu, menu_prices in zip(menus, prices, strict=True)
        ]
        self._search = Search(stages, lambda ills: prospects.certain_at(ills) * self._scale, effort)
        self.enough = self._search.enough // self._scale + 1  # a bonus past which no plan gains anything
        self.allows: Callable[[int], bool] = lambda _: True  # whether a plan may mend exactly these ills

    def _needs(self, chance: Fraction, extra: int = 0) -> Needs:
        return {
            ills: ((need - extra) if self.allows(ills) else self._out_of_reach) * self._scale - self._spare
            for ills, need in self._prospects.needs(chance).items()
        }

    def chance(self, found: Found) -> Fraction:
        return self._prospects.chance(found.mends, (found.bonus + self._spare) // self._scale)

    def reaching(self, chance: Fraction, *, stayers: int = 0) -> Found | None:
        """The cheapest with this chance or more, in which no more than so many stay."""
        return self._search.cheapest(self._needs(chance), (stayers + 1) * self._a_stayer)

    def _likeliest(self, found: Found, below: int, *, from_the_top: bool) -> Found:
        """The highest chance at a price under `below`, at its lowest price. `found` is within that price.

        The answer is nearly always close to one end of the chances that remain, so the search starts there.
        """
        chances, search = self._prospects.chances(), self._search
        low, high, stride = bisect_right(chances, self.chance(found)), len(chances), 1
        if from_the_top and search.shortfall(self._needs(chances[-1])):
            high = bisect_left(chances, 1, low, key=lambda chance: search.shortfall(self._needs(chance)))
        while low < high:
            middle = (low + high) // 2
            tried = max(middle, high - stride) if from_the_top else min(middle, low + stride - 1)
            if better := search.cheapest(self._needs(chances[tried]), below):
                found, low = better, bisect_right(chances, self.chance(better))
            else:
                high = tried
            stride *= 2
        return found

    def best_at_its_cost(self, found: Found) -> Found:
        return self._likeliest(found, (found.price // self._a_cost + 1) * self._a_cost, from_the_top=False)

    def best_with_its_stayers(self, found: Found, slack: Fraction) -> Found:
        """The highest chance, or the cheapest that is within `slack` of it and no worse than `found`."""
        stayers = found.price // self._a_stayer
        best = self._likeliest(found, (stayers + 1) * self._a_stayer, from_the_top=True)
        if not slack:
            return best
        near = self.reaching(max(self.chance(found), self.chance(best) - slack), stayers=stayers)
        return self.best_at_its_cost(near or best)

    def missing(self, target: Fraction) -> int:
        """The least that must be added to Flight for some plan to reach the target."""

        def is_enough(extra: int) -> bool:
            return self._search.cheapest(self._needs(target, extra), self._priceless) is not None

        least = self._search.shortfall(self._needs(target))
        if is_enough(least):
            return least
        return bisect_left(range(self._needs(target)[0]), True, least + 1, key=is_enough)

    def plan(self, found: Found, order: dict[int, int]) -> Plan:
        deeds = [self._deeds[label] for label in sorted(pick.label for pick in found.picks)]
        contributions = [deed.contribution for deed in deeds if deed.contribution]
        stayers = [creature for deed in deeds for creature in deed.stayers.creatures]
        return Plan(
            contributions=sorted(contributions, key=lambda each: order[id(each[0])]),
            stays_behind=sorted(stayers, key=lambda each: order[id(each)]),
            cost=sum(option.cost for _, option in contributions),
            bonus=(found.bonus + self._spare) // self._scale,
            escape=self.chance(found),
        )


def _contributions(contest: Contest, options_of: OptionsOf, prospects: Prospects) -> dict[int, list[_Deed]]:
    """What each creature that is free to contribute could give, by its `id()`."""
    counts = contest.pairings[0].flight.modifiers.special.override is None

    def deeds(creature: Creature) -> Iterator[_Deed]:
        for option in options_of(creature):
            gives = option.contribution
            bonus, ills = worth(gives, contest.encounter.settings) * counts, prospects.ills(gives)
            if (bonus > 0 or ills) and not (option.leaves and creature.stays_behind):
                yield _Deed((creature, option), bonus, ills)

    able = (member.entry for member in contest.fleeing.members if not member.helpless)
    return {id(each): list(deeds(each)) for each in able if each.count == 1 and not each.contribution}


def _volunteers(contest: Contest, may_stay: Callable[[Creature], bool]) -> list[_Stayers]:
    """Each who would add something by staying: the strongest first, and of those the likeliest to live."""
    settings = contest.encounter.settings
    single = [m for m in contest.fleeing.runners if m.creature.count == 1 and may_stay(m.entry)]
    toughest = max((m.creature.hit_points[0] for m in single), default=0)
    found = [
        _Stayers((m.entry,), power, toughest - m.creature.hit_points[0])
        for m in single
        if (power := sacrifice_power(m, settings))
    ]
    return sorted(found, key=lambda each: (-each.power, each.frailty))


def _with_staying(contributions: dict[int, list[_Deed]], volunteers: list[_Stayers], enough: int) -> _Menus:
    """Only one that could also leave has to choose. Of the others, the strongest few are as good as any."""
    menus, strongest = dict(contributions), [_Stayers()]
    for each in volunteers:
        own = menus.get(id(each.creatures[0]), [])
        staying = [deed for deed in own if deed.contribution and not deed.contribution[1].leaves]
        if len(staying) < len(own):
            menus[id(each.creatures[0])] = own + [deed._replace(stayers=each) for deed in (_Deed(), *staying)]
        elif strongest[-1].power < enough:
            strongest.append(strongest[-1].joined(each))
    return [[_Deed(stayers=each) for each in strongest[1:]], *menus.values()]


def _fewest_staying(planner: _Planner, prospects: Prospects, target: Fraction, runners: int) -> Found | None:
    """Someone must leave. So all who now run can stay only if the plan gets another to its feet."""
    if found := planner.reaching(target, stayers=runners - 1):
        return found
    planner.allows = prospects.adds_a_runner
    return planner.reaching(target, stayers=runners)


def plan_contest(
    contest: Contest,
    options_of: OptionsOf,
    target: Fraction = EVEN_ODDS,
    *,
    may_stay: Callable[[Creature], bool] = lambda _: True,
    slack: Fraction = Fraction(0),
) -> ContestPlans:
    """For a contest that is not foregone, and a target from 0 to 1.

    With a `slack`, the best plan and the last resort give up that much chance if it makes them cheaper.
    """
    own, effort = contest.fleeing, Effort()
    prospects = Prospects(contest, effort)
    order = {id(creature): place for place, creature in enumerate(own.force.creatures)}
    contributions = _contributions(contest, options_of, prospects)
    planner = _Planner(list(contributions.values()), prospects, effort)
    cheapest = planner.reaching(target)
    best = planner.best_with_its_stayers(cheapest or Found([], 0, 0, 0), slack)
    plans = ContestPlans(
        escape=contest.escape,
        cheapest=planner.plan(planner.best_at_its_cost(cheapest), order) if cheapest else None,
        best=planner.plan(best, order),
        last_resort=None,
        missing=0 if cheapest else planner.missing(target),
    )
    if cheapest or contest.sacrifice.override is not None:
        return plans

    power = sum(sacrifice_power(member, contest.encounter.settings) for member in own.stayers)
    menus = _with_staying(contributions, _volunteers(contest, may_stay), planner.enough)
    planner = _Planner(menus, prospects, effort, spare=power - floor(power))
    if fewest := _fewest_staying(planner, prospects, target, len(own.runners)):
        plans.last_resort = planner.plan(planner.best_with_its_stayers(fewest, slack), order)
    return plans


class _AnyPlan(Protocol):
    escape: Fraction

    @property
    def is_free(self) -> bool: ...


AnyPlan = TypeVar("AnyPlan", bound=_AnyPlan)


def worth_offering(
    escape: Fraction, cheapest: AnyPlan | None, best: AnyPlan, last_resort: AnyPlan | None = None
) -> dict[str, AnyPlan]:
    """Those that are noticeably better than this chance, and than every plan before them.

    Any gain will do if it is free. Where the odds are even already, the cheapest has nothing to reach.
    """
    if escape >= EVEN_ODDS or (cheapest and cheapest.escape == best.escape):
        cheapest = None
    kept = {}
    for name, plan in {"cheapest": cheapest, "best": best, "last_resort": last_resort}.items():
        least = WORTH_A_LIFE if name == "last_resort" else NOTICEABLE
        if plan and plan.escape > escape and (plan.is_free or plan.escape >= escape + least):
            kept[name], escape = plan, plan.escape
    return kept
