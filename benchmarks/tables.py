"""How many worlds one service holds, each sending a snapshot a second and rolling every 30 seconds."""

import asyncio
import gc
from contextlib import AsyncExitStack
from statistics import quantiles
from time import perf_counter

from websockets.exceptions import ConnectionClosed

from fight_or_flight.protocol.refusal import Refusal

from . import servers
from .fight import Fight
from .figure import Figure, WrongAnswer
from .gm import Gm, seated
from .preview import round_trip

SECONDS = 30
P99_MS = 50
TRIALS = (200, 100, 50, 25)


async def _play(gm: Gm, start: float) -> None:
    """A wait runs from when the snapshot was due, so falling behind is counted and not hidden."""
    offset, rolls_at = gm.fight.random.random(), gm.fight.random.randrange(SECONDS)
    for second in range(SECONDS):
        due = start + offset + second
        await asyncio.sleep(due - perf_counter())
        await gm.client.socket.send(gm.fight.changed(), text=True)
        view = await gm.client.receive("view")
        gm.waits.append(perf_counter() - due)
        gm.check_preview(view)
        if second == rolls_at:
            await gm.roll()
            await gm.open()


async def _probe(echo: servers.Echo, start: float) -> list[float]:
    """The echo meanwhile, which shows how much of the tail is the machine's and this client's."""
    message, waits = Fight().changed(), []
    for tick in range(20 * SECONDS):
        due = start + tick / 20
        await asyncio.sleep(due - perf_counter())
        await round_trip(echo.socket, message)
        waits.append(perf_counter() - due)
    return waits


def _p99_ms(waits: list[float]) -> float:
    return 1000 * quantiles(waits, n=100)[-1]


async def _trial(worlds: int) -> tuple[bool, dict[str, float]]:
    async with AsyncExitStack() as stack:
        service = stack.enter_context(servers.service())
        echo = await stack.enter_async_context(servers.echo())
        gms = [
            await stack.enter_async_context(seated(service, f"world{number}", Fight(seed=number)))
            for number in range(worlds)
        ]
        for gm in gms:
            gm.waits.clear()
        gc.disable()  # or this client's own collections would be timed as the service's
        stack.callback(gc.enable)
        used, start = servers.cpu_seconds(service.process.pid), perf_counter()
        probe = asyncio.create_task(_probe(echo, start))
        ends = await asyncio.gather(*[_play(gm, start) for gm in gms], return_exceptions=True)
        errors = [end for end in ends if end]
        for error in errors:
            if not isinstance(error, Refusal | ConnectionClosed | WrongAnswer):
                raise error
        p99 = _p99_ms([wait for gm in gms for wait in gm.waits])
        return p99 < P99_MS and not errors, {
            "p99_ms": p99,
            "echo_p99_ms": _p99_ms(await probe),
            "service_cores": (servers.cpu_seconds(service.process.pid) - used) / SECONDS,
            "errors": len(errors),
            "service_mib": servers.resident_mib(service.process.pid),
        }


async def held() -> dict[str, Figure]:
    """Tries the most tables first, and then half as many each time, until they hold."""
    detail: dict[str, float] = {}
    for worlds in TRIALS:
        passed, found = await _trial(worlds)
        detail |= {f"{name}_at_{worlds}": value for name, value in found.items()}
        if passed:
            return {"tables_held": Figure(worlds, detail)}
    return {"tables_held": Figure(0, detail)}
