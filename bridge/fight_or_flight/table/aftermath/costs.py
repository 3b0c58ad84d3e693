"""The kinds of cost that a narrow escape can have. A new kind is a class here, and an entry in `COSTS`."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from typing import ClassVar, Protocol

from ...protocol.commands import MarkDrawn, ReadResources, ReadVitals, Spend
from ...protocol.facts import Cost, Vitals
from ...protocol.incoming import Ack
from ...protocol.prompts import PromptField
from ...protocol.refusal import Refusal
from ...rules.phrase import Phrase, say, term
from ...text.crowds import Crowd
from ..prompts.fields import number, select, text
from ..prompts.question import Reply
from ..state.aftermath import Damage, Draw, Price
from ..state.retreat import Retreat, Write
from ..state.table import Table
from ..writes import Chore, Purpose, by_opposite, refund
from .fates import befall, fate_fields
from .lots import ran


class Audience(Protocol):
    """What players know of the creatures."""

    def crowd(self, keys: Iterable[str]) -> Crowd: ...

    def owned(self, key: str) -> bool: ...


class EscapeCost(ABC):
    """How one kind of cost is offered, paid and told. The `Purpose` of each write says how it is undone."""

    id: ClassVar[str]  # The catalogue words it as `cost.<id>`.

    def is_offered(self, table: Table) -> bool:
        return True

    def fields(self, table: Table, retreat: Retreat, margin: int) -> list[PromptField]:
        """What the GM is asked once this cost is chosen."""
        return []

    @abstractmethod
    def pay(self, table: Table, retreat: Retreat, price: Price, reply: Reply) -> None:
        """Record it in `price`, and order its writes."""

    def told(self, price: Price, audience: Audience) -> list[Phrase]:
        """Its lines on the card, which every player reads. By default it has none."""
        return []


def _payers(table: Table, retreat: Retreat) -> dict[str, str | None]:
    """Each runner's actor, or None if that actor stands for other creatures too."""
    return {key: table.actor_to_write(retreat, key) for key in ran(retreat)}


def _payers_names(table: Table, retreat: Retreat) -> dict[str | None, str]:
    """By the actor that each had at the roll, and by the one that it has now."""
    members = retreat.scene.members
    names = {member.actor: member.name for member in members.values()}
    return names | {actor: members[key].name for key, actor in _payers(table, retreat).items()}


def _actors_to_charge(table: Table, retreat: Retreat, by_hand: Chore) -> list[str]:
    """The runners' own actors. The other runners are left to the GM."""
    payers = _payers(table, retreat)
    if shared := [retreat.scene.members[key].name for key in payers if not payers[key]]:
        by_hand.note(retreat, names=shared)
    return sorted({actor for actor in payers.values() if actor})


class HitDice(EscapeCost):
    id = "hit_dice"

    def __init__(self) -> None:
        self._by_hand = Chore("hit_dice_by_hand", after_undo="give_back_hit_dice")
        self._not_spent = Chore("failed.hit_die", after_undo="give_back_hit_die")
        self._read = Purpose("hit_dice", then=self._spend_smallest_first)
        self._spend = Purpose("hit_die", self._not_spent, undo=refund)

    def fields(self, table: Table, retreat: Retreat, margin: int) -> list[PromptField]:
        return [number("hit_dice", retreat.scene.encounter.settings.suggested_hit_dice(margin), 1, 20)]

    def pay(self, table: Table, retreat: Retreat, price: Price, reply: Reply) -> None:
        price.hit_dice, payers = reply.required("hit_dice"), _payers(table, retreat)
        price.taken = {key: price.hit_dice for key in payers if not payers[key]}
        if actors := _actors_to_charge(table, retreat, self._by_hand):
            self._read.send(table, retreat, ReadResources(actors=actors))

    def _spend_smallest_first(self, table: Table, retreat: Retreat, ack: Ack) -> None:
        assert retreat.aftermath.price is not None
        payers = {actor: key for key, actor in _payers(table, retreat).items()}
        taken = retreat.aftermath.price.taken
        price, names = retreat.aftermath.price.hit_dice, _payers_names(table, retreat)
        for actor, has in ack.resources.items():
            owed, name = price, names.get(actor, "?")
            for pool_id, pool in sorted(has.pools.items(), key=lambda each: each[1].level):
                if pool.kind == "hit_dice" and (amount := min(owed, pool.left)):
                    owed -= amount
                    spend = Spend(actor=actor, pool=pool_id, amount=amount, receipt=table.new_id())
                    self._spend.send(table, retreat, spend, name)
            if taken is not None and actor in payers:
                taken[payers[actor]] = price if has.hit_dice_unknown else price - owed
            if has.hit_dice_unknown:
                self._not_spent.note(retreat, name=name)
            elif owed:
                Chore("few_hit_dice").note(retreat, name=name, count=price - owed)

    def told(self, price: Price, audience: Audience) -> list[Phrase]:
        if price.taken is None:  # It was paid before each creature's share was kept.
            return [say("card.hit_dice", count=price.hit_dice)]
        payers = defaultdict(list)
        for key, taken in price.taken.items():
            # How many hit dice the GM's creatures had is not for players to know.
            payers[taken if audience.owned(key) else price.hit_dice].append(key)
        return [
            say("story.hit_dice", who=who, count=count) if count else say("story.no_hit_dice", who=who)
            for count in sorted(payers, reverse=True)
            if (who := audience.crowd(payers[count]))
        ]


_HARM_BY_HAND = Chore("harm_by_hand", after_undo="undo_harm")
_NOT_HARMED = Chore("failed.harm", after_undo="undo_one_harm")
_SPARED = Chore("spared")


class Harm(EscapeCost):
    """A cost that each runner pays with its health. It never fells one of them: they did get away."""

    def __init__(self) -> None:
        unread = Chore("failed.read_vitals", after_undo="undo_any_harm")
        self._read = Purpose(f"read_{self.id}", unread, then=self._harm_each)

    def _begin(self, table: Table, retreat: Retreat, damage: int = 0, damage_type: str = "") -> None:
        if actors := _actors_to_charge(table, retreat, _HARM_BY_HAND):
            self._read.send(table, retreat, ReadVitals(actors=actors, damage=damage, damage_type=damage_type))

    def _harm_each(self, table: Table, retreat: Retreat, ack: Ack) -> None:
        asked, names = retreat.writes[ack.command].command, _payers_names(table, retreat)
        assert isinstance(asked, ReadVitals)
        for actor in asked.actors:
            if actor in ack.vitals:
                self._harm(table, retreat, actor, names.get(actor, "?"), ack.vitals[actor])
            else:
                _NOT_HARMED.note(retreat, name=names.get(actor, "?"))

    @abstractmethod
    def _harm(self, table: Table, retreat: Retreat, actor: str, name: str, vitals: Vitals) -> None: ...


class Exhaustion(Harm):
    id = "exhaustion"

    def __init__(self) -> None:
        super().__init__()
        self._tire = Purpose("exhaustion", _NOT_HARMED, undo=self._rest)

    def pay(self, table: Table, retreat: Retreat, price: Price, reply: Reply) -> None:
        self._begin(table, retreat)

    def _harm(self, table: Table, retreat: Retreat, actor: str, name: str, vitals: Vitals) -> None:
        assert retreat.aftermath.price is not None
        if vitals.tireless:
            Chore("tireless").note(retreat, name=name)
        elif vitals.stamina and vitals.stamina.amount > 1:
            spend = Spend(actor=actor, pool=vitals.stamina.pool, amount=1, receipt=table.new_id())
            retreat.aftermath.price.stamina[spend.receipt] = vitals.stamina.amount - 1
            self._tire.send(table, retreat, spend, name)
        else:
            _SPARED.note(retreat, name=name)

    def _rest(self, table: Table, retreat: Retreat, write: Write) -> None:
        """dnd5e changes the level in a later write of its own, so the acknowledgement could not report it."""
        assert isinstance(write.command, Spend)
        assert retreat.aftermath.price is not None
        left = retreat.aftermath.price.stamina[write.command.receipt]
        refund(table, retreat, write.model_copy(update={"left": left}))

    def told(self, price: Price, audience: Audience) -> list[Phrase]:
        return [say("card.exhaustion")]


DAMAGE_TYPES = (
    *("bludgeoning", "piercing", "slashing", "acid", "cold", "fire", "force"),
    *("lightning", "necrotic", "poison", "psychic", "radiant", "thunder"),
)


def _damage_type(id_: str) -> Phrase:
    return term(id_, id_.title())


class Wounds(Harm):
    """One roll serves all the runners, as for a fireball."""

    id = "damage"
    _wound = Purpose("damage", _NOT_HARMED, undo=refund)

    def fields(self, table: Table, retreat: Retreat, margin: int) -> list[PromptField]:
        dice = retreat.scene.encounter.settings.suggested_hit_dice(margin)
        types = {"": say("cost.untyped")} | {each: _damage_type(each) for each in DAMAGE_TYPES}
        return [text("damage", f"{dice}d6"), select("damage_type", types)]

    def pay(self, table: Table, retreat: Retreat, price: Price, reply: Reply) -> None:
        formula = "".join(reply.texts["damage"].lower().split())
        if reply.thrown.total is None:
            raise Refusal("invalid", say("error.formula", example="2d6+3"))
        total, kind = max(reply.thrown.total, 0), reply.texts["damage_type"]
        price.damage = Damage(formula=formula, total=total, type=kind)
        self._begin(table, retreat, total, kind)

    def _harm(self, table: Table, retreat: Retreat, actor: str, name: str, vitals: Vitals) -> None:
        owed = vitals.damage
        pools: tuple[tuple[Cost | None, int], ...] = ((vitals.temporary_hp, 0), (vitals.hp, 1))
        for pool, kept in pools:
            if pool and (amount := min(owed, pool.amount - kept)):
                owed -= amount
                spend = Spend(actor=actor, pool=pool.pool, amount=amount, receipt=table.new_id())
                self._wound.send(table, retreat, spend, name)
        if owed:
            _SPARED.note(retreat, name=name)

    def told(self, price: Price, audience: Audience) -> list[Phrase]:
        assert price.damage is not None
        damage = price.damage
        how: list[str | Phrase] = [damage.formula] * ("d" in damage.formula)
        how += [_damage_type(damage.type)] if damage.type else []
        return [say("card.damage_how" if how else "card.damage", amount=damage.total, how=how)]


UNTOLD = say("card.untold_cost")


class TableDraw(EscapeCost):
    """One draw for all the runners, from one of the world's roll tables."""

    id = "table"
    _not_used_up = Chore("failed.draw", after_undo="failed.return_draw")
    _use_up = Purpose("draw", _not_used_up, undo=by_opposite("return_draw"))

    def is_offered(self, table: Table) -> bool:
        return bool(table.world.tables)

    def fields(self, table: Table, retreat: Retreat, margin: int) -> list[PromptField]:
        tables = sorted(table.world.tables.items(), key=lambda each: each[1].casefold())
        return [select("table", dict(tables))]

    def pay(self, table: Table, retreat: Retreat, price: Price, reply: Reply) -> None:
        name = table.world.tables[reply.texts["table"]]
        if not reply.thrown.drawn:
            raise Refusal("invalid", say("error.nothing_drawn", name=name))
        price.draw = Draw(table=name, results=reply.thrown.drawn)
        if reply.thrown.used_up:
            self._use_up.send(table, retreat, MarkDrawn(results=reply.thrown.used_up, drawn=True))

    def told(self, price: Price, audience: Audience) -> list[Phrase]:
        if not (price.draw and price.draw.shown):
            return [UNTOLD]
        return [say("card.cost_note", text=each) for each in price.draw.results]


class Members(EscapeCost):
    """Some of the runners are captured or killed. They are told and undone as any other fate is."""

    id = "members"

    def fields(self, table: Table, retreat: Retreat, margin: int) -> list[PromptField]:
        fates, runners = ("unharmed", "captured", "killed"), enumerate(ran(retreat))
        return [
            each for index, key in runners for each in fate_fields(retreat, index, key, fates, "unharmed")
        ]

    def pay(self, table: Table, retreat: Retreat, price: Price, reply: Reply) -> None:
        befall(table, retreat, ran(retreat), reply)
        if retreat.aftermath.fates.keys().isdisjoint(ran(retreat)):
            raise Refusal("invalid", say("error.pick_someone"))


class OwnWords(EscapeCost):
    """Whatever the GM writes. Such a note can go with any other cost too, so `price.told` tells it."""

    id = "note"

    def pay(self, table: Table, retreat: Retreat, price: Price, reply: Reply) -> None:
        if not price.note:
            raise Refusal("invalid", say("error.required", field=say("field.cost_note")))


COSTS = {cost.id: cost for cost in (HitDice(), Exhaustion(), Wounds(), TableDraw(), Members(), OwnWords())}
