"""Two game nights as a new user plays them: from the zip, built in, with no setting changed."""

import re

import pytest
from playwright.sync_api import Locator, expect

from tests.standin import GM, PLAYER_ONE, sample_fight, samples

from .snooping import ask_for_everything, secrets_read_by
from .table import Seat, choose, click
from .test_evening import HEROES

GOBLINS = [f"Goblin {number}" for number in range(1, 7)]
NOTE = "Held under the ash tower"
STORY = "Tor was captured."


def first_world():
    world = sample_fight(combat=False)
    for name in GOBLINS:
        world.add_token(world.actor("Goblin"), name=name)
    world.add_token(samples.dragon() | {"name": "Old Cinder"})
    return world


def look_at(gm: Seat, foes: list[str]):
    gm.select(*HEROES, *foes)
    gm.show_tab("combat")
    gm.page.get_by_role("button", name="Could they get away from this?").click()
    return gm.page.locator("#fof-look")


def end_the_combat(gm: Seat, panel: Locator) -> None:
    click(panel, "End the combat")
    expect(gm.page.locator("#combat .combatant")).to_have_count(0)


def break_the_goblins(gm: Seat, one: Seat) -> None:
    look = look_at(gm, GOBLINS)
    verdict = look.locator(".fof-way-out")
    expect(verdict).to_contain_text(re.compile("is starting|Working out|way out"))
    gm.picture("nights-01-starting")
    gm.wait_until_linked()
    expect(verdict).to_contain_text("There is a way out")
    gm.picture("nights-02-look")
    assert one.evaluate("[game.combats.size, game.messages.size]") == [0, 0]
    click(look, "Start a combat with the selected tokens (10)")
    expect(gm.window).to_be_visible()
    click(gm.window, "Close Window")

    for name in GOBLINS[:3]:
        gm.set_hp(name, 0)
    expect(gm.tracker).to_contain_text("Half of the foes are down")
    gm.picture("nights-03-cue")
    gm.queue_faces(3)
    gm.tracker.get_by_role("button", name="Wisdom save").click()
    expect(gm.tracker).to_contain_text(re.compile(r"breaks: \d against DC 10"))
    gm.picture("nights-04-save")
    one.sync()
    assert one.evaluate("game.messages.size") == 0
    click(gm.tracker, "They surrender")
    expect(one.card).to_contain_text("surrendered to")
    expect(gm.prompts).to_contain_text("XP")
    gm.picture("nights-05-surrender")
    click(gm.prompts, "Record it")
    expect(one.card).to_contain_text("killed")
    gm.show_tab("chat")
    expect(gm.prompts).to_be_hidden()
    gm.picture("nights-06-card")
    end_the_combat(gm, gm.panel)


def lose_tor(gm: Seat, one: Seat) -> None:
    look = look_at(gm, ["Old Cinder"])
    expect(look.get_by_role("region", name="Enemies", exact=True)).to_contain_text("Old Cinder")
    expect(look.locator(".fof-way-out")).to_contain_text("way out")
    gm.picture("nights-07-dragon")
    click(look, "Start a combat with the selected tokens (5)")
    click(gm.window, "Ask the players")
    click(one.prompt("Tor"), "Stay behind")
    expect(one.prompt("Tor")).to_contain_text("Yes, stay behind")
    one.picture("nights-08-asked")
    click(one.prompt("Tor"), "Yes, stay behind")
    expect(gm.chips("Party").filter(has_text="Sacrifice")).to_be_visible()
    gm.picture("nights-09-window")
    gm.roll(20, 1, 1)
    expect(gm.prompts).to_contain_text("What does it cost?")
    expect(gm.prompts).not_to_contain_text("XP")
    gm.picture("nights-10-cost")
    click(gm.prompts, "Apply the cost")
    expect(gm.prompts).to_contain_text("What becomes of")
    choose(gm.prompts.get_by_role("combobox", name="Tor"), "Captured")
    click(gm.prompts, "Record it")
    expect(one.card).to_contain_text(STORY)
    gm.picture("nights-11-captured")
    one.picture("nights-12-captured-player")
    end_the_combat(gm, gm.prompts)


def find_tor(gm: Seat) -> None:
    gm.expect_notice("Tor (Captive)")
    gm.show_tab("combat")
    gm.picture("nights-13-reminder")
    gm.page.locator(".fof-ends-bar button").click()
    log = gm.page.locator("#fof-log")
    expect(log.locator("article")).to_have_count(2)
    expect(log.locator("article", has_text="Prisoner")).to_contain_text("Three goblins")
    tor = log.locator("article", has_text="Captive")
    tor.get_by_label("Private note").fill(NOTE)
    for key in ("Tab", "Enter"):
        gm.page.keyboard.press(key)
    gm.expect_notice("The note is saved.")
    gm.picture("nights-14-loose-ends")
    click(tor, "Tor")
    sheet = gm.page.locator(".sheet")
    expect(sheet).to_contain_text("Captured")
    sheet.get_by_role("button", name="Close Window").dispatch_event("click")
    click(log, "All retreats")
    expect(log).to_contain_text(STORY)
    gm.picture("nights-15-log")


@pytest.mark.full
@pytest.mark.parametrize(("link", "generation"), [("built_in", 14)])
def test_two_nights(start, link):
    table = start(first_world(), paired=False)
    one = table.sit(PLAYER_ONE, spread=False)
    one.show_tab("chat")
    gm = table.sit(GM, spread=False, wait=False)
    break_the_goblins(gm, one)
    lose_tor(gm, one)
    expect(gm.page.locator(".fof-ends-bar")).to_have_text("Loose ends: 2")
    assert table.faults() == []

    backup = table.foundry.backup()
    table.leave()
    table.foundry.restore(backup)
    one = table.sit(PLAYER_ONE, spread=False)
    find_tor(table.sit(GM, spread=False))

    ask_for_everything(one)
    secrets = [NOTE, "cue.breaks", "cue.half_down", "look.verdict"]
    # The dragon's name is no secret, and shows that the search can find a word.
    assert secrets_read_by(table, PLAYER_ONE, [*secrets, "Old Cinder"]) == ["Old Cinder"]
