"""What is paid for happens: once, with no second charge, and undone with the retreat."""

import pytest

from fight_or_flight.text.words import word
from tests.faults.foundry import FULL

HASTE = {"id": "haste", "name": "Haste", "effects": [{"actor": "Actor.mira", "source": "{}"}], "more": False}


def spell(name, **more):
    return {"id": name.lower(), "name": name, "spell_level": 1, "needs_slot": True} | more


def offer(table, user, key, name):
    choices = table.prompt(f"part{key}", user)["choices"]
    table.player(user, f"part{key}", next(each["id"] for each in choices if name in word(each["label"])))


@pytest.fixture
def table(table):
    """Mira offers Entangle while she keeps up Haste, and Tor offers Grease."""
    table.foundry.kits = {
        "Actor.mira": [spell("Entangle", concentration=True)],
        "Actor.tor": [spell("Grease")],
    }
    table.foundry.concentration = {"Actor.mira": HASTE, "Actor.tor": HASTE}
    table.do("open")
    table.choose("main", "ask")
    offer(table, "ann", "Token.mira", "Entangle")
    offer(table, "bob", "Token.tor", "Grease")
    return table


def in_play(table):
    return list(table.foundry.in_play.values())


def test_the_owner_or_the_gm_puts_each_into_play_once(table):
    assert not table.offered("cast")
    table.roll(1, 9)
    assert table.told("ann") == [
        "Mira used Entangle. Putting it into play costs nothing more.",
        "Mira is no longer concentrating on Haste.",
    ]
    assert table.panel["prompts"][0] == table.prompt("castings")
    anns, gms = table.prompt("cast", "ann")["id"], table.prompt("castings")["id"]
    table.player("ann", "cast", "play")
    for prompt in (anns, gms):
        request = table.tabs[0].answer(prompt, {"id": "play"}, {})
        table.settle()
        assert request.reply["code"] == "already"
    assert in_play(table) == [("entangle", 1, False)]
    assert [word(each["label"]) for each in table.prompt("castings")["choices"]] == [
        "Put Grease into play",
        "Skip",
    ]
    table.choose("castings", "play0")
    assert in_play(table) == [("entangle", 1, False), ("grease", 1, False)]
    assert (table.told("ann"), table.told("bob"), table.offered("cast")) == ([], [], False)
    assert table.foundry.actors["Actor.mira"]["pools"]["spell1"]["left"] == FULL - 1


def test_concentration_that_is_broken_ends_even_if_nothing_is_put_into_play(table):
    table.roll(20, 1)
    table.choose("castings", "skip")
    assert (in_play(table), table.foundry.concentration, table.told("ann")) == ([], {"Actor.tor": HASTE}, [])
    table.choose("undo", "undo")
    assert (table.foundry.concentration["Actor.mira"], table.notes) == (HASTE, [])


def test_undo_takes_back_what_we_did_and_lists_the_rest(table):
    table.foundry.concentration["Actor.mira"] = HASTE | {"more": True}
    table.roll(1, 9)
    table.choose("castings", "play")
    assert len(in_play(table)) == 2
    table.choose("undo", "undo")
    assert (in_play(table), table.foundry.concentration["Actor.mira"]["name"]) == ([], "Haste")
    assert [note.partition(":")[0] for note in table.notes] == [
        "Take back by hand whatever came of the contribution of Tor",
        "Take back by hand whatever came of the contribution of Mira",
        "If Mira’s Haste had a template or an enchantment, place it again by hand.",
    ]


def test_undo_leaves_a_later_concentration_alone_and_withdraws_the_question(table):
    table.roll(1, 9)
    table.foundry.concentration["Actor.mira"] = HASTE | {"id": "fly"}
    table.choose("undo", "undo")
    assert table.notes == ["Mira’s earlier concentration could not be put back."]
    assert (table.told("ann"), table.offered("cast")) == ([], False)


def test_a_sheet_that_others_share_is_left_to_the_gm(sit):
    table = sit()
    table.foundry.tokens["mira"] |= {"shared": True, "concentration": "Haste"}
    table.foundry.kits = {"Actor.mira": [spell("Entangle", concentration=True)]}
    table.foundry.concentration = {"Actor.mira": HASTE}
    table.do("open")
    table.choose("main", "ask")
    offer(table, "ann", "Token.mira", "Entangle")
    table.roll(1, 9)
    assert table.notes[-1] == "End by hand whatever Mira was concentrating on."
    assert (table.foundry.concentration, table.offered("cast")) == ({"Actor.mira": HASTE}, False)


def test_what_was_paid_for_can_be_put_into_play_after_the_combat_has_ended(table):
    table.roll(20, 1)
    table.choose("tracker", "end_combat")
    table.choose("castings", "play")
    assert (table.foundry.combat, len(in_play(table))) == (None, 2)


def test_a_hidden_heros_card_is_for_the_gm_alone(table):
    table.foundry.tokens["tor"]["hidden"] = True
    table.settle()
    table.roll(1, 9)
    table.choose("castings", "play")
    assert in_play(table) == [("entangle", 1, False), ("grease", 1, True)]
