"""Whether a Force is on the players' side, which decides whom it opposes and what the card says of it."""

from ..dnd5e.sides import side
from ..protocol.facts import CreatureFacts
from .combat import Combat


def is_players(combat: Combat, force_id: str, members: list[CreatureFacts]) -> bool:
    """Where it came from counts before who is in it, so prisoners and charmed heroes change nothing."""
    party, enemies = combat.homes["party"], combat.homes["enemies"]
    if party != enemies:
        origin = _origin(combat, force_id)
        if force_id == party or origin == enemies:
            return force_id == party
        if _set_against_the_party(combat, force_id) and not all(each.owners for each in members):
            return False
        if origin == party:
            return any(side(each) == "party" for each in members)
    sides = [side(each) for each in members]
    return sides.count("party") > sides.count("enemies")


def _origin(combat: Combat, force_id: str) -> str:
    for _ in combat.forces:  # Merges can leave two splits each the parent of the other.
        parent = combat.forces[force_id].split_from
        if parent is None or force_id in combat.homes.values():
            break
        force_id = parent
    return force_id


def _set_against_the_party(combat: Combat, force_id: str) -> bool:
    return any(
        (force.opposes.get(force_id) or combat.forces[force_id].opposes.get(other))
        and _origin(combat, other) == combat.homes["party"]
        for other, force in combat.forces.items()
    )
