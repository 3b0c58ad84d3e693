"""Pairing codes as they are printed, and fresh ones when Enter is pressed in the service's window."""

from contextlib import AbstractContextManager
from pathlib import Path

from ...hub.errors import ServiceError
from ...server.pairing import PairedBrowsers
from ..console.invocation import typed
from ..console.keyboard import on_enter
from ..console.terminal import complain, has_keyboard, safe

MOST_WORLDS = 5


def code_line(pairing: PairedBrowsers, world: str | None = None) -> str:
    purpose = f"joins {safe(pairing.worlds()[world] or world)}" if world else "for a new world"
    return f"Pairing code:  {pairing.new_code(world)}  ({purpose}; one use, within an hour)"


def more_codes(pairing: PairedBrowsers, folder: Path) -> list[str]:
    """What a service that has just started says about getting another code."""
    paired = "Paired browsers link by themselves. " if pairing.worlds() else ""
    if has_keyboard():
        return [f"{paired}Press Enter here for fresh codes, for a new world or another browser."]
    return [safe(f"{paired}To add another: {typed('pair --world', folder)}")] if paired else []


def codes_on_enter(pairing: PairedBrowsers, folder: Path) -> AbstractContextManager[None]:
    return on_enter(lambda: print_codes(pairing, folder))


def print_codes(pairing: PairedBrowsers, folder: Path) -> None:
    try:
        newest = list(reversed(pairing.worlds()))
        lines = [f"  {code_line(pairing, world)}" for world in (None, *newest[:MOST_WORLDS])]
    except ServiceError as error:
        complain(str(error))
        return
    if len(newest) > MOST_WORLDS:
        lines.append(safe(f"For an older world: {typed('pair --world NAME', folder)}"))
    print(*lines, sep="\n", flush=True)
