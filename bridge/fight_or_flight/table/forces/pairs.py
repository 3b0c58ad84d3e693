"""Riders that another module has mounted. Each change is followed once, so the GM has the last word."""

from contextlib import suppress

from ...protocol.refusal import Refusal
from ..state.combat import ASIDE
from ..state.table import Table
from . import moves
from .roster import place


def news(table: Table) -> dict[str, str | None]:
    """Each creature that has mounted or dismounted since we last looked, while a retreat is being set up."""
    if not (table.snapshot and table.open) or table.busy:
        return {}
    keys = {facts.key: key for key, facts in (table.nearby | table.facts).items()}
    now = {key: keys.get(facts.rides or "") for key, facts in table.facts.items()}
    return {rider: mount for rider, mount in now.items() if mount != table.combat.paired.get(rider)}


def _can_carry(table: Table, rider: str, mount: str) -> bool:
    """A hero who clings to an enemy dragon does not bring it over to the party."""
    own = place(table, rider)
    return own != ASIDE and (mount not in table.facts or place(table, mount) in (own, ASIDE))


def follow(table: Table) -> None:
    combat = table.combat
    for rider, mount in news(table).items():
        before, given = combat.paired.pop(rider, None), combat.overrides.get(rider)
        if mount:
            combat.paired[rider] = mount
        if (given.rides if given else None) in (before, None):
            carrier = mount if mount and _can_carry(table, rider, mount) else None
            with suppress(Refusal):  # A pair that the GM could not make either is left out.
                moves.ride(table, table.drafted().draft, rider, carrier)
