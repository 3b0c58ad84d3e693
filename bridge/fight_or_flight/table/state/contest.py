"""What is stored about a contest."""

from typing import Literal

from ...protocol.base import Model
from ...protocol.facts import Cost, Resources
from ...rules.contest import Contest, Rolled
from ...rules.contributions import Contribution
from ...rules.phrase import Phrase


class Casting(Model):
    """What dnd5e needs to put a contribution into play."""

    feature: str
    level: int | None
    concentration: bool
    settled: bool = False  # It is in play, was skipped, or is on a sheet that we must not write to.


class Pledge(Model):
    """A Special contribution that has been offered, and what it will cost at the roll."""

    name: str | Phrase
    contribution: Contribution | None  # Null until the GM allows it.
    suggested: int | None = None  # What it would give if the GM allows it.
    actor: str
    costs: list[Cost] = []
    by_hand: bool = False
    gone: bool = False
    once: str | None = None  # What it does, if a plan should not ask for that again.
    leaves: bool = False  # Its user cannot also stay behind.
    notes: list[Phrase] = []  # Whom it mends, and what concentration it ends.
    casting: Casting | None = None  # Null for what is not on a sheet.


class Proposal(Model):
    """A creature's share of a plan. It counts only once it is accepted."""

    pledge: Pledge | None = None
    stays: bool = False


class CreaturePart(Model):
    """One creature's part in a contest."""

    step: Literal["asked", "volunteering", "picking", "answered"] = "asked"
    answers: int = 0
    stays: bool = False
    pledge: Pledge | None = None
    refused: bool = False
    asked_again: bool = False  # Its last answer was about another chase.
    proposal: Proposal | None = None


class ContestState(Model):
    kind: Literal["contest"]
    parts: dict[str, CreaturePart] = {}
    resources: dict[str, Resources] = {}  # Read on request, if all are too much to send.
    roller: str | None = None
    told_hopeless: bool = False
    tries: int = 0  # It is in the Roll prompt's id, so that an old click cannot roll again.

    verifying: bool = False
    tab: str = ""  # The GM's tab that clicked Roll.
    dice: dict[int, list[int]] = {}  # Flight, each Fight, then the second Flight.
    gm_rolled: bool = False  # The GM rolled the die that was handed to a player.
    roller_told: bool = False
    retries: int = 0

    def drop_plan(self) -> None:
        """Take back what a plan has asked of players, unless they have accepted it."""
        for part in self.parts.values():
            if part.proposal:
                part.proposal, part.answers = None, part.answers + 1

    def rolled(self, contest: Contest) -> Rolled:
        """The recorded dice. The two 1s fill in for a second Flight that was not due when they were cast."""
        result = contest.roll(iter([*self.faces, 1, 1]).__next__)
        result.second_flight = self.dice.get(len(contest.opponents) + 1, [])
        return result

    @property
    def faces(self) -> list[int]:
        return [face for die in sorted(self.dice) for face in self.dice[die]]
