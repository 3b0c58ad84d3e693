"""Each reader gets their own language, and a longer one still fits."""

import re

import pytest
from playwright.sync_api import expect

from fight_or_flight.text.words import PARSER
from scripts import languages
from tests.standin import GM, PLAYER_ONE, sample_fight

from . import pseudo
from .table import reveal

_WORDS = """root => [root, ...root.querySelectorAll("*")]
  .filter(each => !each.closest(".window-header button, code, textarea, time"))
  .flatMap(each => [
    ...[...each.childNodes].filter(node => node.nodeType === Node.TEXT_NODE).map(node => node.data),
    ...["title", "aria-label", "aria-description", "placeholder", "label"]
      .map(name => each.getAttribute(name)),
  ]).join(" ")"""
_THEIRS = """() => JSON.stringify([
  game.actors.map(actor => [actor.name, actor.items.map(item => item.name)]),
  game.users.map(user => user.name), game.scenes.map(scene => scene.name),
  ["skills", "abilities", "actorSizes", "movementTypes", "damageTypes"]
    .map(table => Object.values(CONFIG.DND5E[table]).map(each => each.label)),
  Object.values(CONFIG.statusEffects).map(each => each.name),
])"""
_MISFITS = """root => [root, ...root.querySelectorAll("*")]
  .filter(each => each.checkVisibility() && each.clientWidth)
  .filter(each => !each.closest(".fof-unseen, input, select:not([size]), textarea"))
  .filter(each => each.scrollWidth > each.clientWidth + 6
    || (each.matches("button") && each.scrollHeight > each.clientHeight + 2))
  .concat([...root.querySelectorAll("select:not([size])")].filter(list => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.font = getComputedStyle(list).font;
    const room = list.clientWidth - 28;  // less its padding and its arrow
    return list.checkVisibility() && pen.measureText(list.selectedOptions[0]?.text ?? "").width > room;
  }).map(list => list.selectedOptions[0]))
  .map(each => each.outerHTML.slice(0, 120))"""
_SAY = """async ([key, args]) => {
  const { say } = await import(foundry.utils.getRoute("modules/fight-or-flight/scripts/language/words.mjs"));
  return say(key, args);
}"""


@pytest.fixture
def generation():
    """Words are the same on both."""
    return 14


def speaking(**codes):
    world = sample_fight()
    for user, code in zip((GM, PLAYER_ONE), codes.values(), strict=False):
        world.set_client_setting(user, "core.language", code)
    return world


def latin_words(text):
    return set(re.findall(r"[A-Za-z]{2,}", text))


def choose(within, choice):
    reveal(within.locator(f"[data-choice={choice}]").first).click()


def tour(table, look):
    """Shows each main screen to `look(seat, name, screen)`, with no click that depends on a word."""
    gm, one = table.gm, table.one
    gm.set_status("Mira", "frightened")
    gm.move("Tor", "Rubble")
    ghouls = gm.evaluate("canvas.scene.tokens.map(({name}) => name).filter(name => name.startsWith('Ghoul'))")
    for name in ghouls[:2]:
        gm.set_status(name, "unconscious")
    expect(gm.tracker.locator(".fof-cue")).to_be_visible()
    look(gm, "cue", gm.tracker)
    for name in ghouls[:2]:
        gm.set_status(name, "unconscious", False)
    expect(gm.tracker.locator(".fof-cue")).to_be_hidden()
    gm.tracker.get_by_role("button").click()
    expect(gm.window.locator(".fof-penalty.fof-chip")).to_have_count(2)
    look(gm, "tracker", gm.tracker)
    look(gm, "window", gm.window)
    choose(gm.window, "ask")
    choose(one.prompts, "contribute")
    expect(one.prompts.locator("[data-choice=pick]").first).to_be_visible()
    look(one, "player", one.prompts)
    gm.unfold("Kesh")
    look(gm, "window-creature", gm.window)
    gm.window.locator(".fof-add").first.click()
    expect(gm.window.locator(".fof-zeros")).to_be_visible()
    expect(gm.breakdown.locator(".fof-exact")).to_be_visible()
    look(gm, "window-add", gm.window)

    gm.window.locator("[data-value=group_check]").click()
    expect(gm.window.locator(".fof-group")).to_be_visible()
    look(gm, "group", gm.window)
    gm.window.locator("[data-value=contest]").click()
    expect(gm.window.locator(".fof-group")).to_be_hidden()
    gm.queue_faces(19, 7)
    choose(gm.window.locator(".fof-footer"), "roll")
    expect(gm.panel.locator("[data-choice=apply]")).to_be_visible()
    look(gm, "card", gm.page.locator("#chat .message-content").last)
    look(one, "card-player", one.card)
    gm.panel.locator("[name=cost]").select_option("members")
    gm.panel.locator("[name=fate1]").select_option("captured")
    choose(gm.panel, "apply")
    expect(gm.panel.locator(".fof-ends")).to_be_visible()

    gm.evaluate("game.modules.get('fight-or-flight').api.openLog()")
    expect(gm.page.locator("#fof-log .fof-entry")).to_be_visible()
    look(gm, "log", gm.page.locator("#fof-log"))
    gm.page.locator("#fof-log [data-unsettled=true]").click()
    expect(gm.page.locator("#fof-log .fof-end").first).to_be_visible()
    look(gm, "loose-ends", gm.page.locator("#fof-log"))
    gm.evaluate("void new (game.settings.menus.get('fight-or-flight.rules').type)().render({force: true})")
    rules = gm.page.locator("#fof-rules")
    expect(rules.locator(".fof-samples")).to_be_visible()
    look(gm, "rules", rules)
    rules.locator("[data-list=house_modifiers]").click()
    rules.locator("[data-list=helps]").click()
    rules.locator("[data-do=save]").click()
    expect(rules.get_by_role("alert")).to_be_visible()
    look(gm, "rules-own", rules)

    rules.get_by_role("button", name="Close Window").dispatch_event("click")
    gm.evaluate("async name => { await standin.token(name).actor.sheet.render({force: true}) }", ghouls[0])
    gm.page.locator(".sheet .window-content button").dispatch_event("click")
    expect(gm.page.locator("#fof-flees form")).to_be_visible()
    look(gm, "flees-when", gm.page.locator("#fof-flees"))


def test_every_text_is_translated_and_fits_at_two_fifths_longer(start, tmp_path):
    module = pseudo.module_with_pseudo(tmp_path / "module")
    table = start(speaking(gm=pseudo.CODE, one=pseudo.CODE), module=module)
    theirs = latin_words(table.gm.evaluate(_THEIRS)) | {"ft"}
    faults = {}

    def look(seat, name, screen):
        seat.picture(f"pseudo-{name}", screen)
        faults[name] = [*(latin_words(screen.evaluate(_WORDS)) - theirs), *screen.evaluate(_MISFITS)]

    tour(table, look)
    assert {name: found for name, found in faults.items() if found} == {}


def test_game_terms_are_the_systems_own(start):
    relabel = """
      Object.assign(CONFIG.DND5E.actorSizes.lg, {label: "Big"});
      Object.assign(CONFIG.DND5E.movementTypes.fly, {label: "Soar"});
      Object.assign(CONFIG.DND5E.skills.ath, {label: "Brawn"});
      Object.assign(CONFIG.DND5E.conditionTypes.poisoned, {name: "Queasy"});
      game.i18n.translations.DND5E = {MOVEMENT: {Type: {Walk: "Stride"}}};
    """
    one = start().sit(PLAYER_ONE, sabotage=relabel)

    def say(key, **args):
        return one.evaluate(_SAY, [key, args])

    terms = [say(key) for key in ("size.large", "size.colossal", "way.fly", "way.walk", "way.swim")]
    assert terms == ["Big", "Colossal", "Soar", "Stride", "swim"]
    assert "the best of Brawn, Acrobatics," in say("check.assumption")
    assert [say("term", id=id_, label="as sent") for id_ in ("poisoned", "ath", "dead", "constructor")] == [
        "Queasy",
        "Brawn",
        "Dead",
        "as sent",
    ]


def test_each_reader_has_their_own_language(start):
    table = start(speaking(gm="de", one="ru"), settings={"dnd5e.metricLengthUnits": True})
    gm, one, two = table.gm, table.one, table.two
    gm.tracker.get_by_role("button", name="Rückzug").click()
    expect(gm.window.locator(".fof-chance b")).to_have_text("48\N{NO-BREAK SPACE}%")
    expect(gm.modifier("speed")).to_contain_text(re.compile(r"\d,\d+\sm\b"))
    gm.queue_faces(20, 1)
    choose(gm.window.locator(".fof-footer"), "roll")
    for seat, code in ((gm, "de"), (one, "ru"), (two, "en")):
        expect(seat.card).to_contain_text(languages.read(code)["FOF.outcome.flight_critical"])

    def dice(count):
        return one.evaluate(_SAY, ["note.few_hit_dice", {"name": "1.5", "count": count}])

    parts = PARSER.parse(languages.read("ru")["FOF.note.few_hit_dice"])
    [forms] = [each["options"] for each in languages.placeholders(parts) if "options" in each]
    for count, form in ((21, "one"), (3, "few"), (11, "many")):
        assert "".join(each if isinstance(each, str) else str(count) for each in forms[form]) in dice(count)
    assert "1.5" in dice(1), "A name is not a number."


def test_no_name_reorders_the_words_around_it(start):
    world = sample_fight()
    # Hebrew, the end of an isolate that never began, and a mark that reverses all that follows.
    unruly = " \u2069\u05e9\u05e8\u202e"
    items = [
        item for name in ("Mira", "Vex") for item in world.actor(name)["items"] if item["type"] == "spell"
    ]
    tokens = [token for token in world.scene["tokens"] if token["name"] not in ("Mira", "Tor", "Kesh")]
    for named in (world.scene, *tokens, *items):
        named["name"] += unruly
    exposed, isolated = {}, set()

    def look(seat, name, screen):
        seat.picture(f"hebrew-{name}", screen)
        words = screen.evaluate(_WORDS)
        outside = re.sub("\u2068[^\u2068\u2069]*\u2069", "", words)
        exposed[name] = re.findall(".{0,30}[\u0590-\u05ff\u202e\u2068\u2069]+", outside)
        isolated.update([name] * (outside != words))

    tour(start(world), look)
    assert {name: found for name, found in exposed.items() if found} == {}
    assert isolated >= {"window", "player", "card", "card-player", "log"}


@pytest.mark.full
@pytest.mark.parametrize("code", languages.codes())
def test_every_language_fits(start, code):
    misfits = {}

    def look(seat, name, screen):
        seat.picture(f"{code}-{name}", screen)
        misfits[name] = screen.evaluate(_MISFITS)

    tour(start(speaking(gm=code, one=code)), look)
    assert {name: found for name, found in misfits.items() if found} == {}
