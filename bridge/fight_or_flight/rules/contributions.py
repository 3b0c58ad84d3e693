"""What a creature spends on its Force's roll. A file's option is a contribution with a name and a cost."""

from dataclasses import dataclass, field
from math import floor
from typing import Annotated, Literal, TypeAlias

from pydantic import BeforeValidator, Field

from . import limits
from .fields import Conditions, GivenName, GivenNatural, GivenWhole, NotAFlag, Part, Quantity, fold
from .settings import Settings


@dataclass(kw_only=True)
class Mends(Part):
    """What a contribution does for a creature of the same Force, before the dice."""

    creature: GivenName
    id: Annotated[str, Field(max_length=limits.NAME_LENGTH)] = ""  # tells apart creatures of one name
    revives: bool = False
    ends: Conditions = field(default_factory=list)


@dataclass(kw_only=True)
class _Contribution(Part):
    mends: Mends | None = None
    also_mends: Annotated[list[Mends], Field(max_length=limits.STEPS)] = field(default_factory=list)

    @property
    def all_mends(self) -> list[Mends]:
        return [self.mends, *self.also_mends] if self.mends else self.also_mends


@dataclass(kw_only=True)
class Spell(_Contribution):
    kind: Literal["spell"]
    level: Annotated[int, Field(ge=0, le=9), NotAFlag]

    @property
    def bonus(self) -> int:
        return self.level


@dataclass(kw_only=True)
class Maneuver(_Contribution):
    kind: Literal["maneuver"]
    degree: GivenNatural
    focus: GivenNatural

    @property
    def bonus(self) -> int:
        return self.degree + self.focus


@dataclass(kw_only=True)
class Other(_Contribution):
    kind: Literal["other"]
    bonus: GivenWhole


@dataclass(kw_only=True)
class _Offered:
    name: GivenName
    cost: Quantity | None = None
    leaves: bool = False
    once: GivenName | None = None


@dataclass(kw_only=True)
class SpellOption(_Offered, Spell):
    pass


@dataclass(kw_only=True)
class ManeuverOption(_Offered, Maneuver):
    pass


@dataclass(kw_only=True)
class OtherOption(_Offered, Other):
    pass


def _fold_kind(value: object) -> object:
    if not isinstance(value, dict) or "kind" not in value:
        return value
    # pydantic prints a wrong kind, which fails on a deep list or on half a surrogate pair.
    kind = fold(value["kind"])
    return value | {"kind": kind if isinstance(kind, str) and kind.isascii() else ""}


Contribution: TypeAlias = Annotated[
    Spell | Maneuver | Other, Field(discriminator="kind"), BeforeValidator(_fold_kind)
]
FileOption: TypeAlias = Annotated[
    SpellOption | ManeuverOption | OtherOption, Field(discriminator="kind"), BeforeValidator(_fold_kind)
]


def worth(contribution: Contribution, settings: Settings) -> int:
    """What it adds to Special under a table's rules. `bonus` is the same under the published ones."""
    if isinstance(contribution, Spell):
        return floor(contribution.level * settings.special_per_spell_level)
    return contribution.bonus


def usual_cost(contribution: Contribution) -> int:
    if isinstance(contribution, Spell):
        return contribution.level
    return contribution.focus if isinstance(contribution, Maneuver) else 0
