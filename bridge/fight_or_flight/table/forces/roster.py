"""Who is in which Force, whose numbers players see, and which Force flees."""

from ...protocol.refusal import Refusal
from ...protocol.snapshot import CreatureFacts
from ...rules.phrase import say
from ..state.combat import ASIDE, ForceState
from ..state.retreat import ROUT, Draft, Retreat
from ..state.table import Table
from .sides import leaning_of


def place(table: Table, key: str) -> str:
    """The id of the creature's own Force, or `ASIDE`."""
    combat = table.combat
    return combat.places.get(key) or combat.homes.get(leaning_of(table, key), ASIDE)


class Roster:
    """The combat's Forces, with the draft's rout standing among them as one more."""

    def __init__(self, table: Table, draft: Draft | None) -> None:
        self.table = table
        self.places = {key: place(table, key) for key in table.facts}
        self.forces = dict(table.combat.forces)
        if draft and draft.rout:
            self.forces[ROUT] = draft.rout.force
            self.places |= {key: ROUT for key in draft.rout.creatures if key in self.places}
        manned = set(self.places.values())
        # A Force that got away and has left the tracker is stored only for undo, so it is left out here.
        self.forces = {id_: each for id_, each in self.forces.items() if id_ in manned or not each.got_away}

    def force(self, force_id: str) -> ForceState:
        if force_id not in self.forces:
            raise Refusal("not_found", say("error.no_force"))
        return self.forces[force_id]

    def keys_in(self, force_id: str) -> list[str]:
        return [key for key, each in self.places.items() if each == force_id]

    def facts_in(self, force_id: str) -> list[CreatureFacts]:
        return [self.table.facts[key] for key in self.keys_in(force_id)]

    def seen_as(self, force_id: str) -> str:
        """A rout that leaves only the hidden behind passes for its whole Force, so as not to betray them."""
        origin = self.forces[force_id].passes_for
        if origin and origin in self.forces and all(each.hidden for each in self.facts_in(origin)):
            return self.seen_as(origin)
        return force_id

    def is_open(self, force_id: str) -> bool:
        """Whether players see its numbers and their reasons. Its members decide, unless the GM says."""
        said = self.forces[force_id].revealed
        return self.is_the_players(force_id) if said is None else said

    def is_the_players(self, force_id: str) -> bool:
        """Hidden creatures have no say in this, since a Force that closed would give them away."""
        side, everyone = self.forces[force_id].side, self.table.facts.values()
        members = [each for each in self.facts_in(force_id) if each.owners or not each.hidden]
        if self.seen_as(force_id) == self.table.combat.homes["party"] and side == "party":
            # Once every hero has left it, whoever remains is the Party only in name.
            return any(each.owners for each in members) or not any(each.owners for each in everyone)
        return side != "foes" and bool(members) and all(each.owners for each in members)


def detected_fleeing(roster: Roster, retreat: Retreat) -> str:
    """A contest is called by the creature on turn, and a group check by the party."""
    on_turn = roster.places.get(roster.table.on_turn or "", ASIDE)
    if retreat.procedure.kind == "contest" and on_turn != ASIDE:
        return on_turn
    return roster.table.combat.homes["party"]


def who_flees(roster: Roster, retreat: Retreat) -> str:
    chosen = ROUT if retreat.draft.rout else retreat.draft.fleeing
    return chosen if chosen and chosen in roster.forces else detected_fleeing(roster, retreat)
