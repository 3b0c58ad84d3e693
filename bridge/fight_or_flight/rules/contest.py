"""The contest: the fleeing Force against each Force that opposes it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

from .chances import escape_chance, outcome_chances, stayers_chance
from .contributions import Mends
from .creatures import standing
from .encounter import Creature, Encounter, Force
from .forces import Muster, muster_all, tally
from .mends import mended
from .modifiers import Modifier, Modifiers, modifiers
from .outcomes import ESCAPES, Outcome, worst
from .phrase import Phrase, say


@dataclass
class Contestant:
    """One Force in one pairing, with what it adds to its die."""

    muster: Muster
    modifiers: Modifiers
    total: int


@dataclass
class Pairing:
    flight: Contestant
    fight: Contestant

    @property
    def against(self) -> str:
        return self.fight.muster.force.name


@dataclass
class Rolled:
    flight: list[int]
    fights: list[int]
    second_flight: list[int]
    outcome: Outcome
    stayers: Literal["escape", "lost"] | None


def _contestant(own: Muster, other: Muster, encounter: Encounter, *, fleeing: bool) -> Contestant:
    each = modifiers(own, other, encounter, fleeing=fleeing)
    return Contestant(own, each, sum(modifier.value for modifier in each))


class Contest:
    def __init__(
        self,
        encounter: Encounter,
        mustered: tuple[Muster, list[Muster]] | None = None,
        also_mending: Iterable[tuple[Creature, Mends]] = (),
    ) -> None:
        self.encounter = encounter
        self._unmended = fleeing, opponents = mustered or muster_all(encounter)
        self.fleeing = mended(fleeing, encounter, also_mending)
        self.opponents = [mended(each, encounter) for each in opponents]
        self.pairings = [
            Pairing(
                _contestant(self.fleeing, other, encounter, fleeing=True),
                _contestant(other, self.fleeing, encounter, fleeing=False),
            )
            for other in self.opponents
        ]
        self.leads = [pairing.flight.total - pairing.fight.total for pairing in self.pairings]
        force = self.fleeing.force
        self.disadvantage = bool(force.attempts_this_round or force.fight_criticals)

    @property
    def foregone(self) -> Literal["unopposed", "barred"] | None:
        """The outcome, when nothing can be rolled."""
        if not self.opponents:
            return "unopposed"
        barred = self.fleeing.force.fight_criticals >= self.encounter.settings.barred_after
        return "barred" if barred else None

    @property
    def sacrifice(self) -> Modifier:
        return self.pairings[0].flight.modifiers.sacrifice

    @cached_property
    def escape(self) -> Fraction:
        return escape_chance(self.leads, self.disadvantage)

    def changed(self, creatures: Iterable[Creature], change: Callable[[Creature], Creature]) -> "Contest":
        """The contest as it would be with a change made to each of these creatures, before any mending."""
        members = (member for each in (self.fleeing, *self.opponents) for member in each.members)
        entries = {id(member.creature): member.unmended for member in members if member.unmended}
        changes = {id(entry): change(entry) for entry in (entries.get(id(each), each) for each in creatures)}

        def after(own: Muster) -> Muster:
            if not any(id(each) in changes for each in own.force.creatures):
                return own
            members = [
                standing(changes[id(m.creature)], self.encounter) if id(m.creature) in changes else m
                for m in own.members
            ]
            force = replace(
                own.force, creatures=[changes.get(id(each), each) for each in own.force.creatures]
            )
            return tally(force, members, self.encounter)

        fleeing, opponents = self._unmended
        return Contest(self.encounter, (after(fleeing), [after(each) for each in opponents]))

    def mending(self, cures: Iterable[tuple[Creature, Mends]]) -> "Contest":
        """The contest as it would be if these creatures of the fleeing Force were mended too."""
        return Contest(self.encounter, self._unmended, cures)

    def odds(self) -> dict[str, Fraction]:
        settings, sacrifice = self.encounter.settings, self.sacrifice
        odds = outcome_chances(self.leads, self.disadvantage, settings)
        odds["stayers_escape"] = (
            stayers_chance(self.leads, sacrifice.value, self.disadvantage, settings)
            if sacrifice.creatures
            else Fraction(0)
        )
        return odds

    def outcome(self, flight: list[int], fights: list[int]) -> Outcome:
        return worst(min(flight), fights, self.leads, self.encounter.settings)

    def second_flight_due(self, outcome: Outcome) -> bool:
        return outcome == "flight_critical" and bool(self.sacrifice.creatures)

    def roll(self, d20: Callable[[], int]) -> Rolled:
        flight = [d20() for _ in range(1 + self.disadvantage)]
        fights = [d20() for _ in self.pairings]
        rolled = Rolled(flight, fights, [], self.outcome(flight, fights), None)
        if self.sacrifice.creatures and rolled.outcome in ESCAPES:
            rolled.stayers = "lost"
        if self.second_flight_due(rolled.outcome):
            rolled.second_flight = [d20() for _ in flight]
            leads = [lead - self.sacrifice.value for lead in self.leads]
            if worst(min(rolled.second_flight), fights, leads, self.encounter.settings) == "flight_critical":
                rolled.stayers = "escape"
        return rolled

    def why_disadvantage(self) -> Phrase:
        return say("disadvantage.critical" if self.fleeing.force.fight_criticals else "disadvantage.attempt")

    def warnings(self, name: Callable[[Force], str | Phrase] = lambda force: force.name) -> list[Phrase]:
        found = []
        stuck = [member.creature.name for member in self.fleeing.runners if not member.speed]
        if stuck:
            found.append(say("warning.speed_zero", names=stuck))
        for other in self.opponents:
            for own, facing in ((self.fleeing, other), (other, self.fleeing)):
                if "walk" in facing.using and any(
                    "walk" not in m.has and not m.colossal for m in own.members
                ):
                    found.append(say("warning.lacks_walk", force=name(own.force), other=name(facing.force)))
        return found
