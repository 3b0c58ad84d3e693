"""A kind of cost, and a kind of write, is declared in one place."""

from fight_or_flight.protocol.commands import Spend
from fight_or_flight.rules.phrase import say
from fight_or_flight.table.aftermath.costs import COSTS, EscapeCost
from fight_or_flight.table.prompts.fields import number
from fight_or_flight.table.writes import CHORES, Purpose, refund
from fight_or_flight.text.words import catalogue, word


class Slots(EscapeCost):
    id = "slots"
    spend = Purpose("slots", undo=refund)

    def fields(self, retreat, margin):
        return [number("bonus", margin, 1, 4)]

    def pay(self, table, retreat, price, reply):
        spend = Spend(
            actor="Actor.mira", pool="spell1", amount=reply.required("bonus"), receipt=table.new_id()
        )
        self.spend.send(table, retreat, spend)

    def was_paid(self, retreat, price):
        return any(write.purpose == self.spend.name for write in retreat.writes.values())

    def told(self, price, audience):
        return [say("plain", text="Mira burns her slots.")]


def test_a_new_cost_is_offered_paid_told_and_undone(table, monkeypatch):
    monkeypatch.setitem(COSTS, Slots.id, Slots())
    slots = table.foundry.actors["Actor.mira"]["pools"]["spell1"]
    table.do("open")
    table.roll(13, 10)
    table.choose("cost", "apply", cost="slots")
    assert (slots["left"], word(table.card["account"][-1])) == (1, "Mira burns her slots.")
    table.choose("undo", "undo")
    assert slots["left"] == 4


def test_every_chore_has_words_before_and_after_an_undo():
    kinds = {kind for chore in CHORES.values() for kind in (chore.kind, chore.after_undo) if kind}
    assert len(kinds) > 25
    assert {f"note.{kind}" for kind in kinds} - catalogue().keys() == set()
