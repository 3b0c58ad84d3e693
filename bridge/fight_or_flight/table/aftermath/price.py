"""The price of a narrow escape: the GM picks one kind of cost, or none."""

from collections.abc import Iterator
from functools import partial

from ...rules.contest import Contest
from ...rules.phrase import Phrase, say
from ..prompts.fields import select, text, when, worded
from ..prompts.offer import Offer
from ..prompts.question import Question, Reply, choice
from ..state.aftermath import Price
from ..state.retreat import Retreat
from ..state.table import Table
from .costs import COSTS, Audience
from .fates import are_monsters
from .lots import are_settled


def _pay(table: Table, retreat: Retreat, reply: Reply) -> None:
    price = retreat.aftermath.price = Price(note=reply.texts.get("cost_note", ""))
    if cost := COSTS.get(reply.texts["cost"]):
        cost.pay(table, retreat, price, reply)


def told(retreat: Retreat, audience: Audience) -> list[Phrase]:
    price = retreat.aftermath.price
    if price is None:
        return []
    paid = [cost for cost in COSTS.values() if cost.was_paid(retreat, price)]
    return [line for cost in paid for line in cost.told(price, audience)] if paid else [say("card.no_cost")]


def _margin(retreat: Retreat) -> int:
    """By how much the runners beat their closest pursuer."""
    contest = Contest(retreat.scene.encounter)
    dice = retreat.contest.rolled(contest)
    return min(min(dice.flight) + lead - die for lead, die in zip(contest.leads, dice.fights, strict=True))


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    if retreat.outcome != "flight_success" or retreat.aftermath.price or not are_settled(retreat):
        return
    margin, monsters = _margin(retreat), are_monsters(retreat.scene)
    fields = [
        select("cost", worded("cost", *COSTS, "none"), "none" if monsters else None),
        *(when(each, "cost", cost.id) for cost in COSTS.values() for each in cost.fields(retreat, margin)),
        when(text("cost_note"), "cost", *COSTS),
    ]
    suggested = retreat.scene.encounter.settings.suggested_hit_dice(margin)
    line = say("cost.monsters" if monsters else "cost.suggested", margin=margin, count=suggested)
    pay = choice("apply", say("choice.pay"), primary=True)
    question = Question(f"{retreat.id}:cost:0", [pay], say("cost.title"), [line], fields)
    yield Offer(question, partial(_pay, table, retreat))
