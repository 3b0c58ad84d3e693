"""A card that only says something, and is never updated."""

from ..protocol.cards import Card
from ..protocol.commands import PutCard
from ..rules.phrase import Phrase, say
from .table import Table


def plain_card(title: Phrase, headline: Phrase) -> Card:
    return {
        "title": title,
        "headline": headline,
        "tone": "even",
        "void": False,
        "lines": [],
        "pairings": [],
        "checks": [],
        "rolls": [],
    }


def announce(table: Table, title: Phrase, text: Phrase) -> None:
    card = plain_card(say("card.aside"), title)
    card["lines"] = [text]
    table.order(PutCard(id=table.new_id(), retreat=None, revision=1, create=True, card=card))
