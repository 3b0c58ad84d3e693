"""Players call for a retreat, stay behind, contribute, and roll."""

import re

import pytest
from playwright.sync_api import expect

from tests.standin import sample_fight, samples

from .table import choose, click


def ask(table):
    seats = table.gm, table.one, table.two
    click(table.gm.retreat(), "Ask the players")
    return seats


@pytest.mark.both_links
def test_a_call_a_volunteer_and_both_fates_of_those_who_stay(table):
    gm, one, two = table.gm, table.one, table.two
    two.say("/retreat")
    expect(gm.prompts).to_contain_text("Player Two calls for a retreat.")
    click(gm.prompts, "Decline")
    click(two.prompts, "OK")
    expect(two.prompts).to_be_hidden()
    click(one.tracker, "Retreat")
    click(gm.prompts, "Accept")

    expect(one.prompts.locator(".fof-prompt > strong")).to_have_text(["Mira", "Tor"])
    expect(one.prompts).not_to_contain_text("%")
    one.picture("player-prompts", one.prompts)
    click(two.prompt("Kesh"), "Nothing")
    expect(gm.prompt("Kesh")).to_contain_text("Does nothing more.")
    click(one.prompt("Tor"), "Stay behind")
    one.reload()
    expect(one.prompt("Tor")).to_contain_text("The party's chance to escape goes from 48% to 70%.")
    expect(one.prompt("Tor")).to_contain_text("The chance that Tor gets out too is 8%.")
    one.picture("player-volunteer", one.prompts)
    gm.expect_modifier("sacrifice", 0)
    click(one.prompt("Tor"), "Yes, stay behind")
    gm.expect_modifier("sacrifice", 5)
    gm.picture("window-players", gm.window)
    gm.roll(10, 2, 12)  # Vex's player never answered
    expect(two.card).to_contain_text("Tor covered the escape, and then got out too.")
    expect(two.prompts).to_be_hidden()
    gm.undo()

    ask(table)
    click(gm.prompt("Tor"), "Stay behind")
    click(gm.prompt("Tor"), "Yes, stay behind")
    gm.expect_modifier("sacrifice", 5)
    gm.roll(10, 2, 11)
    expect(two.card).to_contain_text("Tor stayed behind to cover the escape.")
    choose(gm.panel.get_by_role("combobox", name="Tor"), "Injured")
    click(gm.panel, "Record it")
    expect(two.card).to_contain_text("Tor was injured.")
    expect(two.card.locator(".fof-reasons li")).to_have_text([re.compile(r"\+5 Sacrifice .*Tor")])
    two.picture("card-sacrifice", two.page.locator("#chat"))


@pytest.mark.both_links
def test_slots_pact_slots_and_pools_are_spent_once_and_given_back(table):
    before = table.documents()
    gm, one, two = ask(table)
    mira = one.contribute("Mira", "Fog Cloud (level 3 slot, 2 left) +3")
    expect(mira).not_to_contain_text("Grease")
    click(mira, "Offer it")
    click(two.contribute("Vex", "Hex (level 3 pact slot, 2 left)"), "Offer it")
    click(gm.prompt("Vex"), "Allow it")
    tor = one.contribute("Tor", "Trip Attack (1 of Superiority Dice, 4 left)")
    choose(tor.get_by_label("It counts as"), "A maneuver")
    tor.get_by_role("spinbutton", name="Degree").fill("2")
    tor.get_by_label("Focus cost").fill("1")
    one.picture("player-maneuver", one.prompts)
    click(tor, "Offer it")
    expect(one.prompt("Tor")).to_contain_text("Trip Attack: waiting for the GM to allow it.")
    expect(gm.prompt("Tor").get_by_label("Bonus")).to_have_value("3")
    gm.expect_modifier("special", 6)
    click(gm.prompt("Tor"), "Allow it")
    click(two.prompt("Kesh"), "Step of the Wind")
    gm.expect_modifier("special", 11)
    assert table.documents() == before

    gm.roll(1, 15)
    expect(one.card).to_contain_text("Mira used Fog Cloud.")
    assert one.value("Mira", "system.spells.spell3.value") == 1
    assert one.value("Vex", "system.spells.pact.value") == 1
    left = "([name, item]) => standin.token(name).actor.items.getName(item).system.uses.value"
    assert one.evaluate(left, ["Tor", "Superiority Dice"]) == 3
    assert one.evaluate(left, ["Kesh", "Ki"]) == 4
    gm.undo()
    table.expect_documents(before)


@pytest.mark.parametrize(
    "what", ["Spell Scroll: Darkness", pytest.param("Wand of Web", marks=pytest.mark.full)]
)
def test_scrolls_wands_and_innate_uses_on_either_side(start, what):
    world = sample_fight(combat=False)
    world.add_token(samples.vex() | {"name": "Cultist"}, disposition=-1)
    world.add_combat()
    table = start(world)
    gm, before = table.gm, table.documents()
    gm.retreat()
    for name, option in (("Mira", what), ("Cultist", "Darkness (last use)")):
        click(gm.unfold(name), "Contribute…")
        choose(gm.prompt(name).get_by_label("With what"), option)
        click(gm.prompt(name), "Offer it")
    gm.expect_modifier("special", 2)
    gm.expect_modifier("special", 2, "fight")
    gm.roll(5, 9)
    expect(gm.card).to_contain_text("Stopped")
    changed = [now["name"] for now in table.documents()["actors"] if now not in before["actors"]]
    assert changed == ["Mira", "Cultist"]
    gm.undo()
    table.expect_documents(before)


def test_a_refusal_a_slot_that_has_gone_and_a_cancel_spend_nothing(table):
    gm, one, two = ask(table)
    click(two.prompt("Vex"), "Fear")
    click(gm.prompt("Vex"), "Refuse it")
    expect(two.prompt("Vex")).to_contain_text("The GM has refused that contribution.")
    click(two.prompt("Vex"), "Fear")
    tor = one.contribute("Tor", "Something else")
    tor.get_by_label("What it is").fill("Topples a pillar")
    click(tor, "Offer it")
    expect(gm.prompt("Tor")).to_contain_text("Topples a pillar: waiting for the GM to allow it.")
    gm.prompt("Tor").get_by_label("Bonus").fill("1")
    click(gm.prompt("Tor"), "Allow it")
    expect(one.prompt("Tor")).to_contain_text("Topples a pillar: +1 (deduct by hand).")
    click(one.prompt("Mira"), "Slow")
    gm.expect_modifier("special", 7)

    gm.update_actor("Mira", {"system.spells.spell3.value": 0})
    before = table.documents()
    gm.roll(10, 10)
    expect(gm.window).to_contain_text("Mira can no longer pay for Slow")
    gm.expect_modifier("special", 4)
    assert gm.evaluate("standin.faces") == [10, 10]
    click(gm.window, "Cancel")
    expect(one.prompts).to_contain_text("The GM has called it off.")
    expect(one.prompts.locator(".window-content button")).to_have_count(0)
    one.picture("called-off")
    expect(gm.cards).to_have_count(0)
    assert table.documents() == before


@pytest.mark.both_links
def test_monsters_flee_and_a_player_rolls_the_partys_die_by_hand(table):
    gm, one, two = table.gm, table.one, table.two
    gm.next_turn()
    click(gm.retreat(), "Ask the players")
    click(one.prompts, "Let them go")
    expect(gm.prompt("Player One")).to_contain_text("Would let them go.")
    one.picture("player-monsters-flee", one.prompts)
    click(two.prompts, "Let them go")
    expect(gm.window).to_contain_text("Nobody opposes them")
    click(two.prompts, "Stop them")
    gm.window.get_by_label("Who rolls the party's die").select_option(label="Player Two")
    expect(gm.prompt("Player Two")).to_contain_text("Wants to stop them.")

    two.use_manual_dice()
    gm.roll(11)
    expect(gm.window).to_contain_text("Player Two rolls the party's die.")
    click(two.prompts, "Roll Fight")
    two.type_die(13)
    expect(one.card.locator("tr")).to_have_text(["Enemies Flight 11 +0 11", "Party Fight 13 +0 13"])
    expect(gm.panel).to_contain_text("End Ghoul 1’s turn")


def test_the_gm_rolls_by_hand_across_a_reload_and_dice_so_nice_is_not_spoiled(start):
    table = start(dice_so_nice=True)
    gm, one = table.gm, table.one
    gm.use_manual_dice()
    gm.retreat()
    gm.roll()
    gm.type_die(18)
    expect(gm.window.get_by_role("button", name="Roll Flight")).to_be_hidden()
    gm.reload()
    for seat in (gm, one):
        seat.evaluate("standin.dice3d.hold = true")
    gm.type_die(4)
    for seat in (gm, one):
        expect(seat.cards).to_have_count(1)
        assert "Clean escape" not in seat.page.inner_text("body")
        assert seat.evaluate("standin.dice3d.shown") == [[18], [4]]
        seat.evaluate("standin.dice3d.land()")
        expect(seat.card.get_by_text("Clean escape")).to_be_visible()
