"""The encounter: what a file holds, and what a table becomes before any number is worked out.

The parts are dataclasses, so that a table can build them from facts that are already checked.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from . import limits
from .contributions import Contribution, FileOption, Mends
from .fields import (
    AnyCase,
    Conditions,
    Face,
    GivenName,
    GivenNatural,
    GivenSpeeds,
    GivenWhole,
    NotAFlag,
    Part,
    Place,
    ProcedureName,
    Quantity,
    SizeName,
    SpeedName,
    Units,
    likeness,
)
from .settings import Settings

DOWN = frozenset({"unconscious", "sleeping", "dead"})
HELPLESS = frozenset({"incapacitated", "stunned", "paralyzed", "petrified"})
MODIFIER_NAMES = (
    "outnumbered",
    "terrain",
    "frightened",
    "inhibited",
    "speed",
    "sacrifice",
    "special",
    "adjustment",
)


@dataclass(slots=True)
class Creature(Part):
    name: GivenName
    id: Annotated[str, Field(max_length=limits.NAME_LENGTH)] = ""
    count: Annotated[int, Field(ge=1, le=limits.CREATURES), NotAFlag] = 1
    size: SizeName = "medium"
    hp: GivenWhole | None = None
    max_hp: GivenNatural | None = None
    speeds: GivenSpeeds | None = None
    normal_speeds: GivenSpeeds | None = None
    moving: SpeedName | None = None
    conditions: Conditions = field(default_factory=list)
    level: GivenNatural | None = None
    cr: Quantity | None = 0
    legendary_actions: bool = False
    legendary_resistances: GivenNatural = 0
    monstrous: bool = False
    excluded: bool = False
    ignores_difficult_terrain: bool = False
    ignores_place: bool = False
    stays_behind: bool = False
    forgoes_defence: bool = False
    slowed: bool | None = None
    impeded: bool | None = None
    check_bonus: GivenWhole = 0
    contribution: Contribution | None = None
    options: Annotated[list[FileOption], Field(max_length=limits.OPTIONS, fail_fast=True)] = field(
        default_factory=list
    )
    skills: dict[GivenName, GivenWhole] = field(default_factory=dict)

    @property
    def hit_points(self) -> tuple[int, int]:
        """Current and maximum. Where only one is given, the other is the same."""
        current = self.hp if self.hp is not None else 1 if self.max_hp is None else self.max_hp
        return current, current if self.max_hp is None else self.max_hp

    @property
    def down(self) -> bool:
        hp = self.hit_points[0] if self.hp is None else self.hp
        return hp <= 0 or not DOWN.isdisjoint(self.conditions)

    @property
    def counted(self) -> bool:
        return not self.excluded and not self.down

    @property
    def helpless(self) -> bool:
        return not HELPLESS.isdisjoint(self.conditions)

    @property
    def takes_group_check(self) -> bool:
        return bool(self.level) and self.counted and not self.helpless

    @property
    def can_be_revived(self) -> bool:
        return self.hit_points[0] <= 0 and "dead" not in self.conditions

    def mended(self, mends: Sequence[Mends]) -> "Creature":
        revived = self.can_be_revived and any(each.revives for each in mends)
        ended = {condition for each in mends for condition in each.ends} | (
            {"unconscious"} if revived else set()
        )
        conditions = [condition for condition in self.conditions if condition not in ended]
        return replace(self, hp=1 if revived else self.hp, conditions=conditions)


@dataclass(slots=True, kw_only=True)
class Force(Part):
    name: GivenName
    creatures: Annotated[list[Creature], Field(max_length=limits.CREATURES, fail_fast=True)]
    opposes: bool = True
    using: Annotated[list[SpeedName], Field(max_length=limits.CONDITIONS)] | None = None
    adjustment: GivenWhole = 0
    adjustment_label: Annotated[str, Field(max_length=limits.NAME_LENGTH)] = ""
    attempts_this_round: GivenNatural = 0
    fight_criticals: GivenNatural = 0
    overrides: dict[GivenName, GivenWhole] = field(default_factory=dict)  # by `Modifier.name`

    def mending(self) -> list[tuple[Creature, Mends]]:
        """What its contributions mend, and in whom. One that is uncounted or helpless mends nothing."""
        friends = Friends(self)
        given = (each.contribution for each in self.creatures if each.counted and not each.helpless)
        done = (mends for gives in given if gives for mends in gives.all_mends)
        return [(friend, mends) for mends in done if (friend := friends.find(mends))]


class Friends:
    """Finds the creature of a Force that a contribution mends."""

    # The stricter comes first, so that creatures with nearly the same name can be told apart.
    _SPELLINGS: tuple[Callable[[str], str], ...] = (partial(unicodedata.normalize, "NFC"), likeness)

    def __init__(self, force: Force) -> None:
        self._force = force
        self._indexes: dict[object, dict[str, list[Creature]]] = {}

    def _index(self, kind: object, key: Callable[[Creature], str]) -> dict[str, list[Creature]]:
        if kind not in self._indexes:
            self._indexes[kind] = defaultdict(list)
            for each in self._force.creatures:
                self._indexes[kind][key(each)].append(each)
        return self._indexes[kind]

    def _spelt(self, name: str, spelling: Callable[[str], str]) -> list[Creature]:
        return self._index(spelling, lambda each: spelling(each.name))[spelling(name)]

    def _named(self, mends: Mends) -> list[Creature]:
        if mends.id:
            return self._index("id", lambda each: each.id)[mends.id]
        return next(filter(None, (self._spelt(mends.creature, each) for each in self._SPELLINGS)), [])

    def find(self, mends: Mends) -> Creature | None:
        """None unless it names exactly one."""
        named = self._named(mends)
        return named[0] if len(named) == 1 and named[0].count == 1 else None

    def problem(self, gives: Contribution) -> tuple[str, str] | None:
        """The field and the cause, if it would mend someone who cannot be found."""
        fields = ["mends"] * bool(gives.mends) + [f"also_mends[{n}]" for n in range(len(gives.also_mends))]
        lost = (
            (where, each) for where, each in zip(fields, gives.all_mends, strict=True) if not self.find(each)
        )
        return next(((f"{where}.creature", self._why_lost(each)) for where, each in lost), None)

    def _why_lost(self, mends: Mends) -> str:
        named = self._named(mends)
        who = f"has the id {mends.id!r}" if mends.id else f"is named {mends.creature!r}"
        if len(named) == 1:
            return f"{mends.creature!r} needs a count of 1 to be mended"
        return f"{'more than one' if named else 'no'} creature in this Force {who}"


def _year(value: object) -> object:
    return {"2014": 2014, "2024": 2024}.get(value.strip(), value) if isinstance(value, str) else value


class Encounter(BaseModel):
    """The Forces in a fight, which of them flees, and under which procedure."""

    model_config = ConfigDict(extra="forbid")

    forces: Annotated[list[Force], Field(min_length=1, max_length=limits.FORCES, fail_fast=True)]
    fleeing: GivenName | None = None
    procedure: Annotated[ProcedureName, AnyCase] = "contest"
    edition: Annotated[Literal[2014, 2024], BeforeValidator(_year)] = 2014
    units: Annotated[Units, AnyCase] = "ft"
    difficult_terrain: bool = False
    place: Annotated[Place, AnyCase] = "open"
    settings: Settings = Field(default_factory=Settings)
    # These are the house modifiers that are switched on.
    switches: Annotated[list[GivenName], Field(max_length=limits.STEPS)] = []
    dc: GivenWhole | None = None
    dice: Annotated[list[Face], Field(max_length=limits.DICE)] | None = None

    @property
    def fleeing_force(self) -> Force:
        if self.fleeing is None:
            return self.forces[0]
        # The strictest match comes first, so that Forces with nearly the same name can be told apart.
        for spelling in (str, str.casefold, likeness):
            if named := [force for force in self.forces if spelling(force.name) == spelling(self.fleeing)]:
                break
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
        elif all(creature.stays_behind for creature in counted) and not _gets_one_up(fleeing):
            raise ValueError(f"{where}: everyone counted has stays_behind, but someone must leave")
        return self

    @model_validator(mode="after")
    def _mends_real_creatures(self) -> Self:
        for number, force in enumerate(self.forces if self.procedure == "contest" else ()):
            friends = Friends(force)
            for place, each in enumerate(force.creatures):
                if each.contribution and each.counted and (problem := friends.problem(each.contribution)):
                    where = f"forces[{number}].creatures[{place}].contribution.{problem[0]}"
                    raise ValueError(f"{where}: {problem[1]}")
        return self

    @model_validator(mode="after")
    def _names_real_modifiers(self) -> Self:
        house = self.settings.house_modifiers
        _check_names("switches", self.switches, [rule.name for rule in house if rule.condition is None])
        for place, force in enumerate(self.forces):
            known = [*MODIFIER_NAMES, *(rule.key for rule in house)]
            _check_names(f"forces[{place}].overrides", list(force.overrides), known)
        return self


def _gets_one_up(force: Force) -> bool:
    done = force.mending()
    return any(
        friend.mended([mends for other, mends in done if other is friend]).counted
        for friend, _ in done
        if not friend.counted
    )


def _check_names(where: str, names: list[str], known: list[str]) -> None:
    for name in names:
        if likeness(name) not in map(likeness, known):
            choices = ", ".join(map(repr, known)) or "none, in settings.house_modifiers"
            raise ValueError(f"{where}: no modifier is named {name!r} (the choices are {choices})")
    if len(set(map(likeness, names))) < len(names):
        raise ValueError(f"{where}: names the same modifier twice")
