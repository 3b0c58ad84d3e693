"""The benchmarks' own players still get through a preview and a retreat. Nothing here is timed."""

import pytest

from benchmarks import servers
from benchmarks.fight import Fight
from benchmarks.gm import seated


@pytest.mark.asyncio
async def test_the_benchmarks_gm_plays_a_retreat_to_its_card():
    with servers.service() as service:
        async with seated(service, "world", Fight()) as gm:
            await gm.roll()
            await gm.open()
            await gm.client.socket.send(gm.fight.changed(), text=True)
            gm.check_preview(await gm.client.receive("view"))
            assert gm.retreats == 1
