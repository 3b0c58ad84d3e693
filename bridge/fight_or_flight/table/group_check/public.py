"""What players may know of a group check, and how they are told."""

from dataclasses import dataclass, field

from ...protocol.cards import Card, CardCheck, CardRoll
from ...protocol.views import Chance, PlayerView
from ...rules.phrase import say
from ...text.crowds import Name
from ..player_view.public import PublicPlay


@dataclass(kw_only=True)
class PublicGroupCheck(PublicPlay):
    checks: list[CardCheck] = field(default_factory=list)
    rolls: list[CardRoll] = field(default_factory=list)
    needed: tuple[int, int] | None = None  # and of how many
    passed: int | None = None
    dc: int | None = None
    odds: Chance | None = None
    regroup: str | None = None

    def brief(self, view: PlayerView, user: str) -> None:
        if self.odds:
            view["chance"] = self.odds

    def helps(self) -> list[Name]:
        passed = (each for each in self.checks if each["state"] == "passed")
        skills = ((each["name"], each["how"]["args"].get("skill")) for each in passed)
        return [say("story.help", name=name, what=skill) for name, skill in skills if skill]

    def recount(self, card: Card) -> None:
        card["checks"], card["rolls"], lines = self.checks, self.rolls, card["lines"]
        if self.needed:
            needed, of = self.needed
            tally = say("card.needed", needed=needed, of=of)
            lines.append(
                tally if self.passed is None else say("card.passed", passed=self.passed, needed=needed, of=of)
            )
        if self.dc is not None:
            lines.append(say("card.dc", dc=self.dc))
        if self.regroup:
            lines.append(say(f"regroup.{self.regroup}"))
