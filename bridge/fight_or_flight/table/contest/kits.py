"""What each creature of a Force could contribute now, against these foes and for these friends."""

from functools import cached_property

from ...house_rules.world import own_helps
from ...rules.creatures import Standing
from ...rules.fields import Place
from ...rules.forces import Muster
from ...systems.dnd5e.chase import Chase, as_seen, in_truth
from ...systems.dnd5e.escapes import Help
from ...systems.dnd5e.means import Kit, Means, Patient, kit_of
from ...systems.dnd5e.names import is_named
from ...systems.dnd5e.remedies import at_hand, patient
from ..forces.lineup import Lineup

_MOST_PATIENTS = 6  # so that a field of the fallen neither floods a player's list nor stalls the planner


class Kits:
    """A kit goes by what anyone can see, since a player may be shown it."""

    def __init__(self, lineup: Lineup, own: Muster) -> None:
        self._lineup, self._own, self._facts = lineup, own, lineup.table.facts
        self._pursuing = own is not lineup.own
        self._is_open = lineup.roster.is_open(own.force.name)
        self._entries = own_helps(lineup.table.world)
        self._suggested: dict[str, list[tuple[Means, Help]]] = {}
        self.foes = [
            m for each in ([lineup.own] if self._pursuing else lineup.opponents) for m in each.members
        ]

    @property
    def _place(self) -> Place:
        return "underwater" if "swim" in self._own.using else self._lineup.encounter.place

    @cached_property
    def _as_seen(self) -> Chase:
        facts = self._facts
        foes = (as_seen(m, facts[m.creature.id]) for m in self.foes if not facts[m.creature.id].hidden)
        return Chase(frozenset(foes), self._pursuing, self._lineup.encounter.edition, self._place)

    @cached_property
    def in_truth(self) -> Chase:
        """For the GM's plans and hints alone."""
        foes = (in_truth(each, self._facts[each.creature.id]) for each in self.foes)
        return Chase(frozenset(foes), self._pursuing, self._lineup.encounter.edition, self._place)

    def _known_to_players(self, key: str) -> bool:
        facts = self._facts[key]
        return bool(facts.owners) or (self._is_open and is_named(facts) and not facts.hidden)

    @cached_property
    def _patients(self) -> list[Patient]:
        """Players' creatures come first, and then the strongest. Whoever is already being mended is well."""
        creatures = [self._lineup.creatures[each.id] for each in self._own.force.creatures]
        creatures.sort(key=lambda each: (not self._facts[each.id].owners, -(each.level or each.cr or 0)))
        return [found for each in creatures if (found := patient(each, self._facts[each.id]))]

    def _patients_of(self, key: str) -> list[Patient]:
        discreet = self._is_open or self._facts[key].owners
        friends = [each for each in self._patients if not discreet or self._known_to_players(each.key)]
        return friends[:_MOST_PATIENTS]

    def of(self, member: Standing) -> Kit | None:
        """None until its actor has been read."""
        facts, lineup = self._facts[member.creature.id], self._lineup
        resources = lineup.table.resources.get(facts.actor) or lineup.retreat.contest.resources.get(
            facts.actor
        )
        if not resources:
            return None
        kit = kit_of(resources, self._entries, self._as_seen)
        return at_hand(kit, member, facts, self._patients_of(member.creature.id))

    def suggested(self, member: Standing) -> list[tuple[Means, Help]]:
        if member.creature.id not in self._suggested:
            kit = None if member.helpless else self.of(member)
            self._suggested[member.creature.id] = kit.suggested if kit else []
        return self._suggested[member.creature.id]
