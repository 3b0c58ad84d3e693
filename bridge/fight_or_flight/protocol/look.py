"""The private look at a fight that has not begun. Python keeps nothing of the question or the answer."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field
from typing_extensions import TypedDict

from ..rules import limits
from ..rules.fields import Place, ProcedureName
from ..rules.phrase import Phrase
from .base import Id, Key, Model, at_most
from .facts import Stock, WorldFacts
from .prompts import Choice
from .snapshot import CreatureFacts, Ground
from .views import Chance, ContestView, GroupView, Named

WayOut: TypeAlias = Literal["always", "in_time", "planned", "sacrifice", "other", "none"]


class Entrant(Model):
    creature: CreatureFacts
    count: Annotated[int, Field(ge=1, le=limits.CREATURES)] = 1


class AskLook(Stock):
    type: Literal["ask_look"]
    id: Id
    world: WorldFacts
    party: Annotated[list[Entrant], at_most(limits.CREATURES)]
    foes: Annotated[list[Entrant], at_most(limits.CREATURES)]
    ground: Ground = Ground()
    down: Key | None = None  # Who is down once the party is spent, if the GM has said.


class Prospect(TypedDict):
    """How one procedure would go. Where it cannot be played, `escape` is null and `notes` says why."""

    escape: Chance | None
    plans: list[Choice]
    notes: list[Phrase]
    contest: ContestView | None
    group: GroupView | None


class PlaceChange(TypedDict):
    """One feature of the battlefield, and the party's odds if it were the other way."""

    name: Literal["difficult_terrain", "enclosed", "underwater"]
    on: bool
    place: Place
    difficult: bool
    escapes: dict[ProcedureName, Chance]  # only those that would change


class Verdict(TypedDict):
    way_out: WayOut
    text: Phrase


class Look(TypedDict):
    verdict: Verdict
    procedure: ProcedureName  # the one that the verdict goes by
    now: dict[ProcedureName, Prospect]
    spent: dict[ProcedureName, Prospect]
    down: str | None
    could_be_down: list[Named]
    places: list[PlaceChange]
    foes: Prospect
    warnings: list[Phrase]


class LookMessage(TypedDict):
    type: Literal["look"]
    id: str
    look: Look
