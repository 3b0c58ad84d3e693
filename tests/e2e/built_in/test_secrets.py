"""Every byte that a Player's and a Trusted player's browser gets, or may ask for."""

import json

import pytest
from playwright.sync_api import expect

from tests.standin import PLAYER_ONE, SECOND_GM, TRUSTED, TRUSTED_ROLE, Switches, sample_fight

from ..snooping import ask_for_everything, found_in, secrets_read_by
from ..table import click, reveal
from ..test_group_check import type_in
from .test_history import RELEASED

SECRETS = ["SECRET note", "PRIVATE", '"dc":15', '"dc":10', '"faces":[17', "[17]", '"faces":[13', "[13]"]


def test_the_same_search_finds_the_secrets_that_the_last_release_gave_away():
    old = json.dumps(RELEASED["settings"]).encode()
    assert found_in([old], ["SECRET note", "adjustment_label", '"dc":']) == [
        "SECRET note",
        "adjustment_label",
        '"dc":',
    ]


@pytest.mark.parametrize("generation", [13])
@pytest.mark.parametrize("honoured", [False, pytest.param(True, marks=pytest.mark.full)])
def test_a_player_can_read_no_secret(start, honoured):
    world = sample_fight()
    world.add_user(TRUSTED, TRUSTED_ROLE)
    settings = RELEASED["settings"] | {"dice": "blind"}
    table = start(world, settings=settings, switches=Switches(recipients_honoured=honoured))
    table.gm.sync()
    # This GM is not the host, so each click, view and key crosses Foundry's socket.
    players, gm = [table.one, table.sit(TRUSTED)], table.sit(SECOND_GM)
    assert gm.page.workers == []

    gm.retreat()
    gm.fill(gm.add("Enemies").get_by_label("Reason for it"), "PRIVATE reason")
    gm.fill(gm.force("Enemies").get_by_label("Adjustment"), "1")
    gm.roll(13, 17)
    expect(table.one.card).to_contain_text("Stopped")

    gm.retreat().get_by_role("button", name="Group check").click()
    click(gm.window, "Declare the retreat")
    click(gm.window, "The rest keep their defence")
    type_in(gm, Mira=3, Tor=3, Kesh=4, Vex=5)
    click(table.one.prompts, "Accept a campaign loss")
    reveal(gm.panel.get_by_label("What is lost")).fill("PRIVATE loss")
    gm.panel.get_by_label("Hint for the players").fill("PRIVATE until it is posted")
    gm.panel.get_by_label("Private note").fill("PRIVATE note")
    click(gm.panel, "Save the loss")
    expect(table.gm.panel).to_contain_text("PRIVATE note")

    for player in players:
        ask_for_everything(player)
    for user in (PLAYER_ONE, TRUSTED):
        assert secrets_read_by(table, user, ["fof-card", *SECRETS]) == ["fof-card"]
