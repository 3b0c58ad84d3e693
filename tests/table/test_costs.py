"""A kind of cost, and a kind of write, is declared in one place."""

import pytest

from fight_or_flight.protocol.commands import Spend
from fight_or_flight.rules.phrase import say
from fight_or_flight.table.aftermath import price as prices
from fight_or_flight.table.aftermath.costs import COSTS, EscapeCost
from fight_or_flight.table.prompts.fields import number
from fight_or_flight.table.state.aftermath import Price
from fight_or_flight.table.writes import CHORES, Purpose, refund
from fight_or_flight.text.words import catalogue, word


class Slots(EscapeCost):
    id = "slots"
    spend = Purpose("slots", undo=refund)

    def fields(self, table, retreat, margin):
        return [number("bonus", margin, 1, 4)]

    def pay(self, table, retreat, price, reply):
        spend = Spend(
            actor="Actor.mira", pool="spell1", amount=reply.required("bonus"), receipt=table.new_id()
        )
        self.spend.send(table, retreat, spend)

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


@pytest.mark.parametrize(
    ("stored", "told"),
    [
        ('{"hit_dice": 2, "note": ""}', ["card.hit_dice"]),
        ('{"hit_dice": 2, "note": "A boot"}', ["card.hit_dice", "card.cost_note"]),
        ('{"hit_dice": 0, "note": "A boot"}', ["card.cost_note"]),
        ('{"hit_dice": 0, "note": ""}', ["card.no_cost"]),
    ],
)
def test_a_price_that_was_stored_without_its_kind_is_still_told(table, stored, told):
    escape(table, cost="none")
    retreat = table.retreat.model_copy(deep=True)
    retreat.aftermath.price = Price.model_validate_json(stored)
    assert [line["key"] for line in prices.told(retreat, None)] == told


def test_every_chore_has_words_before_and_after_an_undo():
    kinds = {kind for chore in CHORES.values() for kind in (chore.kind, chore.after_undo) if kind}
    assert len(kinds) > 25
    assert {f"note.{kind}" for kind in kinds} - catalogue().keys() == set()


def escape(table, thrown=None, **values):
    table.do("open")
    table.roll(13, 10)
    table.dice["thrown"] = thrown or {}
    table.choose("cost", "apply", **values)


def left(table, name, *pools):
    return [table.foundry.actors[f"Actor.{name}"]["pools"][pool]["left"] for pool in pools]


def test_exhaustion_stops_short_of_the_level_that_kills(table):
    table.foundry.actors["Actor.tor"]["pools"]["stamina"]["left"] = 1
    before = table.foundry.documents()
    escape(table, cost="exhaustion")
    assert left(table, "mira", "stamina") + left(table, "tor", "stamina") == [3, 1]
    assert table.notes == ["The full cost would have felled Tor, so it stopped short of that."]
    assert word(table.card["account"][-1]) == "It cost everyone who ran a level of exhaustion."
    table.choose("undo", "undo")
    assert table.foundry.documents() == before


def test_undo_asks_before_it_takes_off_exhaustion_that_has_been_slept_off(table):
    escape(table, cost="exhaustion")
    table.foundry.actors["Actor.mira"]["pools"]["stamina"]["left"] = 4
    table.choose("undo", "undo")
    assert "Mira" in word(table.prompt("refund")["text"])


def test_damage_is_resisted_takes_temporary_hit_points_first_and_leaves_one(table):
    table.foundry.actors["Actor.mira"]["resists"] = ["fire"]
    before = table.foundry.documents()
    escape(table, {"total": 11}, cost="damage", damage="2D6 + 1", damage_type="fire")
    assert [left(table, name, "temporary_hp", "hp") for name in ("mira", "tor")] == [[0, 3], [0, 1]]
    assert word(table.card["account"][-1]) == "Everyone who ran took 11 damage (2d6+1, Fire)."
    assert table.notes == ["The full cost would have felled Tor, so it stopped short of that."]
    table.choose("undo", "undo")
    assert table.foundry.documents() == before


def test_a_cost_that_could_not_be_rolled_is_refused_and_can_be_chosen_again(table):
    table.foundry.settings = {"tables": {"woes": "Woes"}}
    table.do("open")
    table.roll(13, 10)
    assert "such as 2d6+3" in table.refusal("cost", "apply", cost="damage", damage="lots")
    assert "Nothing could be drawn from Woes" in table.refusal("cost", "apply", cost="table")
    assert table.retreat.aftermath.price is None


def test_a_world_with_no_roll_table_is_not_offered_a_draw(table):
    table.do("open")
    table.roll(13, 10)
    assert "table" not in [each["value"] for each in table.prompt("cost")["fields"][0]["options"]]


def test_a_draw_is_secret_until_it_is_shown_and_undo_puts_it_back(table):
    table.foundry.settings = {"tables": {"woes": "Woes"}}
    escape(table, {"drawn": ["The map is lost."], "used_up": ["Result.map"]}, cost="table")
    assert word(table.card["account"][-1]) == "The GM knows what it will cost."
    assert word(table.prompt("draw")["text"]) == "Drawn from Woes: The map is lost."
    table.choose("draw", "keep_draw")
    assert table.prompt("draw")["place"] == "folded"
    table.choose("draw", "show_draw")
    assert word(table.card["account"][-1]) == "The cost: The map is lost."
    assert table.foundry.drawn == {"Result.map"}
    table.choose("undo", "undo")
    assert table.foundry.drawn == set()
