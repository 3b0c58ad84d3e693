"""The group check across a whole round: four characters and a crypt of ghouls."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.standin import PLAYER_ONE, sample_fight, samples

from .table import choose, click, reveal

GROUP = {"procedure": "group_check"}
DEFENDED = "name => standin.token(name).actor.effects.filter(effect => effect.name === 'Retreating').length"
ATTACK = """async () => {
  const [attack] = standin.token('Ghoul 1').actor.items.getName('Claws').system.activities;
  return (await attack.rollAttack({}, {configure: false}, {create: false}))[0].options.advantageMode;
}"""


def declare(gm):
    click(gm.retreat(), "Declare the retreat")
    click(gm.window, "The rest keep their defence")
    expect(gm.window.get_by_role("button", name="The rest keep their defence")).to_be_hidden()
    expect_defended(gm, Vex=1)


def expect_defended(seat, **counts):
    for name, count in counts.items():
        seat.page.wait_for_function(f"([name, count]) => ({DEFENDED})(name) === count", arg=[name, count])


def turn_of(gm, name):
    """Through the tracker, since the window may cover its buttons."""
    while gm.evaluate("game.combat.combatant.name") != name:
        gm.evaluate("async () => { await game.combat.nextTurn() }")


def roll(seat, name, check, *faces):
    """`check` is the skill, and then the ability with the bonus that must be shown beside it."""
    skill, ability = check.split(", ")
    choose(seat.prompt(name).get_by_role("combobox", name="Skill"), skill)
    choose(seat.prompt(name).get_by_role("combobox", name="Ability"), ability)
    seat.queue_faces(*faces)
    click(seat.prompt(name), "Roll the check")
    seat.page.locator(".roll-configuration button[autofocus]").click()


def type_in(gm, **totals):
    for name, total in totals.items():
        prompt = gm.page.locator(
            ".fof-window .fof-prompt", has=gm.page.get_by_text(re.compile(f"^{name}( is waiting|$)"))
        )
        prompt.evaluate("prompt => { prompt.open = true }")
        prompt.get_by_label("Or type the result").fill(str(total))
        click(prompt, "Use the typed result")
        expect(row(gm, name)).not_to_contain_text("to roll")


def row(seat, name):
    return seat.page.locator("#chat .fof-checks").last.locator("tr", has_text=name)


@pytest.mark.both_links
def test_three_of_four_pass_and_regroup(table):
    gm, one, two = table.gm, table.one, table.two
    gm.set_status("Tor", "dodging")
    before = table.documents()
    gm.retreat().get_by_role("button", name="Group check").click()
    expect(gm.window).to_contain_text("Fastest pursuer 30 ft, slowest character 25 ft: DC 15")
    expect(gm.window.locator(".fof-group li").nth(1)).to_contain_text("Tor Athletics +7: 65%")
    gm.picture("group-preview", gm.window)
    click(gm.window, "Declare the retreat")
    expect(one.prompt("Mira")).to_be_visible()
    one.picture("player-defence", one.prompts)
    for seat, name in ((one, "Mira"), (one, "Tor"), (two, "Vex")):
        click(seat.prompt(name), "Keep the defence")
    click(two.prompt("Kesh"), "Give it up for advantage")
    expect(gm.window).to_contain_text("Acrobatics +7, with advantage: 88%")
    expect_defended(gm, Mira=1, Tor=1, Vex=1, Kesh=0)
    assert gm.value("Mira", "system.abilities.dex.save.roll.mode") == 1
    for name, mode in (("Mira", -1), ("Kesh", 0)):
        gm.target(name)
        assert gm.evaluate(ATTACK) == mode

    # Any ability for a skill, with its real bonus. A cancelled dialog leaves the prompt open.
    expect(one.prompt("Tor")).to_be_hidden()
    one.prompt("Mira").get_by_label("How they get away").fill("Remembers the way out")
    click(one.prompt("Mira"), "Roll the check")
    click(one.page.locator(".roll-configuration"), "Close Window")
    one.picture("player-check", one.prompts)
    roll(one, "Mira", "Insight, Intelligence +4", 3)
    expect(row(two, "Mira")).to_have_text("Mira Insight (Intelligence)Remembers the way out 7 failed")
    expect(gm.window).to_contain_text("0 of 4 passed, and they needed 2.")
    gm.picture("group-running", gm.window)

    turn_of(gm, "Tor")
    roll(one, "Tor", "Athletics, Strength +7", 8)
    expect(row(two, "Tor")).to_contain_text("15 passed")
    if table.service:  # built in, the reload ends Python too
        table.service.kill()
        table.service.start()
    gm.reload()
    two.reload()
    turn_of(gm, "Kesh")
    roll(two, "Kesh", "Stealth, Dexterity +7", 2, 12)
    expect(two.card).to_contain_text("2 of 4 passed, and they needed 2.")
    expect(two.card).to_contain_text("Falling back")  # certain, but everyone rolls
    turn_of(gm, "Vex")
    roll(two, "Vex", "Deception, Charisma +7", 11)
    expect(one.card).to_contain_text("They get away")
    click(gm.panel, "Nearby, out of sight")
    expect(one.card).to_contain_text("They regroup nearby")
    expect(one.cards).to_have_count(1)
    assert one.evaluate("game.messages.contents.flatMap(m => m.rolls.map(roll => roll.total))") == [
        7,
        15,
        19,
        18,
    ]
    gm.picture("group-card", gm.page.locator("#chat"))

    # Tor's own Dodge is still there, and ours have gone.
    assert table.documents()["actors"] == before["actors"]
    after = table.documents()
    click(gm.panel, "Take them out of the tracker")
    expect(gm.page.locator("#combat .combatant")).to_have_count(4)
    gm.undo()
    table.expect_documents(after)


@pytest.mark.full
def test_two_of_four_is_enough_by_default_and_a_second_try_is_warned(start):
    table = start(settings=GROUP | {"dnd5e.challengeVisibility": "all"})
    gm = table.gm
    expect(gm.tracker).to_contain_text("Party escapes: 81%")
    declare(gm)
    gm.fill(gm.window.get_by_label("DC", exact=True), "12")
    expect(table.one.card).to_contain_text("DC 12")
    type_in(gm, Mira=2, Tor=11, Kesh=20, Vex=1)
    expect(gm.card).to_contain_text("The retreat fails")
    gm.fill(gm.panel.get_by_label("The right total"), "12")
    gm.picture("group-correction", gm.page.locator("#chat"))
    click(gm.panel, "Correct it")
    expect(gm.card).to_contain_text("They get away")
    expect(gm.retreat()).to_contain_text("A group check has already been declared in this combat.")
    click(gm.window, "Declare now anyway")
    expect(gm.cards).to_have_count(2)


@pytest.mark.both_links
@pytest.mark.built_in
def test_two_of_four_fails_the_stricter_threshold_and_a_loss_is_accepted(start):
    table = start(settings=GROUP | {"groupThreshold": "more_than_half", "playersSeeOdds": True})
    gm, one = table.gm, table.one
    gm.fill(gm.retreat().get_by_label("DC", exact=True), "77")
    click(gm.window, "Declare the retreat")
    click(gm.window, "The rest keep their defence")
    type_in(gm, Mira=90, Tor=11, Kesh=80)
    gm.set_hp("Tor", 0)
    type_in(gm, Vex=1)
    expect(one.card).to_contain_text("The retreat fails")
    one.picture("player-decision", one.prompts)
    click(one.prompts, "Accept a campaign loss")

    expect(gm.panel).to_contain_text("A foe made stronger")
    gm.panel.get_by_label("What is lost").fill("PRIVATE priest at the altar")
    gm.panel.get_by_label("Hint for the players").fill("The dead are chanting.")
    gm.panel.get_by_label("Private note").fill("PRIVATE add him to room 9")
    gm.picture("group-loss", gm.page.locator("#chat"))
    click(gm.panel, "Here, once the enemy has left")
    expect(one.card).to_contain_text("They regroup here")
    click(gm.panel, "Save the loss")
    choose(gm.panel.get_by_label("Tor"), "Carried by Kesh")
    click(gm.panel, "Record it")
    expect(one.card).to_contain_text("Kesh carried Tor out.")

    gm.retreat().get_by_role("button", name="Contest").click()
    expect(gm.breakdown.locator(".fof-pairing")).to_have_count(1)
    gm.roll(1, 5)
    expect(gm.card).to_contain_text("Stopped")
    gm.evaluate("game.modules.get('fight-or-flight').api.openLog()")
    log = gm.page.locator("#fof-log")
    expect(log.locator("article > header strong")).to_have_text(["Stopped", "Away, at a price"])
    gm.picture("log", log)
    click(log, "Loose ends")
    expect(log.locator("article")).to_have_count(1)
    gm.fill(log.get_by_label("Hint for the players"), "The dead chant a new name.")
    click(log, "Post the hint")
    expect(log).to_contain_text("Hint (posted): The dead chant a new name.")
    expect(one.card).to_contain_text("The dead chant a new name.")
    click(log, "Mark as settled")
    expect(log).to_contain_text("No loose end is open.")

    received = json.dumps(table.foundry.sent_to(PLAYER_ONE))
    assert "chant a new name" in received
    assert "PRIVATE" not in received
    assert not re.search(r'DC 77|"dc": 77|"target": 77|players\.odds|reason\.dc', received)


def test_the_party_refuses_the_loss_and_the_dice_are_not_spoiled(start):
    table = start(settings=GROUP, dice_so_nice=True)
    gm, two = table.gm, table.two
    declare(gm)
    type_in(gm, Mira=1, Tor=1, Kesh=1)
    turn_of(gm, "Vex")
    two.evaluate("standin.dice3d.hold = true")
    roll(two, "Vex", "No skill, Dexterity +2", 2)
    expect(gm.panel).to_contain_text("Fight on")
    expect(two.card).to_contain_text("The retreat fails")
    assert "fail" not in two.page.inner_text("body")
    two.evaluate("standin.dice3d.land()")
    click(two.prompts, "Fight on")
    expect(two.card.get_by_text("They fight on")).to_be_visible()
    expect(gm.panel).not_to_contain_text("out of the tracker")
    expect_defended(gm, Mira=0, Tor=0, Kesh=0, Vex=0)
    gm.undo()
    expect(gm.retreat()).to_contain_text("This round has begun.")
    expect(gm.window).not_to_contain_text("already been declared")


@pytest.mark.full
def test_whatever_happens_in_the_round(start):
    world = sample_fight()
    world.add_actor(samples.tor() | {"name": "Latecomer"}, owner=PLAYER_ONE)
    ape = samples.npc("Ape", cr=7, hp=157, walk=40)
    flags = {"dnd5e": {"isPolymorphed": True, "originalActor": world.actor("Tor")["_id"]}}
    ape = world.add_actor(ape | {"flags": flags}, owner=PLAYER_ONE)
    table = start(world, settings=GROUP)
    gm, one = table.gm, table.one  # Player Two, who owns Kesh and Vex, is offline

    turn_of(gm, "Ghoul 2")  # a group check is the party's, whoever's turn it is
    expect(gm.retreat()).to_contain_text("This round has begun.")
    click(gm.window, "Start at the top of next round")
    expect(gm.window).to_contain_text("starts at the top of round 2")
    click(gm.window, "Close Window")
    expect(gm.cards).to_have_count(0)
    turn_of(gm, "Mira")
    expect(gm.prompts.locator(".fof-prompt > strong")).to_have_text(["Kesh", "Vex"])
    for seat, name in ((one, "Mira"), (one, "Tor"), (gm, "Kesh"), (gm, "Vex")):
        click(seat.prompt(name), "Keep the defence")
    expect_defended(gm, Tor=1, Vex=1)

    gm.update_token("Tor", {"actorId": ape["_id"]})
    expect_defended(gm, Tor=1)
    gm.add_combatant("Latecomer")
    turn_of(gm, "Tor")  # Mira's turn is skipped
    expect(one.prompts.locator(".fof-prompt > strong")).to_have_text(["Mira", "Tor"])
    roll(one, "Tor", "No skill, Strength +0", 16)
    expect(row(gm, "Tor")).to_contain_text("16 passed")
    gm.evaluate("async () => { await game.combat.previousTurn(); await game.combat.previousTurn() }")
    turn_of(gm, "Kesh")
    roll(gm, "Kesh", "Acrobatics, Dexterity +7", 1)
    expect(row(one, "Kesh")).to_contain_text("8 failed")
    expect(one.prompts.locator(".fof-prompt > strong")).to_have_text(["Mira"])

    gm.set_hp("Vex", 0)
    expect(one.card).to_contain_text("1 of 3 passed, and they needed 2.")
    gm.evaluate("async () => { await game.combat.combatants.getName('Mira').delete() }")
    expect(one.card).to_contain_text("1 of 2 passed, and they needed 1.")
    expect(one.card).to_contain_text("They get away")
    expect(one.card.locator("th")).to_have_text(["Mira", "Tor", "Kesh", "Vex"])
    assert gm.evaluate("game.actors.filter(actor => actor.effects.getName('Retreating')).length") == 0


def test_our_effects_go_however_it_ends(start):
    table = start(settings=GROUP)
    gm, before = table.gm, table.documents()
    declare(gm)
    click(gm.window, "Call it off")
    gm.confirm()
    expect(gm.card).to_contain_text("Called off Void")
    table.expect_documents(before)

    declare(gm)
    table.service.stop()
    click(gm.window, "Clear our effects")
    table.expect_documents(before)
    table.service.start()
    click(gm.window, "Call it off")
    gm.confirm()
    expect(gm.window).to_be_hidden()

    declare(gm)
    gm.evaluate("async () => { await game.combat.delete() }")
    table.expect_documents(before | {"combats": []})
    expect(gm.window).to_be_hidden()
    expect(gm.card).to_contain_text("Called off Void")


def test_a_click_under_the_card_is_not_lost_when_a_player_changes_the_card(start):
    table = start(settings=GROUP)
    gm, one = table.gm, table.one
    declare(gm)
    type_in(gm, Mira=1, Tor=1, Kesh=1, Vex=1)
    expect(one.prompts).to_contain_text("Fight on")
    reveal(gm.panel.locator("[data-choice=undo]")).hover()
    gm.page.mouse.down()
    click(one.prompts, "Fight on")
    expect(gm.card).not_to_contain_text("The retreat fails")
    gm.page.mouse.up()
    gm.confirm()
    expect(one.card).to_contain_text("Void")
