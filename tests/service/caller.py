"""A bare connection to a hub, which says exactly what a test tells it to."""

import json
from itertools import count

from fight_or_flight.protocol import VERSION
from fight_or_flight.text.words import word

_tabs = count()


class Caller:
    def __init__(self, hub):
        self.hub, self.heard, self.closed = hub, [], False
        hub.connect(self)

    def send(self, message):
        self.heard.append(json.loads(message))

    def close(self):
        self.closed = True

    def say(self, message):
        """The last thing that the hub said to it, or None if it said nothing."""
        self.heard = []
        self.hub.receive(self, message if isinstance(message, str | bytes) else json.dumps(message))
        return self.heard[-1] if self.heard else None

    def hello(self, world="world", **fields):
        usual = {"type": "hello", "protocol": VERSION, "world": world, "tab": f"t{next(_tabs)}", "user": "gm"}
        return self.say(usual | fields)


def seated(game):
    caller = Caller(game.hub)
    assert caller.hello(token=game.token)["type"] == "welcome"
    caller.say({"type": "world", "world": game.foundry.world()})
    return caller


def click(action, id_="click", **fields):
    return {"type": "act", "id": id_, "combat": "fight", "revision": 0, "action": action, **fields}


def refusal(message):
    return message["code"], word(message["reason"])
