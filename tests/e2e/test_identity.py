"""A combatant, a token and an actor are not one to one, and they change in mid-fight."""

from playwright.sync_api import expect

from tests.standin import sample_fight
from tests.standin.rearranging import add_turn, go_to_turn, position

from .table import click


def test_a_player_in_the_inactive_combat_calls_a_retreat_there(start):
    world = sample_fight(combat=False)
    world.add_combat([world.token(name) for name in ("Kesh", "Ghoul 1")])
    theirs = world.add_combat([world.token(name) for name in ("Mira", "Ghoul 2")])
    theirs["active"] = False
    table = start(world)
    gm, one = table.gm, table.one
    click(one.tracker, "Retreat")
    click(gm.prompts, "Accept")
    expect(one.prompt("Mira")).to_be_visible()
    expect(gm.window).to_contain_text("Ghoul 2")
    expect(gm.window).not_to_contain_text("Kesh")
    assert one.notifications() == []


def test_taking_out_the_last_on_its_second_turn_starts_the_next_round_until_undone(table):
    gm = table.gm
    add_turn(gm, "Vex")
    go_to_turn(gm, -1)
    before = table.documents()
    gm.retreat()
    gm.roll(20, 1)
    click(gm.panel, "Take them out of the tracker")
    expect(gm.page.locator("#combat .combatant")).to_have_count(4)
    assert position(gm) == [2, "Ghoul 1"]
    gm.undo()
    table.expect_documents(before)
