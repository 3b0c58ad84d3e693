"""Words travel as a key plus arguments. The module's `lang/en.json` words them for every reader."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from typing_extensions import TypedDict

_ENGLISH = {
    "signed": "{:+.0f}",
    "added": "{:+.0f}",
    "grouped": "{:,.0f}",
    "percent": "{:.0%}",
    "under": "<{:.0%}",
    "over": ">{:.0%}",
}


@dataclass(frozen=True, slots=True)
class Figure:
    """A number and how to show it. Each reader gets it in their own language's format."""

    number: int | float
    style: Literal["signed", "added", "grouped", "percent", "under", "over"]

    def __str__(self) -> str:
        return "0" if self.style == "signed" and not self.number else _ENGLISH[self.style].format(self.number)


class Phrase(TypedDict):
    key: str
    args: "dict[str, str | int | float | Figure | Phrase | Sequence[str | Phrase]]"


def say(key: str, /, **args: str | float | Figure | Phrase | Sequence[str | Phrase]) -> Phrase:
    return {"key": key, "args": args}


def term(id_: str, label: str = "") -> Phrase:
    """A skill, ability or condition. Each reader gets the system's name for it in their own language."""
    return say("term", id=id_, label=label or id_)


def capital(text: Phrase | Sequence[str | Phrase]) -> Phrase:
    """A sentence or a title, which may begin with words such as "two ghouls"."""
    return say("capital", text=text)


def signed(number: int) -> Figure:
    return Figure(number, "signed")


def added(number: int) -> Figure:
    """A bonus that follows a die or a skill, where nothing reads "+0"."""
    return Figure(number, "added")


def grouped(number: int) -> Figure:
    return Figure(number, "grouped")


def _rounded(quantity: int | Fraction, places: int) -> Fraction:
    scale = 10**places
    return Fraction(
        (2 * scale * quantity.numerator + quantity.denominator) // (2 * quantity.denominator), scale
    )


def figure(quantity: int | Fraction, *, places: int = 2) -> float:
    """A quantity to read, rounded. Beside a threshold, use `figures`."""
    rounded = _rounded(quantity, places)
    return rounded.numerator if rounded.denominator == 1 else float(rounded)


def figures(
    first: int | Fraction,
    second: int | Fraction,
    verdict: Callable[[Fraction, Fraction], object],
    *,
    places: int = 2,
) -> tuple[float | str, float | str]:
    """Two quantities that a rule compares, with enough decimals that a reader reaches the same verdict.

    So a lead of 9.999 never shows as the 10 that it fell short of.
    """
    if first.denominator == second.denominator == 1:
        return first.numerator, second.numerator
    true_verdict = verdict(Fraction(first), Fraction(second))
    for needed in range(places, 7):
        if verdict(_rounded(first, needed), _rounded(second, needed)) == true_verdict:
            return figure(first, places=needed), figure(second, places=needed)
    return str(first), str(second)


def percent(chance: Fraction) -> Figure:
    """Only the impossible reads 0%, and only the certain 100%."""
    wins, ways = chance.as_integer_ratio()
    rounded = (200 * wins + ways) // (2 * ways)
    if rounded == 0 and wins:
        return Figure(0.01, "under")
    if rounded == 100 and wins != ways:
        return Figure(0.99, "over")
    return Figure(rounded / 100, "percent")
