"""All that a table may change, and its plain form: what a world stores and a file holds."""

import unicodedata
from dataclasses import asdict, dataclass, field, fields
from fractions import Fraction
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

    def entries(self) -> Entries:
        return tuple(
            (slug(each.name), None if each.how == "none" else Help(each.how, each.bonus))
            for each in self.helps
        )

    def plain(self) -> dict[str, Any]:
        """Every rule, as JSON's values."""
        data: dict[str, Any] = _plain(asdict(self.settings) | {"helps": list(map(asdict, self.helps))})
        return data

    def changes(self) -> dict[str, Any]:
        """The rules that are not as published."""
        published = Rulebook().plain()
        return {name: value for name, value in self.plain().items() if value != published[name]}


RULES = (*(each.name for each in fields(Settings)), "helps")


def check_rulebook(data: object) -> Rulebook:
    """`WrongSetting` has the first problem."""
    data = tidy(data)
    helps = data.pop("helps", []) if isinstance(data, dict) else []
    return Rulebook(check_settings(data), tuple(check_part(_Helps, {"helps": helps}).helps))


def tidy(data: object) -> Any:
    """Reads numbers as keyboards and word processors give them: full-width digits, or a dash for a minus."""
    _check_bounds(data, [])
    return _tidy(data)


def _check_bounds(value: object, path: list[str]) -> None:
    """Before any other work, since a form or a macro's setting may be of any depth and size."""
    if not isinstance(value, dict | list):
        return
    where = ".".join(path)[: limits.NAME_LENGTH] or "settings"
    most = limits.FIELDS if isinstance(value, dict) else limits.HELPS if path == ["helps"] else limits.STEPS
    if len(path) > limits.NESTING:
        raise WrongSetting(path[0], say("wrong_setting.shape", field=path[0][: limits.NAME_LENGTH]))
    if len(value) > most:
        raise WrongSetting(where, say("wrong_setting.too_long", field=where, most=most))
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        _check_bounds(each, [*path, str(key).encode(errors="replace").decode()])


def _tidy(value: object, name: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _tidy(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [_tidy(each) for each in value]
    if not isinstance(value, str):
        return value
    if name == "name":
        return unicodedata.normalize("NFC", value)
    if name == "condition":
        return value if value.strip() else None
    return unicodedata.normalize("NFKC", value).replace("\u2044", "/").translate(_MINUS)


def _plain(value: object) -> Any:
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_plain(each) for each in value]
    return plain_number(value) if isinstance(value, Fraction) else value


def plain_number(number: Fraction) -> int | float | str:
    """A decimal where that is exact, and otherwise a fraction such as "1/3"."""
    if number.denominator == 1:
        return number.numerator
    exact = Fraction(repr(float(number))) == number
    return float(number) if exact or number.denominator > limits.DENOMINATOR else str(number)
