"""The window in which `serve` or `connect` runs, and the pairing codes that it prints."""

import asyncio
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path

from ...bundle import version
from ...hub.errors import ServiceError
from ...server.pairing import PairedBrowsers
from .invocation import typed
from .terminal import complain, has_keyboard, safe, tell

MOST_WORLDS = 5


def run_until_stopped(service: Coroutine[None, None, None]) -> None:
    """Ctrl-C or SIGTERM cancels the service. Windows has no such handlers, and asyncio cancels it there."""
    logging.basicConfig(format="%(asctime)s %(message)s")

    async def run() -> None:
        task = asyncio.create_task(service)
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        await task

    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(run())
    print("Stopped.")


def introduce(pairing: PairedBrowsers, folder: Path, facts: dict[str, object], *advice: str) -> None:
    tell(
        f"Fight or Flight {version()} is running. Leave this window open; Ctrl-C stops it.",
        *(f"  {name + ':':<15}{value}" for name, value in facts.items()),
        f"  {code_line(pairing)}",
        *advice,
    )
    paired = "Paired browsers link by themselves. " if pairing.worlds() else ""
    if has_keyboard():
        tell(f"{paired}Press Enter here for fresh codes, for a new world or another browser.")
    elif paired:
        tell(f"{paired}To add another: {typed('pair --world', folder)}")


def code_line(pairing: PairedBrowsers, world: str | None = None) -> str:
    purpose = f"joins {safe(pairing.worlds()[world] or world)}" if world else "for a new world"
    return f"Pairing code:  {pairing.new_code(world)}  ({purpose}; one use, within an hour)"


def print_codes(pairing: PairedBrowsers, folder: Path) -> None:
    try:
        newest = list(reversed(pairing.worlds()))
        tell(*(f"  {code_line(pairing, world)}" for world in (None, *newest[:MOST_WORLDS])))
        if len(newest) > MOST_WORLDS:
            tell(f"For an older world: {typed('pair --world NAME', folder)}")
    except ServiceError as error:
        complain(str(error))
