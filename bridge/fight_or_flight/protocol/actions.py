"""What a click can ask for. A player may only `call` and `answer`."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, FiniteFloat, StrictBool

from ..rules import limits
from ..rules.fields import SpeedType
from .base import Abbreviation, Id, Key, Label, Model, Note, Whole, at_most
from .snapshot import CreatureFacts

DRAWN = 20  # results of one draw, where a table has ranges that overlap

Keys: TypeAlias = Annotated[list[Key], at_most(limits.CREATURES)]
# Any number passes here, so that the field that it is meant for can name its own range.
Value: TypeAlias = StrictBool | int | FiniteFloat | Note | Annotated[list[SpeedType], at_most(5)] | None


class Open(Model):
    """Show this GM the open retreat, and start one if there is none."""

    do: Literal["open"]


class Leave(Model):
    """This GM closed the window. A retreat that nobody has touched or is watching is dropped."""

    do: Literal["leave"]


class Call(Model):
    do: Literal["call"]


class Dice(Model):
    # Empty for a check that another module decided without dice.
    faces: Annotated[list[Annotated[int, Field(ge=1, le=20)]], at_most(3)]
    keep: Literal["lowest", "highest"] = "lowest"
    total: Whole | None = None  # Of an ability check, with every bonus.
    ability: Abbreviation | None = None  # The ability really used, which dnd5e's dialog can change.


class Thrown(Model):
    """What the GM's tab rolled for a choice's `throws`."""

    total: Whole | None = None  # Null if the formula could not be rolled.
    drawn: Annotated[list[Note], at_most(DRAWN)] = []  # Each result, as plain text.
    # The UUIDs of those results whose table draws without replacement.
    used_up: Annotated[list[Key], at_most(DRAWN)] = []


class Answer(Model):
    do: Literal["answer"]
    prompt: Annotated[str, Field(max_length=2 * limits.NAME_LENGTH)]
    choice: Id
    values: Annotated[dict[Id, Value], at_most(2 * limits.CREATURES)] = {}
    dice: Dice | None = None
    thrown: Thrown = Field(default_factory=Thrown)


class Set(Model):
    """The one override. A null value gives the detected one back."""

    do: Literal["set"]
    on: Literal["retreat", "force", "creature"]
    target: Label = ""
    field: Annotated[str, Field(min_length=1, max_length=2 * limits.NAME_LENGTH)]
    value: Value = None


class Move(Model):
    """`to` is a Force's id, `aside`, `new` (a new Force), or `rout` (only these flee)."""

    do: Literal["move"]
    creatures: Keys
    to: Id


class Merge(Model):
    do: Literal["merge"]
    force: Id
    into: Id


class Join(Model):
    """An actor that is not in the tracker joins a Force."""

    do: Literal["join"]
    force: Id
    creature: CreatureFacts
    count: Annotated[int, Field(ge=1, le=limits.CREATURES)]


class TakePart(Model):
    """The GM answers for a creature without being asked."""

    do: Literal["take_part"]
    creature: Key
    choice: Literal["stay", "run", "contribute", "withdraw"]


class Stay(Model):
    """The GM tells these creatures to stay behind, or to run after all."""

    do: Literal["stay"]
    creatures: Keys
    stays: StrictBool


class Cover(Model):
    """These creatures flee, while the rest of their Force stays behind."""

    do: Literal["cover"]
    creatures: Keys


Action: TypeAlias = Annotated[
    Open | Leave | Call | Answer | Set | Move | Merge | Join | TakePart | Stay | Cover,
    Field(discriminator="do"),
]
