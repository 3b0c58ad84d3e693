"""The modelled table, built in: the real `Host` runs in the first GM's tab, and saves to a modelled world."""

import json
from dataclasses import dataclass

from pydantic_core import to_json

from fight_or_flight.browser.host import WORLD, Host
from fight_or_flight.hub.storage.store import Shelved
from tests.faults.game import Game, Step


def name_of(record):
    return record["kind"], record["id"], (record["columns"] or {}).get("origins", "")


@dataclass
class Saving(Step):
    """A `save` reaches the world, and then the host hears that it is `saved`. Or a `fetch` is answered."""

    @property
    def message(self):
        return {"type": "view", "view": {"revision": self.tab.game.saves_made}}

    def take(self, times=1):
        game = self.tab.game
        if self.kind == "fetch":
            game.fetched += game.fetch
            combats, game.fetch = game.fetch, []
            game.host.fetched(
                [each for each in game.records("combat", "retreat") if each["combat"] in combats]
            )
        elif self.kind == "save":
            saved = {name_of(each): each for each in game.save["records"]}
            replaced = (each for name, each in game.archive.items() if name in saved)
            unread = game.save["unread"]
            game.aside += [each for each in replaced if [each["kind"], each["id"], each["changed"]] in unread]
            kept = (game.archive | saved).items()
            game.archive = {name: each for name, each in kept if [*name[:2]] not in game.save["deleted"]}
            game.stored = True
        else:
            game.save, game.stored, game.saves_made = None, False, game.saves_made + 1
            game.host.saved()


class BuiltInGame(Game):
    """`archive` stands for the module's `history/`, which `tests/e2e/built_in/test_archive.py` tests."""

    world = WORLD

    def __init__(self, folder, transport="hosted", *, records=(), **options):
        self.archive = {name_of(each): each for each in records}
        self.aside = []
        self.saves_made, self.refusing, self.fetched, self.damaged = 0, False, [], 0
        super().__init__(folder, transport, token="none", **options)

    def records(self, *kinds):
        return [each for each in self.archive.values() if each["kind"] in kinds]

    def _start(self, _folder):
        labels = [each | {"state": None} for each in self.records("combat", "retreat")]
        self.host = Host(labels, self.records("command"), clock=self.clock)
        self.store, self.database, self.tunnel = self.host.store, self.host.store.database, self.host.tunnel
        self.hub = _Ticking(self.host)
        self.save, self.stored, self.fetch = None, False, []
        self.tunnel.set_gms(self.gms)

    def steps(self):
        work = json.loads(to_json(self.host.work()))
        self.save, self.fetch = self.save or work["save"], self.fetch or work["fetch"]
        self.damaged += work["damaged"]
        for user, frame in work["frames"]:
            self._emit(user, frame)
        # The world is slower than anything else, so as much as can be is waiting behind it.
        yield from super().steps()
        if self.fetch and not self.refusing:
            yield Saving("fetch", self.tabs[0])
        if self.save and not self.refusing:
            yield Saving("saved" if self.stored else "save", self.tabs[0])

    def state(self):
        """With the combat fetched, if it has been deleted in Foundry and so was shelved."""
        try:
            return super().state()
        except Shelved:
            self.host.fetched(self.records("combat", "retreat"))
            return super().state()

    def _at_rest(self):
        return not self.save and not self.fetch and super()._at_rest()

    def kill(self):
        """The worker is gone, with all that it had not saved. Another starts from the world's saves."""
        for wire in self.wires:
            wire.dead = True
            wire.tab.lost(wire)
        self.database.close()
        self._start(None)


class _Ticking:
    """The host's hub, with the host's own tick."""

    def __init__(self, host):
        self.tick, self.sessions = host.tick, host.hub.sessions


def quick_retreats(game, count):
    """Each is rolled and undone, which leaves it in the log."""
    for _ in range(count):
        game.clock.seconds += 1
        game.do("open")
        game.choose("main", "roll")
        game.choose("undo", "undo")
