"""The XP for foes who fled."""

import pytest

from fight_or_flight.text.words import word
from tests.faults.foundry import creature


@pytest.fixture
def table(sit):
    goblins = (creature(f"goblin{n}", name=f"Goblin {n}", kind_name="Goblin", xp=50) for n in (1, 2))
    return sit(*goblins, creature("imp", xp=200, summon=True), creature("ogre", xp=450, hp=0))


def flee(table, force):
    table.do("open")
    table.set("retreat", "fleeing", force)
    table.set("force", "adjustment", 40, force)
    table.roll(10, 10)
    if table.offered("down"):
        table.choose("down", "apply")


def test_routed_foes_are_worth_their_xp_but_not_their_summons_or_their_fallen(table):
    flee(table, "enemies")
    assert word(table.prompt("tracker")["text"]) == "100 XP for overcoming two goblins."
    table.choose("tracker", "end_combat")
    assert table.find("xp", "award")[1]["award"] == 100
    table.choose("xp", "award")
    assert "opened before" in word(table.prompt("xp")["text"])
    table.choose("undo", "undo")
    assert table.notes == ["Take back by hand, if you awarded it: 100 XP."]


@pytest.mark.parametrize(("force", "experience"), [("party", True), ("enemies", False)])
def test_there_is_none_for_running_away_or_in_a_world_without_xp(table, force, experience):
    table.foundry.settings = {"experience": experience}
    flee(table, force)
    assert (table.offered("xp"), table.prompt("tracker")["text"]) == (False, [])
