"""Plans, mounts and the cue: what helps a table to find its way out of a fight."""

import re

from playwright.sync_api import expect

from tests.standin import sample_fight, samples

from .table import choose, click, reveal


def test_a_plan_is_proposed_accepted_changed_and_paid_for_by_the_roll(start):
    world = sample_fight(combat=False)
    world.add_combat([*map(world.token, ("Mira", "Vex", "Ghoul 1", "Ghoul 2"))])
    mira = world.actor("Mira")
    next(item for item in mira["items"] if item["name"] == "Fog Cloud")["system"]["properties"] = [
        "concentration"
    ]
    flags = {"dnd5e": {"item": {"id": samples.sample_id("Slow")}}}
    mira["effects"] = [samples.effect("Concentrating: Slow", statuses=["concentrating"], flags=flags)]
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
    click(one.contribute("Mira", "Fog Cloud (ends concentration on Slow, level 1 slot"), "Offer it")
    gm.expect_modifier("special", 4)
    expect(ways_out).not_to_contain_text("Waiting for")
    assert table.documents() == before

    gm.roll(18, 2)
    expect(one.card).to_contain_text("Mira used Fog Cloud.")
    expect(one.prompt("Mira")).to_contain_text("Mira is no longer concentrating on Slow.")
    one.picture("put-into-play", one.prompts)
    reveal(gm.panel.get_by_text("Put all into play", exact=True))
    gm.picture("put-into-play-gm", gm.panel)
    click(one.prompt("Mira"), "Put Fog Cloud into play")
    expect(two.page.locator("#chat .chat-card h3")).to_have_text(["Fog Cloud"])
    expect(gm.panel).not_to_contain_text("Fog Cloud into play")
    click(gm.panel, "Put Fear into play")
    expect(two.page.locator("#chat .chat-card h3")).to_have_text(["Fog Cloud", "Fear"])
    expect(two.prompts).to_be_hidden()
    assert one.evaluate("standin.token('Mira').actor.effects.map(({name}) => name)") == [
        "Concentrating: Fog Cloud"
    ]
    slots = [one.value("Mira", f"system.spells.spell{level}.value") for level in (1, 2, 3)]
    assert (slots, one.value("Vex", "system.spells.pact.value")) == ([3, 3, 2], 1)

    gm.undo()
    table.expect_documents(before)
    expect(two.page.locator("#chat .chat-card h3")).to_have_count(0)
    expect(gm.panel).to_contain_text("Take back by hand whatever came of the contribution of Vex")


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
    expect(gm.retreat()).to_contain_text("Warhorse is on the map, but not in the tracker.")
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
    expect(gm.tracker).to_contain_text(re.compile(r"Half of the foes are down.\s*If they flee: \d+%"))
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


# templates/combat-dock.hbs of theripper93/combat-tracker-dock. Its two columns are hidden from players.
CAROUSEL = """() => {
  const hidden = game.user.isGM ? "" : 'style="display: none;"';
  const column = (side) => `<div class="buttons-container ${side}" ${hidden}></div>`;
  const root = Object.assign(document.createElement("div"), {id: "combat-dock", popover: "manual"});
  const parts = [column("left"), '<div id="combatants"></div>', column("right")];
  root.innerHTML = `<div class="combat-dock">${parts.join("")}</div>`;
  document.body.append(root);
  root.showPopover();
  for (let time = 0; time < 2; time++) Hooks.callAll("renderCombatDock", {combat: game.combat}, root);
}"""


def test_carousel_combat_tracker_has_the_button_for_a_player_and_for_the_gm(start):
    table = start(sample_fight())
    for seat in (table.gm, table.one):
        expect(seat.tracker).to_be_attached()
        seat.evaluate(CAROUSEL)
    click(table.one.page.locator("#combat-dock"), "Retreat")
    expect(table.gm.prompts).to_contain_text("Player One")
    click(table.gm.page.locator("#combat-dock"), "Retreat")
    expect(table.gm.window).to_be_visible()
