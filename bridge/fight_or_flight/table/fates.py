"""After an escape: what it cost, and what became of each creature."""

from collections.abc import Iterator
from functools import partial

from ..protocol.commands import AddDead, ReadResources, Spend
from ..protocol.facts import Resources
from ..protocol.prompts import Option
from ..protocol.refusal import Refusal
from ..rules.phrase import say
from . import rolling
from .offers import Button, Offer, Reply, number, required, select, text, when, worded
from .retreat import Fate, Member, Price, Retreat
from .table import Table

_FATES: dict[str, Fate] = {"injured": "injured", "captured": "captured", "killed": "killed"}


def with_role(retreat: Retreat, role: str) -> list[str]:
    return [key for key, member in retreat.scene.members.items() if member.role == role]


def lost(retreat: Retreat) -> list[str]:
    """Those who stayed and did not get out, and those who were left."""
    members = retreat.scene.members
    stayers = with_role(retreat, "stays") if retreat.stayers == "lost" else []
    return stayers + [key for key in with_role(retreat, "down") if members[key].carrier is None]


def got_away(retreat: Retreat) -> list[str]:
    members = retreat.scene.members
    walked = with_role(retreat, "runs") + (with_role(retreat, "stays") if retreat.stayers == "escape" else [])
    walked = [key for key in walked if key not in retreat.fates]
    return walked + [key for key in with_role(retreat, "down") if members[key].carrier in walked]


def _kill(table: Table, retreat: Retreat, member: Member) -> None:
    if member.actor:
        table.write(retreat, AddDead(actor=member.actor, receipt=table.new_id()), "dead", member.name)
    elif member.combatant:
        retreat.notes.append(say("note.mark_dead", name=member.name))


def _befall(table: Table, retreat: Retreat, keys: list[str], reply: Reply) -> None:
    members = retreat.scene.members
    for index, key in enumerate(keys):
        if fate := _FATES.get(reply.texts.get(f"fate{index}", "")):
            for each in [key, *(other for other, member in members.items() if member.carrier == key)]:
                retreat.fates[each] = fate
                if fate == "killed":
                    _kill(table, retreat, members[each])


def margin(retreat: Retreat) -> int:
    contest = retreat.scene.contest
    dice = rolling.rolled(retreat, contest)
    return min(min(dice.flight) + lead - die for lead, die in zip(contest.leads, dice.fights, strict=True))


def suggested_hit_dice(by: int) -> int:
    """The narrower the escape, the more it took out of them."""
    return 3 if by <= 3 else 2 if by <= 6 else 1


def _pay(table: Table, retreat: Retreat, reply: Reply) -> None:
    hit_dice = required(reply, "hit_dice") if reply.texts["cost"] == "hit_dice" else 0
    retreat.price = Price(hit_dice=hit_dice, note=reply.texts.get("cost_note", ""))
    runners = with_role(retreat, "runs")
    _befall(table, retreat, runners, reply)
    if reply.texts["cost"] == "note" and not retreat.price.note:
        raise Refusal("invalid", say("error.required", field=say("field.cost_note")))
    if reply.texts["cost"] == "members" and retreat.fates.keys().isdisjoint(runners):
        raise Refusal("invalid", say("error.pick_someone"))
    members = retreat.scene.members
    if hit_dice and (shared := [members[key].name for key in runners if not members[key].actor]):
        retreat.notes.append(say("note.hit_dice_by_hand", names=shared))
    actors = sorted({actor for key in runners if (actor := retreat.scene.members[key].actor)})
    if hit_dice and actors:
        table.write(retreat, ReadResources(actors=actors), "hit_dice")


def spend_hit_dice(table: Table, retreat: Retreat, resources: dict[str, Resources]) -> None:
    """The smallest dice go first, and nobody goes below zero."""
    assert retreat.price is not None
    members = [retreat.scene.members[key] for key in with_role(retreat, "runs")]
    for actor, name in {member.actor: member.name for member in members if member.actor}.items():
        owed = retreat.price.hit_dice
        pools = resources[actor].pools if actor in resources else {}
        for pool_id, pool in sorted(pools.items(), key=lambda each: each[1].level):
            if pool.kind == "hit_dice" and (amount := min(owed, pool.left)):
                owed -= amount
                spend = Spend(actor=actor, pool=pool_id, amount=amount, receipt=table.new_id())
                table.write(retreat, spend, "hit_die", name)
        if owed:
            retreat.notes.append(say("note.few_hit_dice", name=name, count=retreat.price.hit_dice - owed))


def _cost_offer(table: Table, retreat: Retreat) -> Offer:
    members, by = retreat.scene.members, margin(retreat)
    harm = worded("fate", "unharmed", "captured", "killed")
    fields = [
        select("cost", worded("cost", "hit_dice", "members", "note", "none")),
        when(number("hit_dice", suggested_hit_dice(by), 1, 20), "cost", "hit_dice"),
        *(
            when(select(f"fate{index}", harm, label=members[key].name), "cost", "members")
            for index, key in enumerate(with_role(retreat, "runs"))
        ),
        when(text("cost_note"), "cost", "hit_dice", "members", "note"),
    ]
    button = Button("apply", say("choice.pay"), partial(_pay, table, retreat), primary=True)
    suggestion = say("cost.suggested", margin=by, count=suggested_hit_dice(by))
    return Offer(f"{retreat.id}:cost:0", [button], say("cost.title"), [suggestion], fields)


def _carry(retreat: Retreat, reply: Reply) -> None:
    members = retreat.scene.members
    for index, key in enumerate(with_role(retreat, "down")):
        members[key] = members[key].carried_by(reply.texts[f"carrier{index}"] or None)
    retreat.down_settled = True


def _down_offer(retreat: Retreat) -> Offer:
    members = retreat.scene.members
    options: list[Option] = [{"value": "", "label": say("down.left")}]
    options += [
        {"value": key, "label": say("down.by", name=members[key].name)} for key in with_role(retreat, "runs")
    ]
    carriers = {option["value"] for option in options}
    fields = [
        select(f"carrier{index}", options, carrier if carrier in carriers else "", members[key].name)
        for index, key in enumerate(with_role(retreat, "down"))
        for carrier in [members[key].carrier]
    ]
    button = Button("apply", say("choice.record"), partial(_carry, retreat), primary=True)
    return Offer(f"{retreat.id}:down:0", [button], say("down.title"), fields=fields)


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    if retreat.outcome == "flight_success" and retreat.price is None:
        yield _cost_offer(table, retreat)
    if not retreat.down_settled:
        yield _down_offer(retreat)
    elif unnamed := [key for key in lost(retreat) if key not in retreat.fates]:
        members = retreat.scene.members
        fields = [
            select(f"fate{index}", worded("fate", *_FATES), "captured", members[key].name)
            for index, key in enumerate(unnamed)
        ]
        button = Button(
            "apply", say("choice.record"), partial(_befall, table, retreat, unnamed), primary=True
        )
        yield Offer(f"{retreat.id}:fates:0", [button], say("fate.title"), fields=fields)
