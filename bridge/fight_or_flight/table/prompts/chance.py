"""A chance as every view carries it."""

from fractions import Fraction

from ...protocol.views import Chance
from ...rules.phrase import percent
from ...rules.result import written


def chance(exact: Fraction) -> Chance:
    return {"exact": written(exact), "percent": percent(exact), "share": float(exact)}
