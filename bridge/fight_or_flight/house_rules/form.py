"""The rules as the settings page shows them. They are stored in feet, and shown in the world's units."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from ..rules import limits
from ..rules.fields import TEN_FEET, Units, exact
from ..rules.phrase import say
from ..rules.settings import WrongSetting
from .rulebook import Rulebook, check_rulebook, plain_number, tidy


def _foot(units: Units) -> Fraction:
    return Fraction(TEN_FEET[units], 10)


def to_form(rulebook: Rulebook, units: Units) -> dict[str, Any]:
    form = rulebook.plain()
    for shown, step in zip(form["speed"], rulebook.settings.speed, strict=True):
        shown["lead"] = plain_number(step.lead * _foot(units))
    return form


def from_form(form: dict[str, Any], units: Units) -> Rulebook:
    data = tidy(form)
    steps = data.get("speed")
    for step in steps if isinstance(steps, list) else ():
        with suppress(ValueError, TypeError, KeyError):  # the check below names what is wrong
            step["lead"] = exact(step["lead"]) / _foot(units)
    try:
        return check_rulebook(data)
    except WrongSetting as wrong:
        if not wrong.field.endswith(".lead") or "most" not in wrong.problem["args"]:
            raise
        most = int(limits.SETTING * _foot(units))
        problem = say("wrong_setting.number_range", field=wrong.field, least=0, most=most)
        raise WrongSetting(wrong.field, problem) from None
