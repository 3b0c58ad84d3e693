"""Old retreats, which the GM is offered as a file before they are dropped."""

from typing_extensions import TypedDict

from ..hub import limits
from ..hub.history import saves
from ..hub.history.ageing import sort_by_age
from ..hub.storage.schema import MIGRATIONS
from ..hub.storage.store import Store
from .journal import Journal


class Offer(TypedDict):
    urgent: bool  # the bound is reached, so the GM may no longer put it off
    version: int  # of the database
    # By id, oldest first. Each stays JSON text, which takes far less memory.
    records: dict[str, str]


class Surplus:
    def __init__(self, journal: Journal) -> None:
        self.journal, self.database = journal, journal.database
        self._looked_at = -1
        self._offered: dict[int, str] = {}
        self._urgent = False

    def offer(self) -> Offer | None:
        """At most once, and once more at the bound. The first waits until no retreat is open."""
        if self._urgent or self._looked_at == self.journal.wholes:
            return None
        ages = sort_by_age(self.database, saves.WORLD)
        self._urgent = ages.old_bytes >= 2 * limits.HISTORY_BYTES
        due = not self._offered and ages.old_bytes >= limits.HISTORY_BYTES
        if due and not self._urgent and Store(self.database, saves.WORLD).open_combats():
            return None
        self._looked_at = self.journal.wholes
        if not (due or self._urgent):
            return None
        rows = self.database.query("SELECT rowid, id, state FROM retreats ORDER BY time")
        self._offered = {rowid: state for rowid, _, state in rows if rowid in ages.old}
        records = {id_: state for rowid, id_, state in rows if rowid in ages.old}
        return {"urgent": self._urgent, "version": len(MIGRATIONS), "records": records}

    def drop(self) -> None:
        """Only what the file holds: a retreat that has changed since it was offered stays."""
        now = dict(self.database.query("SELECT rowid, state FROM retreats"))
        self.journal.drop([rowid for rowid, state in self._offered.items() if now.get(rowid) == state])
        self._offered, self._urgent = {}, False
