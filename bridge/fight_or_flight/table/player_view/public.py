"""What players may know. No field here can hold a secret, so a new view cannot leak by forgetting a check."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from ...protocol.cards import Card
from ...protocol.views import PlayerView
from ...rules.phrase import Phrase
from ..prompts.question import Question

Name: TypeAlias = str | Phrase


@dataclass(kw_only=True)
class PublicPlay:
    """What players may know of one procedure. Each procedure has a subclass."""

    questions: list[Question] = field(default_factory=list)

    def brief(self, view: PlayerView) -> None:
        """Add how things stand to a player's prompt."""

    def recount(self, card: Card) -> None:
        """Add its dice and its lines to the card."""


@dataclass
class PublicAftermath:
    carried: list[tuple[Name, Name | None]] = field(default_factory=list)
    left: list[Name] = field(default_factory=list)
    price: list[Phrase] = field(default_factory=list)
    fates: dict[str, list[Name]] = field(default_factory=dict)


@dataclass(kw_only=True)
class PublicRetreat:
    id: str
    is_open: bool
    void: bool
    ending: str
    tone: Literal["good", "bad", "even"]
    force: Name | None  # None if all who flee are hidden
    ours: bool
    rout: bool
    runners: list[Name]
    pursuers: list[Name]
    burdens: list[Question]
    play: PublicPlay
    aftermath: PublicAftermath


@dataclass
class PublicTable:
    combat: str
    calls: dict[str, str]
    retreats: list[PublicRetreat]
    card: str | None
