"""Whose numbers players see, with their reasons. It follows from who is in a Force, unless the GM says."""

from .roster import Roster


def is_open(roster: Roster, force_id: str) -> bool:
    said = roster.forces[force_id].revealed
    return is_the_players(roster, force_id) if said is None else said


def is_the_players(roster: Roster, force_id: str) -> bool:
    """Hidden creatures have no say in this, since a Force that closed would give them away."""
    table, side = roster.table, roster.forces[force_id].side
    members = [each for each in roster.facts_in(force_id) if each.owners or not each.hidden]
    if roster.seen_as(force_id) == table.combat.homes["party"] and side == "party":
        # Once every hero has left it, whoever remains is the Party only in name.
        return any(each.owners for each in members) or not any(each.owners for each in table.facts.values())
    return side != "foes" and bool(members) and all(each.owners for each in members)
