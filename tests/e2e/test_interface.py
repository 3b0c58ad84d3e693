"""In Foundry's own interface, with one sidebar tab at a time, nothing that is due is out of sight."""

import pytest
from playwright.sync_api import expect

from tests.standin import GM, PLAYER_ONE, SECOND_GM, Switches, sample_fight, samples
from tests.standin.rearranging import go_to_turn

from .table import click, reveal
from .test_group_check import GROUP
from .test_screens import LAPTOP, expect_in_sight, inspect, message

CLEAR_CHAT = "async () => { await ChatMessage.deleteDocuments(game.messages.map(({id}) => id)) }"
CHATTER = """async () => {
  await ChatMessage.createDocuments(Array.from({length: 30}, () => ({content: "Chatter"})));
}"""


@pytest.fixture
def generation():
    """The sidebar is the same on both."""
    return 14


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def type_a_result(gm, left):
    fields = gm.window.get_by_label("Or type the result")
    expect(fields).to_have_count(left)
    reveal(fields.first).fill("20")
    fields.first.press("Enter")


def test_each_decision_is_in_sight_whatever_the_sidebar_shows(table):
    gm, one = table.sit(GM, spread=False), table.sit(PLAYER_ONE, spread=False)
    gm.page.set_viewport_size(LAPTOP)
    click(gm.retreat(), "Ask the players")
    for _ in range(2):
        expect_in_sight(one.prompts, one.prompt("Mira"))
        window, sidebar = one.prompts.bounding_box(), one.page.locator("#sidebar").bounding_box()
        assert 0 < sidebar["x"] - window["x"] - window["width"] < 30
        one.reload()

    assert button(gm.window, "Close Window").bounding_box()["height"] == 24
    gm.window.locator(".window-title").dblclick()
    expect(gm.window.locator(".window-content")).to_be_hidden()
    assert gm.window.bounding_box()["height"] <= 40
    gm.window.locator(".window-title").dblclick()

    gm.roll(12, 9)
    cost = button(gm.prompts, "Apply the cost")
    expect_in_sight(cost)
    gm.picture("result-beside-tracker")
    inspect(gm, "result", gm.prompts)
    gm.reload()
    expect_in_sight(cost)

    gm.show_tab("chat")
    expect_in_sight(button(gm.panel, "Apply the cost"))
    expect(gm.prompts).to_be_hidden()
    gm.evaluate(CHATTER)
    expect_in_sight(cost)
    gm.evaluate(CLEAR_CHAT)
    cost.click()
    click(gm.prompts, "End the combat")
    gm.page.wait_for_function("!game.combat")
    expect(gm.prompts).to_be_hidden()
    assert table.foundry.documents()["messages"] == []


@pytest.mark.full
def test_a_result_comes_up_once_a_notification_that_we_cannot_recognise_has_gone(start):
    gm = start(switches=Switches(notices_named=False)).sit(GM, spread=False)
    gm.retreat()
    gm.roll(12, 9)
    expect(gm.page.locator(".passing-notices .chat-message")).to_have_count(1)
    expect(button(gm.prompts, "Apply the cost")).to_be_visible(timeout=20_000)


def test_a_result_outlives_a_cleared_chat_and_its_author(start):
    table = start(settings=GROUP, switches=Switches(chat_always_light=False))
    first, one = table.sit(SECOND_GM), table.one
    click(first.retreat(), "Declare the retreat")
    click(first.window, "The rest keep their defence")
    for left in range(4, 0, -1):
        if left == 1:
            expect(one.card.locator(".fof-passed")).to_have_count(3)
            first.evaluate(CLEAR_CHAT)
            expect(one.cards).to_have_count(0)
        type_a_result(first, left)
    expect(one.card.locator(".fof-passed")).to_have_count(4)

    author = table.foundry.world.user_id(SECOND_GM)
    first.page.close()
    gm = table.gm
    gm.evaluate("async id => { await game.users.get(id).delete() }", author)
    gm.reload()
    gm.wait_until_linked()
    expect(gm.panel).to_contain_text("Undo")
    inspect(gm, "card-dark-log", message(gm))
    assert gm.panel.locator("button").first.evaluate("each => getComputedStyle(each).textTransform") == "none"
    gm.undo()
    expect(one.card).to_contain_text("Void")
    assert [each["author"] for each in table.foundry.documents()["messages"]] == [gm.evaluate("game.user.id")]


def test_long_names_show_whole_and_a_broken_portrait_shows_its_initial(start):
    world = sample_fight(combat=False)
    for number in range(1, 15):
        world.add_token(samples.goblin() | {"name": f"Goblin {number}"}, name=f"Goblin Skirmisher {number}")
    spell = next(item for item in world.actor("Mira")["items"] if item["name"] == "Slow")
    spell["name"] = "Verlangsamen der unbarmherzigen Verfolger"
    for name in ("Tor", "Mira"):
        world.token(name)["texture"] = {"src": "worlds/standin/torn.png"}
    world.add_combat()
    table = start(world)
    table.foundry.state.files.data.files["worlds/standin/torn.png"] = b"not a picture"
    gm = table.gm
    gm.page.set_viewport_size(LAPTOP)
    gm.retreat()
    portrait = gm.creature("Tor").locator(".fof-portrait")
    expect(portrait.locator("img")).to_have_count(0)
    assert portrait.evaluate("each => getComputedStyle(each, '::before').content") == '"T"'
    expect(gm.window.locator(".fof-steps [data-initial=M]").first).to_be_empty()
    expect(gm.window.locator("img[src$='torn.png']")).to_have_count(0)
    inspect(gm, "window-long-names", gm.window)
    one = table.one
    click(gm.window, "Ask the players")
    one.contribute("Mira", "Verlangsamen")
    inspect(one, "player-long-names", one.prompts)


def test_minimised_windows_open_for_a_question_and_a_refused_card_hides_nothing(start):
    gm = start(settings=GROUP).gm
    gm.evaluate("void Hooks.on('preCreateChatMessage', () => false)")
    click(gm.retreat(), "Declare the retreat")
    click(gm.window, "The rest keep their defence")
    expect(gm.prompt("Mira")).to_contain_text("Roll the check")
    gm.window.locator(".window-title").dblclick()
    expect(gm.window.locator(".window-content")).to_be_hidden()
    go_to_turn(gm, 2)
    expect(gm.prompt("Tor")).to_be_visible()
    for left in range(4, 0, -1):
        type_a_result(gm, left)
    expect(gm.prompts).to_contain_text("They get away")
    expect_in_sight(button(gm.prompts, "Nearby, out of sight"))
