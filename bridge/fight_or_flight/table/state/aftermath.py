"""What follows from a result."""

from typing import Any, Literal, TypeAlias

from pydantic import Field

from ...protocol.base import Model
from ...protocol.snapshot import Position
from ...protocol.views import EndKind
from .combat import Guest

Fate: TypeAlias = Literal["injured", "captured", "killed"]


class Damage(Model):
    formula: str
    total: int
    type: str = ""


class Draw(Model):
    """What came up on a roll table. It is the GM's secret until they show it."""

    table: str
    results: list[str]
    shown: bool = False
    kept_back: bool = False


class Price(Model):
    hit_dice: int = 0
    # Earlier releases stored no kind, and had no other that the card tells of.
    kind: str = Field(default_factory=lambda price: "hit_dice" if price["hit_dice"] else "none")
    taken: dict[str, int] | None = None  # The hit dice that each creature had to give.
    stamina: dict[str, int] = {}  # What exhaustion leaves of it, by receipt.
    damage: Damage | None = None
    draw: Draw | None = None
    note: str = ""


class Departure(Model):
    """The Force that got away."""

    force: str
    places: dict[str, str | None] = {}  # For a rout: where each creature was before.


class TakenOut(Model):
    """What left the tracker, kept so that undo can bring it back."""

    combatants: list[dict[str, Any]] = []
    guests: dict[str, Guest] = {}
    invited: list[str] = []
    turn: Position | None = None
    back: bool = False


class LooseEnd(Model):
    """One creature, or several that are alike, whose story the retreat has left open."""

    kind: EndKind
    creatures: list[str]  # Empty once a correction or an undo has overtaken it.
    settled: bool = False
    note: str = ""
    answers: int = 0

    @property
    def is_open(self) -> bool:
        return bool(self.creatures) and not self.settled


class Aftermath(Model):
    price: Price | None = None
    stayers: Literal["escape", "lost"] | None = None
    down_settled: bool = True
    freed: dict[str, bool] = {}  # Whether each one that was held broke free, or was left.
    fates: dict[str, Fate] = {}
    ends: dict[str, LooseEnd] = {}  # By the key of each one's first creature.
    captive_marks: dict[str, str] = {}  # The receipt of each hero's effect, by its key.
    departure: Departure | None = None
    taken_out: TakenOut | None = None
    xp_awarded: int = 0  # The XP with which dnd5e's award was opened.
    turn_ended: bool = False
    combat_ended: bool = False
    ended_combat: dict[str, Any] | None = None  # The Combat document's source, for undo.

    @property
    def are_out(self) -> bool:
        return self.taken_out is not None and not self.taken_out.back
