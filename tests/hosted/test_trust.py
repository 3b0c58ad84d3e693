import gc

import pytest

from tests.standin import ASSISTANT, GM, PLAYER_ONE, SERVICE, Switches
from tests.standin.server.schema import Refused

from .parties import LINKED, hello, page, service

pytestmark = pytest.mark.asyncio


async def test_nothing_is_carried_if_recipients_are_ignored(stand_in, hub, generation):
    foundry = stand_in(generation=generation, switches=Switches(recipients_honoured=False))
    async with service(hub, foundry.url) as hear, page(foundry, GM) as gm:
        assert "to every player" in await hear()
        gm.send("open")
        assert await gm.next() == {"kind": "close", "wire": "a", "why": "not_private"}
        gm.send("part", n=0, text=hello(code=hub.admission.new_code()))
        assert await gm.next() == {"kind": "close", "wire": "a"}
    assert not hub.admission.worlds()


async def test_a_player_who_claims_to_be_the_gm_is_not_heard(stand_in, hub, generation):
    foundry = stand_in(generation=generation)
    gm_id, code = foundry.world.user_id(GM), hub.admission.new_code()
    async with service(hub, foundry.url) as hear, page(foundry, PLAYER_ONE) as player:
        assert await hear() == LINKED
        player.send("open", senderId=gm_id)
        player.send("part", n=0, text=hello(code=code, user=gm_id), senderId=gm_id)
        async with page(foundry, GM) as gm:
            assert (await gm.link(code=code))["token"]
            assert len(hub.connections) == 1
        assert "senderId" in str(foundry.sent_to(SERVICE))
        assert "module." not in str(foundry.sent_to(PLAYER_ONE))


async def test_roles_are_followed_as_they_change(stand_in, hub, generation):
    foundry = stand_in(generation=generation)
    assistant_id = foundry.world.user_id(ASSISTANT)
    async with service(hub, foundry.url) as hear:
        assert await hear() == LINKED
        async with page(foundry, GM) as gm, page(foundry, ASSISTANT) as assistant:
            token = (await assistant.link(code=hub.admission.new_code()))["token"]
            await gm.modify_user("update", updates=[{"_id": assistant_id, "role": 2}])
            assert await assistant.next() == {"kind": "close", "wire": "a"}
            assert not hub.connections

            assistant.send("open", wire="while demoted")
            await gm.link(tab="gm", code=hub.admission.new_code("w"))
            await gm.modify_user("update", updates=[{"_id": assistant_id, "role": 3}])
            assert await assistant.frames.get() == {"kind": "up"}
            assert (await assistant.link(token=token))["type"] == "welcome"

            await gm.modify_user("delete", ids=[assistant_id])
            assert await assistant.next() == {"kind": "close", "wire": "a"}


async def test_a_demotion_in_a_batch_counts_at_once(stand_in, hub):
    """The shape is from `onDocumentBatchBroadcast` in laurigates/foundryvtt-mcp and its forks."""
    foundry = stand_in(generation=14)
    demoted = {"_id": foundry.world.user_id(ASSISTANT), "role": 1}
    results = [
        {"type": "Actor", "action": "update"},
        {"type": "User", "action": "update", "result": [demoted]},
    ]
    async with service(hub, foundry.url) as hear, page(foundry, ASSISTANT) as assistant:
        assert await hear() == LINKED
        await assistant.link(code=hub.admission.new_code())
        foundry._run(foundry._sockets._broadcast(None, "modifyDocumentBatch", {"results": results}))
        assert await assistant.next() == {"kind": "close", "wire": "a"}


async def test_a_writer_who_leaves_is_replaced_at_once(stand_in, hub):
    foundry = stand_in()
    world = '{"type": "world", "world": {}}'
    async with service(hub, foundry.url) as hear, page(foundry, GM) as gm:
        assert await hear() == LINKED
        async with page(foundry, ASSISTANT) as assistant:
            await assistant.link(code=hub.admission.new_code())
            assistant.send("part", n=1, text=world)
            assert '"role"' in (await assistant.next())["text"]
            await gm.link(tab="gm", code=hub.admission.new_code("w"))
            gm.send("part", n=1, text=world)
        assert '"role"' in (await gm.next())["text"]


async def test_the_gms_are_read_from_the_world_if_users_cannot_be_asked_for(stand_in, hub):
    def refuse(*_):
        raise Refused("No")

    foundry = stand_in()
    foundry.state.database.modify = refuse
    async with service(hub, foundry.url) as hear, page(foundry, GM) as gm:
        assert await hear() == LINKED
        assert (await gm.link(code=hub.admission.new_code()))["token"]


async def test_json_too_deep_to_read_is_dropped_quietly(stand_in, hub, caplog):
    foundry = stand_in()
    async with service(hub, foundry.url) as hear, page(foundry, GM) as gm:
        assert await hear() == LINKED
        # The stand-in is Python too, and could not relay it.
        engine, deep = foundry._sockets.io.eio, "[" * 100_000 + "]" * 100_000
        for socket in list(engine.sockets):
            foundry._run(engine.send(socket, f'2["module.fight-or-flight",{deep},"player"]'))
        assert (await gm.link(code=hub.admission.new_code()))["token"]
    gc.collect()
    assert "RecursionError" not in caplog.text
