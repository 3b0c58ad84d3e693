"""Which creatures are the players' own, and the side that each keeps."""

import pytest

from fight_or_flight.text.words import word
from tests.faults.foundry import COMBAT, character, creature

LOOT = {"hp": 0, "defeated": True}


def names(table, force):
    return [row["name"] for row in table.force(force)["creatures"]]


@pytest.mark.parametrize("owned", [{"owned_by_all": True}, {}], ids=["by default", "one by one"])
def test_dead_foes_whom_everyone_may_loot_stay_foes_and_nobody_carries_them(sit, owned):
    table = sit(*(creature(id_, **LOOT, owners=["ann", "bob"], **owned) for id_ in ("zombie", "wight")))
    table.do("open")
    table.choose("main", "ask")
    assert (names(table, "Party"), table.window["setup"]["down"]) == (["Mira", "Tor"], [])
    assert not table.offered("carry")
    assert not table.offered("whose")


def test_a_hero_whom_everyone_may_play_is_still_theirs_but_a_mule_is_nobodys(sit):
    everyones = {"owners": ["ann", "bob"], "owned_by_all": True}
    table = sit(character("kesh", "ann", **everyones), creature("mule", disposition="friendly", **everyones))
    table.do("open")
    table.choose("main", "ask")
    assert names(table, "Party") == ["Mira", "Tor", "Kesh", "Mule"]
    assert table.prompt("partToken.kesh")["audience"] == ["ann", "bob"]
    assert not table.offered("partToken.mule")


@pytest.mark.parametrize("clicked_before", [True, False])
def test_a_foe_that_is_handed_to_one_player_keeps_its_side_after_a_restart(table, clicked_before):
    if clicked_before:
        table.do("open")
    table.foundry.tokens["ghoul"] |= LOOT | {"owners": ["ann"]}
    table.settle()
    table.kill()
    table.settle()
    table.do("open")
    assert (names(table, "Enemies"), table.window["setup"]["down"]) == (["Ghoul", "Ghast"], [])


def test_a_pet_that_is_taken_from_its_player_keeps_its_side(sit):
    table = sit(creature("owl", disposition="neutral", owners=["ann"]))
    table.foundry.tokens["owl"]["owners"] = []
    table.settle()
    table.do("open")
    assert names(table, "Party") == ["Mira", "Tor", "Owl"]


def test_a_combat_in_which_nothing_was_decided_is_not_stored(table):
    table.foundry.add(creature("wight"))
    table.next_turn()
    assert table.store.combat(COMBAT).events == 0


@pytest.mark.parametrize(("answer", "force"), [("party", "Party"), ("enemies", "Enemies")])
def test_the_gm_is_asked_once_about_a_hostile_monster_that_one_player_owns(sit, answer, force):
    table = sit(creature("wolf", owners=["ann"]))
    table.do("open")
    assert word(table.prompt("whose")["text"][0]) == "Hostile, but owned by Ann: Wolf. Counted with Party."
    table.choose("whose", answer)
    assert "Wolf" in names(table, force)
    assert not table.offered("whose")
