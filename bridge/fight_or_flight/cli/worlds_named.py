"""Finding a paired world from what the user typed."""

from ..service.errors import ServiceError

NO_WORLD = "No world is paired yet. Get a code for one with: fight-or-flight pair"


def find_world(worlds: dict[str, str], typed: str | None) -> str:
    """`worlds` has titles by id. With one world, nothing need be typed."""
    if not worlds:
        raise ServiceError(NO_WORLD)
    typed = (typed or "").strip()
    if typed in worlds:
        return typed
    wanted = typed.casefold()
    found = [world for world, title in worlds.items() if not wanted or title.strip().casefold() == wanted]
    if len(found) != 1:
        problem = "Say which world" if found else f'No world is called "{typed}". Name one'
        listed = "; ".join(f"{title} ({world})" for world, title in worlds.items())
        raise ServiceError(f"{problem}, by title or id: {listed}")
    return found[0]
