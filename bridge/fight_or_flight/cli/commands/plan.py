"""`fight-or-flight plan`."""

from fractions import Fraction
from functools import partial
from typing import Annotated

from cyclopts import CycloptsError, Parameter

from ...encounter_file import plans
from ...rules.fields import exact
from ..arguments.files import AsJson, Files, play_each

Target = Annotated[str, Parameter(help="The chance of escape to reach: 0.5 (the default), 3/4 or 90%.")]


def _chance(typed: str) -> Fraction:
    number, percent, rest = typed.strip().partition("%")
    try:
        chance = Fraction(exact(number), 100 if percent else 1)
    except ValueError:
        chance = None
    if chance is None or chance > 1 or rest:
        raise CycloptsError(
            f"--target must be a chance from 0 to 1, such as 0.5, 3/4 or 90% (found {typed!r})."
        )
    return chance


def plan(files: Files, /, *, target: Target = "0.5", as_json: AsJson = False) -> int:
    return play_each(files, partial(plans.plan, target=_chance(target)), as_json=as_json)
