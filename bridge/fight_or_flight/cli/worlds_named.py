"""Finding a paired world from what the user typed."""

from ..service.errors import ServiceError


def find_world(worlds: dict[str, str], typed: str | None) -> str:
    """`worlds` has titles by id. With one world, nothing need be typed."""
    if not worlds:
        raise ServiceError("No world is paired yet. Get a code for one with: fight-or-flight pair")
    if typed in worlds:
        return str(typed)
    wanted = (typed or "").strip().casefold()
    found = [world for world, title in worlds.items() if not wanted or title.casefold() == wanted]
    if len(found) != 1:
        problem = "Say which world" if found else f'No world is called "{typed}". Name one'
        listed = "; ".join(f"{title} ({world})" for world, title in worlds.items())
        raise ServiceError(f"{problem}, by title or id: {listed}")
    return found[0]
