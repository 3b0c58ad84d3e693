"""A contest's chat card, for a terminal."""

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from ...protocol.cards import Card, CardSide
from ...text.words import word
from ..console.terminal import plain


def _side(side: CardSide) -> Text:
    dice = ", ".join(map(str, side["dice"]))
    lines = [
        f"{word(side['name'])}: {word(side['roll'])} {side['total']}",
        f"d20 ({dice}) {side['modifier']}",
    ]
    for row in side["rows"]:
        names = f" ({word(row['names'])})" if row["names"] else ""
        lines.append(f"  {word(row['label'])} {row['value']}{names}")
    return Text("\n").join(map(plain, lines))


def card_report(card: Card) -> RenderableType:
    sides = Table.grid(padding=(0, 4))
    for pairing in card["pairings"]:
        sides.add_row(*(_side(side) for side in (pairing["flight"], pairing["fight"]) if side))
    headline = plain(word(card["headline"]))
    headline.stylize("bold")
    story = " ".join(word(each) for each in (card.get("story", ""), *card.get("account", ())))
    body = Group(headline, plain(story), *(plain(word(line)) for line in card["lines"]), Text(), sides)
    return Panel(body, title=plain(word(card["title"])), width=64)
