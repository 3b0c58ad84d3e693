"""The best ways out of a contest: who contributes what, and who stays behind.

Contributions and Sacrifice only add to Flight, and more never hurts. So a chance stands for a bonus to reach,
and the search is for the cheapest way to each bonus.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from heapq import nsmallest
from math import floor
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from . import limits
from .chances import bonus_for_certainty, escape_chance
from .contest import Contest
from .contributions import Contribution, worth
from .encounter import Creature
from .errors import EncounterError
from .fields import Exact
from .modifiers import sacrifice_power
from .settings import Settings

EVEN_ODDS = Fraction(1, 2)


@dataclass(frozen=True, kw_only=True)
class Option:
    """A contribution that a creature could make."""

    id: str = ""  # the caller's own
    name: str
    contribution: Contribution
    cost: Exact  # 0 or more
    upcast: bool = False  # it loses a tie with a spell at its own level


OptionsOf: TypeAlias = Callable[[Creature], Iterable[Option]]


@dataclass(kw_only=True)
class Plan:
    contributions: list[tuple[Creature, Option]]
    stays_behind: list[Creature]
    cost: Exact
    bonus: int  # all that it adds to Flight
    escape: Fraction


@dataclass(kw_only=True)
class ContestPlans:
    escape: Fraction  # as things stand
    cheapest: Plan | None
    best: Plan
    sacrifice: Plan | None
    missing: int  # the bonus by which `best` falls short of the target


class _Pick(NamedTuple):
    creature: Creature
    option: Option
    bonus: int


class _Bundle(NamedTuple):
    """At most one pick from each creature."""

    price: tuple[Exact, int, int]  # its cost and, to break a tie, how many contribute and how many upcast
    picks: tuple[_Pick, ...]

    @property
    def cost(self) -> Exact:
        return self.price[0]


def _worthwhile(creature: Creature, options: Iterable[Option], settings: Settings) -> list[_Pick]:
    """The options that help, less those for which another gives as much at no greater cost."""
    picks = [_Pick(creature, option, worth(option.contribution, settings)) for option in options]
    kept: list[_Pick] = []
    for pick in sorted(picks, key=lambda pick: (pick.option.cost, -pick.bonus, pick.option.upcast)):
        if pick.bonus > (kept[-1].bonus if kept else 0):
            kept.append(pick)
    return kept


def _picks(contest: Contest, options_of: OptionsOf, enough: int) -> list[list[_Pick]]:
    """For each creature free to contribute, the options that a best plan might hold, cheapest first."""
    if contest.pairings[0].flight.modifiers.special.override is not None:
        return []
    by_bonus: dict[int, list[tuple[int, _Pick]]] = defaultdict(list)
    for place, member in enumerate(contest.fleeing.members):
        creature = member.creature
        if creature.count == 1 and not member.helpless and not creature.contribution:
            for pick in _worthwhile(creature, options_of(creature), contest.encounter.settings):
                by_bonus[pick.bonus].append((place, pick))

    # No plan needs more than `enough` creatures, so of a horde that offers one bonus, that many will do.
    by_creature: dict[int, list[_Pick]] = defaultdict(list)
    for bonus in sorted(by_bonus):
        for place, pick in nsmallest(enough, by_bonus[bonus], key=lambda offer: offer[1].option.cost):
            by_creature[place].append(pick)
    return [by_creature[place] for place in sorted(by_creature)]


def _cheapest_bundles(picks: list[list[_Pick]], enough: int) -> dict[int, _Bundle]:
    """The cheapest bundle for each bonus that can be made. All bonuses from `enough` up count as one."""
    bundles = {0: _Bundle((0, 0, 0), ())}
    steps = 0
    for choices in picks:
        steps += len(bundles) * len(choices)
        if steps > limits.PLAN_STEPS:
            raise EncounterError(f"options: past the limit of {limits.PLAN_STEPS:,} combinations to compare")
        grown = dict(bundles)
        for bonus, ((cost, creatures, upcasts), picked) in bundles.items():
            for pick in choices:
                total, option = bonus + pick.bonus, pick.option
                price = cost + option.cost, creatures + 1, upcasts + option.upcast
                if total > enough:
                    total = enough
                if total not in grown or price < grown[total].price:
                    grown[total] = _Bundle(price, (*picked, pick))
                if total == enough:
                    break
        bundles = grown
    return bundles


def _fewest_stayers(
    contest: Contest, needed: int, may_stay: Callable[[Creature], bool]
) -> tuple[list[Creature], int] | None:
    """The fewest who add that much by staying, strongest first, and what they add."""
    if contest.sacrifice.override is not None:
        return None
    own, settings = contest.fleeing, contest.encounter.settings
    single = [member for member in own.runners if member.creature.count == 1 and may_stay(member.creature)]
    single.sort(key=lambda member: sacrifice_power(member, settings), reverse=True)
    power = sum(sacrifice_power(member, settings) for member in own.stayers)
    stayers = []
    for member in single[: len(own.runners) - 1]:  # someone must leave
        stayers.append(member.creature)
        power += sacrifice_power(member, settings)
        if (gain := floor(power) - contest.sacrifice.value) >= needed:
            return stayers, gain
    return None


def plan_contest(
    contest: Contest,
    options_of: OptionsOf,
    target: Fraction = EVEN_ODDS,
    *,
    may_stay: Callable[[Creature], bool] = lambda _: True,
) -> ContestPlans:
    """For a contest that is not foregone, and a target from 0 to 1."""
    enough = bonus_for_certainty(contest.leads)
    bundles = _cheapest_bundles(_picks(contest, options_of, enough), enough)

    def chance(bonus: int) -> Fraction:
        return escape_chance([lead + bonus for lead in contest.leads], contest.disadvantage)

    def bonus_for(wanted: Fraction) -> int:
        return bisect_left(range(enough), wanted, key=chance)

    def cheapest_from(least: int) -> _Bundle:
        return min((each for bonus, each in bundles.items() if bonus >= least), key=lambda each: each.price)

    def as_good_as(bonus: int, stayers: Iterable[Creature] = (), sacrifice: int = 0) -> Plan:
        """The cheapest plan with the chance that this bonus gives. Near 0 and 1, less may give the same."""
        escape = chance(bonus + sacrifice)
        bundle = cheapest_from(bonus_for(escape) - sacrifice)
        return Plan(
            contributions=[(pick.creature, pick.option) for pick in bundle.picks],
            stays_behind=list(stayers),
            cost=bundle.cost,
            bonus=sum(pick.bonus for pick in bundle.picks) + sacrifice,
            escape=escape,
        )

    needed, most = bonus_for(target), max(bundles)
    cheapest = sacrifice = None
    if needed <= most:
        cost = cheapest_from(needed).cost
        cheapest = as_good_as(max(bonus for bonus, each in bundles.items() if each.cost == cost))
    elif staying := _fewest_stayers(contest, needed - most, may_stay):
        sacrifice = as_good_as(most, *staying)
    return ContestPlans(
        escape=contest.escape,
        cheapest=cheapest,
        best=as_good_as(most),
        sacrifice=sacrifice,
        missing=max(0, needed - most),
    )


class _Escaping(Protocol):
    escape: Fraction


AnyPlan = TypeVar("AnyPlan", bound=_Escaping)


def improving(escape: Fraction, **plans: AnyPlan | None) -> dict[str, AnyPlan]:
    """Those that beat this chance, and every plan before them."""
    kept = {}
    for name, plan in plans.items():
        if plan and plan.escape > escape:
            kept[name], escape = plan, plan.escape
    return kept
