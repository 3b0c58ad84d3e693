"""Plans, mounts and the cue: what helps a table to find its way out of a fight."""

import re

from playwright.sync_api import expect

from tests.standin import sample_fight, samples

from .table import choose, click


def test_a_plan_is_proposed_accepted_changed_and_paid_for_by_the_roll(start):
    world = sample_fight(combat=False)
    world.add_combat([*map(world.token, ("Mira", "Vex", "Ghoul 1", "Ghoul 2"))])
    table = start(world)
    gm, one, two = table.gm, table.one, table.two
    before = table.documents()
    ways_out = gm.retreat().locator(".fof-ways-out")
    expect(ways_out.locator(".fof-steps").last.locator("li")).to_have_text(
        [re.compile("Mira "), re.compile("Vex Fear")]
    )
    click(ways_out, "Best plan")
    expect(ways_out).to_contain_text("Waiting for Mira, Vex.")
    expect(two.prompt("Vex")).to_contain_text("The plan asks you for Fear: +3.")
    click(two.prompt("Vex"), "Do that")
    expect(one.prompts).to_contain_text("Vex offers Fear.")
    click(one.contribute("Mira", "Fog Cloud (level 1 slot"), "Offer it")
    gm.expect_modifier("special", 4)
    expect(ways_out).not_to_contain_text("Waiting for")
    assert table.documents() == before

    gm.roll(18, 2)
    expect(one.card).to_contain_text("Mira used Fog Cloud.")
    slots = [one.value("Mira", f"system.spells.spell{level}.value") for level in (1, 2, 3)]
    assert (slots, one.value("Vex", "system.spells.pact.value")) == ([3, 3, 2], 1)


def test_a_plan_frees_one_who_is_held_on_the_sheet_and_the_scene_remembers_the_place(start):
    world = sample_fight(combat=False)
    world.add_combat([*world.scene["tokens"][:4], world.add_token(samples.dragon())])
    table = start(world)
    gm = table.gm
    gm.set_status("Mira", "grappled")
    gm.retreat().get_by_label("No room to fly", exact=True).check()
    ways_out = gm.window.locator(".fof-ways-out")
    expect(ways_out).not_to_contain_text("Get under cover")
    expect(ways_out).to_contain_text(re.compile("Mira Misty Step.*slips free"))
    gm.picture("window-plans", gm.window)
    click(ways_out, "Best plan")
    expect(table.one.prompt("Mira")).to_contain_text("The plan asks you for Misty Step (slips free)")
    table.one.picture("player-plan", table.one.prompts)
    click(ways_out, "Accept for them")
    expect(gm.window).not_to_contain_text("Waiting for")
    gm.roll(1, 20)
    held = "standin.token('Mira').actor.statuses.has('grappled')"
    gm.page.wait_for_function(f"!{held}")
    assert gm.evaluate("standin.token('Mira').parent.flags['fight-or-flight'].place") == "enclosed"
    gm.undo()
    gm.page.wait_for_function(held)


def test_a_warhorse_on_the_map_is_offered_and_ridden_in_either_procedure(start):
    world = sample_fight()
    world.add_token(samples.npc("Warhorse", cr=0.5, hp=19, size="lg", walk=60))
    gm = start(world).gm
    expect(gm.retreat()).to_contain_text("On the map, but not in the tracker: Warhorse.")
    gm.window.get_by_role("button", name="Group check").click()
    expect(gm.window).to_contain_text("slowest character 25 ft: DC 15")
    mira = gm.unfold("Mira")
    choose(mira.get_by_role("combobox", name="Rides"), "Warhorse")
    expect(gm.window).to_contain_text("slowest character 30 ft")
    gm.expect_creatures("Party", 5)
    expect(gm.window).not_to_contain_text("not in the tracker")

    gm.window.get_by_role("button", name="Contest").click()
    expect(mira).to_contain_text("walk 60 ft")
    gm.add_effect("Warhorse", samples.slow())
    expect(mira).to_contain_text("walk 30 ft")
    choose(mira.get_by_role("combobox", name="Rides"), "Nothing")
    expect(mira).to_contain_text("walk 25 ft")


def test_the_cue_is_quiet_opens_the_window_and_can_be_turned_off(table):
    gm = table.gm
    switch = "async on => { await game.settings.set('fight-or-flight', 'cue', on) }"
    gm.set_hp("Ghoul 1", 0)
    gm.set_hp("Ghoul 2", 0)
    expect(gm.tracker).to_contain_text(re.compile(r"Half of the foes are down. If they flee: \d+%"))
    expect(gm.page.locator(".fof-window")).to_have_count(0)
    assert gm.notifications() == []
    gm.evaluate(switch, False)
    expect(gm.tracker).not_to_contain_text("They flee")
    gm.evaluate(switch, True)
    click(gm.tracker, "They flee")
    expect(gm.force("Enemies").locator(".fof-role")).to_have_text("on the run")
    click(gm.window, "Cancel")
    expect(gm.window).to_be_hidden()
    expect(gm.tracker).not_to_contain_text("They flee")
