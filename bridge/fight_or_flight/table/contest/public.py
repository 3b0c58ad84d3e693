"""What players may know of a contest, and how they are told."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeAlias

from ...protocol.cards import Card, CardRoll, CardRow, CardSide
from ...protocol.views import PlayerView
from ...rules.phrase import Phrase, capital, percent, say
from ...text.crowds import Crowd, Name
from ..player_view.public import PublicPlay
from ..prompts.chance import chance


@dataclass
class PublicSide:
    name: Name
    rows: list[CardRow]
    total: int | None
    dice: list[int]

    def on_card(self, roll: str) -> CardSide:
        return {
            "name": self.name,
            "roll": say(f"roll.{roll}"),
            "dice": self.dice,
            "modifier": None if self.total is None else f"{self.total:+d}",
            "total": min(self.dice) + self.total if self.dice and self.total is not None else None,
            "rows": self.rows,
        }


PublicPairing: TypeAlias = tuple[PublicSide, PublicSide | None]  # Flight, and Fight if it is in sight


@dataclass
class Offered:
    by: Name
    what: Name
    counts: bool
    waiting: bool  # for the GM's yes
    flees: bool


@dataclass(kw_only=True)
class PublicContest(PublicPlay):
    giver: Crowd = field(default_factory=list)
    chips: dict[str, list[CardRow]] = field(default_factory=dict)  # by player, of their own creature's Force
    odds: Fraction | None = None
    offered: list[Offered] = field(default_factory=list)
    stayers: Crowd = field(default_factory=list)

    pairings: list[PublicPairing] = field(default_factory=list)
    disadvantage: Phrase | None = None
    second_flight: list[int] = field(default_factory=list)
    second_total: int | None = None
    gm_rolled: bool = False

    def brief(self, view: PlayerView, user: str) -> None:
        view["chips"] = self.chips.get(user, [])
        if self.odds is not None:
            view["chance"] = chance(self.odds)
        for each in self.offered:
            if each.counts or each.waiting:
                key = "players.offers" if each.counts else "players.offers_waiting"
                view["lines"].append(say(key, name=each.by, feature=each.what))
        if self.stayers:
            view["lines"].append(capital(say("players.stays", names=self.stayers)))

    def helps(self) -> list[Name]:
        ours = (each for each in self.offered if each.counts and each.flees)
        return [say("story.help", name=each.by, what=each.what) for each in ours]

    def _rolls(self) -> list[CardRoll]:
        flight = self.pairings[0][0]
        # One die meets every opponent, so it carries a bonus only when that is the same against all.
        same = len({each.total for each, _ in self.pairings}) == 1
        rolls = [
            (flight.dice, flight.total if same else 0),
            *((fight.dice, fight.total) for _, fight in self.pairings if fight),
            (self.second_flight, self.second_total if same else 0),
        ]
        return [{"faces": faces, "keep": "lowest", "bonus": bonus or 0} for faces, bonus in rolls if faces]

    def recount(self, card: Card) -> None:
        lines = card["lines"]
        if self.giver:
            lines.append(capital(say("card.giver", names=self.giver)))
        if not self.pairings:
            return
        card["pairings"] = [
            {"flight": flight.on_card("flight"), "fight": fight.on_card("fight") if fight else None}
            for flight, fight in self.pairings
        ]
        card["rolls"] = self._rolls()
        lines += [say("card.gm_rolled")] * self.gm_rolled
        if self.disadvantage:
            lines.append(self.disadvantage)
        if self.odds is not None:
            lines.append(say("card.odds", chance=percent(self.odds)))
        for each in self.offered:
            key = "card.contributes" if each.counts else "card.not_counted"
            lines.append(say(key, names=[each.by], feature=each.what))
        if self.second_flight:
            lines.append(say("card.second_flight", dice=[str(face) for face in self.second_flight]))
