"""Every screen can be read by anyone, in either theme, and fits a small display."""

import pytest
from playwright.sync_api import expect

from tests.standin.server.routes import NODE_MODULES

from .scenes import crowded_fight
from .table import click, reveal

LAPTOP = {"width": 1366, "height": 768}

_AXE = """async element => {
  const {violations} = await axe.run(element, {resultTypes: ["violations"], preload: false});
  return violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
}"""
SPILLS = """element => [element, ...element.querySelectorAll(":not(input, select, textarea, .fof-unseen)")]
  .filter(each => each === element || each.matches(".fof-box, .fof-card, .fof-panel, option")
    || getComputedStyle(each).overflowX !== "visible")
  .filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.outerHTML.slice(0, 200))"""
# Foundry's key bindings take Tab and Space from any of these.
_WITHOUT_KEYS = ".fof :is(button, [data-place]):not([data-keyboard-focus=true])"
_SWITCH_THEME = "document.getElementById('switch-theme').click()"


@pytest.fixture
def generation():
    """The screens are the same on both."""
    return 14


def inspect(seat, name, screen):
    """In the dark theme and then the light: axe-core finds nothing serious, and nothing spills or is cut."""
    expect(screen).to_be_visible()
    if not seat.evaluate("'axe' in window"):
        seat.page.add_script_tag(path=NODE_MODULES / "axe-core/axe.min.js")
    for theme in ("dark", "light"):
        seat.picture(f"{name}-{theme}", screen)
        assert screen.evaluate(_AXE) == [], f"{name}, {theme}"
        seat.evaluate(_SWITCH_THEME)
    assert screen.evaluate(SPILLS) == [], name
    expect(seat.page.locator(_WITHOUT_KEYS)).to_have_count(0)


def message(seat):
    seat.sync()
    return seat.page.locator("#chat .chat-message").last


def expect_in_sight(*parts):
    for part in parts:
        expect(part).to_be_in_viewport(ratio=1)


def test_the_screens_of_a_contest(start):
    table = start(crowded_fight(), settings={"playersSeeOdds": True})
    gm, one, _ = table.gm, table.one, table.two
    gm.page.set_viewport_size(LAPTOP)
    gm.set_status("Mira", "frightened")
    gm.move("Ysolde", "Rubble")
    gm.set_status("Ghoul 2", "blinded")
    gm.retreat()
    expect(gm.chips("Enemies").filter(has_text="Inhibited")).to_be_visible()
    inspect(gm, "window", gm.window)

    click(gm.window, "Ask the players")
    expect(gm.window.locator(".fof-answers .fof-prompt")).to_have_count(6)
    roll = gm.window.get_by_role("button", name="Roll", exact=True)
    plans = gm.window.locator(".fof-plan")
    expect_in_sight(gm.window.locator(".fof-chance"), gm.force("Party"), gm.force("Enemies"), plans, roll)
    assert gm.window.locator(".fof-scroll").evaluate("body => body.scrollTop") == 0
    expect(one.prompts.locator(".fof-chips")).to_contain_text("Frightened \N{MINUS SIGN}2: Mira")
    inspect(one, "player", one.prompts)
    mira = one.contribute("Mira", "Fog Cloud")
    inspect(one, "player-choosing", one.prompts)
    click(mira, "Offer it")
    expect(gm.chips("Party").last).to_contain_text("Special")
    inspect(gm, "window-asked", gm.window)

    gm.unfold("Ghoul 2")
    gm.tick("Ghoul 1")
    inspect(gm, "window-creature", gm.window)
    click(gm.window, "Move to a new Force")
    gm.fill(gm.add("Party").get_by_label("Adjustment"), "+5 fog")
    expect(roll).to_be_disabled()
    inspect(gm, "window-add", gm.window)
    click(gm.window, "Discard what I typed")
    click(gm.window.locator(".fof-force").last, "Adjust this Force")
    expect(gm.breakdown.locator(".fof-exact")).to_be_visible()
    inspect(gm, "window-force", gm.window)
    click(gm.drawer, "Merge into Enemies")

    gm.roll(19, 8)
    expect(gm.panel).to_contain_text("What does it cost?")
    assert gm.panel.bounding_box()["height"] < 260
    inspect(gm, "card", message(gm))
    inspect(one, "card-player", message(one))
    gm.page.set_viewport_size({"width": 1366, "height": 1800})
    for fold in gm.panel.locator("details[data-fold] > summary").all():
        fold.click()
    inspect(gm, "card-unfolded", message(gm))


def test_the_screens_of_a_group_check_and_the_other_windows(start):
    table = start(crowded_fight(), settings={"procedure": "group_check"})
    gm, one = table.gm, table.one
    for name in ("Ghoul 1", "Ghoul 2", "Goblin 1", "Goblin 2"):
        gm.set_hp(name, 0)
    expect(gm.tracker).to_contain_text("They flee")
    inspect(gm, "tracker", gm.tracker)
    inspect(gm, "group", gm.retreat())
    click(gm.window, "Declare the retreat")
    inspect(one, "player-defence", one.prompts)
    click(gm.window, "The rest keep their defence")
    expect(one.prompt("Mira")).to_contain_text("Roll the check")
    inspect(one, "player-check", one.prompts)
    inspect(gm, "group-running", gm.window)
    for left in range(6, 0, -1):
        fields = gm.window.get_by_label("Or type the result")
        expect(fields).to_have_count(left)
        reveal(fields.first).fill(str(3 * left))
        fields.first.press("Enter")
    click(gm.panel, "Accept a campaign loss")
    expect(gm.card).to_contain_text("campaign loss", ignore_case=True)
    gm.panel.get_by_label("What is lost").fill("The priest reaches the altar")
    inspect(gm, "card-group", message(gm))
    click(gm.panel, "Save the loss")

    gm.evaluate("game.modules.get('fight-or-flight').api.openLog()")
    log = gm.page.locator("#fof-log")
    expect(log).to_contain_text("The priest reaches the altar")
    inspect(gm, "log", log)
    click(log, "Close Window")
    for button, window, ready in (("Set-up", "setup", "Close"), ("Self-test", "self-test", "Pass")):
        screen = gm.open_menu(button, window)
        expect(screen).to_contain_text(ready)
        inspect(gm, window, screen)
        click(screen, "Close Window")

    gm.retreat()
    table.service.stop()
    expect(gm.window).to_contain_text("Stale")
    inspect(gm, "window-stale", gm.window)


def test_roll_is_in_sight_against_a_hundred_foes_of_a_hundred_kinds(start):
    gm = start(crowded_fight(100, alike=False)).gm
    gm.page.set_viewport_size(LAPTOP)
    gm.retreat()
    expect(gm.force("Enemies").locator(".fof-creature")).to_have_count(100)
    roll = gm.window.locator("[data-choice=roll]")
    expect_in_sight(gm.window.locator(".fof-chance"), gm.force("Party"), gm.force("Enemies"), roll)
    gm.picture("window-hundred")
