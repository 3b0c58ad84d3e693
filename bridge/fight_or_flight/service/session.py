"""One world and the GM tabs that are linked to it. Every change is stored before anything is sent."""

from pydantic_core import to_json

from ..protocol import incoming
from ..protocol.facts import Snapshot, WorldFacts
from ..protocol.outgoing import Outgoing
from ..protocol.refusal import Refusal
from ..protocol.views import Panel
from ..rules.phrase import say
from ..table import ledger, machine
from ..table.combat import Combat
from ..table.offers import Click
from ..table.panel import panel
from ..table.retreat import Retreat
from ..table.table import Table
from ..table.views import views
from . import limits
from .clock import Clock
from .store import Store
from .tab import Tab
from .writer import Writer


class Session:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.store, self.clock = store, clock
        self.tabs: list[Tab] = []
        self.writer = Writer(store, clock)
        self.world = WorldFacts()
        self.snapshots: dict[str, Snapshot] = {}
        self._stored: dict[str, tuple[Combat, Retreat | None]] = {}  # of the combats that have a snapshot

    def leave(self, tab: Tab) -> None:
        self.tabs.remove(tab)
        if self.writer.tab is tab:
            self.writer.elect(self.tabs)
        self._publish_all()

    def tick(self) -> None:
        if self.writer.overdue:
            self.writer.elect(self.tabs)
            self._publish_all()

    def receive(self, tab: Tab, message: incoming.Incoming) -> None:
        if isinstance(message, incoming.WorldMessage):
            return self._world(tab, message.world)
        if not tab.ready:
            raise Refusal("bad_message", say("error.world_first"))
        match message:
            case incoming.SnapshotMessage(snapshot=snapshot):
                self._observe(snapshot)
                self._publish(snapshot.combat)
            case incoming.Act():
                self._act(tab, message)
            case incoming.Claim():
                self.writer.grant(tab, message)
            case incoming.Ack():
                self._acknowledge(message)
            case incoming.AskPanel():
                tab.send(
                    {
                        "type": "panel",
                        "id": message.id,
                        "panel": self._panel(self.store.retreat(message.retreat)),
                    }
                )
            case incoming.AskLog(page=page):
                size = limits.LOG_PAGE
                found = self.store.log(unsettled=message.unsettled, limit=size + 1, offset=page * size)
                entries = [self._panel(retreat) for retreat in found[:size]]
                tab.send({"type": "log", "id": message.id, "entries": entries, "more": len(found) > size})
        return None

    def _world(self, tab: Tab, world: WorldFacts) -> None:
        self.world, tab.ready = world, True
        for combat in self.snapshots.keys() - world.combats:
            del self.snapshots[combat]
            self._stored.pop(combat, None)
        if self.writer.tab is None:
            self.writer.elect(self.tabs)
        for combat in self.store.open_combats():
            if combat not in world.combats:
                self._apply(combat, machine.Deleted())
        self._publish_all()

    def _observe(self, snapshot: Snapshot) -> None:
        if snapshot.combat not in self.snapshots and len(self.snapshots) >= limits.COMBATS:
            raise Refusal("limit", say("error.limit.combats", limit=limits.COMBATS))
        self.snapshots[snapshot.combat] = snapshot
        if machine.follows_snapshots(self._table(snapshot.combat)):
            self._apply(snapshot.combat, machine.Observed())

    def _act(self, tab: Tab, act: incoming.Act) -> None:
        if act.snapshot and act.snapshot.combat != act.combat:
            raise Refusal("bad_message", say("error.other_combat"))
        click = Click(act.id, act.player or tab.user, act.player is None, tab.id, act.revision)
        try:
            if act.snapshot:
                self._observe(act.snapshot)
            before = self._table(act.combat).combat.revision
            table = self._apply(act.combat, machine.Clicked(click, act.action))
        finally:
            # After a refusal too, since the usual cause is a view that was out of date.
            self._publish(act.combat)
        tab.send(
            {
                "type": "done",
                "id": act.id,
                "before": before,
                "after": table.combat.revision if table else before,
            }
        )

    def _acknowledge(self, ack: incoming.Ack) -> None:
        """Any tab's word counts, whatever its epoch: what it wrote is written."""
        pending = self.writer.in_flight
        if pending and pending.id == ack.command:
            self._apply(pending.combat, machine.Acknowledged(pending.retreat, pending.command, ack))
            self._publish(pending.combat)
        elif first := self.store.finished(ack.command):
            twice = first.status == ack.status == "applied" and first.epoch != ack.epoch
            if twice and not first.op.startswith("read_"):
                self._apply(first.combat, machine.Raced(first.retreat, first.op))

    def _table(self, combat_id: str, also: Retreat | None = None) -> Table:
        snapshot, stored = self.snapshots.get(combat_id), self._stored.get(combat_id)
        if stored is None:
            combat = self.store.combat(combat_id)
            stored = combat, self.store.retreat(combat.current) if combat.current else None
            if snapshot:
                self._stored[combat_id] = stored
        retreats = {each.id: each for each in (also, stored[1]) if each and each.combat == combat_id}
        return Table(stored[0], retreats, self.world, snapshot)

    def _apply(self, combat: str, event: machine.Event) -> Table | None:
        subject, before = machine.subject(event), self._table(combat)
        if subject and subject not in before.retreats:
            before = self._table(combat, self.store.retreat(subject))
        table = machine.advance(before, event, self.clock.stamp())
        ack = event.ack if isinstance(event, machine.Acknowledged) else None
        if table or ack:
            self.store.commit(table, _audit_line(event), ack)
        if ack:
            self.writer.in_flight = None
        if table:
            if combat in self._stored:
                self._stored[combat] = table.combat, table.current
            for notice in table.notices:
                self._broadcast({"type": "notice", "text": notice})
            self._publish_panels(before, table)
        if ack or (table and table.orders):
            self.writer.deliver()
        return table

    def _panel(self, retreat: Retreat | None) -> Panel:
        if not retreat or not retreat.on_record:
            raise Refusal("not_found", say("error.no_retreat"))
        return panel(self._table(retreat.combat, retreat), retreat)

    def _publish_panels(self, before: Table, table: Table) -> None:
        retreats: dict[str, Retreat | None] = {each.id: each for each in table.changed if each.on_record}
        was, now = ((ledger.latest(each.combat), each.open and each.open.stage) for each in (before, table))
        if was != now:  # only the latest retreat can be undone or tried again, and not during another
            retreats |= {
                id_: self.store.retreat(id_) for id_ in (was[0], now[0]) if id_ and id_ not in retreats
            }
        for retreat in retreats.values():
            self._broadcast({"type": "panel", "id": None, "panel": self._panel(retreat)})

    def _publish(self, combat: str) -> None:
        if combat not in self.snapshots or not self.writer.tab:
            return
        view, players = views(self._table(combat))
        due = view["due"]
        if due and all(tab.id != due["tab"] for tab in self.tabs):
            due["tab"] = self.writer.tab.id
        self._broadcast({"type": "view", "view": view, "players": players})

    def _publish_all(self) -> None:
        for combat in self.snapshots:
            self._publish(combat)

    def _broadcast(self, message: Outgoing) -> None:
        data = to_json(message)
        for tab in self.tabs:
            tab.peer.send(data)


def _audit_line(event: machine.Event) -> str:
    if isinstance(event, machine.Acknowledged):
        ack = event.ack
        detail: object = {
            "command": ack.command,
            "op": event.command.op,
            "status": ack.status,
            "detail": ack.detail,
        }
    else:
        detail = event
    return to_json({type(event).__name__: detail}).decode()
