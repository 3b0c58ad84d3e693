"""Everything that a GM can do from the card of a finished retreat."""

from collections.abc import Iterator
from copy import deepcopy
from functools import partial

from ..rules.phrase import say
from . import arrangement, checks, fates, ledger, losses, rolling, tracker, undo
from .offers import Button, Offer, Reply
from .opening import open_retreat
from .retreat import Retreat
from .table import Table


def _needs_asking(retreat: Retreat) -> bool:
    """What was spent is gone, and a volunteer must see the new odds, so neither carries over."""
    return any(part.stays or part.pledge for part in retreat.parts.values())


def _try_again(table: Table, tied: Retreat, reply: Reply) -> None:
    tied.retries += 1
    retreat = open_retreat(table, reply.click.user)
    retreat.procedure, retreat.fleeing = "contest", tied.scene.force
    if tied.rout and tied.rout.state:
        arrangement.rout_again(table, retreat, tied.rout)
    retreat.giver, retreat.carriers, retreat.roller = tied.scene.giver, dict(tied.carriers), tied.roller
    retreat.votes = deepcopy(tied.votes)
    if _needs_asking(tied):
        retreat.table_asked = tied.table_asked
    else:
        rolling.roll(table, retreat, reply)


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    if retreat.stage != "done":
        return
    if not retreat.void:
        latest = ledger.latest(table.combat) == retreat.id
        if retreat.outcome == "tie" and latest and table.still_at(retreat) and not table.open:
            label = say("choice.set_up_again" if _needs_asking(retreat) else "choice.again")
            button = Button("again", label, partial(_try_again, table, retreat), primary=True)
            yield Offer(f"{retreat.id}:again:{retreat.retries}", [button])
        yield from losses.offers(table, retreat)
        if retreat.escaped:
            yield from fates.offers(table, retreat)
        yield from tracker.offers(table, retreat)
        yield from checks.corrections(retreat)
    yield from undo.offers(table, retreat)
