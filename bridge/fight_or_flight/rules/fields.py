"""The kinds of value in an encounter, each accepted as people type it."""

import re
from fractions import Fraction
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import (
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    WithJsonSchema,
)

from . import limits

Exact: TypeAlias = int | Fraction
SpeedType: TypeAlias = Literal["walk", "fly", "swim", "climb", "burrow"]
Size: TypeAlias = Literal["tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
Procedure: TypeAlias = Literal["contest", "group_check"]
Critical: TypeAlias = Literal["margin", "natural_20", "either"]
Threshold: TypeAlias = Literal["half", "more_than_half"]
Units: TypeAlias = Literal["ft", "m"]

SPEED_TYPES: tuple[SpeedType, ...] = get_args(SpeedType)
SIZES: tuple[Size, ...] = get_args(Size)
SIZE_NAMES: dict[str, Size] = {size: size for size in SIZES}
SIZE_NAMES |= {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}

_WRITTEN_NUMBER = re.compile(r"\+?([0-9]{1,20})(?:\.[0-9]{1,20}|\s*/\s*([0-9]{1,20}))?")
_GLYPHS = {"⅛": "1/8", "¼": "1/4", "½": "1/2"}


def simplest(number: Fraction) -> Exact:
    """Whole numbers stay `int`, which is many times quicker than `Fraction` and just as exact."""
    return number.numerator if number.denominator == 1 else number


def exact(value: object) -> Exact:
    """A quantity from 0 up, read by its decimal digits: 0.1 is one tenth, not the nearest float."""
    if isinstance(value, str):
        value = _written(value.strip())
    if isinstance(value, bool) or not isinstance(value, int | float | Fraction):
        raise ValueError("must be a number")
    if not 0 <= value <= limits.NUMBER:
        raise ValueError(f"must be a number from 0 to {limits.NUMBER:,}")
    if isinstance(value, float):
        return int(value) if value.is_integer() else Fraction(repr(value))
    return simplest(value) if isinstance(value, Fraction) else value


def _written(text: str) -> Fraction | float:
    match = _WRITTEN_NUMBER.fullmatch(_GLYPHS.get(text, text))
    if not match:
        raise ValueError('must be a number such as 30, 7.5 or "1/4", with no unit or comma')
    if not match[2]:
        return float(match[0])  # as if it had no quotes, so that it is written back unchanged
    denominator = int(match[2])
    if not 1 <= denominator <= limits.DENOMINATOR:
        raise ValueError(f"must be a fraction with a denominator from 1 to {limits.DENOMINATOR:,}")
    return Fraction(int(match[1]), denominator)


def _plain(number: Exact) -> int | float | str:
    if isinstance(number, int):
        return number
    return str(number) if number.denominator <= limits.DENOMINATOR else float(number)


def fold(value: object) -> object:
    """Names match in any letter case, and with a space or hyphen for an underscore."""
    return re.sub(r"[\s-]+", "_", value.strip().lower()) if isinstance(value, str) else value


def _fold_size(value: object) -> object:
    folded = fold(value)
    return SIZE_NAMES.get(folded, value) if isinstance(folded, str) else value


def _fold_keys(value: object) -> object:
    if not isinstance(value, dict):
        return value
    folded = {fold(key): speed for key, speed in value.items()}
    if len(folded) < len(value):
        raise ValueError("names the same type of speed twice")
    return folded


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a whole number, not true or false")
    return value


AnyCase = BeforeValidator(fold)
NotAFlag = BeforeValidator(_not_a_flag)

Quantity: TypeAlias = Annotated[
    Exact,
    PlainValidator(exact),
    PlainSerializer(_plain),
    WithJsonSchema(
        {
            "anyOf": [
                {"type": "number", "minimum": 0, "maximum": limits.NUMBER},
                {"type": "string", "pattern": r"^[0-9]+(\.[0-9]+|/[0-9]+)?$"},
            ]
        }
    ),
]
Whole: TypeAlias = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), NotAFlag]
Natural: TypeAlias = Annotated[int, Field(ge=0, le=limits.NUMBER), NotAFlag]
Face: TypeAlias = Annotated[int, Field(ge=1, le=20), NotAFlag]
Name: TypeAlias = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH)
]
SizeName: TypeAlias = Annotated[Size, BeforeValidator(_fold_size)]
SpeedName: TypeAlias = Annotated[SpeedType, AnyCase]
Speeds: TypeAlias = Annotated[dict[SpeedType, Quantity], BeforeValidator(_fold_keys)]
