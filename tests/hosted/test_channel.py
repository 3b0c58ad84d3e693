import asyncio

import aiohttp
import pytest

from fight_or_flight.hub import limits
from fight_or_flight.server.hosted.channel import Channel
from fight_or_flight.server.hosted.errors import Away


@pytest.mark.parametrize(
    ("count", "size"), [(limits.QUEUED_MESSAGES, 1), (2, limits.QUEUED_BYTES // 2)], ids=["messages", "bytes"]
)
@pytest.mark.asyncio
async def test_a_foundry_that_reads_nothing_ends_the_login_and_the_limit_is_named(count, size):
    async with aiohttp.ClientSession() as http:
        channel = Channel(http)
        for _ in range(count):
            channel.send("gm", {"text": "x" * size})
        with pytest.raises(TimeoutError):
            await channel.wait(asyncio.Event().wait(), 0)
        channel.send("gm", {"text": "x"})
        with pytest.raises(Away, match="2,000 messages or 32 MiB"):
            await channel.wait(asyncio.Event().wait(), 30)
