"""Turns a combat's tokens and the GM's choices into an Encounter, from which every number comes."""

from dataclasses import replace
from functools import cached_property

from ...rules import limits
from ...rules.contest import Contest
from ...rules.contributions import Contribution
from ...rules.encounter import MODIFIER_NAMES, Creature, Encounter, Force, Friends
from ...rules.fields import Place, ProcedureName
from ...rules.forces import Muster, muster
from ...rules.group_check import GroupCheck
from ...rules.hints import after
from ...rules.mends import mended
from ...rules.phrase import Phrase, say
from ...rules.settings import Settings
from ..state.combat import ASIDE
from ..state.retreat import Retreat
from ..state.table import Table
from . import mounts
from .ledger import Tally
from .overrides import overridden
from .roster import Roster, who_flees
from .sides import stands_against


def switch_names(rules: Settings) -> list[str]:
    return [rule.name for rule in rules.house_modifiers if rule.condition is None]


def modifier_names(rules: Settings) -> set[str]:
    return {*MODIFIER_NAMES, *(rule.key for rule in rules.house_modifiers)}


class Lineup:
    """The Forces as they stand. In its encounter a Force's name is its id, since a title may be a phrase."""

    def __init__(self, table: Table, retreat: Retreat, *, place: Place | None = None) -> None:
        """`place` is for trying out another one."""
        combat, world, ground = table.combat, table.world, table.seen.ground
        self.table, self.retreat, self.draft = table, retreat, retreat.draft
        self.roster = Roster(table, retreat.draft)
        self.position = table.seen.position
        self.tally = Tally(combat, self.position.round)
        self.fleeing = who_flees(self.roster, retreat)
        self._modifier_names = modifier_names(table.rules)
        # Unchecked, since a draft may not be playable yet. It is checked when it is frozen.
        self.encounter = Encounter.model_construct(
            forces=[],
            fleeing=self.fleeing,
            procedure=retreat.procedure.kind,
            dc=retreat.group_check.dc,
            edition=world.edition,
            units=world.units,
            difficult_terrain=ground.difficult
            if combat.difficult_terrain is None
            else combat.difficult_terrain,
            place=place or combat.place or ground.place,
            settings=table.rules,
            switches=[name for name in switch_names(table.rules) if name in combat.switches],
        )
        members: dict[str, list[Creature]] = {force_id: [] for force_id in self.roster.forces}
        for key, force_id in self.roster.places.items():
            if force_id != ASIDE:
                members[force_id].append(self._creature(key))
        self.forces = {force_id: self._force(force_id, each) for force_id, each in members.items()}
        # Dice are numbered by Force. Hidden Forces go last, so a player's number cannot reveal them.
        self.encounter.forces = sorted(self.forces.values(), key=self.is_hidden)
        self.creatures = {each.id: each for force in self.forces.values() for each in force.creatures}
        self._apply_parts()
        for force in self.forces.values():
            mounts.mount_up(force, combat.overrides, self.encounter)
        self._unmended = {force.name: muster(force, self.encounter) for force in self.encounter.forces}
        self.musters = {name: self._mended(each) for name, each in self._unmended.items()}
        self.own, self.opponents = self._sides(self.musters)

    def _sides(self, musters: dict[str, Muster]) -> tuple[Muster, list[Muster]]:
        own = musters[self.fleeing]
        return own, [
            each for each in musters.values() if each is not own and each.force.opposes and each.heads
        ]

    def _mended(self, own: Muster) -> Muster:
        """In a contest, whoever is about to be mended is shown and counted as mended already."""
        if self.encounter.procedure != "contest" or not own.force.opposes:
            return own
        after = mended(own, self.encounter)
        self.creatures |= {each.creature.id: each.creature for each in after.members if each.unmended}
        return after

    def _creature(self, key: str) -> Creature:
        combat = self.table.combat
        creature = overridden(key, self.table.facts[key], combat.overrides.get(key), self.encounter)
        if key in combat.guests:
            creature.count = combat.guests[key].count
        for kind, keys in self.draft.assumed.items():
            if key in keys:
                creature = after(kind, creature, self.encounter)
        return creature

    def _force(self, force_id: str, creatures: list[Creature]) -> Force:
        state = self.roster.forces[force_id]
        counted = [creature.id for creature in creatures if creature.counted]
        return Force(
            name=force_id,
            creatures=creatures,
            opposes=force_id == self.fleeing or self._opposes(force_id, creatures),
            using=state.using,
            adjustment=state.adjustment,
            adjustment_label=state.adjustment_label,
            overrides={name: state.modifiers[name] for name in self._modifier_names & state.modifiers.keys()},
            attempts_this_round=self.tally.count("attempts", counted),
            fight_criticals=self.tally.count("criticals", counted),
        )

    def _apply_parts(self) -> None:
        for key, part in self.retreat.contest.parts.items():
            if creature := self.creatures.get(key):
                creature.stays_behind = part.stays and self.roster.places[key] == self.fleeing
                if part.pledge and not part.pledge.gone:
                    creature.contribution = self._within_reach(part.pledge.contribution, key)

    def _within_reach(self, gives: Contribution | None, key: str) -> Contribution | None:
        """A friend whom it was to mend may have left the Force since."""
        if not (gives and gives.all_mends):
            return gives
        friends = Friends(self.forces[self.roster.places[key]])
        found = [each for each in gives.all_mends if friends.find(each)]
        return replace(gives, mends=next(iter(found), None), also_mends=found[1:])

    @cached_property
    def contest(self) -> Contest | None:
        """None if nobody is left to run."""
        return Contest(self.encounter, self._sides(self._unmended)) if self.own.runners else None

    @property
    def contest_to_roll(self) -> Contest | None:
        """None also if its outcome needs no dice."""
        return None if not self.contest or self.contest.foregone else self.contest

    @cached_property
    def group_check(self) -> GroupCheck:
        return GroupCheck(self.encounter, self._sides(self._unmended))

    def is_hidden(self, force: Force) -> bool:
        return all(self.table.facts[each.id].hidden for each in force.creatures if each.counted)

    def title(self, force: Force) -> str | Phrase:
        return self.roster.forces[force.name].title

    def voters(self, creatures: list[Creature]) -> list[str]:
        """The players who have one of these that is still in the fight."""
        owners = (user for each in creatures if each.counted for user in self.table.facts[each.id].owners)
        return self.table.players_among(owners)

    def stands_against(self, force_id: str) -> bool:
        forces = self.roster.forces
        return force_id != self.fleeing and stands_against(force_id, forces[force_id], forces[self.fleeing])

    def _opposes(self, force_id: str, creatures: list[Creature]) -> bool:
        """One vote is enough to give chase. Letting them go needs the vote of every voter who is online."""
        if not self.stands_against(force_id):
            return False
        cast = self.draft.votes.get(force_id)
        voters = self.voters(creatures) if cast else []
        votes = {user: cast[user] for user in voters if cast and user in cast}
        return not votes or any(votes.values()) or not votes.keys() >= set(self.table.online(voters))

    def owners_in(self, force_id: str) -> list[str]:
        members = self.musters[force_id].members
        return list(dict.fromkeys(user for m in members for user in self.table.facts[m.creature.id].owners))

    @property
    def giver(self) -> str | None:
        chosen = self.draft.giver
        return chosen if any(m.creature.id == chosen for m in self.own.members) else self.detected_giver

    @property
    def detected_giver(self) -> str | None:
        """The creature on turn, else the first that can give an order."""
        own = {m.creature.id: (m.helpless, self.table.facts[m.creature.id].hidden) for m in self.own.members}
        return (
            self.table.on_turn if self.table.on_turn in own else min(own, key=own.__getitem__, default=None)
        )

    def problem(self) -> Phrase | None:
        """Why this cannot be played, if it cannot."""
        if sum(creature.count for creature in self.creatures.values()) > limits.CREATURES:
            return say("error.limit.creatures", limit=limits.CREATURES)
        if not self.own.heads:
            return say("problem.nobody", force=self.title(self.own.force))
        return self.problem_with(self.retreat.procedure.kind)

    def problem_with(self, procedure: ProcedureName) -> Phrase | None:
        if procedure == "contest":
            return None if self.own.runners else say("problem.all_stay")
        members = self._unmended[self.fleeing].members
        characters = sum(each.creature.count for each in members if each.creature.takes_group_check)
        if characters > limits.CHARACTERS:
            return say("error.limit.characters", limit=limits.CHARACTERS)
        return None if characters else say("problem.no_character")


def live_lineup(table: Table) -> Lineup | None:
    """The lineup of the open retreat, while that is a draft."""
    return Lineup(table, table.open) if table.open and not table.busy and table.snapshot else None
