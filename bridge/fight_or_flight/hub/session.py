"""One world and the GM tabs that are linked to it. Every change is stored before anything is sent."""

from ..house_rules.trial import try_rules
from ..protocol import actions, incoming
from ..protocol.commands import PutCard, ReadResources
from ..protocol.facts import WorldFacts
from ..protocol.history import DeleteHistory, GetHistory, PutHistory
from ..protocol.house_rules import TryRules
from ..protocol.log import AskLog, AskLooseEnds, AskRecap, AskReturns
from ..protocol.look import AskLook
from ..protocol.outgoing import Outgoing
from ..protocol.refusal import Refusal
from ..protocol.snapshot import Snapshot
from ..protocol.views import Panel
from ..rules.phrase import say
from ..table import events, machine
from ..table.disclosure.retreat import disclose_table
from ..table.forces.lineup import live_lineup
from ..table.gm_view.look.view import look
from ..table.gm_view.panel import follows, panel
from ..table.gm_view.view import gm_view
from ..table.player_view.view import player_views
from ..table.prompts.question import Click
from ..table.state.retreat import Retreat
from ..table.state.table import Table
from . import limits, log
from .clock import Clock
from .history import changes, pages
from .messages import encode
from .retry import Retry
from .storage.errors import StorageError
from .storage.store import Ending, Store
from .tab import Tab
from .tables import Tables
from .witness import Witness
from .writer import Writer


class Session:
    def __init__(self, store: Store, clock: Clock, witness: Witness) -> None:
        self.store, self.clock, self.witness = store, clock, witness
        self.tabs: list[Tab] = []
        self.writer = Writer(store, clock)
        self.tables = Tables(store)
        self._retry = Retry(clock)

    @property
    def idle(self) -> bool:
        """Nothing would be lost by dropping it."""
        return not self.tabs and not self.writer.holding

    def leave(self, tab: Tab) -> None:
        self.tabs.remove(tab)
        with self._retry:
            if self.writer.tab is tab:
                self.writer.elect(self.tabs)
            self._forget_deleted()
            self._publish_all()

    def tick(self) -> None:
        with self._retry:
            self.writer.tick()
            if self.writer.overdue:
                self.writer.elect(self.tabs)
                self._publish_all()
            if self._retry.take_if_due():
                self._catch_up()

    def _catch_up(self) -> None:
        self._forget_deleted()
        for snapshot in self.tables.snapshots.values():
            self._observe(snapshot)
        self.writer.deliver()
        self._publish_all()

    def receive(self, tab: Tab, message: incoming.Incoming) -> None:
        with self._retry:
            self._dispatch(tab, message)

    def _dispatch(self, tab: Tab, message: incoming.Incoming) -> None:
        match message:
            case incoming.Beat():
                pass
            case incoming.Hello():
                raise Refusal("bad_message", say("error.hello_once"))
            case incoming.WorldMessage():
                self._world(tab, message.world)
            case GetHistory() | PutHistory() | DeleteHistory():
                tab.send(self._history(message))
            case _ if not tab.ready:
                raise Refusal("bad_message", say("error.world_first"))
            case _:
                self._play(tab, message)

    def _play(self, tab: Tab, message: incoming.Incoming) -> None:
        """Takes the messages that a tab may send only after it has reported its world."""
        match message:
            case incoming.SnapshotMessage(snapshot=snapshot):
                self._observe(snapshot)
                self._publish(snapshot.combat)
            case incoming.ResourcesMessage(combat=combat) if combat in self.tables.snapshots:
                self.tables.resources[combat] = message.by_actor()
                self._publish(combat)
            case incoming.Act():
                self._act(tab, message)
            case incoming.Claim():
                self.writer.grant(tab, message)
                self.witness.granted()
            case incoming.Ack():
                self._acknowledge(message)
            case TryRules():
                tab.send(try_rules(message))
            case AskLook():
                tab.peer.send(encode({"type": "look", "id": message.id, "look": look(message)}))
            case incoming.AskPanel():
                asked = self._panel(self.store.retreat(message.retreat))
                tab.peer.send(encode({"type": "panel", "id": message.id, "panel": asked}))
            case AskLog() | AskRecap() | AskLooseEnds() | AskReturns():
                tab.peer.send(encode(log.answer(self.tables, message)))

    def _history(self, message: GetHistory | PutHistory | DeleteHistory) -> Outgoing:
        # A tab that is playing would add to a history that has left, or lose its unsent writes.
        moving = not isinstance(message, DeleteHistory) and message.moving
        if moving and any(tab.ready for tab in self.tabs):
            raise Refusal("busy", say("error.history.busy"))
        if isinstance(message, GetHistory):
            return pages.read_page(self.store, message)
        if isinstance(message, DeleteHistory):
            return changes.delete_old(self.store, message, self.tables.world.combats)
        merged = changes.merge(self.store, message)
        if moving:
            self.writer.finish()
        self.tables.reread()
        self._publish_all()
        return merged

    def _world(self, tab: Tab, world: WorldFacts) -> None:
        deleted = tab.combats.difference(world.combats)
        for other in self.tabs:
            other.combats -= deleted
        self.tables.world, tab.ready, tab.combats = world, True, set(world.combats)
        if self.writer.tab is None:
            self.writer.elect(self.tabs)
        self._forget_deleted()
        self._publish_all()

    def _forget_deleted(self) -> None:
        """A tab that has slept may not have heard of a combat, so one is gone only if no tab knows it."""
        if not any(tab.ready for tab in self.tabs):
            return
        known = {combat for tab in self.tabs for combat in tab.combats}
        self.tables.world = self.tables.world.model_copy(update={"combats": tuple(known)})
        for combat in (self.tables.snapshots.keys() | self.tables.resources.keys()) - known:
            self.tables.forget(combat)
        for combat in self.store.open_combats():
            if combat not in known:
                self._apply(combat, events.Deleted())

    def _observe(self, snapshot: Snapshot) -> None:
        snapshots = self.tables.snapshots
        if snapshot.combat not in snapshots:
            if len(snapshots) >= limits.COMBATS:
                raise Refusal("limit", say("error.limit.combats", limit=limits.COMBATS))
            self.store.require(snapshot.combat)  # before the snapshot is kept, or it would not be news again
        was, snapshots[snapshot.combat] = snapshots.get(snapshot.combat), snapshot
        table = self.tables.get(snapshot.combat)
        if machine.follows_snapshots(table, was):
            self._apply(snapshot.combat, events.Observed(was))
        if (latest := table.combat.latest) and (not was or follows(was) != follows(snapshot)):
            self._publish_panel(self.tables.retreat(snapshot.combat, latest))

    def _act(self, tab: Tab, act: incoming.Act) -> None:
        if act.snapshot and act.snapshot.combat != act.combat:
            raise Refusal("bad_message", say("error.other_combat"))
        click = Click(act.id, act.player or tab.user, act.player is None, tab.id, act.revision)
        try:
            if act.snapshot:
                self._observe(act.snapshot)
            before = self.tables.get(act.combat).combat.revision
            table = self._apply(act.combat, events.Clicked(click, act.action))
        finally:
            # After a refusal too, since the usual cause is a view that was out of date.
            self._publish(act.combat)
        if table and isinstance(act.action, actions.Set) and not table.orders and not table.busy:
            self.witness.edited()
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
            ending = Ending(ack.command, ack.status, ack.epoch)
            try:
                self._apply(
                    pending.combat, events.Acknowledged(pending.retreat, pending.command, ack), ending
                )
            except Exception as error:
                # A bug that one command meets would otherwise hold up every later one, for ever.
                if self.writer.in_flight is pending and not isinstance(error, StorageError):
                    self.store.commit(None, ending)
                    self.writer.finish()
                    self.writer.deliver()
                raise
            if isinstance(pending.command, PutCard | ReadResources):  # no other answer shows in a view
                self._publish(pending.combat)
        elif ack.status == "applied" and (first := self.store.finished(ack.command)):
            # After `already`, this is the write that the other tab found.
            twice = first.epoch != ack.epoch and first.status not in ("already", "raced")
            if twice and not first.op.startswith("read_"):
                event = events.Raced(first.retreat, first.op)
                self._apply(first.combat, event, Ending(ack.command, "raced"))

    def _apply(self, combat: str, event: events.Event, ending: Ending | None = None) -> Table | None:
        subject, before = events.subject(event), self.tables.get(combat)
        if subject and subject not in before.retreats:
            before = self.tables.get(combat, self.tables.retreat(combat, subject))
        table = machine.advance(before, event, self.clock.stamp())
        if table or ending:
            self.store.commit(table, ending)
        if isinstance(event, events.Acknowledged):
            self.writer.finish()
        try:
            if table:
                self.tables.follow_commit(table)
                for notice in table.notices:
                    self._broadcast({"type": "notice", "text": notice})
                self._publish_panels(before, table)
        finally:
            if ending or (table and table.orders):
                self.writer.deliver()
        return table

    def _panel(self, retreat: Retreat | None) -> Panel:
        if not retreat or not retreat.on_record:
            raise Refusal("not_found", say("error.no_retreat"))
        return panel(self.tables.get(retreat.combat, retreat), retreat)

    def _publish_panels(self, before: Table, table: Table) -> None:
        retreats: dict[str, Retreat | None] = {each.id: each for each in table.changed if each.on_record}
        was, now = ((each.combat.latest, each.open and each.open.stage) for each in (before, table))
        if was != now:  # only the latest retreat can be undone or tried again, and not during another
            for id_ in (was[0], now[0]):
                if id_ and id_ not in retreats:
                    retreats[id_] = self.tables.retreat(table.combat.id, id_)
        for retreat in retreats.values():
            self._publish_panel(retreat)

    def _publish_panel(self, retreat: Retreat | None) -> None:
        if retreat:  # the GM may have deleted it
            self._broadcast({"type": "panel", "id": None, "panel": self._panel(retreat)})

    def _publish(self, combat: str) -> None:
        if combat not in self.tables.snapshots or not self.writer.tab:
            return
        table = self.tables.get(combat)
        lineup = live_lineup(table)
        view = gm_view(table, lineup, [tab.id for tab in self.tabs], self.writer.tab.id)
        players = player_views(disclose_table(table, lineup))
        self._broadcast({"type": "view", "view": view, "players": players})

    def _publish_all(self) -> None:
        for combat in self.tables.snapshots:
            self._publish(combat)

    def _broadcast(self, message: Outgoing) -> None:
        data = encode(message)
        for tab in self.tabs:
            tab.peer.send(data)
