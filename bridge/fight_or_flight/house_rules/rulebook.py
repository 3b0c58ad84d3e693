"""All that a table may change, and its plain form: what a world stores and a file holds."""

import json
import unicodedata
from dataclasses import asdict, dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field

from ..rules import limits
from ..rules.fields import AnyCase, GivenName, NotAFlag, Part, Within
from ..rules.phrase import say
from ..rules.settings import Settings, WrongSetting, check_part, check_settings, distinct
from ..systems.dnd5e.escapes import Entries, Help, How
from ..systems.dnd5e.identity import slug

_MINUS = str.maketrans("\u2212\u2013\u2014", "---")


@dataclass(frozen=True, kw_only=True)
class OwnHelp(Part):
    """The GM's word on one spell, feature or item, by its name or identifier."""

    name: GivenName
    how: Annotated[Literal[How, "none"], AnyCase] = "hinders"
    bonus: Annotated[int, NotAFlag, Within(1, limits.SETTING, whole=True)] = 1


@dataclass(frozen=True, kw_only=True)
class _Helps(Part):
    helps: Annotated[list[OwnHelp], Field(max_length=limits.HELPS), distinct("name", slug)]


@dataclass(frozen=True)
class Rulebook:
    settings: Settings = field(default_factory=Settings)
    helps: tuple[OwnHelp, ...] = ()

    @cached_property
    def entries(self) -> Entries:
        return tuple(
            (slug(each.name), None if each.how == "none" else Help(each.how, each.bonus))
            for each in self.helps
        )

    def plain(self) -> dict[str, Any]:
        """Every rule, as JSON's values."""
        rules = asdict(self.settings) | {"helps": list(map(asdict, self.helps))}
        return dict(json.loads(json.dumps(rules, default=plain_number)))

    def changes(self) -> dict[str, Any]:
        """The rules that are not as published."""
        published = Rulebook().plain()
        return {name: value for name, value in self.plain().items() if value != published[name]}


RULES = (*(each.name for each in fields(Settings)), "helps")


def check_rulebook(data: dict[str, Any]) -> Rulebook:
    """`WrongSetting` has the first problem."""
    data = tidy(data)
    helps = data.pop("helps", [])
    return Rulebook(check_settings(data), tuple(check_part(_Helps, {"helps": helps}).helps))


def tidy(value: object, path: tuple[str, ...] = ()) -> Any:
    """Reads numbers as keyboards and word processors give them: full-width digits, or a dash for a minus."""
    if isinstance(value, dict):
        _check_bounds(len(value), limits.FIELDS, path)
        return {key: tidy(each, (*path, key)) for key, each in value.items()}
    if isinstance(value, list):
        _check_bounds(len(value), limits.HELPS if path == ("helps",) else limits.STEPS, path)
        return [tidy(each, (*path, str(place))) for place, each in enumerate(value)]
    if not isinstance(value, str):
        return value
    if path[-1] == "name":
        return unicodedata.normalize("NFC", value)
    if path[-1] == "condition":
        return value if value.strip() else None
    return unicodedata.normalize("NFKC", value).replace("\u2044", "/").translate(_MINUS)


def _check_bounds(size: int, most: int, path: tuple[str, ...]) -> None:
    """A form or a macro's setting may be of any depth and size."""
    names = [each.encode(errors="replace").decode() for each in path]
    if len(path) > limits.NESTING:
        raise WrongSetting(names[0], say("wrong_setting.shape", field=names[0][: limits.NAME_LENGTH]))
    if size > most:
        where = ".".join(names)[: limits.NAME_LENGTH] or "settings"
        raise WrongSetting(where, say("wrong_setting.too_long", field=where, most=most))


def plain_number(number: Fraction) -> int | float | str:
    """A decimal where that is exact, and otherwise a fraction such as "1/3"."""
    if number.denominator == 1:
        return number.numerator
    exact = Fraction(repr(float(number))) == number
    return float(number) if exact or number.denominator > limits.DENOMINATOR else str(number)
