"""Real retreats in a data folder, played through a hub with no socket."""

import json
from contextlib import closing, contextmanager
from itertools import count

from fight_or_flight.hub.hub import Hub
from fight_or_flight.hub.storage.database import Database
from fight_or_flight.protocol import VERSION
from fight_or_flight.server.pairing import PairedBrowsers

_ids = count()
_CHECKS = {
    "abilities": {"str": {"check": 2, "with_skill": 2}},
    "skills": {"ath": {"ability": "str", "check": 5}},
}


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def _fight(combat, mira):
    hero = {"level": 5, "disposition": "friendly", "owners": ["player"], "checks": _CHECKS}
    ghoul = {"name": "Ghoul", "cr": 0.25, "disposition": "hostile"}
    tokens = {
        "mira": {"name": mira, "statuses": ["frightened"], **hero},
        "tor": {"name": "Tor", "hidden": True, **hero},
        "isha": {"name": "Isha", **hero},
        **{f"ghoul{number}": ghoul for number in range(3)},
    }
    plain = {"hp": 22, "max_hp": 22, "speeds": {"walk": 30}}
    creatures = [{"key": key, "combatant": key, "actor": key} | plain | each for key, each in tokens.items()]
    return {"combat": combat, "round": 2, "turn": 0, "order": list(tokens), "creatures": creatures}


class Gm:
    """A GM's tab, which is also the hub's peer."""

    def __init__(self, hub, world, title, browser, secrets):
        self.hub, self.secrets, self.combats = hub, secrets, []
        self.view = self.panel = None
        self.errors, self.closed = [], False
        hub.connect(self)
        code = hub.admission.new_code(world if world in hub.admission.worlds() else None)
        names = {"world": world, "title": title, "browser": browser, "tab": f"tab{next(_ids)}", "user": "gm"}
        self.say("hello", protocol=VERSION, code=code, **names)

    def send(self, data):
        message = json.loads(data)
        if message["type"] in ("view", "panel"):
            setattr(self, message["type"], message[message["type"]])
        elif message["type"] == "error":
            self.errors.append(message)
        elif message["type"] == "welcome":
            self.token = message["token"]

    def close(self):
        self.closed = True

    def say(self, kind, **fields):
        self.hub.receive(self, json.dumps({"type": kind, **fields}))
        assert not self.errors

    def act(self, do, **fields):
        click = {"id": f"click{next(_ids)}", "revision": self.view["revision"] if self.view else 0}
        self.say(
            "act", combat=self.fight["combat"], snapshot=self.fight, action={"do": do, **fields}, **click
        )

    def choose(self, choice, dice=None, **values):
        """Click the first button of this name, in the window or on the card."""
        prompts = self.view["prompts"] + (self.panel["prompts"] if self.panel else [])
        prompt = next(each for each in prompts if any(c["id"] == choice for c in each["choices"]))
        self.act("answer", prompt=prompt["id"], choice=choice, dice=dice, values=values)

    def open(self, procedure="contest", mira="Mira"):
        self.combats.append(f"combat{next(_ids)}")
        world = {
            "procedure": procedure,
            "secrets": self.secrets,
            "labels": {"ath": "Athletics", "str": "STR"},
        }
        self.say("world", world={"combats": self.combats, **world})
        self.fight, self.view, self.panel = _fight(self.combats[-1], mira), None, None
        self.act("open")

    def roll(self, *faces):
        """Gives the retreat's id."""
        self.choose("roll")
        for face in faces:
            self.act("answer", prompt=self.view["due"]["prompt"], choice="roll", dice={"faces": [face]})
        return self.panel["retreat"]

    def contest(self, *faces):
        self.open()
        return self.roll(*faces)

    def group_check(self, *totals):
        """The first rolls with advantage, the second rolls plainly, and the GM types the third."""
        self.open("group_check")
        self.choose("declare")
        self.choose("forgo")
        self.choose("keep_all")
        for place, total in enumerate(totals):
            if place < 2:
                faces = [total - 5, 1][: 2 - place]
                self.choose("roll", {"faces": faces, "keep": "highest", "total": total}, line="Over the wall")
            else:
                self.choose("typed", total=total)
        return self.panel["retreat"]


@contextmanager
def gm_at(folder, world="crypt", title="The Crypt", browser="Chrome", **secrets):
    with closing(Database(folder)) as database:
        yield Gm(Hub(database, PairedBrowsers(database)), world, title, browser, secrets)
