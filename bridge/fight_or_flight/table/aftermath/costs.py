"""The kinds of cost that a narrow escape can have. A new kind is a class here, and an entry in `COSTS`."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from typing import ClassVar, Protocol

from ...protocol.commands import ReadResources, Spend
from ...protocol.incoming import Ack
from ...protocol.prompts import PromptField
from ...protocol.refusal import Refusal
from ...rules.phrase import Phrase, say
from ...text.crowds import Crowd
from ..prompts.fields import number, select, worded
from ..prompts.question import Reply
from ..state.aftermath import Price
from ..state.retreat import Retreat
from ..state.table import Table
from ..writes import Chore, Purpose, refund
from .fates import befall
from .lots import ran


class Audience(Protocol):
    """What players know of the creatures."""

    def crowd(self, keys: Iterable[str]) -> Crowd: ...

    def owned(self, key: str) -> bool: ...


class EscapeCost(ABC):
    """How one kind of cost is offered, paid and told. The `Purpose` of each write says how it is undone."""

    id: ClassVar[str]  # The catalogue words it as `cost.<id>`.

    def fields(self, retreat: Retreat, margin: int) -> list[PromptField]:
        """What the GM is asked once this cost is chosen."""
        return []

    @abstractmethod
    def pay(self, table: Table, retreat: Retreat, price: Price, reply: Reply) -> None:
        """Record it in `price`, and order its writes."""

    @abstractmethod
    def was_paid(self, retreat: Retreat, price: Price) -> bool: ...

    def told(self, price: Price, audience: Audience) -> list[Phrase]:
        """Its lines on the card, which every player reads. By default it has none."""
        return []


def _payers(table: Table, retreat: Retreat) -> dict[str, str | None]:
    """Each runner's actor, or None if that actor stands for other creatures too."""
    return {key: table.actor_to_write(retreat, key) for key in ran(retreat)}


class HitDice(EscapeCost):
    id = "hit_dice"

    def __init__(self) -> None:
        self._by_hand = Chore("hit_dice_by_hand", after_undo="give_back_hit_dice")
        self._not_spent = Chore("failed.hit_die", after_undo="give_back_hit_die")
        self._read = Purpose("hit_dice", then=self._spend_smallest_first)
        self._spend = Purpose("hit_die", self._not_spent, undo=refund)

    def fields(self, retreat: Retreat, margin: int) -> list[PromptField]:
        return [number("hit_dice", retreat.scene.encounter.settings.suggested_hit_dice(margin), 1, 20)]

    def pay(self, table: Table, retreat: Retreat, price: Price, reply: Reply) -> None:
        price.hit_dice, payers = reply.required("hit_dice"), _payers(table, retreat)
        price.taken = {key: price.hit_dice for key in payers if not payers[key]}
        if shared := [retreat.scene.members[key].name for key in payers if not payers[key]]:
            self._by_hand.note(retreat, names=shared)
        if actors := sorted({actor for actor in payers.values() if actor}):
            self._read.send(table, retreat, ReadResources(actors=actors))

    def _spend_smallest_first(self, table: Table, retreat: Retreat, ack: Ack) -> None:
        assert retreat.aftermath.price is not None
        price, members = retreat.aftermath.price.hit_dice, retreat.scene.members
        names = {members[key].actor: members[key].name for key in members}
        payers = {actor: key for key, actor in _payers(table, retreat).items()}
        names |= {actor: members[key].name for actor, key in payers.items()}
        taken = retreat.aftermath.price.taken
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

    def was_paid(self, retreat: Retreat, price: Price) -> bool:
        return bool(price.hit_dice)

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


class Members(EscapeCost):
    """Some of the runners are captured or killed. They are told and undone as any other fate is."""

    id = "members"

    def fields(self, retreat: Retreat, margin: int) -> list[PromptField]:
        scene, fates = retreat.scene, worded("fate", "unharmed", "captured", "killed")
        runners = enumerate(ran(retreat))
        return [select(f"fate{index}", fates, label=scene.members[key].name) for index, key in runners]

    def pay(self, table: Table, retreat: Retreat, price: Price, reply: Reply) -> None:
        befall(table, retreat, ran(retreat), reply)
        if not self.was_paid(retreat, price):
            raise Refusal("invalid", say("error.pick_someone"))

    def was_paid(self, retreat: Retreat, price: Price) -> bool:
        return any(key in retreat.aftermath.fates for key in ran(retreat))


class OwnWords(EscapeCost):
    """Whatever the GM writes. Such a note can also go with any other cost."""

    id = "note"

    def pay(self, table: Table, retreat: Retreat, price: Price, reply: Reply) -> None:
        if not price.note:
            raise Refusal("invalid", say("error.required", field=say("field.cost_note")))

    def was_paid(self, retreat: Retreat, price: Price) -> bool:
        return bool(price.note)

    def told(self, price: Price, audience: Audience) -> list[Phrase]:
        return [say("card.cost_note", text=price.note)]


COSTS = {cost.id: cost for cost in (HitDice(), Members(), OwnWords())}
