"""What players may know of a surrender, and how they are asked and told."""

from dataclasses import dataclass

from ...protocol.cards import Card
from ...protocol.views import PlayerView
from ...rules.phrase import capital, say
from ...text.crowds import Crowd, Name
from ..player_view.public import PublicPlay
from ..prompts.question import Question, choice


def consent_question(retreat: str, user: str, name: str, agrees: bool | None) -> Question:
    """It stays after it is answered, so that a player whom the others talk round can say so."""
    state = {None: "asked", True: "agrees", False: "resists"}[agrees]
    choices = {True: choice("agree"), False: choice("resist")}
    return Question(
        f"{retreat}:consent{user}:{state}",
        [each for answer, each in choices.items() if answer != agrees],
        name,
        [say(f"surrender.{state}")],
        audience=[user],
        awaited=agrees is None,
    )


@dataclass(kw_only=True)
class PublicSurrender(PublicPlay):
    force: Name
    who: Crowd
    captors: Crowd

    def brief(self, view: PlayerView, user: str) -> None:
        line = "surrender.offered_to" if self.captors else "surrender.offered"
        view["lines"] = [capital(say(line, who=self.who, foes=self.captors))]

    def recount(self, card: Card) -> None:
        card["title"] = say("surrender.title", force=self.force)
