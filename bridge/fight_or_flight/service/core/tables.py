"""A world's combats as the machine meets them: the latest snapshot, and what is stored."""

from ...protocol.facts import WorldFacts
from ...protocol.snapshot import Snapshot
from ...table import ledger
from ...table.combat import Combat
from ...table.retreat import Retreat
from ...table.table import Table
from ..storage.store import Store


class Tables:
    """While a combat has a snapshot, its state is held in memory, so that a preview reads no database."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.world = WorldFacts()
        self.snapshots: dict[str, Snapshot] = {}
        self._held: dict[str, tuple[Combat, dict[str, Retreat]]] = {}

    def get(self, combat_id: str, also: Retreat | None = None) -> Table:
        snapshot, held = self.snapshots.get(combat_id), self._held.get(combat_id)
        if held is None:
            combat = self.store.combat(combat_id)
            held = combat, {each.id: each for each in map(self.store.retreat, combat.live) if each}
            if snapshot:
                self._held[combat_id] = held
        combat, known = held
        retreats = {also.id: also} if also and also.combat == combat_id else {}
        for id_ in combat.live & known.keys():
            retreats[id_] = known[id_]
        return Table(combat, retreats, self.world, snapshot)

    def retreat(self, combat_id: str, id_: str) -> Retreat | None:
        held = self._held.get(combat_id)
        return (held and held[1].get(id_)) or self.store.retreat(id_)

    def follow_commit(self, table: Table, before: Table) -> None:
        """A retreat that is the latest, or just was, has a panel that moves with others."""
        combat = table.combat
        if held := self._held.pop(combat.id, None):
            known, wanted = held[1] | table.retreats, {ledger.latest(combat), ledger.latest(before.combat)}
            if combat.live <= known.keys():
                kept = {id_: each for id_, each in known.items() if id_ in wanted or id_ in combat.live}
                self._held[combat.id] = combat, kept

    def forget(self, combat_id: str) -> None:
        del self.snapshots[combat_id]
        self._held.pop(combat_id, None)
