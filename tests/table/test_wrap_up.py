"""After an escape: fitting defaults, injuries, the wrap-up and the log."""

import pytest

from tests.faults.foundry import character, creature


@pytest.fixture
def table(sit):
    table = sit(creature("wight"), creature("wraith"))
    for token in table.foundry.tokens.values():
        token["key"] = f"Scene.crypt.{token['key']}"
    table.settle()
    return table


def fell(table, *names):
    for name in names:
        table.foundry.tokens[name]["hp"] = 0
    table.settle()


def foes_flee(table, *faces):
    table.do("open")
    table.set("retreat", "fleeing", "enemies")
    table.roll(*faces)


def test_monsters_pay_no_hit_dice_and_their_fallen_are_dead(table):
    fell(table, "ghast")
    foes_flee(table, 10, 10)
    assert [table.prompt(what)["fields"][0]["value"] for what in ("cost", "fates")] == ["none", "killed"]


def test_hiding_the_routed_and_ending_the_combat_are_undone_together(table):
    table.foundry.tokens["wraith"]["hidden"] = True
    foes_flee(table, 20, 1)
    assert table.tabs[0].view["party_escape"] is None
    before = table.foundry.documents()
    table.choose("tracker", "hide")
    assert table.foundry.order == ["mira", "tor"]
    assert all(table.foundry.tokens[name]["hidden"] for name in ("ghoul", "ghast", "wight"))
    table.choose("tracker", "end_combat")
    assert table.foundry.combat is None
    table.choose("undo", "undo")
    assert table.foundry.documents() == before
    assert [name for name, token in table.foundry.tokens.items() if token.get("hidden")] == ["wraith"]


def test_the_wrap_up_is_undone_by_itself_and_can_be_done_again(table):
    foes_flee(table, 20, 1)
    before = table.foundry.documents()
    for choices in (["hide", "end_combat"], ["take_out"]):
        for choice in (*choices, "put_back"):
            table.choose("tracker", choice)
        assert table.foundry.documents() == before
        assert not any(token.get("hidden") for token in table.foundry.tokens.values())
    assert (table.retreat.escaped, table.card["void"]) == (True, False)
    table.choose("undo", "undo")
    assert table.foundry.documents() == before


def test_an_injury_is_an_effect_that_undo_removes(sit):
    table = sit(character("pip", "bob", hp=0, size="huge"))
    table.do("open")
    table.roll(20, 1)
    table.choose("fates", "apply", fate0="injured", injury0="arm")
    effects = table.foundry.actors["Actor.pip"]["effects"]
    assert [each["status"] for each in effects.values()] == ["injured arm"]
    table.choose("undo", "undo")
    assert effects == {}


@pytest.mark.parametrize(
    ("search", "found"), [("", 1), ("WRAÏTH crypt", 1), ("dragon", 0), ("wight dragon", 0), ("%", 0)]
)
def test_the_log_has_the_foes_and_the_scene_and_is_searched_by_them(table, search, found):
    table.do("open")
    table.roll(5, 9)
    assert (table.panel["foes"], table.panel["scene"]) == (["Ghoul", "Ghast", "Wight", "Wraith"], "The crypt")
    assert len(table.store.log(search=search)) == found
