"""The contest: the fleeing Force against each Force that opposes it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from .chances import escape_chance, outcome_chances, stayers_chance
from .encounter import Encounter
from .forces import Muster, sides
from .modifiers import Modifier, Modifiers, modifiers
from .outcomes import ESCAPES, Outcome, worst
from .phrase import Phrase, say

_NEVER = Fraction(0)


@dataclass
class Side:
    muster: Muster
    modifiers: Modifiers
    total: int


@dataclass
class Pairing:
    flight: Side
    fight: Side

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


def _side(own: Muster, other: Muster, encounter: Encounter, *, fleeing: bool) -> Side:
    each = modifiers(own, other, encounter.units, fleeing=fleeing)
    return Side(own, each, sum([modifier.value for modifier in each]))


class Contest:
    def __init__(self, encounter: Encounter, mustered: tuple[Muster, list[Muster]] | None = None) -> None:
        self.encounter = encounter
        self.fleeing, self.opponents = mustered or sides(encounter)
        self.pairings = [
            Pairing(
                _side(self.fleeing, other, encounter, fleeing=True),
                _side(other, self.fleeing, encounter, fleeing=False),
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
        return "barred" if self.fleeing.force.fight_criticals >= 2 else None

    @property
    def sacrifice(self) -> Modifier:
        return self.pairings[0].flight.modifiers.sacrifice

    @cached_property
    def escape(self) -> Fraction:
        return escape_chance(self.leads, self.disadvantage)

    def odds(self) -> dict[str, Fraction]:
        settings, sacrifice = self.encounter.settings, self.sacrifice
        odds = outcome_chances(self.leads, self.disadvantage, settings)
        odds["stayers_escape"] = (
            stayers_chance(self.leads, sacrifice.value, self.disadvantage, settings)
            if sacrifice.creatures
            else _NEVER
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

    def warnings(self) -> list[Phrase]:
        found = []
        stuck = [m.creature.name for m in self.fleeing.members if not m.speed and not m.creature.stays_behind]
        if stuck:
            found.append(say("warning.speed_zero", names=stuck))
        for other in self.opponents:
            for own, facing in ((self.fleeing, other), (other, self.fleeing)):
                if "walk" in facing.using and [
                    m for m in own.members if "walk" not in m.has and m.creature.size != "colossal"
                ]:
                    found.append(say("warning.lacks_walk", force=own.force.name, other=facing.force.name))
        return found
