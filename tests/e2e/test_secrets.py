"""What reaches a player's page, and what a player's page can make happen."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.standin import PLAYER_ONE, PLAYER_TWO, sample_fight, samples

from .table import choose, click

MARKERS = ["Lurker", "Masked", "Veiled", "PRIVATE", "7331", "9173", "4447", "8623"]


def secret_fight():
    world = sample_fight(combat=False)
    world.set_setting("fight-or-flight.trackerNames", False)
    secret = {"cr": 4447, "hp": 9173, "legendary": 8623, "walk": 30}
    world.add_token(samples.npc("Lurker", **secret), hidden=True)
    world.add_token(samples.npc("Masked", **secret), displayName=20)
    world.add_token(samples.npc("Veiled", **secret))
    world.add_combat()["combatants"][-1]["hidden"] = True
    return world


def caused_by_us(table, user, since) -> str:
    """Foundry sends every document at login. All that comes later here is the module's doing."""
    sent = json.dumps(table.foundry.sent_to(user)[since:])
    return re.sub(r'"[0-9A-Za-z]{16,}"|[0-9a-f]{16}|\d{13}', "", sent)  # ids and times can hold any digits


@pytest.mark.parametrize(
    ("dice", "modifiers", "odds"),
    [("public", "each", True), ("gm", "total", False), ("blind", "none", False)],
)
def test_no_secret_reaches_a_player(start, dice, modifiers, odds):
    table = start(
        secret_fight(), settings={"dice": dice, "enemyModifiers": modifiers, "playersSeeOdds": odds}
    )
    gm, one = table.gm, table.one
    gm.set_hp("Masked", 7331)
    for name in ("Lurker", "Masked", "Veiled"):
        gm.set_status(name, "frightened")
    one.sync()
    since = len(table.foundry.sent_to(PLAYER_ONE))

    gm.retreat()
    gm.fill(gm.add("Enemies").get_by_label("Reason for it"), "PRIVATE")
    gm.fill(gm.force("Enemies").get_by_label("Adjustment"), "1")
    gm.window.get_by_label("Who rolls the party's die").select_option(label=PLAYER_ONE)
    click(gm.window, "Ask the players")
    expect(one.prompts).to_contain_text("You are running from four ghouls and a creature.")
    assert ("Chance to escape" in one.prompts.inner_text()) == odds
    gm.roll(16, 3)
    one.queue_faces(3)
    click(one.prompts, "Roll Flight")
    expect(one.card).to_contain_text("Cut off")
    rows = one.card.locator("tr")  # counted as if the hidden ones were not there
    if dice == "public":
        expect(rows).to_have_text(["Party Flight 3 +0 3", "Enemies Fight 16 −1 15"])
        expect(one.card.locator("li")).to_have_text(["−2 Frightened", "+1 GM"])
    else:
        expect(rows).to_have_text(["Party Flight +0", "Enemies Fight" + " −1" * (modifiers == "total")])
        assert one.evaluate("game.messages.contents.at(-1).rolls.length") == 0
        assert one.evaluate("standin.faces") == [3] * (dice == "blind")
        assert any("You rolled 3" in notice["message"] for notice in one.notifications()) == (dice == "gm")

    # Now the secret ones flee, give the order, stay behind, and are taken.
    click(gm.retreat().get_by_role("region", name="Enemies"), "These flee")
    gm.window.get_by_label("Who gives the order").select_option(label="Masked")
    gm.fill(gm.unfold("Lurker").get_by_label("CR", exact=True), "2")
    click(gm.drawer, "Stay behind")
    click(gm.window, "Ask the players")
    expect(one.prompts).to_contain_text("Stop them, or let them go?")
    gm.evaluate("standin.faces.length = 0")
    gm.roll(10, 9)
    choose(gm.panel.get_by_role("combobox", name="Cost"), "Some are captured")
    for name in ("Masked", "Veiled"):
        choose(gm.panel.get_by_role("combobox", name=name, include_hidden=True), "Captured")
    click(gm.panel, "Apply the cost")
    expect(one.card).to_contain_text("A creature was captured.")
    expect(one.card).not_to_contain_text("Sacrifice")
    expect(one.card).not_to_contain_text("stayed behind")

    received = caused_by_us(table, PLAYER_ONE, since)
    assert "Cut off" in received
    assert [marker for marker in MARKERS if marker in received] == []


@pytest.mark.both_links(always=True)
def test_a_forged_answer_view_or_card_does_nothing(table):
    gm, one, two = table.gm, table.one, table.two
    click(gm.retreat(), "Ask the players")
    tors = one.prompt("Tor").get_attribute("data-prompt")
    keshs = two.prompt("Kesh").get_attribute("data-prompt")
    retreat, user_id = tors.split(":")[0], table.foundry.world.user_id
    forge = """([to, action, id]) => new Promise(resolve => {
      game.socket.on("module.fight-or-flight", ({data}) => data?.id === id && resolve(data.refusal?.code));
      const data = {kind: "click", id, combat: game.combat.id, action, player: to[1], user: to[0]};
      game.socket.emit("module.fight-or-flight", {to, data});
    })"""
    to = [user_id("Gamemaster"), user_id(PLAYER_ONE)]
    forged = [
        {"do": "answer", "prompt": tors, "choice": "volunteer"},
        {"do": "answer", "prompt": f"{retreat}:main:0", "choice": "roll"},
        {"do": "take_part", "creature": "x", "choice": "stay"},
        {"do": "set", "on": "force", "target": "party", "field": "adjustment", "value": 20},
    ]
    refusals = [two.evaluate(forge, [to, action, f"forged{index}"]) for index, action in enumerate(forged)]
    # To a player, a question that only the GM is asked does not exist.
    assert refusals == ["forbidden", "already", "forbidden", "forbidden"]
    # Not even for one's own creature can the odds be skipped.
    assert two.evaluate(forge, [to, {"do": "answer", "prompt": keshs, "choice": "stay"}, "skip"]) == "already"
    two.evaluate(
        "to => { game.socket.emit('module.fight-or-flight', {to, data: {kind: 'views', views: []}}) }", to
    )
    two.sync()
    one.sync()
    expect(one.prompt("Tor")).to_contain_text("What do you do to help?")
    gm.expect_modifier("total", 0)

    gm.roll(12, 9)
    expect(gm.panel).to_contain_text("What does it cost?")
    two.evaluate(
        """async () => {
          const {content, flags} = game.messages.contents.at(-1).toObject();
          await ChatMessage.create({content, flags});
        }"""
    )
    expect(gm.cards).to_have_count(2)
    expect(gm.page.locator("#chat .fof-panel")).to_have_count(1)
    assert (
        two.evaluate(forge, [to, {"do": "answer", "prompt": f"{retreat}:undo:0", "choice": "undo"}, "u"])
        == "already"
    )
    expect(gm.cards.first).not_to_contain_text("Void")


def test_names_stay_text_everywhere(start):
    names = [
        "<img src=x onerror=throw(1)>",
        "[[/r 1d20]]",
        "@UUID[Actor.x]{y} &Reference[prone] https://example.com",
    ]
    world = sample_fight()
    for old, new in zip(("Mira", "Tor", "Kesh"), names, strict=True):
        world.token(old)["name"] = new
    table = start(world)
    gm, one = table.gm, table.one
    for name in names:
        gm.set_status(name, "frightened")
    gm.retreat()
    gm.fill(gm.adjust("Party").get_by_label("Name"), names[0])
    gm.fill(gm.adjust("Enemies").get_by_label("Name"), names[0])
    expect(gm.window.get_by_role("alert")).to_contain_text(f"Another Force is already called {names[0]}")
    click(gm.window, "Discard what I typed")
    click(gm.window, "Ask the players")
    expect(gm.modifier("frightened").locator("em")).to_have_text(", ".join(names))
    expect(one.prompts.locator(".fof-prompt > strong")).to_have_text(names[:2])
    markup = ".fof :is(img, a), #notifications img"
    for seat in (gm, one):
        expect(seat.page.locator(markup)).to_have_count(0)
    gm.roll(20, 10)
    gm.panel.get_by_label("Note on the card").fill(names[1])
    click(gm.panel, "Apply the cost")
    for seat in (gm, table.sit(PLAYER_TWO)):
        expect(seat.card).to_contain_text("The cost:")
        text = seat.card.text_content().replace("\N{WORD JOINER}", "")
        assert ", ".join(names) in text
        expect(seat.page.locator(markup)).to_have_count(0)


def test_against_foes_who_are_all_hidden_the_card_has_the_partys_roll_alone(start):
    world = sample_fight(combat=False)
    world.add_combat()
    for token in world.scene["tokens"]:
        token["hidden"] = token["name"].startswith("Ghoul")
    table = start(world)
    table.gm.set_status("Mira", "frightened")
    table.gm.retreat()
    table.gm.roll(15, 9)
    card = table.one.card
    expect(card.locator("tr")).to_have_text([re.compile(r"Party Flight\s+15 −2\s+13")])
    expect(card.locator("li")).to_have_text([re.compile("−2 Frightened .*Mira")])
    expect(card).not_to_contain_text("Enemies")
    table.one.picture("card-hidden-foes", card)


def test_a_foe_goes_by_its_name_in_the_tracker_or_else_its_kind_or_else_its_size_and_type(start):
    world = sample_fight(combat=False)
    dragon = samples.dragon() | {"name": "Red Dragon", "prototypeToken": {"displayName": 0}}
    dragon["system"]["details"]["type"] = {"value": "dragon"}
    kind = world.add_actor(dragon)
    pair = [world.add_token(kind, name=f"Red Dragon {name}") for name in ("Ashmaw", "Cinder")]
    world.add_combat([world.token("Mira"), *pair])
    table = start(world)
    click(table.gm.retreat(), "Ask the players")
    expect(table.one.prompts).to_contain_text("from Red Dragon Ashmaw and Red Dragon Cinder.")
    table.gm.evaluate("game.modules.set('anonymous', {active: true}); null")
    table.gm.set_hp("Mira", 3)
    expect(table.one.prompts).to_contain_text("You are running from two red dragons.")
    table.gm.evaluate("async () => { await game.settings.set('fight-or-flight', 'foeKinds', false) }")
    expect(table.one.prompts).to_contain_text("You are running from two huge dragons.")
