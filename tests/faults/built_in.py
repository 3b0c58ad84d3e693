"""The modelled table, built in: the real `Host` runs in the first GM's tab, and saves to a modelled world."""

from dataclasses import dataclass

from fight_or_flight.browser.host import Host
from fight_or_flight.hub.history import saves
from fight_or_flight.hub.storage.store import Store
from tests.faults.game import Game, Step


@dataclass
class Saving(Step):
    """A `save` reaches the world, and then the host hears that it is `saved`."""

    @property
    def message(self):
        return {"type": "view", "view": {"revision": self.tab.game.saves_made}}

    def take(self, times=1):
        game = self.tab.game
        if self.kind == "save":
            game.saved[game.write["slot"]], game.stored = game.write["text"], True
        else:
            game.write, game.stored, game.saves_made = None, False, game.saves_made + 1
            game.host.saved()


class BuiltInGame(Game):
    world = saves.WORLD

    def __init__(self, folder, transport="hosted", *, saved=(), **options):
        self.saved = dict(zip(("whole", "changes"), saved, strict=False))
        self.saves_made, self.refusing = 0, False
        super().__init__(folder, transport, token="none", **options)

    @property
    def saves(self):
        return [self.saved[slot] for slot in ("whole", "changes") if slot in self.saved]

    def _start(self, _folder):
        self.host = Host(self.saves, clock=self.clock)
        self.database, self.tunnel = self.host.database, self.host.tunnel
        self.hub = _Ticking(self.host)
        self.store, self.write, self.stored = Store(self.database, self.world), None, False
        self.tunnel.set_gms(self.gms)

    def steps(self):
        self.write = self.write or self.host.next_write()
        for user, frame in self.host.released():
            self._emit(user, frame)
        # Saves are slower than anything else, so as much as can be is waiting behind each.
        yield from super().steps()
        if self.write and not self.refusing:
            yield Saving("saved" if self.stored else "save", self.tabs[0])

    def _at_rest(self):
        return not self.write and super()._at_rest()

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
