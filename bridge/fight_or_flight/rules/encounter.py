"""The encounter: what a file holds, and what a table becomes before any number is worked out.

The parts are dataclasses, so that a table can build them from facts that are already checked.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from . import limits
from .fields import (
    AnyCase,
    Critical,
    Face,
    Name,
    Natural,
    NotAFlag,
    Procedure,
    Quantity,
    SizeName,
    SpeedName,
    Speeds,
    Threshold,
    Units,
    Whole,
    fold,
)

DOWN = frozenset({"unconscious", "sleeping", "dead"})


class _Part:
    __slots__ = ()
    __pydantic_config__ = ConfigDict(extra="forbid")


@dataclass(slots=True, kw_only=True)
class Spell(_Part):
    kind: Literal["spell"]
    level: Annotated[int, Field(ge=0, le=9), NotAFlag]

    @property
    def bonus(self) -> int:
        return self.level


@dataclass(slots=True, kw_only=True)
class Maneuver(_Part):
    kind: Literal["maneuver"]
    degree: Natural
    focus: Natural

    @property
    def bonus(self) -> int:
        return self.degree + self.focus


@dataclass(slots=True, kw_only=True)
class Other(_Part):
    kind: Literal["other"]
    bonus: Whole


def _fold_kind(value: object) -> object:
    if not isinstance(value, dict) or "kind" not in value:
        return value
    # pydantic prints a wrong kind, which fails on a deep list or on half a surrogate pair.
    kind = fold(value["kind"])
    return value | {"kind": kind if isinstance(kind, str) and kind.isascii() else ""}


Contribution: TypeAlias = Annotated[
    Spell | Maneuver | Other, Field(discriminator="kind"), BeforeValidator(_fold_kind)
]


@dataclass(slots=True)
class Creature(_Part):
    name: Name
    id: Annotated[str, Field(max_length=limits.NAME_LENGTH)] = ""
    count: Annotated[int, Field(ge=1, le=limits.CREATURES), NotAFlag] = 1
    size: SizeName = "medium"
    hp: Whole | None = None
    max_hp: Natural | None = None
    speeds: Speeds | None = None
    normal_speeds: Speeds | None = None
    moving: SpeedName | None = None
    conditions: Annotated[list[Annotated[Name, AnyCase]], Field(max_length=limits.CONDITIONS)] = field(
        default_factory=list
    )
    level: Natural | None = None
    cr: Quantity | None = 0
    legendary_actions: bool = False
    legendary_resistances: Natural = 0
    monstrous: bool = False
    excluded: bool = False
    ignores_difficult_terrain: bool = False
    stays_behind: bool = False
    forgoes_defence: bool = False
    slowed: bool | None = None
    impeded: bool | None = None
    check_bonus: Whole = 0
    contribution: Contribution | None = None

    @property
    def hit_points(self) -> tuple[int, int]:
        """Current and maximum. Each stands in for the other."""
        current = self.hp if self.hp is not None else 1 if self.max_hp is None else self.max_hp
        return current, current if self.max_hp is None else self.max_hp

    @property
    def down(self) -> bool:
        hp = self.hit_points[0] if self.hp is None else self.hp
        return hp <= 0 or not DOWN.isdisjoint(self.conditions)

    @property
    def counted(self) -> bool:
        return not self.excluded and not self.down


@dataclass(slots=True, kw_only=True)
class Force(_Part):
    name: Name
    creatures: Annotated[list[Creature], Field(max_length=limits.CREATURES, fail_fast=True)]
    opposes: bool = True
    using: Annotated[list[SpeedName], Field(max_length=limits.CONDITIONS)] | None = None
    adjustment: Whole = 0
    adjustment_label: Annotated[str, Field(max_length=limits.NAME_LENGTH)] = ""
    attempts_this_round: Natural = 0
    fight_criticals: Natural = 0


@dataclass(slots=True, kw_only=True)
class Settings(_Part):
    critical: Annotated[Critical, AnyCase] = "margin"
    critical_margin: Annotated[int, Field(ge=1, le=limits.NUMBER), NotAFlag] = 10
    group_threshold: Annotated[Threshold, AnyCase] = "half"


def _year(value: object) -> object:
    return {"2014": 2014, "2024": 2024}.get(value.strip(), value) if isinstance(value, str) else value


class Encounter(BaseModel):
    """The Forces in a fight, which of them flees, and under which procedure."""

    model_config = ConfigDict(extra="forbid")

    forces: Annotated[list[Force], Field(min_length=1, max_length=limits.FORCES, fail_fast=True)]
    fleeing: Name | None = None
    procedure: Annotated[Procedure, AnyCase] = "contest"
    edition: Annotated[Literal[2014, 2024], BeforeValidator(_year)] = 2014
    units: Annotated[Units, AnyCase] = "ft"
    difficult_terrain: bool = False
    settings: Settings = Field(default_factory=Settings)
    dc: Whole | None = None
    dice: Annotated[list[Face], Field(max_length=limits.DICE)] | None = None

    @property
    def fleeing_force(self) -> Force:
        if self.fleeing is None:
            return self.forces[0]
        named = [force for force in self.forces if force.name == self.fleeing] or [
            force for force in self.forces if force.name.casefold() == self.fleeing.casefold()
        ]
        if len(named) != 1:
            names = ", ".join(repr(force.name) for force in self.forces)
            problem = "more than one Force is" if named else "no Force is"
            raise ValueError(f"fleeing: {problem} named {self.fleeing!r} (the Forces are {names})")
        return named[0]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        heads = sum(creature.count for force in self.forces for creature in force.creatures)
        if heads > limits.CREATURES:
            raise ValueError(f"forces: {heads:,} creatures is past the limit of {limits.CREATURES:,}")
        fleeing = self.fleeing_force
        where = f"forces[{self.forces.index(fleeing)}].creatures"
        counted = [creature for creature in fleeing.creatures if creature.counted]
        if not counted:
            raise ValueError(f"{where}: nobody in the fleeing Force is counted (all are down or excluded)")
        if self.procedure == "group_check":
            if not any(creature.level for creature in counted):
                raise ValueError(
                    f"{where}: a group check needs a character (a counted creature with a level)"
                )
        elif all(creature.stays_behind for creature in counted):
            raise ValueError(f"{where}: everyone counted has stays_behind, but someone must leave")
        return self
