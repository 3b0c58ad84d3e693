import asyncio
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import pytest
import socketio

from tests.standin import GM, PLAYER_ONE, SERVICE, Switches


def run(coroutine):
    """On a thread of its own, in case Playwright's loop holds this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(coroutine, 20)).result()


async def log_in(foundry, user, *, key="userid", password=None, origin=None):
    async with aiohttp.ClientSession() as http:
        session = (await http.get(f"{foundry.url}/join")).cookies["session"].value
        body = {
            "action": "join",
            key: foundry.world.user_id(user),
            "password": password or foundry.world.passwords[user],
        }
        headers = {"Origin": f"http://127.0.0.1:{foundry.port}"} if origin is None else origin
        response = await http.post(
            f"{foundry.url}/join", json=body, headers=headers | {"Cookie": f"session={session}"}
        )
        return session, await response.text()


async def connect(foundry, session, *, query=True, cookie=True):
    client, events = socketio.AsyncClient(reconnection=False), asyncio.Queue()
    client.on("*", lambda *event: events.put_nowait(event))
    await client.connect(
        f"http://127.0.0.1:{foundry.port}?{f'session={session}' if query else ''}",
        headers={"Cookie": f"session={session}"} if cookie else {},
        socketio_path=f"{foundry.state.prefix}/socket.io",
        transports=["websocket"],
    )
    _, *greeting = await events.get()
    return client, greeting[0] if greeting else None


async def greeting(foundry, session, **options):
    client, payload = await connect(foundry, session, **options)
    await client.disconnect()
    return payload and payload["userId"]


def test_each_generation_reads_the_session_its_own_way_until_a_restart(foundry):
    session, _ = run(log_in(foundry, SERVICE))
    service = foundry.world.user_id(SERVICE)
    by_query, by_cookie = (
        run(greeting(foundry, session, cookie=False)),
        run(greeting(foundry, session, query=False)),
    )
    assert (by_query, by_cookie) == ((service, None) if foundry.generation == 13 else (None, service))
    foundry.restart()
    assert run(greeting(foundry, session)) is None


def test_login_failures(start):
    foundry = start(prefix="vtt", switches=Switches(join_user_key="userId"))
    assert run(log_in(foundry, GM))[1] == "JOIN.ErrorUserDoesNotExist"
    assert run(log_in(foundry, GM, key="userId", password="wrong"))[1] == "JOIN.ErrorInvalidPassword"
    assert "success" in run(log_in(foundry, GM, key="userId"))[1]


def test_version_14_wants_its_own_origin(foundry):
    for origin in ({}, {"Origin": "http://elsewhere.invalid"}):
        assert ("success" in run(log_in(foundry, GM, origin=origin))[1]) == (foundry.generation == 13)


def test_the_join_page_logs_a_session_out(foundry):
    async def visit(session):
        async with aiohttp.ClientSession() as http:
            await http.get(f"{foundry.url}/join", headers={"Cookie": f"session={session}"})

    session, _ = run(log_in(foundry, SERVICE))
    run(visit(session))
    assert run(greeting(foundry, session)) is None


def test_no_world_and_a_hosts_own_login(start):
    async def status(foundry):
        async with aiohttp.ClientSession() as http:
            return await (await http.get(f"{foundry.url}/api/status")).text()

    assert '"active": false' in run(status(start(active=False)))
    assert "Sign in" in run(status(start(host_login=True)))


@pytest.mark.parametrize("honoured", [True, False])
def test_recipients(start, honoured):
    foundry = start(switches=Switches(recipients_honoured=honoured))

    async def exchange():
        clients = [
            (await connect(foundry, (await log_in(foundry, user))[0]))[0]
            for user in (SERVICE, GM, PLAYER_ONE)
        ]
        await clients[0].emit("module.probe", ("psst", {"recipients": [foundry.world.user_id(GM)]}))
        users = await clients[0].call(
            "modifyDocument", {"type": "User", "action": "get", "operation": {"query": {"role": 4}}}
        )
        assert len(users["result"]) == 2
        for client in clients:
            await client.disconnect()

    run(exchange())
    message = ("module.probe", ["psst", foundry.world.user_id(SERVICE)])
    assert [message in foundry.sent_to(user) for user in (SERVICE, GM, PLAYER_ONE)] == [
        False,
        True,
        not honoured,
    ]
