"""A table with no browser: modelled tabs on a real hub and database, moved on one step at a time."""

import re
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count

from fight_or_flight.hub.clock import Clock
from fight_or_flight.hub.hub import Hub
from fight_or_flight.hub.storage.database import Database
from fight_or_flight.hub.storage.file import FILE_NAME
from fight_or_flight.hub.storage.store import Store
from fight_or_flight.hub.tunnel import Tunnel
from fight_or_flight.protocol import VERSION
from fight_or_flight.protocol.incoming import Hello
from fight_or_flight.server.pairing import PairedBrowsers
from tests.faults.foundry import COMBAT, Foundry
from tests.faults.tab import Tab, answer
from tests.faults.wires import TRANSPORTS


class FakeClock(Clock):
    """It stands still between calls of `wait`, as a coarse system clock does between its ticks."""

    def __init__(self):
        self.seconds = 0

    def elapsed(self):
        return self.seconds

    def now(self):
        return datetime(2030, 1, 1, tzinfo=UTC) + timedelta(seconds=self.seconds)


@dataclass
class Step:
    """The next thing to happen: `up` or `down` a wire, a tab's `write`, or what follows once `written`."""

    kind: str
    tab: Tab
    wire: object = None

    @property
    def queue(self):
        return getattr(self.wire, self.kind)

    @property
    def message(self):
        return self.wire.message_in(self.queue[0]) if self.wire else self.tab.work[1]

    def take(self, times=1):
        if not self.wire:
            return self.tab.work[2]()
        item = self.queue.popleft()
        for _ in range(times):
            getattr(self.wire, f"deliver_{self.kind}")(item)
        return None


class Game:
    world = "world"

    def __init__(
        self,
        folder,
        transport="direct",
        *,
        gms=("gm", "gm2"),
        foundry=None,
        token=None,
        clock=None,
        dice=None,
    ):
        self.folder, self.transport, self.gms = folder, TRANSPORTS[transport], gms
        self.foundry, self.clock = foundry or Foundry(), clock or FakeClock()
        self._ids, self.wires, self.dice = count(), [], dice or {}
        self.meddle = None  # called with each step; true if it has dealt with it
        self._start(folder)
        hello = {"type": "hello", "protocol": VERSION, "world": self.world, "tab": "tab", "user": "gm"}
        self.token = token or self.hub.admission.redeem(Hello(code=self.hub.admission.new_code(), **hello))
        self.tabs = [Tab(self, user) for user in gms]
        self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.database.close()

    def _start(self, folder):
        self.database = Database(folder)
        self.database.query("PRAGMA synchronous = OFF")  # only a power cut could tell
        self.hub = Hub(self.database, PairedBrowsers(self.database, self.clock), clock=self.clock)
        self.store = Store(self.database, self.world)
        self.tunnel = Tunnel(self.hub, self._emit)
        self.tunnel.set_gms(self.gms)

    def _emit(self, user, frame):
        for wire in self.wires:
            if wire.tab.user == user and getattr(wire, "id", "") == frame.get("wire"):
                wire.down.append(frame)

    def new_id(self):
        return f"n{self.clock.seconds}-{next(self._ids)}"

    def inspect(self, message):
        assert message.get("code") not in ("internal", "bad_message"), message

    def throw(self, prompt, roll):
        """The faces in `dice`, but others for a die that is on record: those must never count."""
        retreat, name, _ = prompt.split(":")
        if roll["kind"] == "save":
            return {"faces": [self.dice["save"]], "total": self.dice["save"] + 1}
        face, stored = self.dice.get(name, 10), self.store.retreat(retreat).procedure
        recorded = [f"die{die}" for die in getattr(stored, "dice", ())]
        runners = getattr(stored, "runners", ())
        recorded += [f"check{index}" for index, runner in enumerate(runners) if runner.check]
        face = face % 20 + 1 if name in recorded else face
        return {
            "faces": [face] * roll.get("count", 1),
            "total": face + 3 if roll["kind"] == "check" else None,
        }

    # Time

    def steps(self):
        self.wires = [w for w in self.wires if not w.dead and (w is w.tab.wire or w.up)]
        for wire in self.wires:
            if wire.down and wire is wire.tab.wire and not wire.tab.frozen:
                yield Step("down", wire.tab, wire)
        for wire in self.wires:
            if wire.up:
                yield Step("up", wire.tab, wire)
        for tab in self.awake:
            if tab.work:
                yield Step(tab.work[0], tab)

    @property
    def awake(self):
        return [tab for tab in self.tabs if not tab.frozen]

    def run(self, until=None):
        """Everything that can happen with no time passing. Stops before the step that `until` accepts."""
        for _ in range(100_000):
            if not (step := next(self.steps(), None)):
                for tab in self.awake:
                    tab.flush()
                if not (step := next(self.steps(), None)):
                    return None
            if until and until(step):
                return step
            if not (self.meddle and self.meddle(step)):
                step.take()
        raise AssertionError("The table never comes to rest.")

    def wait(self, seconds, every=5):
        for _ in range(0, seconds, every):
            self.clock.seconds += every
            self.hub.tick()
            for tab in self.awake:
                tab.run_timers()
            self.run()

    def _at_rest(self):
        session = self.hub.sessions.get(self.world)
        return (
            all(tab.linked and not tab.wire.dead and not tab.requests for tab in self.tabs)
            and len(session.tabs if session else ()) == len(self.tabs)
            and not self.store.next_command()
        )

    def settle(self):
        self.run()
        for _ in range(1_000):
            if self._at_rest():
                return
            self.wait(5)
        raise AssertionError("The table never recovers.")

    # Faults

    def reload(self, tab):
        """The page is closed, and all that it held is lost. A new one opens."""
        if tab.wire:
            tab.wire.cut()
        self.tabs[self.tabs.index(tab)] = Tab(self, tab.user)

    def kill(self):
        """The next service finds the files as they lie, with no shutdown and no checkpoint."""
        old, folder = self.database, self.folder / self.new_id()
        folder.mkdir()
        for suffix in ("", "-wal"):
            shutil.copy(f"{old.file.path}{suffix}", folder / f"{FILE_NAME}{suffix}")
        for wire in self.wires:
            wire.dead = True
            wire.tab.lost(wire)
        self._start(folder)
        old.close()
        old.file.path.unlink()

    def stall(self, tab, seconds):
        tab.frozen = True
        self.run()
        self.wait(seconds)
        tab.frozen = False

    @property
    def writer(self):
        session = self.hub.sessions.get(self.world)
        writer = session and session.writer.tab
        return next((tab for tab in self.tabs if writer and tab.id == writer.id), None)

    # Users

    def prompts(self, tab=None):
        tab = tab or self.tabs[0]
        on_cards = [
            prompt
            for panel in reversed(tab.panels.values())
            for part in (panel, *(end for end in panel["ends"] if end["kind"] != "loss"))
            for prompt in part["prompts"]
        ]
        return (tab.view["prompts"] if tab.view else []) + on_cards

    def find(self, what, choice, prompts=None):
        """The first prompt whose id has `what` in it and offers this choice, and the choice."""
        prompts = self.prompts() if prompts is None else prompts
        for prompt in prompts:
            for each in prompt["choices"]:
                if what in prompt["id"] and each["id"] == choice:
                    return prompt["id"], each
        raise AssertionError(f"No {what}/{choice} among {[prompt['id'] for prompt in prompts]}")

    def relay(self, player, action):
        """Every linked tab passes a player's click on."""
        id_ = self.new_id()
        return [tab.relay(player, id_, action) for tab in self.awake if tab.linked]

    def insist(self, user, click):
        """A user whose click was lost with a page sees that nothing happened, and clicks again."""
        for _ in range(5):
            requests = click()
            self.settle()
            assert {each.code for each in requests} <= {"done", "down", None}, requests[0].reply
            if f"{user}:{requests[0].id}" in self.store.combat(COMBAT).clicks:
                return
        raise AssertionError("The click never arrives.")

    def do(self, do, **action):
        self.insist(self.gms[0], lambda: [self.tabs[0].click({"do": do, **action})])

    def choose(self, what, choice, /, **values):
        self.insist(self.gms[0], lambda: [self.tabs[0].answer(*self.find(what, choice), values)])

    def player(self, user, what, choice, /, **values):
        found = self.find(what, choice, self.writer.players[user]["prompts"])
        action = answer(self, {}, *found, values)
        self.insist(user, lambda: self.relay(user, action))

    def next_turn(self):
        self.foundry.next_turn()
        self.settle()

    # What came of it

    @property
    def retreat(self):
        return self.store.retreat(self.store.combat(COMBAT).current)

    def state(self):
        """All that Foundry and the service hold, but for ids, times, and which tab got there first."""
        combat = self.store.combat(COMBAT).model_dump(exclude={"revision", "events", "clicks"})
        retreats = [
            self.store.retreat(id_).model_dump(exclude={"time": True, "procedure": {"tab"}})
            for (id_,) in self.database.query("SELECT id FROM retreats ORDER BY time, rowid")
        ]
        for retreat in retreats:
            for write in retreat["writes"].values():
                write["status"] = "applied" if write["status"] == "already" else write["status"]
        foundry, ids = self.foundry, {}
        parts = {
            "documents": foundry.documents(),
            "receipts": [list(actor["receipts"].values()) for actor in foundry.actors.values()],
            "spells": (foundry.concentration, list(foundry.in_play.values())),
            "writes": [each["op"] for each in foundry.journal],
            "cards": list(foundry.messages.values()),
            "combat": combat,
            "retreats": retreats,
        }
        return {
            name: re.sub(r"[0-9a-f]{16}", lambda id_: f"#{ids.setdefault(id_[0], len(ids))}", repr(part))
            for name, part in parts.items()
        }
