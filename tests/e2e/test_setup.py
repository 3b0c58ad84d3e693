"""The guided dialog, and what a GM is told when the link fails."""

import json
from copy import deepcopy

import pytest
from playwright.sync_api import expect

from fight_or_flight.protocol import VERSION
from tests.service_process import ServiceProcess
from tests.standin import GM, PLAYER_ONE, SECOND_GM, SERVICE, Switches, sample_fight

from .table import click

SCRIPTS = "/modules/fight-or-flight/scripts"
CHROME = "Mozilla/5.0 AppleWebKit/537.36 Chrome/147.0 Safari/537.36"
SAFARI = "Mozilla/5.0 AppleWebKit/605.1.15 Version/18.0 Safari/605.1.15"
FIREFOX = "Mozilla/5.0 Gecko/20100101 Firefox/140.0"

hosted = pytest.mark.parametrize("link", ["hosted"])


@pytest.fixture
def generation():
    """The window is the same on both, and the main scenarios cover the link on each."""
    return 14


def fresh_world(address):
    """Unpaired, with its GMs' pages looking at this address."""
    world = sample_fight()
    for user in (GM, SECOND_GM):
        world.set_client_setting(user, "fight-or-flight.address", address)
    return world


def setup_of(seat):
    return seat.page.locator("#fof-setup")


def open_setup(seat):
    seat.evaluate("void new (game.settings.menus.get('fight-or-flight.setup').type)().render({force: true})")
    return setup_of(seat)


def look(setup, address):
    setup.get_by_label("Address").fill(address)
    setup.get_by_label("Address").press("Enter")


def pair(setup, code):
    setup.get_by_label("Pairing code").fill(code)
    click(setup, "Pair")


def pick(setup, user):
    setup.get_by_text("Hosted Foundry?").click()
    setup.get_by_label("Service's user").select_option(label=user)


def shows(seat, words, picture):
    expect(setup_of(seat)).to_contain_text(words)
    seat.picture(f"setup-{picture}", setup_of(seat))


def frames(table, user):
    return [args[0]["data"] for event, args in table.foundry.sent_to(user) if event.startswith("module.")]


def record_websockets(seat):
    """What the page sends, by URL, on each websocket that it opens from now on."""
    sent = {}
    seat.page.on("websocket", lambda ws: ws.on("framesent", sent.setdefault(ws.url, Frames()).add))
    return sent


class Frames(list):
    def add(self, frame):
        self.append(frame)


def test_each_failure_is_named(start, nowhere):
    table = start(paired=False)
    gm, setup = table.gm, setup_of(table.gm)
    shows(gm, "probably not running", "not-running")
    expect(setup.get_by_label("Service's user")).to_be_hidden()
    for typed, words in {
        "my computer": '"my computer" is not an address',
        f"https://{nowhere}": "does not use https",
        f"{table.foundry.url}/game": "Foundry's own address",
    }.items():
        look(setup, typed)
        expect(setup).to_contain_text(words)

    # As in a browser that forbids the address, so nothing leaves this computer.
    gm.evaluate("() => { window.WebSocket = class { constructor() { throw new Error('Forbidden'); } }; }")
    look(setup, "den.local")
    shows(gm, "--host 0.0.0.0", "wrong-address")
    look(setup, "https://games.example.org/fof")
    expect(setup).to_contain_text("The proxy must pass websockets")

    # The stand-in's page is always http on loopback, so other pages are described to the link.
    for page, agent, address, words in [
        ("https://a.example.org", CHROME, "ws://127.0.0.1:8720/ws", "allow local network access"),
        ("https://a.example.org", SAFARI, "ws://localhost:8720/ws", "Safari does not let"),
        ("https://a.example.org", FIREFOX, "ws://192.168.1.9:8720/ws", "mixed content"),
        ("http://a.example.org", FIREFOX, "ws://127.0.0.1:8720/ws", "probably not running"),
        ("http://a.example.org", CHROME, "ws://127.0.0.1:8720/ws", "no permission to give"),
        ("http://192.168.1.9:30000", CHROME, "ws://[::1]:8720/ws", "probably not running"),
    ]:
        gm.evaluate(
            """async ([scripts, page, agent, address]) => {
              const files = ["link/diagnosis", "link/link", "language/refusal"]
                .map(name => `${scripts}/${name}.mjs`);
              const [{likelyCause}, {link}, {Refusal}] = await Promise.all(files.map(file => import(file)));
              const problem = Refusal.because("down", likelyCause(address, new URL(page), agent), {address});
              Object.assign(link, {state: "down", problem}).changed.emit();
            }""",
            [SCRIPTS, page, agent, address],
        )
        shows(gm, words, words.split()[0])
        expect(setup.get_by_label("Service's user")).to_be_visible()

    addresses = {
        "": "ws://127.0.0.1:8720/ws",
        "9000": "ws://127.0.0.1:9000/ws",
        " localhost ": "ws://localhost:8720/ws",
        "[::1]": "ws://[::1]:8720/ws",
        "den.local:80": "ws://den.local/ws",
        "HTTP://127.0.0.1:8720/": "ws://127.0.0.1:8720/ws",
        "https://a.example.org/fof/module/module.json": "wss://a.example.org/fof/ws",
        "wss://a.example.org/fof/ws": "wss://a.example.org/fof/ws",
        "ftp://a": None,
        "me:secret@a": None,
    }
    convert = f"async typed => typed.map((await import('{SCRIPTS}/link/address.mjs')).socketUrl)"
    assert dict(zip(addresses, gm.evaluate(convert, list(addresses)), strict=True)) == addresses


def test_a_wrong_code_then_a_second_browser(start, service):
    table = start(fresh_world(service.address), paired=False)
    gm, setup = table.gm, setup_of(table.gm)
    shows(gm, "The service is there.", "found")
    click(setup, "Pair")
    expect(setup.get_by_role("alert")).to_contain_text("Type the code")
    pair(setup, "AAAAA-AAAAA")
    shows(gm, "wrong, used or expired", "wrong-code")
    pair(setup, service.new_code())
    shows(gm, "Paired and linked.", "linked")

    second = table.sit(SECOND_GM, theme="light")
    pair(setup_of(second), service.new_code())
    shows(second, "use the code that joins this world", "taken")
    world = gm.evaluate("game.settings.get('fight-or-flight', 'world').id")
    pair(setup_of(second), service.run("pair", "--world", world).split()[2])
    expect(setup_of(second)).to_contain_text("Paired and linked.")


def test_a_new_address_is_followed_at_once_and_gets_no_token(table, tmp_path):
    gm, setup = table.gm, open_setup(table.gm)
    sent = record_websockets(gm)
    with ServiceProcess(tmp_path) as other:
        look(setup, other.address)
        expect(setup.get_by_label("Pairing code")).to_be_visible()
        expect(setup).to_contain_text("The service is there.")
        assert sent[f"ws://{other.address}/ws"] == []
        pair(setup, other.code)
        expect(setup).to_contain_text("Paired and linked.")
        assert "token" not in json.loads(sent[f"ws://{other.address}/ws"][0])
    look(setup, table.service.address)
    expect(setup).to_contain_text("Paired and linked.")
    assert json.loads(sent[f"ws://{table.service.address}/ws"][0])["token"]


@pytest.mark.parametrize("moved", [False, True], ids=["copied", "moved"])
def test_a_world_in_another_folder_asks_first(start, service, moved):
    original = sample_fight()
    world_id = service.pair(original, [GM])
    copy = deepcopy(original)
    copy.id = "standin-copy"
    gm = start(copy, paired=False).gm
    shows(gm, "either a copy or has been moved", "copy")
    assert not gm.evaluate("game.modules.get('fight-or-flight').api.isLinked()")
    click(setup_of(gm), "It was moved: keep its history" if moved else "Start a new history")
    if not moved:
        pair(setup_of(gm), service.new_code())
    expect(setup_of(gm)).to_contain_text("Paired and linked.")
    assert (gm.evaluate("game.settings.get('fight-or-flight', 'world').id") == world_id) == moved


def test_a_module_that_is_too_new_links_once_the_service_catches_up(start, service):
    world = sample_fight()
    service.pair(world, [GM])
    newer = f"""const send = WebSocket.prototype.send;
      window.ahead = 1;
      WebSocket.prototype.send = function (text) {{
        send.call(this, text.replace('"protocol":{VERSION}', `"protocol":${{{VERSION} + window.ahead}}`));
      }};"""
    gm = start(world, paired=False).sit(GM, sabotage=newer)
    setup = open_setup(gm)
    shows(gm, "newer than its service", "too-new")
    expect(setup.get_by_label("Pairing code")).to_have_count(0)
    gm.evaluate("window.ahead = 0")
    expect(setup).to_contain_text("Paired and linked.")


def test_a_players_page_does_not_connect_even_with_a_token(start, service):
    world = sample_fight()
    service.pair(world, [GM, PLAYER_ONE])
    count = """window.opened = 0;
      window.WebSocket = class extends WebSocket { constructor(url) { super(url); window.opened++; } };"""
    table = start(world, paired=False)
    player, gm = (table.sit(user, sabotage=count) for user in (PLAYER_ONE, GM))
    gm.wait_until_linked()
    assert (gm.evaluate("opened"), player.evaluate("opened")) == (1, 0)
    expect(setup_of(player)).to_have_count(0)


@pytest.mark.both_links(needs_service=True)
def test_an_outage_gives_one_notice_each_way(table, link):
    gm = table.gm
    gm.evaluate(
        f"""async () => {{
          const {{link}} = await import('{SCRIPTS}/link/link.mjs');
          window.failures = 0;
          link.changed.on(() => (window.failures += link.state === "down"));
        }}"""
    )
    table.service.kill()
    gm.page.wait_for_function("failures >= 2")
    open_setup(gm)
    shows(gm, "will link by itself", f"down-{link}")
    table.service.start()
    expect(setup_of(gm)).to_contain_text("Paired and linked.")
    assert [notice["type"] for notice in gm.notifications()] == ["warning", "info"]


@hosted
def test_pairing_through_foundry(start, service):
    table = start(paired=False)
    gm, setup, ids = table.gm, setup_of(table.gm), table.foundry.world.user_id
    options = setup.locator("option")
    expect(options).to_have_text(["None: use the direct link", "Player One", "Player Two", SERVICE])
    pick(setup, SERVICE)
    shows(gm, "The service is there.", "hosted-found")
    pair(setup, service.code)
    shows(gm, "Paired and linked.", "hosted-linked")
    [token] = gm.evaluate("Object.values(game.settings.get('fight-or-flight', 'tokens'))")
    facts = f"async () => Object.keys((await import('{SCRIPTS}/foundry/settings.mjs')).worldFacts().players)"
    assert gm.evaluate(facts) == [ids(PLAYER_ONE), ids("Player Two")]

    # A player who knows the wire's id still cannot speak for the service.
    [wire] = {frame["wire"] for frame in frames(table, GM) if frame["kind"] == "part"}
    forge = "([to, data]) => void game.socket.emit('module.fight-or-flight', {to, data}, {recipients: to})"
    table.one.evaluate(forge, [[ids(GM)], {"kind": "close", "wire": wire}])
    table.one.sync()
    gm.sync()
    assert gm.notifications() == []

    setup.get_by_label("Service's user").select_option(label=PLAYER_ONE)
    expect(setup.get_by_label("Pairing code")).to_be_visible()
    table.one.page.close()
    shows(gm, f'start.py connect {table.foundry.url}/game --user "Player One"', "hosted-absent")
    assert token not in str(table.foundry.sent_to(PLAYER_ONE))
    gm.evaluate("async id => void (await game.users.get(id).update({role: 3}))", ids(PLAYER_ONE))
    click(setup, "Look again")
    shows(gm, "is now a GM", "hosted-gone")
    setup.get_by_label("Service's user").select_option(label=SERVICE)
    expect(setup).to_contain_text("Paired and linked.")


@hosted
def test_two_tabs_of_one_gm_and_a_message_of_many_parts(start):
    world = sample_fight()
    horde = [world.add_token(world.actor("Ghoul"), name=str(n) + "\N{DRAGON}" * 40) for n in range(180)]
    large = world.add_combat([world.token("Mira"), *horde])
    large["active"] = False
    table = start(world)
    first, second = table.gm, table.sit(GM, beside=table.gm)
    second.retreat()
    first.page.close()
    second.roll(20, 1)
    expect(second.cards).to_have_count(1)
    opening = f"async id => (await import('{SCRIPTS}/table/gm.mjs')).act(id, {{do: 'open'}})"
    second.evaluate(opening, large["_id"])
    assert second.notifications() == []
    for user in (GM, SERVICE):
        assert any(frame.get("more") for frame in frames(table, user)), user


@hosted
def test_no_code_or_token_is_sent_if_recipients_are_ignored(table):
    table.service.stop()
    table.foundry.state.switches = Switches(recipients_honoured=False)
    table.service.launch().wait_for("to every player")
    table.world_id, player = None, table.one
    gm, setup = table.gm, open_setup(table.gm)
    shows(gm, "to every player", "hosted-not-private")
    gm.evaluate("game.settings.set('fight-or-flight', 'tokens', {})")
    click(setup, "Look again")
    pair(setup, table.service.new_code())
    expect(setup.get_by_role("button", name="Pair", exact=True)).to_be_enabled()
    gm.sync()
    assert {frame["kind"] for frame in frames(table, player.user)} - {"up", "arrived"} == {"open", "close"}
