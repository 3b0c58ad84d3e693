"""What a creature spends on its Force's roll. A file's option is a contribution with a name and a cost."""

from dataclasses import dataclass
from math import floor
from typing import Annotated, Literal, TypeAlias

from pydantic import BeforeValidator, Field

from .fields import Name, Natural, NotAFlag, Part, Quantity, Whole, fold
from .settings import Settings


@dataclass(kw_only=True)
class Spell(Part):
    kind: Literal["spell"]
    level: Annotated[int, Field(ge=0, le=9), NotAFlag]

    @property
    def bonus(self) -> int:
        return self.level


@dataclass(kw_only=True)
class Maneuver(Part):
    kind: Literal["maneuver"]
    degree: Natural
    focus: Natural

    @property
    def bonus(self) -> int:
        return self.degree + self.focus


@dataclass(kw_only=True)
class Other(Part):
    kind: Literal["other"]
    bonus: Whole


@dataclass(kw_only=True)
class _Offered:
    name: Name
    cost: Quantity | None = None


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
