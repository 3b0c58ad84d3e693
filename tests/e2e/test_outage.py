"""What players answer while the service or the GM is away."""

import pytest
from playwright.sync_api import expect

from tests.standin import GM
from tests.standin.rearranging import go_to_turn

from .table import click
from .test_group_check import GROUP, expect_defended, row

KEPT = "It is kept"


@pytest.fixture
def table(start):
    """A group check, in which Mira is to roll and Kesh is to choose."""
    table = start(settings=GROUP)
    click(table.gm.retreat(), "Declare the retreat")
    click(table.one.prompt("Mira"), "Keep the defence")
    expect(table.one.prompt("Mira")).to_contain_text("Roll the check")
    expect(table.two.prompt("Kesh")).to_be_visible()
    return table


def roll_unheard(one, *faces):
    one.queue_faces(*faces)
    click(one.prompt("Mira"), "Roll the check")
    one.page.locator(".roll-configuration button[autofocus]").click()
    one.expect_notice(KEPT)


def answer_unheard(table, *faces):
    click(table.two.prompt("Kesh"), "Give it up for advantage")
    roll_unheard(table.one, *faces)
    table.two.expect_notice(KEPT)


@pytest.mark.both_links(needs_service=True)
def test_a_choice_and_a_check_outlast_the_outage_a_reload_and_the_next_turns(table):
    gm, one, two = table.gm, table.one, table.two
    expect_defended(gm, Kesh=1, Vex=1)

    table.service.stop()
    answer_unheard(table, 3, 19)
    two.reload()
    go_to_turn(gm, 2)  # past an enemy's turn, after which it is too late to choose
    table.service.start()
    for seat in (one, two):
        seat.expect_notice("has now reached the GM")
    expect_defended(gm, Kesh=0, Vex=1)
    expect(row(two, "Mira")).to_contain_text("failed")
    assert one.evaluate("standin.faces") == [19]


@pytest.mark.built_in
@pytest.mark.both_links
def test_answers_given_with_no_gm_online_count_though_the_tracker_has_moved_on(table):
    gm, one, two = table.gm, table.one, table.two
    gm.page.goto("about:blank")
    for seat in (one, two):
        seat.page.wait_for_function("!game.users.activeGM")
    answer_unheard(table, 20)
    # The tracker moves past an enemy's turn before the module has even started.
    gm.load(table.foundry.url_for(GM), sabotage="game.combat.update({turn: 2})")

    for seat in (one, two):
        seat.expect_notice("has now reached the GM")
    expect_defended(gm, Kesh=0, Vex=1)
    expect(row(two, "Mira")).to_contain_text("passed")


def test_a_check_counts_though_its_hero_drops_and_the_gm_reloads_in_the_outage(table):
    gm, one = table.gm, table.one
    table.service.stop()
    roll_unheard(one, 20)
    go_to_turn(gm, 1)
    gm.set_hp("Mira", 0)
    gm.reload()
    table.service.start()
    one.expect_notice("has now reached the GM")
    expect(row(one, "Mira")).to_contain_text("passed")


@pytest.mark.full
def test_a_new_tab_is_asked_again_with_the_same_dice_and_a_late_answer_is_told_so(table):
    gm, one, two = table.gm, table.one, table.two
    table.service.stop()
    go_to_turn(gm, 2)  # past an enemy's turn, which closes the choice of defence
    gm.page.goto("about:blank")
    for seat in (one, two):
        seat.page.wait_for_function("!game.users.activeGM")
    answer_unheard(table, 3)
    one.evaluate("sessionStorage.clear()")  # as closing the tab does
    one.reload()

    table.service.start()
    gm.load(table.foundry.url_for(GM))
    two.expect_notice("came too late")
    one.queue_faces(19)
    click(one.prompt("Mira"), "Roll the check")
    expect(row(two, "Mira")).to_contain_text("failed")
    assert one.evaluate("standin.faces") == [19]
