"""What a narrow escape costs."""

from collections.abc import Iterator
from functools import partial

from ...protocol.commands import ReadResources, Spend
from ...protocol.facts import Resources
from ...protocol.refusal import Refusal
from ...rules.phrase import say
from ..prompts.fields import number, select, text, when, worded
from ..prompts.offer import Offer
from ..prompts.question import Question, Reply, choice
from ..state.aftermath import Price
from ..state.retreat import Retreat
from ..state.table import Table
from .fates import are_monsters, befall


def _payers(table: Table, retreat: Retreat) -> dict[str, str | None]:
    return {key: table.actor_to_write(retreat, key) for key in retreat.scene.with_role("runs")}


def _pay(table: Table, retreat: Retreat, reply: Reply) -> None:
    cost, after, payers = reply.texts["cost"], retreat.aftermath, _payers(table, retreat)
    hit_dice = reply.required("hit_dice") if cost == "hit_dice" else 0
    after.price = Price(hit_dice=hit_dice, note=reply.texts.get("cost_note", ""))
    befall(table, retreat, list(payers), reply)
    if cost == "note" and not after.price.note:
        raise Refusal("invalid", say("error.required", field=say("field.cost_note")))
    if cost == "members" and after.fates.keys().isdisjoint(payers):
        raise Refusal("invalid", say("error.pick_someone"))
    if hit_dice and (shared := [retreat.scene.members[key].name for key in payers if not payers[key]]):
        retreat.note("hit_dice_by_hand", names=shared)
    if hit_dice and (actors := sorted({actor for actor in payers.values() if actor})):
        table.write(retreat, ReadResources(actors=actors), "hit_dice")


def spend_hit_dice(table: Table, retreat: Retreat, resources: dict[str, Resources]) -> None:
    """The smallest dice go first, and nobody goes below zero."""
    assert retreat.aftermath.price is not None
    price, members = retreat.aftermath.price.hit_dice, retreat.scene.members
    names = {members[key].actor: members[key].name for key in members}
    names |= {actor: members[key].name for key, actor in _payers(table, retreat).items()}
    for actor, has in resources.items():
        owed, name = price, names.get(actor, "?")
        for pool_id, pool in sorted(has.pools.items(), key=lambda each: each[1].level):
            if pool.kind == "hit_dice" and (amount := min(owed, pool.left)):
                owed -= amount
                spend = Spend(actor=actor, pool=pool_id, amount=amount, receipt=table.new_id())
                table.write(retreat, spend, "hit_die", name)
        if has.hit_dice_unknown:
            retreat.note("failed.hit_die", name=name)
        elif owed:
            retreat.note("few_hit_dice", name=name, count=price - owed)


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    scene, margin = retreat.scene, retreat.procedure.narrow_margin(retreat)
    if margin is None or retreat.aftermath.price:
        return
    suggested, monsters = scene.encounter.settings.suggested_hit_dice(margin), are_monsters(scene)
    harm = worded("fate", "unharmed", "captured", "killed")
    fields = [
        select("cost", worded("cost", "hit_dice", "members", "note", "none"), "none" if monsters else None),
        when(number("hit_dice", suggested, 1, 20), "cost", "hit_dice"),
        *(
            when(select(f"fate{index}", harm, label=scene.members[key].name), "cost", "members")
            for index, key in enumerate(scene.with_role("runs"))
        ),
        when(text("cost_note"), "cost", "hit_dice", "members", "note"),
    ]
    line = (
        say("cost.monsters", margin=margin)
        if monsters
        else say("cost.suggested", margin=margin, count=suggested)
    )
    pay = choice("apply", say("choice.pay"), primary=True)
    yield Offer(
        Question(f"{retreat.id}:cost:0", [pay], say("cost.title"), [line], fields),
        partial(_pay, table, retreat),
    )
