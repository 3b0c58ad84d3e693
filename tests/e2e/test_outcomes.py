"""Each outcome of the contest, its aftermath, and undo."""

import re

import pytest
from playwright.sync_api import expect

from .table import choose, click

HIT_DICE = "system.attributes.hd.value"


@pytest.mark.both_links
def test_a_tie_two_criticals_the_bar_and_being_let_go(table):
    gm, players = table.gm, (table.one, table.two)

    def everyone_reads(text, count):
        for seat in (gm, *players):
            expect(seat.cards).to_have_count(count)
            expect(seat.card).to_contain_text(text)

    gm.retreat()
    gm.roll(7, 7)
    everyone_reads("Tie", 1)
    gm.queue_faces(19, 2, 12)
    click(gm.panel, "Try again now")
    everyone_reads("Cut off", 2)
    expect(gm.card).to_contain_text("already tried this round")
    click(gm.panel, "End Mira’s turn")
    expect(gm.page.locator("#combat .combatant.active")).to_contain_text("Ghoul 1")

    gm.evaluate("async () => { await game.combat.nextRound() }")
    if table.service:  # built in, the reload ends Python too
        table.service.kill()
        table.service.start()
    gm.reload()
    gm.wait_until_linked()
    expect(gm.retreat()).to_contain_text("has suffered a Fight critical")
    gm.roll(1, 1, 20)
    everyone_reads("Cut off", 3)
    expect(gm.tracker).to_contain_text("Party escapes: 0%")
    click(gm.retreat(), "Tell the table")
    everyone_reads("No way out", 4)
    gm.retreat().get_by_label("Opposes").uncheck()
    click(gm.window, "Let them go")
    everyone_reads("Unopposed", 5)
    assert gm.evaluate("game.messages.contents.map(message => message.rolls.length)") == [2, 2, 2, 0, 0]


@pytest.mark.full
def test_ending_the_turn_and_the_critical_are_undone(start):
    table = start(settings={"critical": "natural_20"})
    gm, before = table.gm, table.documents()
    gm.retreat()
    gm.roll(19, 20)
    expect(gm.card).to_contain_text("Cut off")
    click(gm.panel, "End Mira’s turn")
    expect(gm.page.locator("#combat .combatant.active")).to_contain_text("Ghoul 1")
    gm.undo()
    table.expect_documents(before)
    expect(table.one.card).to_contain_text("Void")
    expect(gm.retreat().locator(".fof-odds")).not_to_contain_text("disadvantage")
    gm.roll(1, 19)
    expect(gm.card).to_contain_text("Stopped")


@pytest.mark.both_links
def test_hit_dice_fates_and_the_tracker_are_all_undone(table):
    gm = table.gm
    fighter = "game.actors.getName('Tor').items.getName('Fighter')"
    gm.evaluate(f"async () => {{ await {fighter}.update({{'system.hd.spent': 4}}) }}")
    gm.set_hp("Vex", 0)
    gm.set_hp("Kesh", 0)
    before = table.documents()
    down = gm.retreat().get_by_role("group", name="Those who cannot run")
    choose(down.get_by_label("Kesh"), "Carried by Tor")
    choose(down.get_by_label("Vex"), "Left behind")
    gm.roll(17, 10)
    expect(table.two.card).to_contain_text("Tor carried Kesh out.")
    expect(table.two.card).to_contain_text("Vex was left behind.")
    expect(gm.panel.get_by_label("Hit dice each")).to_have_value("3")
    gm.picture("card-aftermath", gm.page.locator("#chat .chat-message"))

    # What is picked in one question outlives the card's redraw after another.
    choose(gm.panel.get_by_role("combobox", name="Vex", include_hidden=True), "Killed")
    click(gm.panel, "Apply the cost")
    gm.expect_value("Mira", HIT_DICE, 2)
    gm.expect_value("Tor", HIT_DICE, 0)
    expect(gm.panel).to_contain_text("Tor had only 1 hit die to lose.")
    click(gm.panel, "Record it")
    expect(table.two.card).to_contain_text("Vex was killed.")
    assert gm.evaluate("standin.token('Vex').actor.statuses.has('dead')")
    assert gm.value("Mira", "system.attributes.hp.value") == 32
    click(gm.panel, "Take them out of the tracker")
    expect(gm.page.locator("#combat .combatant")).to_have_count(5)
    expect(gm.cards).to_have_count(1)
    assert table.documents() != before

    gm.undo()
    table.expect_documents(before)
    gm.picture("card-void", gm.page.locator("#chat"))


def test_a_cost_in_members_and_an_injury_are_undone(table):
    gm, before = table.gm, table.documents()
    gm.retreat()
    click(gm.unfold("Vex"), "Stay behind")
    gm.expect_modifier("sacrifice", 5)
    gm.roll(7, 10, 1)
    choose(gm.panel.get_by_role("combobox", name="Cost"), "Some are captured")
    choose(gm.panel.get_by_role("combobox", name="Tor", include_hidden=True), "Captured")
    choose(gm.panel.get_by_role("combobox", name="Kesh", include_hidden=True), "Killed")
    gm.panel.get_by_label("Note on the card").fill("the mule, too")
    click(gm.panel, "Apply the cost")
    for line in ("Tor was captured.", "Kesh was killed.", "The cost: the mule, too"):
        expect(table.one.card).to_contain_text(line)
    choose(gm.panel.get_by_role("combobox", name="Vex", include_hidden=True), "Injured")
    choose(gm.panel.get_by_role("combobox", name="Injury"), "Leg")
    gm.picture("panel-injury", gm.panel)
    click(gm.panel, "Record it")
    expect(table.one.card).to_contain_text("Vex was injured.")
    gm.expect_value("Vex", "system.attributes.movement.walk", 15)
    assert gm.evaluate("standin.token('Vex').actor.effects.map(effect => effect.name)") == ["Injured leg"]
    gm.undo()
    table.expect_documents(before)


def test_routed_foes_are_hidden_and_the_combat_ended_until_undone_and_the_log_finds_it(table):
    gm = table.gm
    gm.update_token("Ghoul 4", {"hidden": True})
    gm.next_turn()
    before = table.documents()
    gm.retreat()
    gm.roll(20, 1)
    click(gm.panel, "Take them out and hide their tokens")
    expect(gm.page.locator("#combat .combatant")).to_have_count(4)
    hidden = "canvas.scene.tokens.filter(token => token.hidden).map(token => token.name)"
    assert gm.evaluate(hidden) == ["Ghoul 1", "Ghoul 2", "Ghoul 3", "Ghoul 4"]
    click(gm.panel, "End the combat")
    expect(gm.page.locator("#combat .combatant")).to_have_count(0)
    gm.undo()
    table.expect_documents(before)
    expect(gm.tracker).to_contain_text("Party escapes: 48%")

    gm.evaluate("game.modules.get('fight-or-flight').api.openLog()")
    log = gm.page.locator("#fof-log")
    expect(log.locator("article")).to_contain_text(re.compile("Crypt.*Four ghouls got away", re.S))
    search = log.get_by_role("searchbox")
    search.press_sequentially("owlbear")
    expect(log).to_contain_text("No retreat matches that.")
    expect(search).to_have_value("owlbear")
    for found in ("ghoul", "crypt"):
        search.fill(found)
        expect(log.locator("article")).to_have_count(1)
        search.fill(f"{found} owlbear")
        expect(log.locator("article")).to_have_count(0)


def test_undo_keeps_later_edits_and_asks_about_a_changed_resource(table):
    gm = table.gm
    gm.retreat()
    click(gm.unfold("Mira"), "Contribute…")
    choose(gm.prompt("Mira").get_by_label("With what"), "Fog Cloud (level 1")
    click(gm.prompt("Mira"), "Offer it")
    gm.expect_modifier("special", 1)
    gm.roll(2, 8)
    gm.expect_value("Mira", "system.spells.spell1.value", 3)
    gm.update_actor("Mira", {"system.spells.spell1.value": 1, "system.attributes.hp.value": 9})
    gm.undo()
    expect(gm.panel).to_contain_text("What Mira paid with has changed since")
    assert gm.value("Mira", "system.spells.spell1.value") == 1
    click(gm.panel, "Give it back")
    gm.expect_value("Mira", "system.spells.spell1.value", 2)
    assert gm.value("Mira", "system.attributes.hp.value") == 9
