"""Words travel as a key plus arguments. The module's `lang/en.json` words them for every reader."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from typing_extensions import TypedDict


class Phrase(TypedDict):
    key: str
    args: "dict[str, str | int | Phrase | Sequence[str | Phrase]]"


def say(key: str, /, **args: str | int | Phrase | Sequence[str | Phrase]) -> Phrase:
    return {"key": key, "args": args}


def term(id_: str, label: str = "") -> Phrase:
    """A skill, ability or condition. Each reader gets the system's name for it in their own language."""
    return say("term", id=id_, label=label or id_)


def signed(number: int) -> str:
    return f"{number:+d}" if number else "0"


def _rounded(quantity: int | Fraction, places: int) -> Fraction:
    scale = 10**places
    return Fraction(
        (2 * scale * quantity.numerator + quantity.denominator) // (2 * quantity.denominator), scale
    )


def figure(quantity: int | Fraction, *, places: int = 2) -> str:
    """A quantity to read, rounded. Beside a threshold, use `figures`."""
    return f"{float(_rounded(quantity, places)):.{places}f}".rstrip("0").removesuffix(".")


def figures(
    first: int | Fraction, second: int | Fraction, verdict: Callable[[Fraction, Fraction], object]
) -> tuple[str, str]:
    """Two quantities that a rule compares, with enough decimals that a reader reaches the same verdict.

    So a lead of 9.999 never shows as the 10 that it fell short of.
    """
    if first.denominator == second.denominator == 1:
        return str(first), str(second)
    true_verdict = verdict(Fraction(first), Fraction(second))
    for places in range(2, 7):
        if verdict(_rounded(first, places), _rounded(second, places)) == true_verdict:
            return figure(first, places=places), figure(second, places=places)
    return str(first), str(second)


def percent(chance: Fraction) -> str:
    """Only the impossible reads 0%, and only the certain 100%."""
    wins, ways = chance.as_integer_ratio()
    rounded = (200 * wins + ways) // (2 * ways)
    if rounded == 0 and wins:
        return "<1%"
    if rounded == 100 and wins != ways:
        return ">99%"
    return f"{rounded}%"
