"""The two transports, with everything that is on its way held in a queue until a test delivers it."""

import json
from collections import deque

from fight_or_flight.hub.tunnel import PART_CHARACTERS


class Direct:
    """A websocket. An item is a message's text, or None for the close that follows the last one."""

    def __init__(self, game, tab):
        self.game, self.tab = game, tab
        self.up, self.down = deque(), deque()
        self.dead = False
        self.open()

    def open(self):
        self.game.hub.connect(self)
        self.write(self.tab.hello())

    def send(self, message):
        self.down.append(message)

    def close(self):
        self.down.append(None)

    def write(self, message):
        self.up.append(json.dumps(message))

    def hang_up(self):
        self.up.append(None)

    def message_in(self, item):
        return json.loads(item) if item else {"type": "close"}

    def deliver_up(self, item):
        if item is None:
            self.game.hub.disconnect(self)
        else:
            self.game.hub.receive(self, item)

    def deliver_down(self, item):
        if item is None:
            self.tab.lost(self)
        else:
            self.tab.receive(self, json.loads(item))

    def cut(self):
        """What was on its way is lost, and both ends are told."""
        self.dead = True
        self.game.hub.disconnect(self)
        self.tab.lost(self)


class Hosted(Direct):
    """Frames on Foundry's module socket, through the real `Tunnel`. An item is a frame."""

    def open(self):
        self.id = self.game.new_id()
        self.sent = self.received = 0
        self.text = ""
        self.up.append({"kind": "open", "wire": self.id})

    def write(self, message):
        text = json.dumps(message)
        for start in range(0, len(text), PART_CHARACTERS):
            end = start + PART_CHARACTERS
            part = {"n": self.sent, "text": text[start:end], "more": end < len(text)}
            self.up.append({"kind": "part", "wire": self.id, **part})
            self.sent += 1

    def hang_up(self):
        self.up.append({"kind": "close", "wire": self.id})

    def message_in(self, item):
        try:
            return json.loads(item.get("text", ""))
        except ValueError:
            return {"type": item["kind"]}

    def deliver_up(self, item):
        self.game.tunnel.receive(self.tab.user, item)

    def deliver_down(self, item):
        if item["kind"] == "opened":
            if not self.sent:
                self.write(self.tab.hello())
        elif item["kind"] == "close" or item["n"] != self.received:
            self.tab.lost(self)
        else:
            self.received += 1
            self.text += item["text"]
            if not item["more"]:
                text, self.text = self.text, ""
                self.tab.receive(self, json.loads(text))

    def cut(self):
        self.dead = True
        self.game.tunnel.receive(self.tab.user, {"kind": "close", "wire": self.id})
        self.tab.lost(self)


TRANSPORTS = {"direct": Direct, "hosted": Hosted}
