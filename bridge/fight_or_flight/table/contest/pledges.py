"""Special contributions: what a creature can offer, what it costs, and whether that is still there."""

from collections import Counter
from collections.abc import Iterable, Mapping

from ...protocol.facts import Resources
from ...rules.contributions import Contribution, Maneuver, Other, worth
from ...rules.phrase import Phrase, say, signed
from ...rules.settings import Settings
from ...systems.dnd5e.means import Kit, Use
from ..prompts.question import Reply
from ..state.contest import Casting, Pledge
from ..state.table import Table
from . import menu


def pledge_of(table: Table, key: str, use: Use, contribution: Contribution | None) -> Pledge:
    # An actor that stands for several creatures must not pay for one of them.
    own = table.own_actor(key)
    feature = use.feature
    casting = Casting(feature=feature.id, level=use.level, concentration=use.concentration, settled=not own)
    return Pledge(
        name=use.feature.name,
        contribution=contribution,
        actor=table.facts[key].actor,
        costs=list(use.costs) if own else [],
        by_hand=use.feature.by_hand or (not own and bool(use.costs)),
        once=use.once,
        leaves=bool(use.help and use.help.leaves),
        notes=menu.notes(use),
        casting=casting,
    )


def picked(table: Table, key: str, found: Kit, reply: Reply) -> Pledge:
    """The pledge for what was picked. If a player picks what is not known to help, the GM must allow it."""
    use = found.use(reply.texts["what"])
    gives = use.contribution if use else None
    if gives is None and reply.texts["kind"] == "maneuver":
        gives = Maneuver(kind="maneuver", degree=reply.required("degree"), focus=reply.required("focus"))
    elif gives is None and reply.click.gm:
        gives = Other(kind="other", bonus=reply.required("bonus"))
    if use:
        pledge = pledge_of(table, key, use, gives)
    else:
        name = reply.texts["feature"] or say("way_to_help.other")
        pledge = Pledge(name=name, contribution=gives, actor=table.facts[key].actor, by_hand=True)
    if gives and not (reply.click.gm or (use and use.help)):
        pledge.contribution, pledge.suggested = None, worth(gives, table.rules)
    return pledge


def described(pledge: Pledge) -> str | Phrase:
    return say("way_to_help.feature", name=pledge.name, price=pledge.notes) if pledge.notes else pledge.name


def pledge_line(pledge: Pledge, rules: Settings) -> Phrase:
    if pledge.gone:
        return say("part.gone", name=pledge.name)
    if pledge.contribution is None:
        return say("part.unpriced", name=pledge.name)
    key = "part.pledged_by_hand" if pledge.by_hand else "part.pledged"
    return say(key, name=described(pledge), bonus=signed(worth(pledge.contribution, rules)))


def unaffordable(pledges: Iterable[Pledge], resources: Mapping[str, Resources]) -> list[Pledge]:
    """The pledges that can no longer be paid for. Linked tokens of one actor share its pools."""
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
