"""The chat card. Every browser receives it, so it holds the players' view alone."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from ..rules.phrase import Phrase


class CardRoll(TypedDict):
    """Dice that have been rolled and recorded, to be shown as a Foundry roll. All are d20s."""

    faces: list[int]
    keep: Literal["lowest", "highest"]
    bonus: int


class CardRow(TypedDict):
    label: Phrase
    value: str
    names: list[str | Phrase]
    reason: NotRequired[Phrase | None]


class CardSide(TypedDict):
    name: str | Phrase
    roll: Phrase
    dice: list[int]
    modifier: str | None
    total: int | None
    rows: list[CardRow]


class CardPairing(TypedDict):
    """The Fight side is null if every opponent is hidden."""

    flight: CardSide
    fight: CardSide | None


class CardCheck(TypedDict):
    name: str | Phrase
    state: Literal["waiting", "rolled", "passed", "failed", "out"]
    how: Phrase
    line: str
    total: int | None
    by_gm: NotRequired[bool]


class Card(TypedDict):
    title: Phrase
    headline: Phrase
    tone: Literal["good", "bad", "even"]
    void: bool
    lines: list[Phrase]
    pairings: list[CardPairing]
    checks: list[CardCheck]
    rolls: list[CardRoll]
    story: NotRequired[Phrase]
    account: NotRequired[list[Phrase]]  # the story goes on: what became of each creature, and the cost
    # A private card is empty, and is whispered to the GMs only so that their panel has a place in chat.
    private: NotRequired[bool]
