"""Special contributions: what a creature can offer, what it costs, and whether that is still there."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ..protocol.facts import Cost, Feature, Resources
from ..protocol.prompts import Option, PromptField
from ..protocol.snapshot import CreatureFacts
from ..rules.encounter import Contribution, Maneuver, Other, Spell
from ..rules.phrase import Phrase, say
from ..text.words import word
from .offers import Reply, number, required, select, text, when, worded
from .retreat import Pledge

SOMETHING_ELSE = "other"
BONUS_RANGE = (-100, 100)


@dataclass
class Way:
    """One feature, paid for in one way."""

    value: str
    feature: Feature
    level: int | None
    costs: list[Cost]
    price: Phrase


def _ways(resources: Resources) -> Iterator[Way]:
    pools = resources.pools
    slots = sorted(
        ((pool_id, pool) for pool_id, pool in pools.items() if pool.kind in ("slot", "pact") and pool.left),
        key=lambda each: each[1].level,
    )
    for feature in resources.features:
        costs = list(feature.costs)
        if not all(cost.pool in pools and pools[cost.pool].left >= cost.amount for cost in costs):
            continue
        if feature.needs_slot:
            for pool_id, pool in slots:
                if pool.level >= (feature.spell_level or 0):
                    price = say(f"price.{pool.kind}", level=pool.level, left=pool.left)
                    paid = [*costs, Cost(pool=pool_id, amount=1)]
                    yield Way(f"{feature.id}|{pool_id}", feature, min(9, pool.level), paid, price)
            continue
        if costs:
            pool = pools[costs[0].pool]
            key = "price.pool" if pool.name and pool.name != feature.name else "price.uses"
            price = say(key, amount=costs[0].amount, pool=pool.name, left=pool.left)
        else:
            price = say("price.by_hand" if feature.by_hand else "price.free")
        yield Way(f"{feature.id}|", feature, feature.spell_level, costs, price)


def _option(way: Way) -> Option:
    name = way.feature.name
    if way.level is None:
        label, group = say("way_to_help.feature", name=name, price=way.price), "features"
    else:
        label = say("way_to_help.spell", name=name, price=way.price, bonus=way.level)
        group = "spells" if way.level else "cantrips"
    return {"value": way.value, "label": label, "group": say(f"group.{group}")}


def fields(resources: Resources) -> tuple[list[PromptField], list[PromptField]]:
    """The fields for anyone, and those for the GM alone."""
    ways = sorted(_ways(resources), key=lambda way: (way.level is None, way.level == 0, way.feature.name))
    unpriced = [way.value for way in ways if way.level is None]
    asked = [
        select("what", [*map(_option, ways), *worded("way_to_help", SOMETHING_ELSE)]),
        when(text("feature"), "what", SOMETHING_ELSE),
        when(select("kind", worded("kind", "other", "maneuver")), "what", SOMETHING_ELSE, *unpriced),
        when(number("degree", 1, 0, 9), "kind", "maneuver"),
        when(number("focus", 0, 0, 20), "kind", "maneuver"),
    ]
    return asked, [when(number("bonus", None, *BONUS_RANGE), "kind", "other")]


def pledge(resources: Resources, facts: CreatureFacts, reply: Reply, *, shared: bool) -> Pledge:
    way = next((each for each in _ways(resources) if each.value == reply.texts["what"]), None)
    contribution: Contribution | None = None
    if way and way.level is not None:
        contribution = Spell(kind="spell", level=way.level)
    elif reply.texts["kind"] == "maneuver":
        contribution = Maneuver(
            kind="maneuver", degree=required(reply, "degree"), focus=required(reply, "focus")
        )
    elif reply.click.gm:
        contribution = Other(kind="other", bonus=required(reply, "bonus"))
    if way is None:
        name = reply.texts["feature"] or word(say("way_to_help.other"))
        return Pledge(name=name, contribution=contribution, actor=facts.actor, by_hand=True)
    # An actor that stands for several creatures must not pay for one of them.
    return Pledge(
        name=way.feature.name,
        contribution=contribution,
        actor=facts.actor,
        costs=[] if shared else way.costs,
        by_hand=way.feature.by_hand or (shared and bool(way.costs)),
    )


def unaffordable(pledges: list[Pledge], resources: dict[str, Resources]) -> list[Pledge]:
    """Those that can no longer be paid for. Linked tokens of one actor share its pools."""
    left = Counter(
        {(actor, id_): pool.left for actor, has in resources.items() for id_, pool in has.pools.items()}
    )
    short = []
    for each in pledges:
        price: Counter[tuple[str, str]] = Counter()
        for cost in each.costs:
            price[each.actor, cost.pool] += cost.amount
        if price <= left:
            left -= price
        else:
            short.append(each)
    return short
