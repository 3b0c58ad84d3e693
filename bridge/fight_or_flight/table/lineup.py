"""Turns a combat's tokens and the GM's changes into an Encounter, from which every number comes."""

from functools import cached_property
from itertools import cycle

from ..house_rules import settings_of
from ..protocol.snapshot import CreatureFacts
from ..rules import limits
from ..rules.contest import Contest
from ..rules.encounter import Creature, Encounter, Force
from ..rules.forces import muster
from ..rules.group_check import GroupCheck
from ..rules.phrase import Phrase, say
from ..systems.dnd5e.creatures import best_skill
from ..systems.dnd5e.sides import side
from . import ledger
from .allegiance import is_players
from .arrangement import place
from .combat import ASIDE
from .overrides import overridden
from .retreat import Frozen, Member, Party, Retreat
from .table import Table

# Copying this is quicker than constructing, and what goes into it has already been checked.
_BLANK = Encounter.model_construct(forces=[])


class Lineup:
    """The Forces as they stand. With no retreat, it is the party that flees."""

    def __init__(self, table: Table, retreat: Retreat | None) -> None:
        combat, world, snapshot = table.combat, table.world, table.seen
        self.table, self.retreat = table, retreat
        self.position = snapshot.position
        self.forces = {
            force_id: Force(
                name=state.name,
                creatures=[],
                using=state.using,
                adjustment=state.adjustment,
                adjustment_label=state.adjustment_label,
                attempts_this_round=min(limits.NUMBER, ledger.attempts(combat, state, snapshot.round)),
                fight_criticals=min(limits.NUMBER, ledger.criticals(combat, state)),
            )
            for force_id, state in combat.forces.items()
        }
        self.encounter = encounter = _BLANK.model_copy(
            update={
                "forces": list(self.forces.values()),
                "procedure": retreat.procedure if retreat else world.procedure,
                "edition": world.edition,
                "units": world.units,
                "difficult_terrain": combat.difficult_terrain,
                "settings": settings_of(world),
                "dc": retreat.dc if retreat else None,
            }
        )
        self.places: dict[str, str] = {}
        self.creatures: dict[str, Creature] = {}
        self.skills: dict[str, str] = {}  # the one that each character's odds assume
        self.aside: list[CreatureFacts] = []
        self.on_turn: str | None = None
        on_turn, overrides, guests = self.position.combatant, combat.overrides, combat.guests
        # A split that the GM is only trying out is no part of the party's own chance.
        split = table.open.rout.force if not retreat and table.open and table.open.rout else None
        for key, facts in table.facts.items():
            if on_turn and facts.combatant == on_turn:
                self.on_turn = key
            force_id = place(combat, facts)
            if force_id == split:
                force_id = combat.forces[force_id].split_from or force_id
            self.places[key] = force_id
            if force_id == ASIDE:
                self.aside.append(facts)
                continue
            creature = self.creatures[key] = overridden(facts, overrides.get(key), encounter)
            if facts.checks:
                self.skills[key], creature.check_bonus = best_skill(facts.checks)
            if key in guests:
                creature.count = guests[key].count
            self.forces[force_id].creatures.append(creature)

        self.fleeing = self._who_flees()
        self.encounter.fleeing = self.forces[self.fleeing].name
        for force_id, force in self.forces.items():
            force.opposes = force_id == self.fleeing or self._opposes(force_id)
        self._take_parts()
        self.musters = {force_id: muster(force, self.encounter) for force_id, force in self.forces.items()}
        self.opposing = [
            force_id
            for force_id, force in self.forces.items()
            if force_id != self.fleeing and force.opposes and self.musters[force_id].heads
        ]
        self.sides = self.musters[self.fleeing], [self.musters[force_id] for force_id in self.opposing]

    def _who_flees(self) -> str:
        chosen = self.retreat.fleeing if self.retreat else None
        return chosen if chosen in self.forces else self.detected_fleeing

    @property
    def detected_fleeing(self) -> str:
        """The Force on turn. A group check is the party's, though a monster often tops the round."""
        if self.retreat and self.retreat.procedure == "contest":
            on_turn = self.places.get(self.on_turn or "")
            if on_turn in self.forces:
                return on_turn
        return self.table.combat.homes["party"]

    def facts_in(self, force_id: str) -> list[CreatureFacts]:
        return [self.table.facts[creature.id] for creature in self.forces[force_id].creatures]

    def owners_in(self, force_id: str) -> list[str]:
        members = self.musters[force_id].members
        return list(dict.fromkeys(user for m in members for user in self.table.facts[m.creature.id].owners))

    def is_players(self, force_id: str) -> bool:
        return is_players(self.table.combat, force_id, self.facts_in)

    def _opposes(self, force_id: str) -> bool:
        forces = self.table.combat.forces
        if self.fleeing in forces[force_id].opposes:
            return forces[force_id].opposes[self.fleeing]
        if self.retreat and (votes := self.retreat.votes.get(force_id)):
            # One player who wants to stop them is enough. Letting them go takes all who are there.
            asked = self.table.online([user for facts in self.facts_in(force_id) for user in facts.owners])
            if any(votes.values()) or votes.keys() >= set(asked):
                return any(votes.values())
        if forces[force_id].got_away or forces[force_id].split_from == self.fleeing:
            return False
        left = forces[self.fleeing].split_from
        if left and self.is_players(left) != self.is_players(self.fleeing):
            return self.is_players(force_id) != self.is_players(self.fleeing)  # a prisoner bolts
        if left == force_id:
            return False
        return not (self.is_players(force_id) and self.is_players(self.fleeing))

    def _take_parts(self) -> None:
        for key, part in self.retreat.parts.items() if self.retreat else ():
            if creature := self.creatures.get(key):
                creature.stays_behind = part.stays and self.places[key] == self.fleeing
                if part.pledge and not part.pledge.gone:
                    creature.contribution = part.pledge.contribution

    @cached_property
    def giver(self) -> str | None:
        """Who gives the order: the GM's pick, else the creature on turn, else the first that can."""
        chosen = self.retreat.giver if self.retreat else None
        own = self.musters[self.fleeing].members
        return chosen if chosen and any(m.creature.id == chosen for m in own) else self.detected_giver

    @property
    def detected_giver(self) -> str | None:
        own = {member.creature.id: member for member in self.musters[self.fleeing].members}
        return self.on_turn if self.on_turn in own else min(own, key=lambda k: own[k].helpless, default=None)

    @cached_property
    def contest(self) -> Contest | None:
        own = self.musters[self.fleeing].members
        playable = any(not member.creature.stays_behind for member in own)
        return Contest(self.encounter, self.sides) if playable else None

    @cached_property
    def group_check(self) -> GroupCheck | None:
        playable = any(member.creature.level for member in self.musters[self.fleeing].members)
        return GroupCheck(self.encounter, self.sides) if playable else None

    def problem(self) -> Phrase | None:
        """Why this cannot be played, if it cannot."""
        guests = self.table.combat.guests.values()
        if len(self.creatures) + sum(guest.count - 1 for guest in guests) > limits.CREATURES:
            return say("error.limit.creatures", limit=limits.CREATURES)
        if not self.musters[self.fleeing].heads:
            return say("problem.nobody", force=self.forces[self.fleeing].name)
        if self.encounter.procedure == "group_check":
            return None if self.group_check else say("problem.no_character")
        return None if self.contest else say("problem.all_stay")

    def down(self) -> dict[str, str | None]:
        """Each downed member of the fleeing Force, and its carrier. By default only players' have one."""
        facts, chosen = self.table.facts, self.retreat.carriers if self.retreat else {}
        fallen = [
            creature.id
            for creature in self.forces[self.fleeing].creatures
            if creature.down and (facts[creature.id].owners or not _dead(creature, facts[creature.id]))
        ]
        if not fallen:
            return {}
        members = self.musters[self.fleeing].members
        able = [m.creature.id for m in members if not m.helpless and not m.creature.stays_behind]
        turns, counted = cycle(able), {member.creature.id for member in members}
        carriers: dict[str, str | None] = {}
        for key in fallen:
            if chosen.get(key) in counted:
                carriers[key] = chosen[key]
            else:
                carriers[key] = next(turns, None) if facts[key].owners and chosen.get(key) != "" else None
        return carriers

    def member(self, key: str) -> Member:
        facts, creature = self.table.facts[key], self.creatures[key]
        fleeing = self.places[key] == self.fleeing
        known = not facts.name_hidden or facts.owners or (side(facts) == "party" and facts.level)
        return Member(
            name=creature.name,
            shown="hidden" if facts.hidden else "name" if known else "nameless",
            friend=side(facts) == "party",
            actor=None if self.table.stands_for_others(key) else facts.actor,
            combatant=facts.combatant,
            owners=list(facts.owners),
            role="opposes" if not fleeing else "down" if creature.down else "runs",
        )

    def freeze(self) -> Frozen:
        involved = [self.fleeing, *self.opposing]
        counted = [member.creature for force_id in involved for member in self.musters[force_id].members]
        members = {creature.id: self.member(creature.id) for creature in counted}
        if self.contest and self.encounter.procedure == "contest" and not self.contest.foregone:
            for creature in self.contest.sacrifice.creatures:
                members[creature.id] = members[creature.id].now("stays")
        for key, carrier in self.down().items():
            members[key] = self.member(key).carried_by(carrier)
        return Frozen(
            # Through its file form, so that what is stored is known to read back.
            encounter=Encounter.model_validate_json(self.encounter.model_dump_json()),
            position=self.position,
            force=self.fleeing,
            giver=self.giver,
            members=members,
            sides=[self._party(force_id) for force_id in involved],
            secrets=self.table.world.secrets,
        )

    def _party(self, force_id: str) -> Party:
        seen = any(not self.table.facts[m.creature.id].hidden for m in self.musters[force_id].members)
        return Party(name=self.forces[force_id].name if seen else None, players=self.is_players(force_id))


def _dead(creature: Creature, facts: CreatureFacts) -> bool:
    return facts.defeated or "dead" in creature.conditions
