"""Words travel as a key plus arguments. The module's `lang/en.json` words them for every reader."""

from collections.abc import Sequence
from fractions import Fraction

from typing_extensions import TypedDict


class Phrase(TypedDict):
    key: str
    args: "dict[str, str | int | Phrase | Sequence[str | Phrase]]"


def say(key: str, /, **args: str | int | Phrase | Sequence[str | Phrase]) -> Phrase:
    return {"key": key, "args": args}


def signed(number: int) -> str:
    return f"{number:+d}" if number else "0"


def figure(numerator: int | Fraction, denominator: int = 1) -> str:
    """A quantity to read, cut to two decimals so that 9.999 never shows as the 10 it fell short of."""
    whole, hundredths = divmod(numerator * 100 // denominator, 100)
    return f"{whole}.{hundredths:02d}".rstrip("0") if hundredths else str(whole)


def percent(chance: Fraction) -> str:
    """Only the impossible reads 0%, and only the certain 100%."""
    wins, ways = chance.as_integer_ratio()
    rounded = (200 * wins + ways) // (2 * ways)
    if rounded == 0 and wins:
        return "<1%"
    if rounded == 100 and wins != ways:
        return ">99%"
    return f"{rounded}%"
