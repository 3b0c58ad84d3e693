"""From sending a changed snapshot to holding the last byte of its answer."""

from statistics import median
from time import perf_counter

from pydantic_core import from_json
from websockets.asyncio.client import ClientConnection

from . import servers
from .fight import Fight
from .figure import Figure, require
from .gm import Gm, seated

WARM_UP = 100
RUN = 20


async def round_trip(socket: ClientConnection, message: bytes) -> tuple[float, bytes]:
    """All that is timed, for the service and the echo alike."""
    start = perf_counter()
    await socket.send(message, text=True)
    reply = await socket.recv(decode=False)
    return perf_counter() - start, reply


async def _preview(gm: Gm, message: bytes) -> tuple[float, int]:
    took, reply = await round_trip(gm.client.socket, message)
    while (parsed := from_json(reply))["type"] == "beat":
        reply = await gm.client.socket.recv(decode=False)
        took = float("inf")  # not timed to its end, so it counts against the service
    gm.check_preview(parsed)
    return took, len(reply)


def _median_ms(times: list[float]) -> float:
    return 1000 * median(times[WARM_UP:])


async def against_echo(rounds: int = 3_000) -> dict[str, Figure]:
    previews, echoes = [], []
    with servers.service() as service:
        async with servers.echo() as echo, seated(service, "world", Fight()) as gm:
            for _ in range(WARM_UP + rounds):
                message = gm.fight.changed()
                took, size = await _preview(gm, message)
                previews.append(took)
                took, reply = await round_trip(echo.socket, message)
                require(reply == message, "the echo changed the message")
                echoes.append(took)
    ours, floor = _median_ms(previews), _median_ms(echoes)
    detail: dict[str, float] = {"echo_ms": floor}
    detail |= {"snapshot_bytes": len(message), "preview_bytes": size}
    return {"preview_vs_echo": Figure(ours / floor, detail), "preview_ms": Figure(ours, {})}


async def tenfold(rounds: int = 400) -> dict[str, Figure]:
    times: tuple[list[float], list[float]] = [], []
    with servers.service() as service:
        async with seated(service, "small", Fight()) as small, seated(service, "large", Fight(10)) as large:
            # In runs, since a large preview empties the processor's cache and would slow the small one.
            for _ in range((WARM_UP + rounds) // RUN):
                for gm, each in zip((small, large), times, strict=True):
                    each += [(await _preview(gm, gm.fight.changed()))[0] for _ in range(RUN)]
    at_20, at_200 = map(_median_ms, times)
    return {"scale_10x": Figure(at_200 / at_20, {"tokens_200_ms": at_200, "tokens_20_ms": at_20})}
