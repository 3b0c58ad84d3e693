"""A release's zip and nothing else: from a new world to a card in everyone's chat."""

import re

from playwright.sync_api import expect

from tests.standin import GM, PLAYER_ONE

from ..table import click

FETCHED = "performance.getEntriesByType('resource').map(entry => entry.name)"


def test_an_early_click_goes_on_by_itself_and_players_load_nothing(start):
    table = start(paired=False, prefix="vtt")
    player = table.sit(PLAYER_ONE)
    gm = table.sit(GM, wait=False)
    click(gm.tracker, "Retreat")
    gm.expect_notice("Your click will go on by itself.")
    expect(gm.window.get_by_role("button", name="Contest")).to_contain_text("48%")
    notices = gm.page.locator("#notifications li")
    expect(notices).to_have_text([re.compile("needs no set-up")])
    gm.picture("built-in-first")

    gm.roll(12, 9)
    for seat in (gm, player):
        expect(seat.card).to_contain_text("Escape, at a cost")
    expect(gm.panel).to_contain_text("What does it cost?")
    assert (len(gm.page.workers), player.page.workers) == (1, [])
    assert [name for name in player.evaluate(FETCHED) if "/runtime/" in name] == []
