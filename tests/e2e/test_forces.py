"""The GM is in charge of who is in which Force, and of every fact."""

import pytest
from playwright.sync_api import expect

from tests.standin import sample_fight, samples

from .scenes import crowded_fight
from .table import click


@pytest.mark.both_links
def test_three_forces_and_the_worst_result_stands(table):
    gm = table.gm
    gm.retreat()
    gm.tick("Ghoul 4")
    gm.force("Enemies").get_by_role("button", name="Move to a new Force").press("Enter")
    gm.fill(gm.adjust("Ghoul").get_by_label("Name"), "Cult")
    gm.creature("Ghoul 3").drag_to(gm.force("Cult").locator("h2"))
    gm.expect_creatures("Cult", 2)
    gm.expect_modifier("outnumbered", -5, "fight", pairing=1)

    gm.force("Cult").get_by_label("Opposes Party").uncheck()
    expect(gm.breakdown.locator(".fof-pairing")).to_have_count(1)
    click(gm.force("Cult"), "Reset: Opposes Party")
    expect(gm.breakdown.locator(".fof-pairing")).to_have_count(2)
    gm.picture("window-three-forces", gm.window)
    gm.roll(10, 1, 15)
    expect(table.one.card).to_contain_text("Tie")
    expect(table.one.card.locator(".fof-dice")).to_have_count(2)

    # The arrangement lasts, and a reinforcement joins its side's Force wherever that has been merged.
    gm.retreat()
    click(gm.adjust("Enemies"), "Merge into Cult")
    gm.add_combatant("Ogre")
    gm.expect_creatures("Cult", 5)
    gm.expect_modifier("outnumbered", -2)


def test_an_actor_from_the_sidebar_joins_with_a_count(table):
    gm = table.gm
    gm.retreat()
    gm.window.evaluate("window => { window.style.left = 0 }")
    gm.page.locator("#actors").get_by_text("Goblin").drag_to(gm.force("Enemies").locator("h2"))
    gm.fill(gm.drawer.get_by_label("How many"), "4")
    expect(gm.modifier("outnumbered")).to_contain_text("Size 4 against 8")
    gm.fill(gm.drawer.get_by_label("How many"), "1000000")
    expect(gm.window.get_by_role("alert")).to_contain_text("at most 2000 creatures")
    click(gm.window, "Discard what I typed")
    expect(gm.drawer.get_by_label("How many")).to_have_value("4")
    gm.fill(gm.drawer.get_by_label("How many"), "0")
    expect(gm.modifier("outnumbered")).to_contain_text("Size 4 against 4")


def test_a_partial_rout_rejoins_if_it_fails(table):
    gm = table.gm
    gm.retreat()
    gm.tick("Ghoul 1", "Ghoul 2")
    gm.force("Enemies").get_by_role("button", name="These flee").click()
    gm.expect_creatures("Two ghouls", 2)
    expect(gm.force("Enemies").get_by_label("Opposes")).not_to_be_checked()
    gm.expect_modifier("outnumbered", -5)
    gm.expect_modifier("sacrifice", 0)
    gm.roll(10, 10)
    expect(gm.card).to_contain_text("Stopped")

    gm.retreat()
    gm.expect_creatures("Enemies", 4)
    gm.select("Ghoul 1", "Ghoul 2")  # the map's selection ticks them too
    expect(gm.force("Enemies")).to_contain_text("2 ticked")
    gm.force("Enemies").get_by_role("button", name="These flee").click()
    expect(gm.window).to_contain_text("already tried this round")
    gm.roll(20, 20, 1)
    click(gm.panel, "Take them out of the tracker")
    expect(gm.page.locator("#combat .combatant .name")).to_have_text(
        ["Mira", "Tor", "Kesh", "Ghoul 3", "Vex", "Ghoul 4"]
    )


def test_each_override_counts_is_marked_and_resets(table):
    gm = table.gm
    gm.retreat()
    tor = gm.unfold("Tor")
    for fact, modifier in (("Frightened", "frightened"), ("Inhibited", "inhibited"), ("Impeded", "terrain")):
        tor.get_by_label(fact, exact=True).check()
        gm.expect_modifier(modifier, -2)
        expect(tor).to_contain_text("overridden")
        click(tor, f"Reset: {fact}")
        gm.expect_modifier(modifier, 0)
        expect(tor.get_by_label(fact, exact=True)).not_to_be_checked()
    expect(tor).not_to_contain_text("overridden")

    # Tor rides a griffon.
    tor.get_by_label("Size").select_option("huge")
    tor.get_by_label("Moves by").select_option("fly")
    expect(tor).to_contain_text("cannot fly: set its Speed too")
    gm.fill(tor.get_by_label("Speed (ft)"), "80")
    gm.expect_modifier("speed", 2)
    gm.expect_modifier("terrain", -10, "fight")
    tor.get_by_label("Legendary Actions").check()
    gm.expect_modifier("speed", 5)
    click(tor, "Stay behind")
    gm.fill(tor.get_by_label("Level"), "0")
    gm.fill(tor.get_by_label("CR", exact=True), "9/2")
    gm.expect_modifier("sacrifice", 2)
    gm.fill(tor.get_by_role("textbox", name="Level"), "many")
    expect(gm.window.get_by_role("alert")).to_contain_text("Level must be a whole number")
    tor.get_by_role("textbox", name="Level").press("Escape")
    expect(tor.get_by_role("textbox", name="Level")).to_have_value("0")

    party = gm.adjust("Party")
    party.get_by_role("checkbox", name="fly").uncheck()
    gm.expect_modifier("terrain", 0, "fight")
    gm.window.get_by_label("Difficult battlefield").check()
    gm.expect_modifier("terrain", -5)
    gm.fill(party.get_by_label("Fight criticals"), "2")
    expect(gm.window).to_contain_text("After too many Fight criticals")
    gm.picture("window-overrides", gm.window)
    click(party, "Reset: Fight criticals")
    gm.expect_modifier("terrain", -5)


def test_a_colossal_is_remembered_on_its_actor(table):
    gm = table.gm
    gm.retreat()
    ghoul = gm.unfold("Ghoul 1")
    ghoul.get_by_label("Colossal (saved").check()
    gm.expect_modifier("outnumbered", -5)
    ghoul.get_by_label("Monstrous").check()
    gm.expect_modifier("speed", 2, "fight")
    expect(gm.creature("Ghoul 4").locator(".fof-tags")).to_have_text("Colossal, Monstrous")
    flags = gm.evaluate("game.actors.getName('Ghoul').flags['fight-or-flight']")
    assert flags == {"colossal": True, "monstrous": True}

    for number in range(1, 5):
        gm.set_hp(f"Ghoul {number}", 11)
    gm.expect_modifier("outnumbered", 0)
    gm.fill(ghoul.get_by_label("Legendary Resistances"), "1")
    gm.expect_modifier("outnumbered", -2)
    gm.set_status("Mira", "dazed")
    gm.expect_modifier("inhibited", -2)
    gm.roll(20, 4)
    expect(table.one.card).to_contain_text("Clean escape")


def test_a_hopeless_escape_says_so_before_anything_is_spent(start):
    world = sample_fight(combat=False)
    world.add_combat([*world.scene["tokens"][:4], world.add_token(samples.dragon())])
    table = start(world, settings={"trackerOdds": False})
    gm = table.gm
    gm.retreat()
    expect(gm.window).to_contain_text("Escape is impossible as things stand. Flight needs +2 more")
    expect(gm.window.locator(".fof-ways-out")).to_contain_text("Get under cover, where nothing can fly")
    expect(gm.tracker).to_have_text("Retreat")
    gm.picture("window-hopeless", gm.window)
    click(gm.window, "Tell them it looks hopeless")
    expect(table.one.card).to_contain_text("It looks hopeless")
    expect(gm.window.get_by_role("button", name="Roll", exact=True)).to_be_enabled()


def test_a_kind_splits_off_in_one_click_and_a_house_rule_has_its_switch(start):
    rules = {"house_modifiers": [{"name": "Fog", "value": 3}]}
    gm = start(crowded_fight(), settings={"rules": rules}).gm
    gm.retreat().get_by_label("Fog", exact=True).check()
    expect(gm.chips("Party").last).to_contain_text("Fog +3")
    gm.force("Enemies").locator(".fof-stack", has_text="Goblin").hover()
    click(gm.window, "Move every Goblin to a new Force")
    gm.expect_creatures("Goblin group", 3)


def test_loot_stays_with_the_foes_and_the_gm_alone_reads_of_a_hidden_rout(table):
    gm = table.gm
    ghoul = "canvas.scene.tokens.getName('Ghoul 1').baseActor"
    gm.evaluate(f"async () => void (await {ghoul}.update({{'ownership.default': 3}}))")
    gm.update_token("Ghoul 4", {"hidden": True})
    gm.retreat()
    gm.expect_creatures("Enemies", 4)
    gm.tick("Ghoul 4")
    gm.force("Enemies").get_by_role("button", name="These flee").click()
    gm.expect_creatures("Enemies", 3)
    gm.roll(20, 1)
    expect(gm.panel).to_contain_text("got away from")
    gm.picture("panel-hidden-rout", gm.panel)
    expect(table.one.cards).to_have_count(0)
