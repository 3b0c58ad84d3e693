"""What players may know. No field here can hold a secret, so a new view cannot leak by forgetting a check."""

from dataclasses import dataclass, field
from typing import Literal

from ...protocol.cards import Card
from ...protocol.views import PlayerView
from ...rules.phrase import Phrase
from ...text.crowds import Crowd, Name
from ..prompts.question import Question


@dataclass(kw_only=True)
class PublicPlay:
    """What players may know of one procedure. Each procedure has a subclass."""

    questions: list[Question] = field(default_factory=list)

    def brief(self, view: PlayerView, user: str) -> None:
        """Add how things stand to a player's prompt."""

    def helps(self) -> list[Name]:
        """What those who fled did to get away, for the story."""
        return []

    def recount(self, card: Card) -> None:
        """Add its dice and its lines to the card."""


@dataclass
class PublicAftermath:
    away: Crowd = field(default_factory=list)  # those who left on their own feet
    lots: dict[str, Crowd] = field(default_factory=dict)  # by the catalogue's `story.<lot>`
    carried: list[tuple[Crowd, Crowd]] = field(default_factory=list)  # each load, and who carries it
    fates: dict[str, Crowd] = field(default_factory=dict)
    price: list[Phrase] = field(default_factory=list)


@dataclass(kw_only=True)
class PublicRetreat:
    id: str
    is_open: bool
    void: bool
    ending: str
    tone: Literal["good", "bad", "even"]
    force: Name | None  # None if all who flee are hidden
    fleeing_players: set[str]  # whose "we" is the Force that flees
    runners: Crowd
    pursuers: Crowd
    burdens: list[Question]
    play: PublicPlay
    aftermath: PublicAftermath
    hint: str = ""  # of a campaign loss, as it was posted


@dataclass
class PublicTable:
    combat: str
    calls: dict[str, str]
    retreats: list[PublicRetreat]
    card: str | None
    idle: list[Question]  # each tells a player why they are no longer asked
