"""Everything that is on offer at a table, outside the cards."""

from collections.abc import Iterator

from . import footer, group, losses, opening, rolling, taking_part
from .lineup import Lineup
from .offers import Offer
from .table import Table


def live_lineup(table: Table) -> Lineup | None:
    """The lineup of the open retreat, until it is frozen."""
    retreat = table.open
    return Lineup(table, retreat) if retreat and retreat.stage == "open" and table.snapshot else None


def offers(table: Table, lineup: Lineup | None) -> Iterator[Offer]:
    yield from opening.call_offers(table)
    retreat = table.current
    if retreat is None:
        return
    if lineup:
        yield from taking_part.offers(lineup, retreat)
    elif retreat.stage == "rolling":
        yield from rolling.offers(table, retreat)
    elif retreat.stage == "checks":
        yield from group.offers(table, retreat)
    elif retreat.stage == "done" and retreat.card_shown == retreat.card_revision and table.exists:
        # Not before the card shows the result, which the question would give away.
        yield from losses.decision_offers(table, retreat)
    if retreat.is_open:
        yield footer.offer(table, retreat, lineup)
