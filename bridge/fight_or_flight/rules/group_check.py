"""The group check: every character makes one ability check against a DC set by Speed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from .encounter import Creature, Encounter
from .fields import PLACES, Exact, Threshold
from .forces import Muster, muster_all
from .phrase import Phrase, figures, say


@dataclass(slots=True)
class Check:
    creature: Creature
    dice: list[int]
    total: int
    passed: bool


def passes_needed(characters: int, threshold: Threshold) -> int:
    return max(1, (characters + 1) // 2) if threshold == "half" else characters // 2 + 1


def pass_chance(bonus: int, dc: int, *, advantage: bool) -> Fraction:
    failing = Fraction(max(0, min(20, dc - bonus - 1)), 20)
    return 1 - (failing**2 if advantage else failing)


def at_least(needed: int, chances: Iterable[Fraction]) -> Fraction:
    """The chance that `needed` or more of these independent checks pass."""
    # The ways to have exactly 0, 1, ... passes, while that is too few.
    short = [int(passes == 0) for passes in range(needed)]
    total = 1
    for chance in chances:
        passing, ways = chance.as_integer_ratio()
        total *= ways
        failing = ways - passing
        short = [same * failing + one_fewer * passing for one_fewer, same in pairwise([0, *short])]
    return Fraction(total - sum(short), total)


class GroupCheck:
    def __init__(self, encounter: Encounter, mustered: tuple[Muster, list[Muster]] | None = None) -> None:
        self.encounter = encounter
        self.fleeing, self.opponents = mustered or muster_all(encounter)
        members = [member for member in self.fleeing.members if member.creature.takes_group_check]
        self.characters = [m.creature for m in members for _ in range(m.creature.count)]
        self.needed = passes_needed(len(self.characters), encounter.settings.group_threshold)
        self.slowest = min([member.speed for member in members if member.speed], default=0)
        self.fastest = max([m.speed for other in self.opponents for m in other.members], default=0)
        self.dc = self.detected_dc if encounter.dc is None else encounter.dc

    @property
    def foregone(self) -> Literal["unopposed"] | None:
        """The outcome, when nothing can be rolled."""
        return None if self.opponents else "unopposed"

    @property
    def detected_dc(self) -> int:
        return self._dc_at(self.fastest, self.slowest)

    def _dc_at(self, fastest: Exact, slowest: Exact) -> int:
        settings = self.encounter.settings
        if fastest > settings.much_faster_ratio * slowest:
            return settings.group_dc.much_faster
        if fastest > slowest:
            return settings.group_dc.faster
        return settings.group_dc.equal if fastest == slowest else settings.group_dc.slower

    def why_dc(self) -> Phrase:
        fastest, slowest = figures(
            self.fastest, self.slowest, self._dc_at, places=PLACES[self.encounter.units]
        )
        return say(
            "reason.dc", fastest=fastest, slowest=slowest, units=self.encounter.units, dc=self.detected_dc
        )

    def chance(self, character: Creature) -> Fraction:
        return pass_chance(character.check_bonus, self.dc, advantage=character.forgoes_defence)

    def odds(self) -> dict[str, Fraction]:
        return {"retreat": at_least(self.needed, map(self.chance, self.characters))}

    def roll(self, d20: Callable[[], int]) -> list[Check]:
        checks = []
        for character in self.characters:
            dice = [d20() for _ in range(1 + character.forgoes_defence)]
            total = max(dice) + character.check_bonus
            checks.append(Check(character, dice, total, total >= self.dc))
        return checks
