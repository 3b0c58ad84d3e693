"""Everything that is on offer at a table, outside the cards."""

from collections.abc import Iterator

from . import checks, footer, losses, opening, rolling, taking_part
from .lineup import Lineup
from .offers import Offer
from .table import Table


def live_lineup(table: Table) -> Lineup | None:
    """The lineup of the open retreat, until it is frozen."""
    retreat = table.open
    return Lineup(table, retreat) if retreat and retreat.stage == "open" and table.snapshot else None


def offers(table: Table, lineup: Lineup | None) -> Iterator[Offer]:
    yield from opening.call_offers(table)
    past = table.retreats.get(table.combat.last_group_check or "")
    # Not before the card shows the result, which the question would give away.
    if past and past.card_shown == past.card_revision and table.exists:
        yield from losses.decision_offers(table, past)
    retreat = table.open
    if retreat is None:
        return
    if lineup:
        before = taking_part.offers if retreat.procedure == "contest" else checks.announcements
        yield from before(lineup, retreat)
    elif retreat.stage == "rolling":
        yield from rolling.offers(table, retreat)
    elif retreat.stage == "checks":
        yield from checks.offers(table, retreat)
    yield footer.offer(table, retreat, lineup)
