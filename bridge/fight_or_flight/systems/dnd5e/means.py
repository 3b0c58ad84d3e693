"""What an actor could contribute now: each spell, feature or item once, with every way to pay for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ...protocol.facts import Cost, Feature, Pool, Resources
from ...rules.contributions import Contribution, Other, Spell
from .escapes import HOWS, Chase, Entries, Help, look_up, takes_too_long

_HIGHEST_SPELL = 9


@dataclass(frozen=True)
class Use:
    """One feature, paid for in one way."""

    id: str
    feature: Feature
    help: Help | None
    level: int | None  # that it is cast at; None unless it is a spell
    costs: tuple[Cost, ...]
    pool: Pool | None  # the one to name: its slot, or else the first that it draws on

    @property
    def contribution(self) -> Contribution | None:
        """What it gives once it is allowed. None if only the GM can say."""
        if self.level is not None:
            return Spell(kind="spell", level=self.level)
        return Other(kind="other", bonus=self.help.bonus) if self.help else None

    @property
    def upcast(self) -> bool:
        return self.level != self.feature.spell_level and self.level is not None

    @property
    def cost(self) -> int:
        """In spell levels. What has limited uses is as dear as a spell that gives as much."""
        if not self.costs and not self.feature.by_hand:
            return 0
        return max(1, self.contribution.bonus if self.contribution else 0)


@dataclass(frozen=True)
class Means:
    """A spell, feature or item. Its uses run from the cheapest."""

    name: str
    help: Help | None
    uses: tuple[Use, ...]


@dataclass(frozen=True)
class Kit:
    helpful: tuple[Means, ...]  # the best first
    rest: tuple[Means, ...]  # by name

    def use(self, id_: str) -> Use | None:
        return next((use for each in self.helpful + self.rest for use in each.uses if use.id == id_), None)


def _uses(feature: Feature, help_: Help | None, resources: Resources) -> Iterator[Use]:
    pools, costs = resources.pools, feature.costs
    if not all(cost.pool in pools and pools[cost.pool].left >= cost.amount for cost in costs):
        return
    if not feature.needs_slot:
        level = None if feature.unidentified else feature.spell_level
        yield Use(f"{feature.id}|", feature, help_, level, costs, pools[costs[0].pool] if costs else None)
        return
    for id_, pool in pools.items():
        if pool.kind in ("slot", "pact") and pool.left and pool.level >= (feature.spell_level or 0):
            paid = (*costs, Cost(pool=id_, amount=1))
            yield Use(f"{feature.id}|{id_}", feature, help_, min(_HIGHEST_SPELL, pool.level), paid, pool)


def _help(feature: Feature, own: Entries, chase: Chase | None) -> Help | None:
    # A cantrip gives +0. Where an item has a price, its free activities only follow up the paid one.
    is_cantrip = feature.spell_level == 0
    is_later_step = feature.activity and not (feature.costs or feature.needs_slot or feature.by_hand)
    found = None if is_cantrip or is_later_step else look_up(feature, own)
    return found if found and (chase is None or found.works_in(chase)) else None


def _means(uses: list[Use]) -> Means:
    # A use that must be deducted by hand is mostly an activity that recharges the item, so it comes last.
    uses = [use for use in uses if not use.feature.by_hand] or uses
    distinct = {(use.level, tuple((c.pool, c.amount) for c in use.costs)): use for use in reversed(uses)}
    ordered = sorted(distinct.values(), key=_dearness)
    names = (use.feature.name for use in uses if use.feature.needs_slot)
    return Means(next(names, ordered[0].feature.name), uses[0].help, tuple(ordered))


def _dearness(use: Use) -> tuple[int, int, bool, int]:
    """A slot comes back with a rest, and a scroll does not, so the slot is offered first."""
    return use.level or 0, use.cost, not use.feature.needs_slot, sum(cost.amount for cost in use.costs)


def _rank(means: Means) -> tuple[bool, int, int, str]:
    """What works on any foe first, and then by what it gives at its own level."""
    first, help_ = means.uses[0], means.help
    assert help_ is not None
    gain = help_.bonus if first.feature.spell_level is None else first.feature.spell_level
    return bool(help_.only), -gain, HOWS.index(help_.how), means.name


@lru_cache(maxsize=256)
def kit_of(resources: Resources, own: Entries = (), chase: Chase | None = None) -> Kit:
    """What would do nothing in this chase, such as Hold Person on a dragon, is not known to help."""
    found: dict[object, list[Use]] = {}
    for listed, features in ((True, resources.features), (False, resources.others)):
        for feature in features:
            help_ = _help(feature, own, chase)
            if (listed or help_) and not takes_too_long(feature):
                # Web from a slot and Web from a wand are one choice.
                same = feature.identifier if help_ and feature.identifier else feature.name
                key = (same, help_, feature.spell_level is None)
                found.setdefault(key, []).extend(_uses(feature, help_, resources))
    every = [_means(uses) for uses in found.values() if uses]
    return Kit(
        helpful=tuple(sorted((each for each in every if each.help), key=_rank)),
        rest=tuple(sorted((each for each in every if not each.help), key=lambda each: each.name.casefold())),
    )
