import asyncio

import pytest
from aiohttp import web

from fight_or_flight.hub.errors import ServiceError
from fight_or_flight.server.hosted import probe
from fight_or_flight.server.hosted.address import candidates
from tests.standin import GM, SERVICE, Switches
from tests.standin.server.routes import Routes

from .parties import LINKED, page, service, website

pytestmark = pytest.mark.asyncio


@pytest.mark.parametrize(
    ("options", "typed"),
    [
        ({}, "http://127.0.0.1:{}/game"),
        ({"switches": Switches(join_user_key="userId")}, " 127.0.0.1:{}/join/ "),
        ({"prefix": "vtt/one"}, "localhost:{}/vtt/one/game?x=1#y"),
        ({"prefix": "game"}, "http://127.0.0.1:{}/game/"),
        ({"switches": Switches(null_session_payload=True, status_has_version=False)}, "HTTP://localhost:{}/"),
    ],
    ids=["IP host", "userId", "prefix", "prefix called game", "sparse answers"],
)
async def test_it_logs_in_and_pairs(stand_in, hub, generation, options, typed):
    foundry = stand_in(generation=generation, **options)
    async with service(hub, typed.format(foundry.port), user=" service") as hear:
        assert await hear() == LINKED
        async with page(foundry, GM) as gm:
            assert (await gm.link(code=hub.admission.new_code()))["token"]


@pytest.mark.parametrize(
    "answer",
    [{"status": 302, "headers": {"Location": "/game"}}, {"text": '{"redirect": "/game"}'}],
    ids=["a redirect", "no status"],
)
async def test_it_sends_what_foundrys_form_does_and_takes_each_kind_of_yes(
    stand_in, hub, monkeypatch, answer
):
    forms, join = [], Routes._join

    async def answer_otherwise(routes, request):
        await join(routes, request)
        forms.append(await request.json())
        return web.Response(**answer)

    monkeypatch.setattr(Routes, "_join", answer_otherwise)
    foundry = stand_in(generation=14)
    async with service(hub, foundry.url, user="SERVICE") as hear:
        assert await hear() == LINKED
    user = foundry.world.user_id(SERVICE)
    who = {"userid": user, "userId": user, "username": SERVICE}
    assert forms == [{"action": "join", **who, "password": "service-password"}]


async def test_a_banned_user_is_told_how_to_get_in(stand_in, hub):
    foundry = stand_in(generation=14)
    foundry.state.user_named(SERVICE)["role"] = 0
    async with service(hub, foundry.url) as hear:
        with pytest.raises(ServiceError, match=r"may not join.*Player role"):
            await hear()


async def test_a_public_name_is_tried_unencrypted_only_when_asked():
    def tried(typed):
        return [str(url) for url in candidates(typed)]

    assert tried("my.example.org") == ["https://my.example.org"]
    for public in ("my.example.org:30000", "my.example.org:80", "8.8.8.8:30000", "[2600::1]:1", "134744072"):
        assert tried(public) == [f"https://{public}"]
    for nearby in ("nas:30000", "nas.local", "192.168.1.2:30000", "[::1]:30000"):
        assert tried(nearby) == [f"https://{nearby}", f"http://{nearby}"]
    assert tried('"http://my.example.org/vtt/"') == ["http://my.example.org/vtt"]


@pytest.mark.parametrize(
    "typed", ["", "my game", "ftp://a", "http://a:port", "http://me:secret@a", "me:secret@"]
)
async def test_a_bad_address_is_refused_and_not_repeated(typed):
    with pytest.raises(ServiceError, match="address") as caught:
        candidates(typed)
    assert "secret" not in str(caught.value)


async def test_it_waits_for_a_world_and_probes_again_after_each_restart(stand_in, hub, generation):
    foundry = stand_in(generation=generation, active=False)
    async with service(hub, foundry.url) as hear:
        assert "has no active world" in await hear()
        foundry.state.active = True
        assert await hear() == LINKED
        async with page(foundry, GM) as gm:
            token = (await gm.link(code=hub.admission.new_code()))["token"]
            await asyncio.to_thread(foundry.restart)
            assert "was lost" in await hear()
            assert not hub.connections
        await hear(LINKED)
        async with page(foundry, GM) as gm:
            assert (await gm.link(token=token))["type"] == "welcome"
        foundry.state.switches = Switches(recipients_honoured=False)
        await asyncio.to_thread(foundry.restart)
        assert "direct link" in await hear("to every player")


async def test_another_world_is_waited_out_but_a_changed_password_is_not(stand_in, hub):
    foundry = stand_in()
    user = foundry.state.user_named(SERVICE)
    async with service(hub, foundry.url) as hear:
        assert await hear() == LINKED
        foundry.world.id, user["name"] = "another", "Somebody"
        await asyncio.to_thread(foundry.restart)
        await hear("Another world is active")
        user["name"], foundry.world.passwords[SERVICE] = SERVICE, "changed"
        with pytest.raises(ServiceError, match="Wrong password"):
            await hear(LINKED)


@pytest.mark.parametrize(
    ("options", "account", "message"),
    [
        ({}, {"password": "wrong"}, 'Wrong password for "Service"'),
        ({}, {"user": "Servant"}, 'no user called "Servant".*Player Two, Service'),
        ({}, {"user": GM, "password": "gamemaster-password"}, "is a GM.*Player role"),
        ({"host_login": True}, {}, "sign-in of its own.*direct link"),
    ],
    ids=["wrong password", "unknown user", "a GM", "host's login"],
)
async def test_what_ends_it(stand_in, hub, generation, options, account, message):
    async with service(hub, stand_in(generation=generation, **options).url, **account) as hear:
        with pytest.raises(ServiceError, match=message):
            await hear()


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"status": 404}, "is not Foundry"),
        ({"text": '{"active": "yes"}'}, "is not Foundry"),
        ({"text": "[" * 500_000}, "is not Foundry"),
        ({"status": 502}, "Foundry is not running there"),
        ({"status": 401}, "sign-in of its own"),
        ({"text": '<input type="password">'}, "sign-in of its own"),
        ({"status": 301, "headers": {"Location": "/vtt/api/status"}}, "redirects to http://127.*/vtt"),
    ],
)
async def test_an_address_that_is_not_foundry(hub, answer, message):
    async def handler(_):
        return web.Response(**answer)

    async with website(handler) as url, service(hub, url) as hear:
        with pytest.raises(ServiceError, match=message):
            await hear()
    async with service(hub, url) as hear:
        with pytest.raises(ServiceError, match="Nothing answers"):
            await hear()


async def test_the_password_does_not_follow_a_redirect(stand_in, hub, monkeypatch):
    seen = []

    async def elsewhere(request):
        seen.append(await request.text())
        return web.json_response({"status": "success"})

    async with website(elsewhere) as url:

        async def redirect(*_):
            raise web.HTTPTemporaryRedirect(f"{url}/join")

        monkeypatch.setattr("tests.standin.server.routes.Routes._join", redirect)
        async with service(hub, stand_in().url) as hear:
            assert "HTTP 307" in await hear()
    assert not seen


async def test_silence_is_no_proof(stand_in, hub, monkeypatch):
    monkeypatch.setattr(probe, "_WAIT_SECONDS", 0.5)
    foundry = stand_in(module_enabled=False)
    async with service(hub, foundry.url) as hear:
        assert "Enable the module" in await hear()
        foundry.state.module_enabled = True
        assert await hear() == LINKED
