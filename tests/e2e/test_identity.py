"""A combatant, a token and an actor are not one to one, and they change in mid-fight."""

import pytest
from playwright.sync_api import expect

from tests.standin import sample_fight
from tests.standin.rearranging import add_turn, go_to_turn, position, teleport

from .table import choose, click
from .test_group_check import GROUP, declare, expect_defended, roll, row, turn_of, type_in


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


def test_killing_a_ghoul_with_no_token_is_left_to_the_gm(start):
    world = sample_fight(combat=False)
    world.add_combat([world.actor("Ghoul"), *world.scene["tokens"]])
    table = start(world)
    gm, before = table.gm, table.documents()
    gm.retreat()
    gm.roll(12, 10)
    choose(gm.panel.get_by_role("combobox", name="Cost"), "Some are captured")
    for name in ("Ghoul", "Ghoul 2"):
        choose(gm.panel.get_by_role("combobox", name=name, exact=True), "Killed")
    click(gm.panel, "Apply the cost")
    expect(gm.panel).to_contain_text("Mark Ghoul as dead by hand")
    gm.page.wait_for_function("standin.token('Ghoul 2').actor.statuses.has('dead')")
    dead = "canvas.scene.tokens.filter(token => token.actor.statuses.has('dead')).map(token => token.name)"
    assert gm.evaluate(dead) == ["Ghoul 2"]
    assert table.documents()["actors"] == before["actors"]


@pytest.mark.full
def test_the_last_runner_still_rolls_from_another_scene(start):
    table = start(settings=GROUP)
    gm, two = table.gm, table.two
    declare(gm)
    type_in(gm, Mira=20, Tor=1, Kesh=1)
    teleport(gm, "Vex")
    turn_of(gm, "Vex")
    roll(two, "Vex", "Deception, Charisma +7", 11)
    expect(row(two, "Vex")).to_contain_text("18 passed")
    expect(two.card).to_contain_text("They get away")


@pytest.mark.full
def test_defences_cleared_in_an_outage_come_back(start):
    table = start(settings=GROUP)
    gm, before = table.gm, table.documents()
    declare(gm)
    table.service.stop()
    click(gm.window, "Clear our effects")
    table.expect_documents(before)
    table.service.start()
    expect_defended(gm, Mira=1, Tor=1, Kesh=1, Vex=1)
