"""A GM prepares a fight in private, while a player is logged in."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.standin import GM, PLAYER_ONE, sample_fight, samples

from . import pseudo
from .table import click, reveal
from .test_languages import _MISFITS, _THEIRS, _WORDS, latin_words
from .test_screens import inspect

_DROP = """(target, uuid) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.setData("text/plain", JSON.stringify({type: "Actor", uuid}));
  target.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
_OPEN = "sides => game.modules.get('fight-or-flight').api.openLook(sides)"


def prepared_world():
    """Vex has left the primary party, which has a wagon. The compendium has a dragon and an ambush."""
    world = sample_fight(combat=False)
    company = world.actor("The Company")
    members = ("Mira", "Tor", "Kesh", "Wagon")
    company["system"]["members"] = [{"actor": world.actor(name)["_id"]} for name in members]
    world.actor("Ghoul")["ownership"]["default"] = 3  # so that it can be looted
    world.set_setting("dnd5e.primaryParty", {"actor": company["_id"]})
    members = [
        {"uuid": world.add_to_bestiary(samples.goblin()), "quantity": {"value": None, "formula": "2d4"}},
        {"uuid": f"Actor.{world.actor('Ogre')['_id']}", "quantity": {"value": 2}},
        {"uuid": f"Actor.{world.actor('Ghoul')['_id']}", "quantity": {"value": 0}},
        {"uuid": "Actor.deletedLongAgo00"},
    ]
    world.add_to_bestiary(samples.dragon() | {"name": "Old Cinder"})
    ambush = {"name": "Ambush", "type": "encounter", "system": {"members": members}}
    return world, world.add_to_bestiary(ambush)


def expect_side(look, side: str, names: list[str], counts: list[int]) -> None:
    box = look.get_by_role("region", name=side, exact=True)
    expect(box.locator(".fof-entrant")).to_have_text(names)
    expect(box.get_by_role("spinbutton")).to_have_count(len(counts))
    for field, count in zip(box.get_by_role("spinbutton").all(), counts, strict=True):
        expect(field).to_have_value(str(count))


@pytest.mark.built_in
@pytest.mark.both_links
def test_a_look_leaves_no_trace_and_leads_to_a_combat_with_the_same_odds(start):
    world, ambush = prepared_world()
    table = start(world)
    gm, one, foundry = table.gm, table.one, table.foundry
    look = gm.page.locator("#fof-look")
    verdict, odds = look.locator(".fof-way-out"), look.locator("[data-prospect='contest now'] .fof-plain b")
    party = ["Mira", "Tor", "Kesh", "Wagon left out: it is a vehicle"]
    gm.sync()
    one.evaluate(_OPEN, {"foes": ambush})
    expect(one.page.locator("#fof-look")).to_have_count(0)
    one.sync()
    stored, heard = foundry.documents(), foundry.bytes_to(PLAYER_ONE)

    gm.show_tab("combat")
    gm.page.get_by_role("button", name="Could they get away from this?").press("Enter")
    expect(verdict).to_contain_text("Select the foes")
    expect_side(look, "Party", party, [])
    gm.picture("look-empty")

    search = look.get_by_label("Add an actor by name")
    search.press_sequentially("cind")
    expect(look.locator(".fof-matches button")).to_have_text(["Old Cinder Bestiary"])
    search.press("Enter")
    expect(verdict).to_contain_text("only by the other procedure. Group check: 54% at best.")
    in_the_open = odds.inner_text()
    inspect(gm, "look-dragon", look)
    look.get_by_label("No room to fly").press("Space")
    expect(look.locator("[data-key=enclosed]")).to_contain_text(f"Without it: Contest {in_the_open}")
    expect(odds).not_to_have_text(in_the_open)
    look.get_by_label("Leave out Old Cinder").press("Enter")

    look.get_by_role("region", name="Enemies").evaluate(_DROP, ambush)
    expect_side(look, "Enemies", ["Goblin", "Ogre"], [5, 2])
    gm.expect_notice("could not be found are left out (1)")
    gm.fill(look.get_by_label("How many: Goblin"), "2")
    look.get_by_label("Move Kesh to Enemies").press("Enter")
    expect_side(look, "Enemies", ["Kesh", "Goblin", "Ogre"], [2, 2])
    look.get_by_label("one down").select_option(label="Tor")
    spent = reveal(look.locator(".fof-group").nth(1))
    expect(spent.locator("li b")).to_have_text(["Mira"])
    inspect(gm, "look-explained", look)
    click(look, "Close Window")
    expect(look).to_be_hidden()

    gm.select("Ghoul 1")
    gm.say("/retreat")
    expect_side(look, "Enemies", ["Ghoul 1"], [1])
    gm.select("Mira", "Tor", "Kesh", "Ghoul 1", "Ghoul 2", "Ghoul 3", "Ghoul 4")
    expect_side(look, "Party", party, [])
    expect_side(look, "Enemies", ["Ghoul"], [4])
    gm.picture("look", look)

    gm.sync()
    one.sync()
    assert foundry.documents() == stored
    # All that the player has had since is the answer to that `sync`.
    since = Counter(foundry.bytes_to(PLAYER_ONE)) - Counter(heard)
    assert [each[:14] for each in since.elements()] == [b'["getJoinData"']

    before = odds.inner_text()
    gm.set_status("Mira", "frightened")
    expect(odds).not_to_have_text(before)
    foreseen = odds.inner_text()
    click(look, "Start a combat with the selected tokens (7)")
    expect(gm.window.locator(".fof-chance b")).to_have_text(foreseen)
    expect(gm.window).not_to_contain_text("ticked")
    expect(look).to_be_hidden()
    expect(gm.page.locator(".fof-look-bar")).to_have_count(0)
    one.sync()
    assert any(b"Combatant" in each for each in set(foundry.bytes_to(PLAYER_ONE)) - set(heard))


def test_without_a_primary_party_it_is_the_players_characters_and_dnd5e_5_0_has_groups_for_encounters(start):
    world = sample_fight(combat=False)
    world.documents["users"][3]["character"] = world.actor("Tor")["_id"]
    pack = world.actor("The Company")
    pack["system"]["members"] = [{"actor": world.actor("Goblin")["_id"], "quantity": {"value": 3}}]
    gm = start(world, system_version="5.0.4").gm
    gm.evaluate(f"({_OPEN})({{foes: game.actors.getName('The Company')}})")
    look = gm.page.locator("#fof-look")
    expect_side(look, "Party", ["Tor", "Kesh", "Vex"], [])
    expect_side(look, "Enemies", ["Goblin"], [3])
    expect(look.locator(".fof-way-out")).to_contain_text("There is a way out")
    click(look, "Close Window")
    expect(look).to_be_hidden()
    expect_side(gm.open_menu("Private look", "look"), "Enemies", ["Goblin"], [3])


def test_every_text_of_the_look_is_translated_and_fits(start, tmp_path):
    world = sample_fight(combat=False)
    world.set_client_setting(GM, "core.language", pseudo.CODE)
    gm = start(world, module=pseudo.module_with_pseudo(tmp_path / "module")).gm
    gm.select("Ghoul 1", "Ghoul 2")
    gm.say("/retreat")
    look = gm.page.locator("#fof-look")
    expect(reveal(look.locator(".fof-group").first)).to_be_visible()
    gm.picture("pseudo-look", look)
    assert latin_words(look.evaluate(_WORDS)) - latin_words(gm.evaluate(_THEIRS)) <= {"ft"}
    assert look.evaluate(_MISFITS) == []
