"""The service's resident memory: idle, and after thousands of retreats."""

from compileall import compile_dir
from time import perf_counter

import fight_or_flight

from . import servers
from .fight import Fight
from .figure import Figure
from .gm import seated
from .preview import round_trip


async def idle() -> dict[str, Figure]:
    """Idle as at a table: linked, and with one retreat played, so that nothing is still to be loaded."""
    compile_dir(
        fight_or_flight.__path__[0], quiet=2
    )  # as installing does, and has done for the echo's aiohttp
    with servers.service() as service:
        async with servers.echo() as echo:
            unused = servers.resident_mib(service.process.pid)
            async with seated(service, "world", Fight()) as gm:
                await gm.roll()
                await round_trip(echo.socket, gm.fight.changed())
                ours, floor = servers.resident_mib(service.process.pid), servers.resident_mib(echo.pid)
    return {
        "idle_rss_vs_echo": Figure(ours / floor, {"service_mib": ours, "echo_mib": floor}),
        "idle_rss_mib": Figure(ours, {"before_any_link_mib": unused}),
    }


async def soak(retreats: int = 5_000) -> dict[str, Figure]:
    with servers.service() as service:
        async with seated(service, "world", Fight()) as gm:
            start = perf_counter()
            for count in range(1, retreats + 1):
                gm.fight.changed()
                await gm.roll()
                await gm.open()
                if count == retreats // 10:
                    early = servers.resident_mib(service.process.pid)
            late, each = servers.resident_mib(service.process.pid), (perf_counter() - start) / retreats
    detail: dict[str, float] = {f"after_{retreats}_mib": late, f"after_{retreats // 10}_mib": early}
    return {"soak_rss_growth": Figure(late / early, detail | {"retreat_ms": 1000 * each})}
