"""A card that only says something, and is never updated."""

from ..protocol.commands import PutCard
from ..rules.phrase import Phrase, say
from .player_view.card import plain_card
from .state.table import Table


def announce(table: Table, title: Phrase, text: Phrase) -> None:
    card = plain_card(say("card.aside"), title, text)
    table.order(PutCard(id=table.new_id(), retreat=None, revision=1, create=True, card=card))
