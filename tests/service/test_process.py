"""The real service in its own process, over real sockets on loopback."""

import asyncio
import json
import socket

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from fight_or_flight.hub import limits
from fight_or_flight.protocol.actions import Answer, Dice, Open, TakePart
from fight_or_flight.protocol.facts import WorldFacts
from fight_or_flight.protocol.incoming import Ack, WorldMessage
from fight_or_flight.protocol.refusal import Refusal
from fight_or_flight.protocol.snapshot import Snapshot
from fight_or_flight.server.direct.client import link
from fight_or_flight.server.direct.websocket import SocketPeer
from tests.faults.foundry import FULL, Foundry
from tests.service_process import ServiceProcess

pytestmark = pytest.mark.asyncio


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with ServiceProcess(tmp_path_factory.mktemp("data")) as service:
        yield service


async def carry_out(client, foundry, *, acknowledge=True):
    message = await client.receive("command")
    found = foundry.check(message["command"])
    outcome = found() if callable(found) else found
    if acknowledge:
        await client.send(Ack(type="ack", command=message["id"], epoch=message["epoch"], **outcome))
    return message["command"]["op"], outcome["status"]


async def test_kill_9_between_a_spend_and_its_acknowledgement(service):
    foundry, url = Foundry(), f"http://{service.address}"
    world = WorldMessage(type="world", world=WorldFacts(**foundry.world()))
    snapshot = Snapshot.model_validate(foundry.snapshot())

    def choose(what, choice, face=None):
        dice = face and Dice(faces=[face])
        return client.act(snapshot, Answer(do="answer", prompt=f"{retreat}:{what}", choice=choice, dice=dice))

    async with link(url, "killed", code=service.new_code()) as client:
        await client.send(world)
        retreat = (await client.act(snapshot, Open(do="open")))["window"]["retreat"]
        await client.act(snapshot, TakePart(do="take_part", creature="Token.mira", choice="contribute"))
        await carry_out(client, foundry)
        await choose("partToken.mira:1", "pick")
        await choose("main:0", "roll")
        await carry_out(client, foundry)
        await choose("die0:0", "roll", 14)
        await choose("die1:0", "roll", 8)
        assert await carry_out(client, foundry, acknowledge=False) == ("spend", "applied")
        service.kill()

    service.start()
    async with link(url, "killed", token=client.token) as client:
        await client.send(world)
        assert await carry_out(client, foundry) == ("spend", "already")
        assert await carry_out(client, foundry) == ("put_card", "applied")
        with pytest.raises(Refusal, match="already"):
            await choose("die1:0", "roll", 20)
    assert foundry.actors["Actor.mira"]["pools"]["spell1"]["left"] == FULL - 1
    [message] = foundry.messages.values()
    assert [roll["faces"] for roll in message["card"]["rolls"]] == [[14], [8]]


async def test_a_frame_past_the_limit_is_refused_by_its_header(service):
    async with connect(f"ws://{service.address}/ws", proxy=None) as client:
        client.transport.write(b"\x81\xff" + (limits.MESSAGE_BYTES + 1).to_bytes(8) + bytes(4))
        with pytest.raises(ConnectionClosedError, match=f"1009.*{limits.MESSAGE_BYTES}"):
            await client.recv()


async def test_a_message_at_the_limit_is_read(service):
    async with link(f"http://{service.address}", "large", code=service.new_code()) as client:
        await client.socket.send(json.dumps({"type": "world", "world": {}}).ljust(limits.MESSAGE_BYTES))
        assert (await client.receive("role"))["epoch"]


async def test_an_unknown_host_name_is_refused(service):
    with (
        socket.create_connection(("127.0.0.1", service.port)) as ours,
        pytest.raises(InvalidStatus, match="403"),
    ):
        await connect("ws://rebound.invalid/ws", sock=ours, proxy=None)


class SlowReader:
    closed = None

    async def close(self, code, message):
        self.closed = message.decode()


@pytest.mark.parametrize("limit", [limits.QUEUED_MESSAGES, limits.QUEUED_BYTES])
async def test_a_reader_that_has_stopped_is_closed_and_its_queue_dropped(limit):
    reader = SlowReader()
    peer = SocketPeer(reader, None)
    count, size = (limit, 1) if limit == limits.QUEUED_MESSAGES else (8, limit // 8)
    for message in [bytes(size)] * (count + 1):
        peer.send(message)
    await asyncio.wait_for(peer.pump(), 60)
    assert str(limit) in reader.closed
