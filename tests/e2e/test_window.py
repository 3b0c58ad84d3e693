"""The Retreat window follows the tokens, and survives what happens around it."""

import re

import pytest
from playwright.sync_api import expect

from tests.standin import GM, PLAYER_ONE, sample_fight, samples

from .table import click


@pytest.mark.both_links
def test_the_numbers_follow_the_tokens(table):
    gm = table.gm
    expect(gm.tracker).to_contain_text("Party escapes: 48%")
    gm.retreat()
    gm.set_status("Mira", "frightened")
    gm.expect_modifier("frightened", -2)
    expect(gm.modifier("frightened")).to_contain_text("1 of 4 is frightened Mira")
    expect(gm.chips("Party")).to_have_text(["Frightened −2: Mira"])
    expect(gm.chips("Enemies")).to_have_count(0)
    expect(gm.window.locator(".fof-ways-out")).to_contain_text(re.compile("End the fear of Mira.*48%", re.S))
    expect(gm.tracker).to_contain_text("Party escapes: 38%")

    gm.move("Tor", "Rubble")
    gm.expect_modifier("terrain", -2)
    gm.add_effect("Kesh", samples.slow())
    expect(gm.unfold("Kesh")).to_contain_text("walk 25 ft")
    gm.expect_modifier("inhibited", -2)

    # Unlinked copies of one actor keep their own conditions.
    gm.set_status("Ghoul 2", "blinded")
    gm.set_status("Ghoul 3", "frightened")
    expect(gm.modifier("inhibited", "fight").locator("em")).to_have_text("Ghoul 2")
    expect(gm.modifier("frightened", "fight").locator("em")).to_have_text("Ghoul 3")

    gm.set_hp("Vex", 0)
    expect(gm.modifier("outnumbered")).to_contain_text("Size 3 against 4")
    gm.set_hp("Tor", 0)
    gm.expect_modifier("outnumbered", -5)
    gm.expect_modifier("total", -15)


def test_default_forces_and_what_is_left_out(start):
    world = sample_fight(combat=False)
    world.add_token(samples.goblin(), name="Bystander", disposition=0)
    world.add_token(samples.goblin(), name="Spy", disposition=-2)
    for name in ("Mage Hand", "Wagon", "The Company"):
        world.add_token(world.actor(name))
    world.add_token(None, name="Statue")
    world.add_token(samples.npc("Blur", cr=1, hp=5, walk=3010))
    combat = world.add_combat([*world.scene["tokens"], world.actor("Ogre")])
    combat["combatants"][7]["defeated"] = True
    combat["turn"] = 4
    gm = start(world).sit(GM, theme="light")
    gm.retreat()

    aside = gm.window.get_by_role("region", name="Standing aside")
    expect(aside.locator("li > span")).to_have_text(
        [
            "Bystander neutral",
            "Spy secret disposition",
            "Mage Hand a summon with no CR",
            "Wagon left out: it is a vehicle",
            "The Company left out: it is a group, not a creature",
            "Statue left out: it has no actor",
        ]
    )
    expect(gm.creature("Ghoul 4")).to_contain_text("defeated")
    expect(gm.creature("Ogre")).to_contain_text("Large")
    expect(gm.window).to_contain_text("Blur has a speed of 3010 ft, which looks like a faulty effect")
    expect(gm.force("Enemies").locator(".fof-role")).to_have_text("on the run")
    expect(gm.window.get_by_label("Who gives the order").locator("option:checked")).to_have_text("Ghoul 1")
    expect(gm.modifier("outnumbered")).to_contain_text("Size 6 against 4")
    gm.picture("window-light", gm.window)

    gm.leave_out("Blur")
    expect(gm.modifier("outnumbered")).to_contain_text("Size 5 against 4")
    click(aside.locator("li", has_text="Bystander"), "Add to Party")
    click(gm.creature("Ghoul 4"), "Count Ghoul 4")
    expect(gm.modifier("outnumbered")).to_contain_text("Size 6 against 5")
    click(gm.force("Party"), "These flee")
    expect(gm.window).to_contain_text("It is not Mira’s turn")


def test_every_way_in_and_starting_a_combat(start):
    gm = start(sample_fight(combat=False)).gm
    gm.say("/retreat")
    start_combat = gm.page.locator("#fof-look").get_by_role("button", name="Start a combat")
    expect(start_combat).to_be_disabled()
    gm.select("Mira", "Ghoul 1", "Ghoul 2")
    # Without initiative the order is by chance, so it is fixed here with the party last.
    gm.evaluate(
        """Hooks.on("preCreateCombatant", (combatant) => {
          if (combatant.token.name !== "Mira") combatant.updateSource({initiative: 20});
        })"""
    )
    start_combat.click()
    expect(gm.modifier("outnumbered")).to_contain_text("Size 1 against 2")
    for way_in in (
        lambda: gm.page.keyboard.press("Alt+r"),
        lambda: gm.evaluate("game.modules.get('fight-or-flight').api.retreat()"),
    ):
        click(gm.window, "Close Window")
        expect(gm.window).to_be_hidden()
        way_in()
        expect(gm.modifier("outnumbered")).to_contain_text("Size 1 against 2")
    expect(gm.cards).to_have_count(0)


def test_a_click_is_not_lost_to_a_redraw_while_the_button_is_down(table):
    gm = table.gm
    gm.retreat()
    gm.creature("Ghoul 1").get_by_label("Leave out Ghoul 1").hover()
    gm.page.mouse.down()
    gm.evaluate(
        """async () => {
          const {viewsChanged} = await import("/modules/fight-or-flight/scripts/table/gm.mjs");
          const arrived = new Promise(resolve => viewsChanged.on(resolve));
          await standin.token("Mira").actor.update({"system.attributes.hp.value": 0});
          await arrived;
        }"""
    )
    gm.page.mouse.up()
    expect(gm.creature("Ghoul 1")).to_contain_text("left out")
    expect(gm.creature("Mira")).to_contain_text("down")

    # A right click never ends in a click, so it must hold no redraw.
    gm.creature("Ghoul 1").locator(".fof-name").click(button="right")
    assert not gm.evaluate(
        """async () => {
          const {released} = await import("/modules/fight-or-flight/scripts/ui/presses.mjs");
          return Promise.race([released(), "held"]);
        }"""
    )
    gm.set_hp("Tor", 0)
    expect(gm.creature("Tor")).to_contain_text("down")


def test_a_redraw_keeps_typing_focus_and_scroll_and_the_keyboard_rolls(table):
    gm = table.gm
    gm.page.set_viewport_size({"width": 1440, "height": 600})
    gm.retreat()
    binding = "{editable: ['Tab', 'Space'].map(key => ({key})), onDown: () => true}"
    gm.evaluate(f"() => {{ game.keybindings.actions.set('core.greedy', {binding}) }}")
    gm.force("Party").get_by_role("button", name="Add", exact=True).press("Space")
    field = gm.force("Party").get_by_label("Reason for it")
    field.press_sequentially("Smoke")
    body = gm.window.locator(".fof-scroll")
    body.evaluate("body => { body.scrollTop = 100 }")
    gm.set_status("Ghoul 1", "frightened")
    gm.expect_modifier("frightened", -2, "fight")
    expect(field).to_be_focused()
    assert body.evaluate("body => body.scrollTop") >= 100
    gm.page.keyboard.type(" bomb")
    gm.page.keyboard.press("Shift+Tab")
    gm.page.keyboard.type("+3")
    # Straight from the field to Roll: the number counts, and the click is not stale.
    gm.queue_faces(10, 10)
    gm.window.get_by_role("button", name="Roll", exact=True).press("Space")
    expect(gm.card).to_contain_text("Escape, at a cost")
    gm.panel.get_by_text("Full breakdown").click()
    expect(gm.panel.locator("[data-modifier=adjustment]")).to_contain_text("+3 Smoke bomb")


@pytest.mark.both_links(always=True, needs_service=True)
def test_a_reload_a_restart_and_a_double_click_lose_and_double_nothing(table):
    gm = table.gm
    gm.retreat()
    gm.leave_out("Ghoul 4")
    expect(gm.modifier("outnumbered")).to_contain_text("Size 4 against 3")
    gm.reload()
    expect(gm.modifier("outnumbered")).to_contain_text("Size 4 against 3")

    table.service.stop()
    expect(gm.window).to_contain_text("Stale")
    expect(gm.modifier("outnumbered")).to_contain_text("Size 4 against 3")
    expect(gm.window.get_by_role("button", name="Roll", exact=True)).to_be_disabled()
    expect(gm.tracker).to_contain_text("The service is away")
    table.service.start()
    expect(gm.window).not_to_contain_text("Stale")

    gm.queue_faces(20, 1, 5, 5, 5)
    gm.window.get_by_role("button", name="Roll", exact=True).dblclick()
    expect(gm.card).to_contain_text("Clean escape")
    expect(gm.panel).to_contain_text("Undo")
    expect(gm.cards).to_have_count(1)
    assert gm.evaluate("standin.faces") == [5, 5, 5]


def test_the_card_reads_with_the_service_off_and_the_module_disabled(table):
    table.gm.retreat()
    table.gm.roll(3, 8)
    expect(table.gm.card).to_contain_text("Stopped")
    table.service.stop()
    table.gm.reload()
    expect(table.gm.card).to_contain_text("Fight success. No escape")
    table.gm.say("/retreat")
    expect(table.gm.page.locator("#fof-setup")).to_contain_text("The service is probably not running")

    table.foundry.state.module_enabled = False
    player = table.sit(PLAYER_ONE)
    expect(player.card.locator("tr")).to_have_text(["Party Flight 3 +0 3", "Enemies Fight 8 +0 8"])
    player.picture("card-module-off", player.page.locator("#chat"))


def test_another_game_system_gets_one_message(start):
    gm = start(paired=False, system="pf2e").gm
    gm.say("/retreat")
    gm.expect_notice("reads only the dnd5e system")
    assert len(gm.notifications()) == 1


def test_the_self_test_reports_and_holds_no_token(table):
    gm = table.gm
    before = table.foundry.documents()
    click(gm.page, "Game Settings")
    gm.page.locator("#settings-config").get_by_text("Self-test").click()
    window = gm.page.locator("#fof-self-test")
    expect(window).to_contain_text("None of")
    assert table.foundry.documents() == before
    click(window, "Also test writing…")
    gm.confirm()
    expect(window.locator("li", has_text="Hinder an attack")).to_contain_text("Pass")
    expect(window).to_contain_text("None of")
    gm.picture("self-test", window)
    click(window, "Copy the report")
    report = gm.evaluate("standin.clipboard")
    [token] = gm.evaluate("Object.values(game.settings.get('fight-or-flight', 'tokens'))")
    assert "Link: linked" in report
    assert token not in report


def test_a_speed_that_cannot_be_read_is_asked_for(table):
    gm = table.sit(GM, sabotage="standin.token('Kesh').actor.system.attributes.movement.walk = undefined")
    asking = gm.retreat().locator("[data-prompt*=unknown]")
    expect(asking).to_contain_text("Kesh")
    gm.picture("window-unknown", gm.window)
    asking.get_by_label("Speed").fill("85")
    asking.get_by_label("Speed").press("Enter")
    expect(gm.modifier("speed")).to_contain_text("43 ft against 30 ft")
    expect(asking).to_have_count(0)
