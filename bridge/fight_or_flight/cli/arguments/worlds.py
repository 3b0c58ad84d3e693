"""Finding a paired world from what the user typed."""

from pathlib import Path

from ...hub.errors import ServiceError
from ..console.invocation import typed


def no_world(folder: Path) -> str:
    return f"No world is paired yet. Get a code for one with: {typed('pair', folder)}"


def find_world(worlds: dict[str, str], name: str | None, folder: Path) -> str:
    """`worlds` has titles by id. With one world, nothing need be typed."""
    if not worlds:
        raise ServiceError(no_world(folder))
    name = (name or "").strip()
    if name in worlds:
        return name
    wanted = name.casefold()
    found = [world for world, title in worlds.items() if not wanted or title.strip().casefold() == wanted]
    if len(found) != 1:
        problem = "Say which world" if found else f'No world is called "{name}". Name one'
        listed = "; ".join(f"{title} ({world})" for world, title in worlds.items())
        raise ServiceError(f"{problem}, by title or id: {listed}")
    return found[0]
