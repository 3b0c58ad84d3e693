"""The one shape of every question, to a GM or a player."""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from ..rules.phrase import Figure, Phrase

PromptLook: TypeAlias = Literal["plan", "hint", "fix", "part", "cue", "surrender"]


class SelectOption(TypedDict):
    value: str
    label: str | Phrase
    group: NotRequired[Phrase]
    figure: NotRequired[Figure | str]


class Condition(TypedDict):
    """A field is shown, and answered, only while another field holds one of these values."""

    field: str
    values: list[str]


class PromptField(TypedDict):
    name: str
    kind: Literal["select", "number", "text", "note"]
    label: str | Phrase
    value: str | int | None
    options: NotRequired[list[SelectOption]]
    min: NotRequired[int]
    max: NotRequired[int]
    when: NotRequired[Condition]
    search: NotRequired[bool]


class PlainRoll(TypedDict):
    """Roll `count` d20s in silence, and answer with their faces."""

    kind: Literal["d20"]
    count: int
    private: NotRequired[bool]  # the card will not show it, so whoever rolls is told


class CheckRoll(TypedDict):
    """Roll the dnd5e check that the fields `skill` and `ability` name. An empty skill means a plain check."""

    kind: Literal["check"]
    actor: str
    advantage: bool
    private: NotRequired[bool]


class Step(TypedDict):
    """One line of a plan. `token` and `actor` are where to find the portrait."""

    token: str
    actor: str
    names: list[str]
    deed: Phrase
    notes: list[Phrase]


class Throws(TypedDict):
    """The fields that name a formula and a roll table. Whichever is shown is rolled before the answer."""

    formula: str
    table: str


class SaveRoll(TypedDict):
    """Roll the actor's dnd5e saving throw, with no dialog and no message."""

    kind: Literal["save"]
    actor: str
    ability: str
    private: NotRequired[bool]


Roll: TypeAlias = PlainRoll | CheckRoll | SaveRoll


class Choice(TypedDict):
    id: str
    label: Phrase
    primary: NotRequired[bool]
    confirm: NotRequired[Phrase]
    roll: NotRequired[Roll]
    detail: NotRequired[Phrase]
    throws: NotRequired[Throws]
    award: NotRequired[int]  # once it is answered, dnd5e's award opens with this much XP
    figure: NotRequired[Figure | str]
    steps: NotRequired[list[Step]]
    field: NotRequired[str]  # a select that belongs to this choice


class Prompt(TypedDict):
    id: str
    audience: list[str]
    title: str | Phrase | None
    text: list[Phrase]
    fields: list[PromptField]
    choices: list[Choice]
    place: Literal["footer", "body", "folded"]
    urgent: bool
    look: PromptLook | None
