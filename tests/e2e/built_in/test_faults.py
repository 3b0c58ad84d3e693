"""The host fails in the middle of a save. One retreat still gives one card, one set of dice and one spend."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.standin import ASSISTANT, GM, PLAYER_ONE, SECOND_GM

from ..table import choose, click
from ..test_faults import SLOTS, expect_once
from ..test_setup import open_setup
from .tap import STEPS, TAP, roll_into_the_trap

full = pytest.mark.full
FACES = [5, 11]


@pytest.fixture
def generation():
    """Hosting is the same on both."""
    return 14


@pytest.fixture
def gm(table):
    """The host, with Mira's third-level slot pledged and the dice set."""
    gm = table.sit(GM, sabotage=TAP)
    gm.retreat()
    click(gm.unfold("Mira"), "Contribute…")
    choose(gm.prompt("Mira").get_by_label("With what"), "Fog Cloud (level 3 slot")
    click(gm.prompt("Mira"), "Offer it")
    gm.expect_modifier("special", 3)
    gm.queue_faces(*FACES)
    return gm


def every_save(*in_ci):
    cases = [
        pytest.param(
            *case, id=f"{case[0]}-{'saved' if case[1] else 'unsaved'}", marks=() if case in in_ci else full
        )
        for case in product(STEPS, (False, True))
    ]
    return pytest.mark.parametrize(("step", "stored"), cases)


def carry_on(seat, step, stored, *, same_browser):
    """Queues only the dice that were never thrown, so a die that is thrown again spoils the card."""
    if step == "click" or (step == "die" and not stored and not same_browser):
        seat.queue_faces(*FACES)
    elif step == "die":
        seat.queue_faces(FACES[1])
    seat.wait_until_linked()
    if step == "click" and not stored:
        # A window that comes back by itself may cover the tracker's button.
        seat.evaluate("game.modules.get('fight-or-flight').api.retreat()")
        seat.roll()


@every_save()
def test_the_only_gm_reloads(table, gm, step, stored):
    roll_into_the_trap(gm, step, stored=stored)
    gm.reload()
    carry_on(gm, step, stored, same_browser=True)
    expect_once(table, gm)


@every_save(("spend", False))
def test_the_host_closes_and_another_gm_takes_over(table, gm, step, stored):
    second = table.sit(SECOND_GM)
    assert second.page.workers == []
    roll_into_the_trap(gm, step, stored=stored)
    gm.page.close()
    carry_on(second, step, stored, same_browser=False)
    expect_once(table, second)


@every_save()
def test_the_worker_is_killed(table, gm, step, stored):
    roll_into_the_trap(gm, step, stored=stored)
    gm.evaluate("() => { tap.workers[0].terminate(); tap.resume() }")
    gm.page.wait_for_function("tap.workers.length === 2", timeout=60_000)
    expect_once(table, gm)


@full
def test_while_saves_fail_nothing_is_shown_or_paid(table, gm):
    gm.evaluate("tap.refusing = true")
    gm.roll()
    gm.expect_notice("cannot save to this world")
    gm.sync()
    assert (gm.cards.count(), gm.value("Mira", SLOTS), gm.evaluate("standin.faces")) == (0, 2, FACES)
    gm.evaluate("tap.refusing = false")
    gm.expect_notice("is saving again")
    expect_once(table, gm)


def test_where_no_tab_can_save_each_tries_once_and_the_last_goes_on_when_it_can(table, gm):
    second = table.sit(SECOND_GM, sabotage=TAP)
    second.retreat()
    for seat in (gm, second):
        seat.evaluate("tap.refusing = true")
    gm.evaluate(
        """() => game.socket.on("module.fight-or-flight", ({data}) => {
          if (data?.plain?.kind === "host_failing") tap.answers = (tap.answers ?? 0) + 1;
        })"""
    )
    second.queue_faces(*FACES)
    second.roll()
    # The other tab takes over and fails too. This one then asks it again and again, and leaves it be.
    gm.page.wait_for_function("tap.answers > 7 || tap.workers.length > 1", timeout=60_000)
    assert [seat.evaluate("tap.workers.length") for seat in (gm, second)] == [1, 1]
    expect(open_setup(gm)).to_contain_text("cannot save to this world")
    for seat in (gm, second):
        seat.evaluate("tap.refusing = false")
    expect_once(table, gm)


@full
def test_a_frozen_host_is_replaced_and_its_late_save_is_never_read(table, gm):
    second = table.sit(GM, beside=gm)
    roll_into_the_trap(gm, "click", stored=False)
    gm.evaluate("() => { tap.unheard = []; game.socket.onevent = event => tap.unheard.push(event) }")
    second.queue_faces(*FACES)
    second.roll()
    expect(second.card).to_contain_text("Stopped")
    gm.evaluate("tap.resume()")
    gm.page.wait_for_function("tap.landed")
    gm.evaluate(
        "() => { delete game.socket.onevent; tap.unheard.forEach(event => game.socket.onevent(event)) }"
    )
    expect(gm.panel).to_contain_text("Undo")
    assert gm.page.workers == []
    gm.page.close()
    second.page.close()
    expect_once(table, table.sit(SECOND_GM))


@full
def test_gms_who_arrive_together_end_with_one_host(table):
    # Each claim waits until all have been made, so every tab believes that it is the first.
    together = """
      const set = game.settings.set;
      game.settings.set = (module, key, value) => key !== "host" || window.claim
        ? set(module, key, value)
        : new Promise(done => { window.claim = () => done(set(module, key, value)) });
      game.socket.on("module.fight-or-flight", message => message === "go" && claim());
    """
    seats = [table.sit(user, wait=False, sabotage=together) for user in (GM, SECOND_GM, ASSISTANT)]
    for seat in seats:
        seat.page.wait_for_function("window.claim !== undefined", timeout=60_000)
    table.one.evaluate("() => { game.socket.emit('module.fight-or-flight', 'go') }")
    for seat in seats:
        seat.wait_until_linked()
    seats[0].retreat()
    seats[0].roll(12, 9)
    for seat in seats:
        expect(seat.panel).to_contain_text("What does it cost?")
    assert sorted(len(seat.page.workers) for seat in seats) == [0, 0, 1]
    assert [each["key"] for each in table.foundry.documents()["settings"]].count("fight-or-flight.host") == 1


@full
def test_a_player_can_neither_open_a_wire_nor_speak_for_the_host(table, gm):
    second, player = table.sit(SECOND_GM), table.sit(PLAYER_ONE)
    player.evaluate(
        """() => {
          const {id: claim, user, tab} = game.settings.get("fight-or-flight", "host");
          const to = game.users.filter(each => each.isGM).map(each => each.id);
          const hello = {type: "hello", protocol: 3, world: "built-in", tab: "mine", user};
          for (const plain of [
            {kind: "ask_keys"},
            {kind: "to_host", claim, frame: {kind: "open", wire: "w"}},
            {kind: "to_host", claim, frame: {kind: "part", wire: "w", n: 0, text: JSON.stringify(hello)}},
            {kind: "ask_host", claim},
            {kind: "host_left", claim},
          ]) game.socket.emit("module.fight-or-flight", {to, data: {from: tab, plain}});
        }"""
    )
    player.sync()
    gm.roll()
    expect_once(table, second)
    heard = [
        args[0]["data"] for event, args in table.foundry.sent_to(PLAYER_ONE) if event.startswith("module.")
    ]
    assert ([each for each in heard if "from" in each], second.page.workers) == ([], [])


@full
def test_a_page_that_was_cut_off_goes_on_only_if_it_missed_nothing(table, gm):
    gm.evaluate("() => { game.socket.disconnect() }")
    expect(gm.window).to_contain_text("Stale")
    gm.evaluate("() => { game.socket.connect() }")
    gm.wait_until_linked()

    gm.evaluate("() => { game.socket.disconnect() }")
    second = table.sit(SECOND_GM)
    gm.evaluate("new Promise(resolve => game.socket.connect().once('connect', resolve))")
    second.retreat()
    second.roll(*FACES)
    expect_once(table, second)
    click(gm.window, "Why?")
    expect(gm.page.locator("#fof-setup")).to_contain_text("may have missed changes. Reload it.")
    assert gm.page.workers == []
