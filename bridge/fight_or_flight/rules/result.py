"""`odds` and `resolve`: an encounter in, a result out."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from .contest import Contest, Contestant, Rolled
from .encounter import Encounter
from .errors import EncounterError
from .group_check import Check, GroupCheck


@dataclass(kw_only=True)
class Result:
    """What `odds` and `resolve` give. Names that start with an underscore serve our own reports."""

    odds: dict[str, Fraction] = field(default_factory=dict)
    outcome: str | None = None
    stayers: str | None = None
    passed: int | None = None
    dc: int | None = None
    disadvantage: bool = False
    dice: list[int] = field(default_factory=list)
    _procedure: Contest | GroupCheck = field(repr=False, compare=False)
    _rolled: Rolled | None = field(default=None, repr=False, compare=False)
    _checks: list[Check] = field(default_factory=list, repr=False, compare=False)

    def as_json(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        procedure = self._procedure
        data: dict[str, Any] = {"procedure": procedure.encounter.procedure}
        if not self.odds:
            return data | {"outcome": self.outcome}
        if isinstance(procedure, Contest):
            data["contests"] = [
                {
                    "against": pairing.against,
                    "flight": _modifiers(pairing.flight),
                    "fight": _modifiers(pairing.fight),
                }
                for pairing in procedure.pairings
            ]
            data["disadvantage"] = self.disadvantage
            rolled: dict[str, Any] = {"stayers": self.stayers}
        else:
            data["dc"] = self.dc
            rolled = {"passed": self.passed}
        data["odds"] = {name: written(chance) for name, chance in self.odds.items()}
        return data | {"outcome": self.outcome, **rolled, "dice": self.dice} if self.outcome else data


def _modifiers(contestant: Contestant) -> dict[str, Any]:
    found = contestant.modifiers
    data: dict[str, Any] = {each.name: each.value for each in found if not each.house_name}
    if found.house:
        data["house"] = {each.house_name: each.value for each in found.house}
    return data | {"total": contestant.total}


def written(chance: Fraction) -> str:
    wins, ways = chance.as_integer_ratio()
    if ways.bit_length() < 10_000:
        return f"{wins}/{ways}" if ways > 1 else str(wins)
    # Python will not print an int of more than 4,300 digits, which a vast group check reaches.
    return f"{Decimal(wins)}/{Decimal(ways)}"


def odds(encounter: Encounter) -> Result:
    """The modifiers and exact odds. Nothing is rolled."""
    if encounter.procedure == "group_check":
        check = GroupCheck(encounter)
        if not check.opponents:
            return Result(_procedure=check, outcome="unopposed")
        return Result(_procedure=check, odds=check.odds(), dc=check.dc)
    contest = Contest(encounter)
    if contest.foregone:
        return Result(_procedure=contest, outcome=contest.foregone)
    return Result(_procedure=contest, odds=contest.odds(), disadvantage=contest.disadvantage)


def resolve(encounter: Encounter, *, rng: random.Random | None = None) -> Result:
    """Play the encounter with its own `dice`, or roll them with `rng` if it has none."""
    result = odds(encounter)
    if result.outcome:
        return result
    procedure, d20 = result._procedure, _d20(encounter.dice, rng or random.SystemRandom(), result.dice)
    if isinstance(procedure, Contest):
        result._rolled = procedure.roll(d20)
        result.outcome, result.stayers = result._rolled.outcome, result._rolled.stayers
    else:
        result._checks = procedure.roll(d20)
        result.passed = sum(check.passed for check in result._checks)
        result.outcome = "retreat" if result.passed >= procedure.needed else "failure"
    return result


def _d20(given: list[int] | None, rng: random.Random, used: list[int]) -> Callable[[], int]:
    def roll() -> int:
        if given is not None and len(used) == len(given):
            raise EncounterError(f"dice: too few; this encounter needs more than the {len(given)} given")
        used.append(rng.randint(1, 20) if given is None else given[len(used)])
        return used[-1]

    return roll
