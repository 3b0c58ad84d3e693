"""Everything that can be answered: in the window and the prompts, and under a card."""

from collections.abc import Iterator

from .aftermath import fates, price, undo, wrap_up
from .contest import castings
from .draft import burdens, calls, cue, fixes
from .forces.lineup import Lineup
from .loose_ends.offers import edit_offers, follow_up_offers
from .procedures import procedure_of
from .prompts.question import Offer
from .state.retreat import Retreat
from .state.table import Table
from .surrender.procedure import proposal


def table_offers(table: Table, lineup: Lineup | None) -> Iterator[Offer]:
    yield from calls.offers(table)
    if lineup:
        yield from fixes.offers(lineup)
        yield from burdens.offers(lineup)
        yield from proposal(lineup)
    elif not table.open:
        yield from cue.offers(table)
    for retreat in table.asking:
        yield from procedure_of(retreat).offers(table, retreat, lineup if retreat is table.open else None)


def card_offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    """In the order in which they are due."""
    if retreat.stage != "done":
        return
    if not retreat.void:
        # What was cast matters at once to a fight that goes on, and can wait after an escape.
        if not retreat.left_fight:
            yield from castings.card_offers(table, retreat)
        yield from procedure_of(retreat).card_offers(table, retreat)
        if retreat.left_fight:
            yield from price.offers(table, retreat)
            yield from fates.offers(table, retreat)
            yield from wrap_up.offers(table, retreat)
            yield from castings.card_offers(table, retreat)
    yield from follow_up_offers(retreat)
    yield from undo.offers(table, retreat)


def record_offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    """Those under the card, and each loose end's own."""
    yield from card_offers(table, retreat)
    yield from (offer for _, offer in edit_offers(retreat))
