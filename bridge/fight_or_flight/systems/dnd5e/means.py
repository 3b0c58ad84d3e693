"""What an actor could contribute now: each spell, feature or item once, with every way to pay for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from ...protocol.facts import Cost, Feature, Pool, Resources
from ...rules.contributions import Contribution, Mends, Other, Spell
from .chase import Chase
from .escapes import HOWS, Entries, Help, identity_of, is_unlisted, look_up, price_of, takes_too_long
from .identity import identify

_HIGHEST_SPELL = 9
_HIGHEST_COMMON_SLOT = 5
DOWN = "down"  # the one ill that is not a condition


@dataclass(frozen=True)
class Patient:
    """A creature of the user's Force, and what ails it. In a `Use`, only what that use would mend."""

    key: str
    name: str
    ills: frozenset[str]
    is_user: bool = False

    @property
    def ill(self) -> Literal["down", "held", "frightened", "blinded"]:
        """The worst of them, in a word."""
        if self.ills <= {"frightened", "blinded"}:
            return "blinded" if "blinded" in self.ills else "frightened"
        return "down" if DOWN in self.ills else "held"

    @property
    def mends(self) -> Mends:
        return Mends(
            creature=self.name, id=self.key, revives=DOWN in self.ills, ends=sorted(self.ills - {DOWN})
        )


@dataclass(frozen=True)
class Use:
    """One feature, paid for in one way."""

    id: str
    feature: Feature
    help: Help | None
    level: int | None  # that it is cast at; None unless it is a spell
    costs: tuple[Cost, ...]
    pool: Pool | None  # the one to name: its slot, or else the first that it draws on
    patients: tuple[Patient, ...] = ()
    ends: str = ""  # what its user is concentrating on, if this would end it

    @cached_property
    def contribution(self) -> Contribution | None:
        """What it gives once it is allowed. None if only the GM can say."""
        mends = self.patients[0].mends if self.patients else None
        others = [each.mends for each in self.patients[1:]]
        if self.level is not None:
            return Spell(kind="spell", level=self.level, mends=mends, also_mends=others)
        return (
            Other(kind="other", bonus=self.help.bonus, mends=mends, also_mends=others) if self.help else None
        )

    @property
    def concentration(self) -> bool:
        return self.feature.concentration or bool(self.help and "concentration" in self.help.traits)

    @property
    def upcast(self) -> bool:
        return self.level != self.feature.spell_level and self.level is not None

    @cached_property
    def slips_free(self) -> bool:
        return any(each.is_user and each.ill == "held" for each in self.patients)

    @cached_property
    def rescued(self) -> frozenset[str]:
        """Those whom it gets up or frees."""
        return frozenset(each.key for each in self.patients if each.ill in ("down", "held"))

    def idle_levels(self, edition: int) -> int:
        """How far it is raised only for its bonus. A pact slot leaves no choice."""
        chosen = self.feature.needs_slot and not (self.pool and self.pool.kind == "pact")
        if not (chosen and self.help and edition in self.help.flat):
            return 0
        return (self.level or 0) - (self.feature.spell_level or 0)

    @cached_property
    def cost(self) -> float:
        """In spell levels: what it gives, weighed by how hard it is to get back."""
        ending = price_of("concentration") * bool(self.ends)
        if not self.costs and not self.feature.by_hand:
            return ending
        gives = self.level or (self.help.bonus if self.help else 0)
        cost = max(1, gives) * price_of(self._scarcity) + ending
        if not self.feature.needs_slot or (self.pool and self.pool.kind == "pact"):
            return cost
        raised = gives - (self.feature.spell_level or 0)
        return (
            cost + raised * price_of("upcast") + max(0, gives - _HIGHEST_COMMON_SLOT) * price_of("great_slot")
        )

    @property
    def _scarcity(self) -> str:
        if self.help and "cheap" in self.help.traits:
            return "cheap"
        return (self.pool.recovery if self.pool else None) or (
            "never" if self.feature.consumable else "long_rest"
        )

    @cached_property
    def once(self) -> str | None:
        """What it does, where doing that twice adds nothing. Each creature may use a getaway of its own."""
        help_ = self.help
        if self.patients:
            return f"mend {self.patients[0].ill} {self.patients[0].key}"
        if not help_ or (help_.personal and not (help_.effect and self.costs)):
            return None
        return "all away" if help_.how == "teleports" else help_.effect or identity_of(self.feature)


@dataclass(frozen=True)
class Means:
    """A spell, feature or item. Its uses run from the cheapest."""

    name: str
    help: Help | None
    uses: tuple[Use, ...]

    @property
    def patients(self) -> tuple[Patient, ...]:
        return self.uses[0].patients


@dataclass(frozen=True)
class Kit:
    helpful: tuple[Means, ...]  # the best first
    rest: tuple[Means, ...]  # by name

    @property
    def suggested(self) -> list[tuple[Means, Help]]:
        """What its user may be advised to use."""
        return [(means, means.help) for means in self.helpful if means.help and means.help.suggested]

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
        if pool.casts(feature.spell_level or 0):
            paid = (*costs, Cost(pool=id_, amount=pool.price))
            yield Use(f"{feature.id}|{id_}", feature, help_, min(_HIGHEST_SPELL, pool.level), paid, pool)


def _has(resources: Resources, identifier: str) -> bool:
    return any(identify(each, {identifier}) for each in (*resources.features, *resources.others))


def _help(feature: Feature, resources: Resources, own: Entries, chase: Chase | None) -> Help | None:
    # A cantrip gives +0. Where an item has a price, its free activities only follow up the paid one.
    is_cantrip = feature.spell_level == 0
    is_later_step = feature.activity and not (feature.costs or feature.needs_slot or feature.by_hand)
    found = None if is_cantrip or is_later_step else look_up(feature, own)
    if not found or not all(_has(resources, each) for each in found.needs):
        return None
    if chase is None or chase.suits(found):
        return found
    # What does nothing to these foes may still mend a friend.
    cure = Help("mends", found.bonus, mends=found.mends, reach=found.reach, flat=found.flat)
    return cure if found.mends else None


def _means(uses: list[Use]) -> Means:
    # A use that must be deducted by hand is mostly an activity that recharges the item, so it comes last.
    uses = [use for use in uses if not use.feature.by_hand] or uses
    distinct = {(use.level, tuple((c.pool, c.amount) for c in use.costs)): use for use in reversed(uses)}
    ordered = sorted(distinct.values(), key=_dearness)
    names = (use.feature.name for use in uses if use.feature.needs_slot)
    return Means(next(names, ordered[0].feature.name), uses[0].help, tuple(ordered))


def _dearness(use: Use) -> tuple[int, float, bool, int]:
    return use.level or 0, use.cost, not use.feature.needs_slot, sum(cost.amount for cost in use.costs)


def _rank(means: Means) -> tuple[bool, bool, int, int, str]:
    """What was made for such foes comes first, as Turn Undead was. The rest go by what they give."""
    first, help_ = means.uses[0], means.help
    assert help_ is not None
    gain = help_.bonus if first.feature.spell_level is None else first.feature.spell_level
    made_for_them = bool(help_.only) and "single" not in help_.traits and help_.how != "distracts"
    return (
        not help_.suggested,
        not (made_for_them or help_.how == "counters"),
        -gain,
        HOWS.index(help_.how),
        means.name,
    )


@lru_cache(maxsize=256)
def kit_of(resources: Resources, own: Entries = (), chase: Chase | None = None) -> Kit:
    """What would do nothing in this chase, such as Hold Person on a dragon, is not known to help."""
    found: dict[object, list[Use]] = {}
    for listed, features in ((True, resources.features), (False, resources.others)):
        for feature in features:
            help_ = _help(feature, resources, own, chase)
            if (help_ or (listed and not is_unlisted(feature))) and not takes_too_long(feature):
                # Web from a slot and Web from a wand are one choice.
                key = (identity_of(feature) if help_ else feature.name, help_, feature.spell_level is None)
                found.setdefault(key, []).extend(_uses(feature, help_, resources))
    every = [_means(uses) for uses in found.values() if uses]
    return Kit(
        helpful=tuple(sorted((each for each in every if each.help), key=_rank)),
        rest=tuple(sorted((each for each in every if not each.help), key=lambda each: each.name.casefold())),
    )
