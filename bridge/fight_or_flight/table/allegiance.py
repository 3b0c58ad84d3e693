"""Whether a Force is on the players' side, which decides whom it opposes and what the card says of it."""

from collections.abc import Callable
from typing import TypeAlias

from ..protocol.snapshot import CreatureFacts
from ..systems.dnd5e.sides import mostly_friends, side
from .combat import Combat

Members: TypeAlias = Callable[[str], list[CreatureFacts]]


def is_players(combat: Combat, force_id: str, members: Members) -> bool:
    """Where it came from counts before who is in it, so prisoners change nothing until they bolt."""
    party, enemies = combat.homes["party"], combat.homes["enemies"]
    origin = _origin(combat, force_id)
    if party == enemies == origin:
        return mostly_friends(members(force_id))
    if origin != force_id and all(side(each) == "enemies" for each in members(force_id)):
        return False
    if origin != force_id and all(each.owners for each in members(force_id)):
        return True
    if origin in (party, enemies):
        return origin == party
    kin = [each for each in combat.forces if _origin(combat, each) == origin]
    everyone = [facts for each in kin for facts in members(each)]
    has_secrets = not all(facts.owners for facts in everyone)
    return mostly_friends(everyone) and not (has_secrets and _set_against_the_party(combat, kin, members))


def _origin(combat: Combat, force_id: str) -> str:
    for _ in combat.forces:  # Merges can leave two splits each the parent of the other.
        parent = combat.forces[force_id].split_from
        if parent is None or force_id in combat.homes.values():
            break
        force_id = parent
    return force_id


def _set_against_the_party(combat: Combat, kin: list[str], members: Members) -> bool:
    forces, party = combat.forces, combat.homes["party"]
    return any(
        any(force.opposes.get(each) or forces[each].opposes.get(own) for each in kin)
        and (own == party or (_origin(combat, own) == party and not force.got_away))
        and is_players(combat, own, members)
        for own, force in forces.items()
    )
