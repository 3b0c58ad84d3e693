"""What players may know. No field here can hold a secret, so a new view cannot leak by forgetting a check."""

from dataclasses import dataclass, field
from typing import Literal

from ...protocol.cards import CardCheck, CardPairing, CardRoll, CardRow
from ...protocol.views import Chance
from ...rules.phrase import Phrase
from ...text.crowds import Crowd, Name
from ..prompts.question import Question


@dataclass(kw_only=True)
class PublicPlay:
    """What players may know of one procedure. It is empty but for what `disclosure` puts in."""

    # Above a player's prompts.
    situation: Phrase | None = None  # said in place of who runs from whom
    briefing: list[Phrase] = field(default_factory=list)
    chips: dict[str, list[CardRow]] = field(default_factory=dict)  # by player, of their own creature's Force
    chance: Chance | None = None

    # On the card.
    helps: list[Name] = field(default_factory=list)  # what those who fled did to get away, for the story
    lines: list[Phrase] = field(default_factory=list)
    pairings: list[CardPairing] = field(default_factory=list)
    checks: list[CardCheck] = field(default_factory=list)
    rolls: list[CardRoll] = field(default_factory=list)


@dataclass(kw_only=True)
class PublicRetreat:
    is_open: bool
    void: bool
    ending: str
    tone: Literal["good", "bad", "even"]
    force: Name | None  # None if all who flee are hidden
    fleeing_players: set[str]  # whose "we" is the Force that flees
    runners: Crowd
    pursuers: Crowd
    play: PublicPlay
    away: Crowd  # those who left on their own feet
    some_remain: bool
    account: list[Phrase]  # what became of everyone else, and the cost
    hint: str  # of a campaign loss, as it was posted


@dataclass
class PublicTable:
    combat: str
    questions: list[Question]
    open: PublicRetreat | None = None
    card: str | None = None  # of a result that some of the questions are about
