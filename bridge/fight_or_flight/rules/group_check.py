"""The group check: every character makes one ability check against a DC set by Speed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

from .encounter import Creature, Encounter
from .fields import Threshold
from .forces import Muster, sides
from .phrase import Phrase, figure, say

# The chance to pass, by the number of faces that fail.
_PLAIN = [1 - Fraction(failing, 20) for failing in range(21)]
_WITH_ADVANTAGE = [1 - Fraction(failing, 20) ** 2 for failing in range(21)]


@dataclass(slots=True)
class Check:
    creature: Creature
    dice: list[int]
    total: int
    passed: bool


def passes_needed(characters: int, threshold: Threshold) -> int:
    return max(1, (characters + 1) // 2) if threshold == "half" else characters // 2 + 1


def pass_chance(bonus: int, dc: int, *, advantage: bool) -> Fraction:
    failing = max(0, min(20, dc - bonus - 1))
    return (_WITH_ADVANTAGE if advantage else _PLAIN)[failing]


def at_least(needed: int, chances: Iterable[Fraction]) -> Fraction:
    """The chance that `needed` or more of these independent checks pass."""
    # The ways to have exactly 0, 1, ... passes, while that is too few.
    short = [int(passes == 0) for passes in range(needed)]
    total = 1
    for chance in chances:
        passing, ways = chance.as_integer_ratio()
        total *= ways
        one_fewer = 0
        for passes, weight in enumerate(short):
            short[passes], one_fewer = weight * (ways - passing) + one_fewer * passing, weight
    return Fraction(total - sum(short), total)


class GroupCheck:
    def __init__(self, encounter: Encounter, mustered: tuple[Muster, list[Muster]] | None = None) -> None:
        self.encounter = encounter
        self.fleeing, self.opponents = mustered or sides(encounter)
        members = [member for member in self.fleeing.members if member.creature.level]
        self.characters = [m.creature for m in members for _ in range(m.creature.count)]
        self.needed = passes_needed(len(self.characters), encounter.settings.group_threshold)
        self.slowest = min([member.speed for member in members if member.speed], default=0)
        self.fastest = max([m.speed for other in self.opponents for m in other.members], default=0)
        self.dc = self.detected_dc if encounter.dc is None else encounter.dc

    @property
    def detected_dc(self) -> int:
        if self.fastest > self.slowest:
            return 20 if self.fastest > 2 * self.slowest else 15
        return 10 if self.fastest == self.slowest else 5

    def why_dc(self) -> Phrase:
        speeds = {"fastest": figure(self.fastest), "slowest": figure(self.slowest)}
        return say("reason.dc", **speeds, units=self.encounter.units, dc=self.detected_dc)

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
