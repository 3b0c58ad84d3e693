"""The price of a narrow escape: the GM picks one kind of cost, or none."""

from collections.abc import Iterator
from functools import partial

from ...rules.phrase import Phrase, say
from ..prompts.fields import select, text, when, worded
from ..prompts.question import Offer, Question, Reply, choice
from ..state.aftermath import Draw, Price
from ..state.retreat import Retreat
from ..state.table import Table
from .costs import COSTS, Audience
from .fates import are_monsters
from .lots import are_settled


def _pay(table: Table, retreat: Retreat, reply: Reply) -> None:
    price = retreat.aftermath.price = Price(kind=reply.texts["cost"], note=reply.texts.get("cost_note", ""))
    if cost := COSTS.get(price.kind):
        cost.pay(table, retreat, price, reply)


def told(retreat: Retreat, audience: Audience) -> list[Phrase]:
    price = retreat.aftermath.price
    if price is None:
        return []
    lines = COSTS[price.kind].told(price, audience) if price.kind in COSTS else []
    if price.note:
        return [*lines, say("card.cost_note", text=price.note)]
    # If someone was lost, the card must not say "no cost".
    return [say("card.no_cost")] if price.kind == "none" and not retreat.aftermath.fates else lines


def _margin(retreat: Retreat) -> int:
    """By how much the runners beat their closest pursuer."""
    contest = retreat.scene.contest
    dice = retreat.contest.rolled(contest)
    return min(min(dice.flight) + lead - die for lead, die in zip(contest.leads, dice.fights, strict=True))


def drawn(draw: Draw) -> list[Phrase]:
    """For the GM alone."""
    return [say("cost.drawn", table=draw.table, text=each) for each in draw.results]


def _decide(draw: Draw, reply: Reply) -> None:
    draw.shown, draw.kept_back = reply.choice == "show_draw", reply.choice == "keep_draw"


def _draw_offer(retreat: Retreat, draw: Draw) -> Offer:
    choices = [choice("show_draw", primary=True), *([] if draw.kept_back else [choice("keep_draw")])]
    question = Question(f"{retreat.id}:draw:0", choices, say("cost.table"), drawn(draw))
    question.place = "folded" if draw.kept_back else "body"
    return Offer(question, partial(_decide, draw))


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    if (price := retreat.aftermath.price) and price.draw and not price.draw.shown:
        yield _draw_offer(retreat, price.draw)
    if retreat.outcome != "flight_success" or retreat.aftermath.price or not are_settled(retreat):
        return
    margin, monsters = _margin(retreat), are_monsters(retreat.scene)
    costs = {id_: cost for id_, cost in COSTS.items() if cost.is_offered(table)}
    fields = [
        select("cost", worded("cost", *costs, "none"), "none" if monsters else None),
        *(when(each, "cost", id_) for id_ in costs for each in costs[id_].fields(table, retreat, margin)),
        when(text("cost_note"), "cost", *costs),
    ]
    suggested = retreat.scene.encounter.settings.suggested_hit_dice(margin)
    line = say("cost.monsters" if monsters else "cost.suggested", margin=margin, count=suggested)
    pay = choice("apply", say("choice.pay"), primary=True)
    pay["throws"] = {"formula": "damage", "table": "table"}
    question = Question(f"{retreat.id}:cost:0", [pay], say("cost.title"), [line], fields)
    yield Offer(question, partial(_pay, table, retreat))
