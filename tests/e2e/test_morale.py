"""Foes that break, in a browser: "flees when" on a sheet, the cue's save, and each side's surrender."""

import re

import pytest
from playwright.sync_api import expect

from tests.standin import PLAYER_ONE, SECOND_GM, sample_fight, samples
from tests.standin.switches import Switches

from .snooping import ask_for_everything, secrets_read_by
from .table import click
from .test_screens import inspect, message

FLAG = "flags.fight-or-flight.flees"


def flees_when(seat, token):
    seat.evaluate("async name => { await standin.token(name).actor.sheet.render({force: true}) }", token)
    return from_the_sheet(seat, token)


def from_the_sheet(seat, name):
    """The sheet is then closed, though the window may cover it."""
    sheet = seat.page.locator(".sheet")
    click(sheet, "Flees when…")
    sheet.get_by_role("button", name="Close Window").dispatch_event("click")
    window = seat.page.locator("#fof-flees")
    expect(window).to_contain_text(name)
    return window


def save(window):
    click(window, "Save")
    expect(window).to_be_hidden()


@pytest.mark.both_links
@pytest.mark.built_in
def test_flees_when_is_sealed_cues_a_private_save_and_ends_in_a_surrender(start):
    table = start()
    gm, one = table.gm, table.one
    other_gm = table.sit(SECOND_GM)
    window = flees_when(gm, "Ghoul 1")
    window.get_by_label("When any of these").check()
    click(window, "Save")
    gm.expect_notice("Fill in at least one")
    window.get_by_label("Never").check()
    window.get_by_label("Its hit points").fill("9")
    window.get_by_label("The ally with this name").fill("Zarquon the <b>Unseen")
    inspect(gm, "flees-when", window)
    window.get_by_label("The ally with this name").press("Enter")
    expect(window).to_be_hidden()
    for name, mode in (("Ghoul 2", "Never"), ("Ghoul 3", "As any foe")):
        flees_when(gm, name).get_by_label(mode).check()
        save(window)
    one.sync()
    assert len({len(one.value(f"Ghoul {n}", FLAG)) for n in (1, 2, 3)}) == 1
    one.evaluate("async () => { await standin.token('Ghoul 1').actor.sheet.render({force: true}) }")
    expect(one.page.locator(".sheet")).not_to_contain_text("Flees when")

    gm.set_hp("Ghoul 1", 9)
    for seat in (gm, other_gm):
        expect(seat.tracker).to_contain_text("Ghoul 1 should flee at 9 HP or less.")
    assert not gm.tracker.evaluate("bar => bar.matches(':focus-within')")
    inspect(gm, "cue", gm.tracker)
    expect(flees_when(other_gm, "Ghoul 1").get_by_label("The ally")).to_have_value("Zarquon the <b>Unseen")
    other_gm.page.close()
    gm.reload()
    gm.wait_until_linked()
    gm.queue_faces(4)
    gm.tracker.get_by_role("button", name="Wisdom save for Ghoul 1, DC 10").press("Enter")
    expect(gm.tracker).to_contain_text("Ghoul 1 breaks: 4 against DC 10.")
    expect(gm.tracker.locator(".fof-cue")).to_be_focused()
    inspect(gm, "cue-rolled", gm.tracker)
    assert one.evaluate("game.messages.size") == 0

    click(gm.tracker, "They surrender")
    expect(one.card).to_contain_text(re.compile("surrendered to Mira", re.I))
    inspect(gm, "card-surrender", message(gm))
    ask_for_everything(one)
    assert secrets_read_by(table, PLAYER_ONE, ["Zarquon", "cue.own", "cue.breaks"]) == []


def test_an_actors_word_reaches_its_tokens_and_waits_for_its_key(start):
    table = start(switches=Switches(uploads_refused=True))
    gm = table.gm
    gm.page.locator("#actors").get_by_text("Ghoul", exact=True).click()
    window = from_the_sheet(gm, "Ghoul, and each of its tokens")
    window.get_by_label("At once").check()
    save(window)
    expect(gm.tracker).to_contain_text(re.compile("Ghoul 4.* should flee at once"))
    code = gm.page.locator("#fof-recovery code").inner_text()
    gm.page.close()

    other = table.sit(SECOND_GM)
    for name in ("Ghoul 1", "Ghoul 2"):
        other.set_hp(name, 0)
    expect(flees_when(other, "Ghoul 3")).to_contain_text("a key that this browser lacks")
    click(other.page.locator("#fof-flees"), "Close Window")
    setup = other.open_menu("Set-up", "setup")
    expect(other.tracker).to_contain_text("Party escapes")
    expect(other.tracker).not_to_contain_text("They flee")
    inspect(other, "setup-lacks-key", setup)
    setup.get_by_label("Recovery code").fill(code)
    setup.get_by_label("Recovery code").press("Enter")
    expect(other.tracker).to_contain_text("should flee at once")

    other.evaluate("async flag => { await game.actors.getName('Ghoul').update({[flag]: 'junk'}) }", FLAG)
    expect(other.tracker).to_contain_text("Half of the foes are down")


def test_skeletons_never_break_and_the_party_surrenders_when_its_players_agree(start):
    world = sample_fight(combat=False)
    bones = samples.npc("Skeleton", cr=0.25, hp=13, walk=30)
    bones["system"]["details"]["type"] = {"value": "undead"}
    bones["system"]["abilities"]["int"] = {"value": 6}
    world.add_token(bones)
    world.add_token(samples.npc("Lich", cr=21, hp=135, walk=30))
    world.add_combat([*map(world.token, ("Mira", "Vex", "Skeleton", "Lich"))])
    table = start(world)
    gm, one, two = table.gm, table.one, table.two
    gm.set_hp("Lich", 30)
    expect(gm.tracker).to_contain_text(re.compile(r"Lich is badly hurt\.\s*Only Lich would break"))
    before = table.documents()

    inspect(gm, "window-surrender", gm.retreat())
    click(gm.window, "Surrender (Party)")
    expect(one.prompts).to_contain_text("Mira and Vex may surrender to")
    inspect(one, "player-surrender", one.prompts)
    click(one.prompts, "Yes, surrender")
    click(two.prompts, "No, fight on")
    expect(gm.window).to_contain_text("would fight on. Go back")
    inspect(gm, "window-surrender-asked", gm.window)
    click(two.prompts, "Yes, surrender")
    expect(one.card).to_contain_text("Surrender: Party")
    expect(gm.window).to_be_hidden()
    click(gm.panel, "End the combat")
    gm.page.wait_for_function("!game.combats.size")
    gm.undo()
    table.expect_documents(before)
