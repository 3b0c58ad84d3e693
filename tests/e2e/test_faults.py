"""One browser test for each kind of fault: one retreat gives one card, one set of dice and one spend."""

import pytest
from playwright.sync_api import expect

from tests.standin import ASSISTANT, GM, SECOND_GM

from .table import choose, click

SLOTS = "system.spells.spell3.value"

# Stands between the module and its socket. `incoming` and `outgoing` say how often to pass a message on.
TAP = """
window.tap = {incoming: () => 1, outgoing: () => 1, held: null, sent: []};
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); if (url.endsWith("/ws")) tap.socket = this; }
  #pass(event) { tap.held && this === tap.socket ? tap.held.push(event) : event(); }
  set onmessage(listener) {
    this.deliver = listener;
    super.onmessage = event => {
      const times = this === tap.socket ? tap.incoming(JSON.parse(event.data)) : 1;
      for (let i = 0; i < times; i++) this.#pass(() => listener(event));
    };
  }
  set onclose(listener) { super.onclose = event => this.#pass(() => listener(event)); }
  send(text) {
    const times = this === tap.socket ? tap.outgoing(JSON.parse(text)) : 1;
    if (this === tap.socket) tap.sent.push(JSON.parse(text));
    for (let i = 0; i < times; i++) super.send(text);
  }
};
// Loses the first message that matches, and then does this.
tap.lose = (way, matches, then = () => {}) => {
  tap[way] = message => {
    if (!matches(message)) return 1;
    tap[way] = () => 1;
    tap.sprung = true;
    then(message);
    return 0;
  };
};
tap.release = () => { const held = tap.held; tap.held = null; held.forEach(go => go()); };
tap.isSpend = message => message.command?.op === "spend";
tap.isSpent = message => message.type === "ack" && message.left !== undefined;
"""


@pytest.fixture
def generation():
    """The link's code is the same on both."""
    return 14


@pytest.fixture
def gm(table):
    """The writer, with Mira's third-level slot pledged and the dice set."""
    gm = table.sit(GM, sabotage=TAP)
    gm.retreat()
    click(gm.unfold("Mira"), "Contribute…")
    choose(gm.prompt("Mira").get_by_label("With what"), "Slow (level 3")
    click(gm.prompt("Mira"), "Offer it")
    gm.expect_modifier("special", 3)
    gm.queue_faces(5, 11)
    return gm


def roll_into_the_trap(gm):
    gm.roll()
    gm.page.wait_for_function("tap.sprung")


def expect_once(table, seat):
    expect(seat.card.locator("tr")).to_have_text(["Party Flight 5 +3 8", "Enemies Fight 11 +0 11"])
    assert seat.value("Mira", SLOTS) == 1
    # The outbox keeps order, so once the void card shows, any repeat of the spend has come and gone.
    seat.undo()
    assert seat.value("Mira", SLOTS) == 2
    assert len(table.foundry.documents()["messages"]) == 1


@pytest.mark.parametrize(
    "fault",
    [
        pytest.param(
            "tap.lose('outgoing', message => message.action?.choice === 'roll', () => tap.socket.close())",
            marks=pytest.mark.full,
        ),
        "tap.lose('outgoing', message => message.action?.dice, () => tap.socket.close())",
        pytest.param("tap.lose('incoming', tap.isSpend, () => tap.socket.close())", marks=pytest.mark.full),
        "tap.lose('outgoing', tap.isSpent, () => tap.socket.close())",
    ],
    ids=["before the click", "before the die", "before the spend", "after the spend"],
)
def test_the_link_drops(table, gm, fault):
    gm.evaluate(f"() => {{ {fault} }}")
    roll_into_the_trap(gm)
    expect_once(table, gm)


def test_a_click_while_the_socket_is_closing_goes_by_the_next_one(table, gm):
    gm.evaluate("() => { tap.held = []; tap.socket.close() }")
    gm.roll()
    gm.evaluate("() => tap.release()")
    expect_once(table, gm)
    assert table.faults() == []


def test_everything_is_delivered_twice(table, gm):
    gm.evaluate("() => { tap.incoming = tap.outgoing = () => 2 }")
    gm.roll()
    expect_once(table, gm)


def test_the_page_is_reloaded_after_the_spend(table, gm):
    gm.evaluate("() => { tap.lose('outgoing', tap.isSpent) }")
    roll_into_the_trap(gm)
    gm.reload()
    expect_once(table, gm)


@pytest.mark.full
def test_the_service_is_killed_after_the_spend(table, gm):
    gm.evaluate("() => { tap.lose('outgoing', tap.isSpent) }")
    roll_into_the_trap(gm)
    table.service.kill()
    table.service.start()
    expect_once(table, gm)


def test_the_writing_tab_is_closed_between_its_write_and_the_acknowledgement(table, gm):
    second = table.sit(SECOND_GM)
    gm.evaluate("() => { tap.lose('outgoing', tap.isSpent) }")
    roll_into_the_trap(gm)
    gm.page.close()
    expect_once(table, second)


def test_a_writer_that_was_frozen_through_a_handover_writes_nothing(table, gm):
    second = table.sit(SECOND_GM)
    gm.evaluate(
        """() => { tap.incoming = message => {
          if (tap.isSpend(message) && !tap.sprung) { tap.held = []; tap.sprung = true; tap.socket.close(); }
          return 1;
        } }"""
    )
    roll_into_the_trap(gm)
    expect_once(table, second)
    gm.evaluate("() => { tap.sent = []; tap.release() }")
    gm.page.wait_for_function("tap.sent.some(message => message.type === 'world')")
    expect(gm.retreat()).to_contain_text("48%")
    assert gm.evaluate("tap.sent.filter(message => message.type === 'ack' && tap.isSpent(message))") == []
    assert gm.value("Mira", SLOTS) == 2


@pytest.mark.full
def test_a_stall_between_a_check_and_its_write_is_reported(table, gm):
    second = table.sit(SECOND_GM)
    gm.evaluate(
        """() => {
          const actor = standin.token("Mira").actor, update = actor.update;
          actor.update = async (...given) => {
            await new Promise(resume => { tap.resume = resume; tap.sprung = true; tap.socket.close(); });
            return update.apply(actor, given);
          };
        }"""
    )
    roll_into_the_trap(gm)
    expect(second.card).to_contain_text("Stopped")
    gm.evaluate("tap.resume()")
    expect(second.panel).to_contain_text("Two GM tabs both made the same change (spending a resource)")
    second.expect_notice("Two GM tabs both made the same change")
    assert second.value("Mira", SLOTS) == 1


@pytest.mark.both_links
def test_two_gms_an_assistant_and_two_tabs_all_click_at_once(table):
    first = table.gm
    seats = [first, table.sit(GM, beside=first), table.sit(SECOND_GM), table.sit(ASSISTANT)]
    for seat in (first, *seats[2:]):
        seat.retreat()

    def all_click(find):
        # Each page clicks on the same broadcast, so that none has yet seen another's click.
        for seat in seats:
            find(seat).evaluate(
                "button => { game.socket.on('module.fight-or-flight', m => m === 'go' && button.click()) }"
            )
        table.one.evaluate("() => { game.socket.emit('module.fight-or-flight', 'go') }")

    for seat in seats:
        expect(seat.window).to_be_visible()
        seat.queue_faces(12, 9)
        seat.sync()
    first.leave_out("Ghoul 4")
    for seat in seats:
        expect(seat.modifier("outnumbered")).to_contain_text("Size 4 against 3")
    all_click(lambda seat: seat.window.get_by_role("button", name="Roll", exact=True))
    all_click(lambda seat: seat.panel.get_by_role("button", name="Apply the cost"))
    expect(first.card).to_contain_text("3 hit dice each.")
    first.expect_value("Vex", "system.attributes.hd.value", 2)
    assert sorted(len(seat.evaluate("standin.faces")) for seat in seats) == [0, 2, 2, 2]
    first.undo()
    assert first.value("Vex", "system.attributes.hd.value") == 5
    expect(table.one.cards).to_have_count(1)


def test_a_link_that_dies_silently_is_noticed_within_a_minute(table):
    clock = """
      const timers = new Map(), {setTimeout: set, clearTimeout: clear} = window;
      window.setTimeout = (run, ms) => { const id = set(run, ms); timers.set(id, [run, ms]); return id; };
      window.clearTimeout = id => { timers.delete(id); clear(id); };
      window.longTimersWithin = most => [...timers.values()].filter(([, ms]) => ms > 30_000 && ms <= most);
    """
    gm = table.sit(GM, sabotage=TAP + clock)
    gm.retreat()
    gm.evaluate("() => { tap.incoming = tap.outgoing = () => 0 }")
    gm.evaluate(
        "() => longTimersWithin(59_000).filter(([run]) => run.name === 'lost').forEach(([run]) => run())"
    )
    expect(gm.window).to_contain_text("Stale")


def test_a_background_tab_whose_timers_never_fire_stays_linked_and_writes(table):
    background = table.sit(GM, sabotage=TAP)
    second = table.sit(SECOND_GM)
    background.evaluate(
        "() => { window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0 }"
    )
    background.evaluate("() => { tap.sent = []; tap.socket.deliver({data: JSON.stringify({type: 'beat'})}) }")
    assert {"type": "beat"} in background.evaluate("tap.sent")
    second.retreat()
    second.roll(12, 9)
    expect(second.card).to_contain_text("Escape, at a cost")
    assert table.foundry.documents()["messages"][0]["author"] == table.foundry.world.user_id(GM)


def test_a_tick_whose_row_is_folded_before_the_reply_does_not_stick(table):
    gm = table.sit(GM, sabotage=TAP)
    gm.retreat()
    ghoul = gm.unfold("Ghoul 1")
    gm.evaluate("() => { tap.held = [] }")
    ghoul.get_by_label("Colossal (saved").check()
    click(ghoul, "Close these details")
    expect(gm.drawer).to_have_count(0)
    gm.evaluate("() => tap.release()")
    gm.expect_modifier("outnumbered", -5)
    expect(gm.unfold("Ghoul 2").get_by_label("Colossal (saved")).to_be_checked()
    gm.drawer.get_by_label("Colossal (saved").uncheck()
    gm.expect_modifier("outnumbered", 0)
    expect(gm.unfold("Ghoul 1").get_by_label("Colossal (saved")).not_to_be_checked()


def test_a_view_that_outlives_its_combat_is_shown_to_nobody(table):
    gm, one = table.sit(GM, sabotage=TAP), table.one
    gm.evaluate("() => { tap.incoming = m => { if (m.type === 'view') tap.view = m; return 1 } }")
    click(gm.retreat(), "Ask the players")
    expect(one.prompt("Mira")).to_be_visible()
    late = gm.evaluate("JSON.stringify(tap.view)")
    gm.evaluate("async () => { await game.combat.delete() }")
    expect(gm.window).to_be_hidden()
    expect(one.prompts).to_be_hidden()

    one.evaluate("() => { window.heard = []; game.socket.on('module.fight-or-flight', m => heard.push(m)) }")
    gm.evaluate("data => tap.socket.deliver({data})", late)
    gm.sync()
    one.sync()
    assert gm.evaluate("import('/modules/fight-or-flight/scripts/table/gm.mjs').then(m => m.views.size)") == 0
    assert one.evaluate("heard") == []


def test_the_second_half_of_a_double_click_does_nothing_on_a_card_that_is_replaced(table):
    gm = table.sit(GM, sabotage=TAP)
    gm.retreat()
    gm.roll(12, 9)
    gm.panel.get_by_role("button", name="Apply the cost").hover()
    gm.page.mouse.down(click_count=2)
    gm.evaluate(
        """async () => {
          window.panel = document.querySelector("#chat .fof-panel");
          tap.sent = [];
          await game.messages.contents[0].update({flavor: "Edited"});
        }"""
    )
    gm.page.wait_for_function("!panel.isConnected")
    gm.page.mouse.up(click_count=2)
    gm.sync()
    assert gm.evaluate("tap.sent.filter(message => message.type === 'act')") == []


def test_an_edit_brings_a_snapshot_only_while_the_service_may_lack_one(table):
    gm = table.sit(GM, sabotage=TAP)
    last_click = "tap.sent.findLast(message => message.type === 'act').snapshot"
    gm.retreat()
    gm.set_status("Mira", "frightened")
    gm.expect_modifier("frightened", -2)
    gm.leave_out("Ghoul 4")
    expect(gm.modifier("outnumbered")).to_contain_text("Size 4 against 3")
    assert gm.evaluate(last_click) is None

    spoil = "message => tap.socket.send(JSON.stringify({...message, snapshot: 1}))"
    gm.evaluate(f"tap.lose('outgoing', message => message.type === 'snapshot', {spoil})")
    gm.set_status("Tor", "frightened")
    gm.expect_notice("could not read a message")
    gm.leave_out("Ghoul 3")
    gm.expect_modifier("frightened", -5)
