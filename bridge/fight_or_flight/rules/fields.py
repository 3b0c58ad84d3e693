"""The kinds of value in an encounter, each accepted as people type it."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal, TypeAlias, get_args

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    WithJsonSchema,
)
from pydantic_core import CoreSchema, PydanticCustomError, core_schema

from . import limits

Exact: TypeAlias = int | Fraction
SpeedType: TypeAlias = Literal["walk", "fly", "swim", "climb", "burrow"]
Size: TypeAlias = Literal["tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
ProcedureName: TypeAlias = Literal["contest", "group_check"]
Critical: TypeAlias = Literal["margin", "natural_20", "either"]
Threshold: TypeAlias = Literal["half", "more_than_half"]
Units: TypeAlias = Literal["ft", "m"]
Place: TypeAlias = Literal["open", "enclosed", "underwater"]

TEN_FEET: dict[Units, int] = {"ft": 10, "m": 3}
PLACES = {"ft": 0, "m": 1}  # the decimals that a speed is read with
SPEED_TYPES: tuple[SpeedType, ...] = get_args(SpeedType)
SIZES: tuple[Size, ...] = get_args(Size)
SIZE_NAMES: dict[str, Size] = {size: size for size in SIZES}
SIZE_NAMES |= {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}

_WRITTEN_NUMBER = re.compile(r"\+?([0-9]{1,20})(?:\.[0-9]{1,20}|\s*/\s*([0-9]{1,20}))?")
_DECIMAL_COMMA = re.compile(r"\+?[0-9]+,[0-9]+")
_THOUSANDS = re.compile(r"\+?[1-9][0-9]{0,2},[0-9]{3}")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))  # these ride along with pasted text
_GLYPHS = {"⅛": "1/8", "¼": "1/4", "½": "1/2"}


class Part:
    """A dataclass in an encounter. A misspelt field is an error."""

    __slots__ = ()
    __pydantic_config__ = ConfigDict(extra="forbid")


def simplest(number: Fraction) -> Exact:
    """Whole numbers stay `int`, which is many times quicker than `Fraction` and just as exact."""
    return number.numerator if number.denominator == 1 else number


def exact(value: object) -> Exact:
    """A quantity from 0 up, read by its decimal digits: 0.1 is one tenth, not the nearest float."""
    if isinstance(value, str):
        value = _written(value.translate(_INVISIBLE).strip())
    if isinstance(value, bool) or not isinstance(value, int | float | Fraction):
        raise ValueError("must be a number")
    if not 0 <= value <= limits.NUMBER:
        raise ValueError(f"must be a number from 0 to {limits.NUMBER:,}")
    if isinstance(value, float):
        return int(value) if value.is_integer() else Fraction(repr(value))
    return simplest(value) if isinstance(value, Fraction) else value


def _written(text: str) -> Fraction | float:
    if _THOUSANDS.fullmatch(text):
        raise ValueError("has a comma that could mark decimals or thousands; use a point, or leave it out")
    if _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    match = _WRITTEN_NUMBER.fullmatch(_GLYPHS.get(text, text))
    if not match:
        raise ValueError('must be a number such as 30, 7.5 or "1/4", with no unit or space')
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


def likeness(name: str) -> str:
    """The same for two names that read the same, whatever their case, spacing and way of storing accents."""
    words = unicodedata.normalize("NFKC", name.translate(_INVISIBLE)).casefold().replace("_", " ").split()
    return " ".join(words)


def fold(value: object) -> object:
    """Names match in any letter case, and with a space or hyphen for an underscore."""
    if not isinstance(value, str):
        return value
    return re.sub(r"[\s-]+", "_", value.translate(_INVISIBLE).strip().lower())


def _fold_size(value: object) -> object:
    folded = fold(value)
    return SIZE_NAMES.get(folded, value) if isinstance(folded, str) else value


def _fold_keys(value: object, fold_key: Callable[[object], object], what: str) -> object:
    if not isinstance(value, dict):
        return value
    folded = {fold_key(key): each for key, each in value.items()}
    if len(folded) < len(value):
        raise ValueError(f"names the same {what} twice")
    return folded


def _fold_speed_keys(value: object) -> object:
    return _fold_keys(value, fold, "type of speed")


def fold_size_keys(value: object) -> object:
    return _fold_keys(value, _fold_size, "size")


def _split_conditions(value: object) -> object:
    """Text with commas is several conditions, whether it stands for the list or is one entry of it."""
    entries = [value] if isinstance(value, str) else value
    if not isinstance(entries, list):
        return value
    split: list[object] = []
    for entry in entries:
        if isinstance(entry, str):
            parts = re.split(r"[,;/|\n\u3001\uff0c]", entry, maxsplit=limits.CONDITIONS)
            split += [part for part in parts if fold(part)]
        else:
            split.append(entry)
    return split


@dataclass(frozen=True)
class Within:
    """Marks a number's range. Whatever is wrong with a value, the message gives the whole range."""

    least: int
    most: int
    whole: bool = False
    above: bool = False  # `least` itself is outside

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_wrap_validator_function(self._check, handler(source))

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        return handler(schema) | {
            "exclusiveMinimum" if self.above else "minimum": self.least,
            "maximum": self.most,
        }

    def _check(self, value: object, read: Callable[[object], Exact]) -> Exact:
        with suppress(ValueError):
            number = read(value)
            if self.least <= number <= self.most and not (self.above and number == self.least):
                return number
        kind = "whole_range" if self.whole else "above_range" if self.above else "number_range"
        raise PydanticCustomError(
            kind, "must be from {least} to {most}", {"least": self.least, "most": self.most}
        )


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
# A given value is one that a person wrote. `protocol/base.py` has plainer types for what the module reports.
GivenWhole: TypeAlias = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), NotAFlag]
GivenNatural: TypeAlias = Annotated[int, Field(ge=0, le=limits.NUMBER), NotAFlag]
Face: TypeAlias = Annotated[int, Field(ge=1, le=20), NotAFlag]
GivenName: TypeAlias = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH)
]
SizeName: TypeAlias = Annotated[Size, BeforeValidator(_fold_size)]
SpeedName: TypeAlias = Annotated[SpeedType, AnyCase]
GivenSpeeds: TypeAlias = Annotated[dict[SpeedType, Quantity], BeforeValidator(_fold_speed_keys)]
Conditions: TypeAlias = Annotated[
    list[Annotated[GivenName, AnyCase]],
    Field(max_length=limits.CONDITIONS),
    BeforeValidator(_split_conditions),
]
