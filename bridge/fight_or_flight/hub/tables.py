"""A world's combats as the machine meets them: what the module last reported, and what is stored."""

from ..protocol.facts import Resources, WorldFacts
from ..protocol.snapshot import Snapshot
from ..table.state.combat import Combat
from ..table.state.retreat import Retreat
from ..table.state.table import Table
from .storage.store import Store


class Tables:
    """While a combat has a snapshot, its state is held in memory, so that a preview reads no database."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.world = WorldFacts()
        self.snapshots: dict[str, Snapshot] = {}
        self.resources: dict[str, dict[str, Resources]] = {}
        self._held: dict[str, tuple[Combat, dict[str, Retreat]]] = {}

    def get(self, combat_id: str, also: Retreat | None = None) -> Table:
        snapshot, held = self.snapshots.get(combat_id), self._held.get(combat_id)
        if held is None:
            combat = self.store.combat(combat_id)
            held = combat, {each.id: each for each in map(self.store.retreat, combat.live) if each}
            if snapshot:
                self._held[combat_id] = held
        combat, live = held
        extra = {also.id: also} if also and also.combat == combat_id else {}
        return Table(combat, extra | live, self.world, snapshot, self.resources.get(combat_id, {}))

    def retreat(self, combat_id: str, id_: str) -> Retreat | None:
        held = self._held.get(combat_id)
        return (held and held[1].get(id_)) or self.store.retreat(id_)

    def follow_commit(self, table: Table) -> None:
        combat = table.combat
        if self._held.pop(combat.id, None) and combat.live <= table.retreats.keys():
            self._held[combat.id] = combat, {id_: table.retreats[id_] for id_ in combat.live}

    def reread(self) -> None:
        """The store has been changed without an event."""
        self._held.clear()

    def forget(self, combat_id: str) -> None:
        for each in (self.snapshots, self.resources, self._held):
            each.pop(combat_id, None)
