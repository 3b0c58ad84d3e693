"""A GM's page, as the module behaves: `link/{link,stream,writer}.mjs`, `gm-table.mjs`, `answering.mjs`."""

import json
from collections import deque
from dataclasses import dataclass

from fight_or_flight.protocol import VERSION
from tests.faults.foundry import COMBAT

SILENCE, GREETING, REQUEST, GRANT = 45, 10, 60, 10


@dataclass
class Request:
    id: str
    build: object
    since: float
    then: object = None
    reply: dict | None = None

    @property
    def code(self):
        return self.reply and self.reply.get("code", self.reply["type"])


class Tab:
    def __init__(self, game, user):
        self.game, self.user, self.id = game, user, game.new_id()
        self.wire, self.linked, self.frozen, self.epoch = None, False, False, None
        self.requests, self.sent = {}, {}
        self.view, self.players, self.panels, self.notices = None, {}, {}, []
        self.clicks, self.clicking, self.led_to = deque(), False, {}
        self.commands, self.writing = deque(), False
        self.work = (
            None  # (what, the command's message, a function): the write or the acknowledgement to come
        )
        self.unsent, self.applied = [], deque(maxlen=4)
        self.thrown, self.rolled = {}, set()
        self.connect()

    @property
    def now(self):
        return self.game.clock.elapsed()

    def connect(self):
        self.heard = self.now
        self.wire = self.game.transport(self.game, self)
        self.game.wires.append(self.wire)

    def hello(self):
        who = {"world": self.game.world, "tab": self.id, "user": self.user, "token": self.game.token}
        return {"type": "hello", "protocol": VERSION, **who}

    def lost(self, wire):
        if wire is self.wire:
            self.wire, self.linked = None, False
            wire.hang_up()

    def run_timers(self):
        if self.wire and self.now - self.heard >= (SILENCE if self.linked else GREETING):
            self.lost(self.wire)
        for request in [each for each in self.requests.values() if self.now - each.since >= REQUEST]:
            self._settle(request, {"type": "error", "code": "down"})
        if not self.wire:
            self.connect()

    def send(self, message):
        if self.linked:
            self.wire.write(message)
        return self.linked

    def request(self, build, then=None, id_=None):
        request = Request(id_ or self.game.new_id(), build, self.now, then)
        self.requests[request.id] = request
        self._send_request(request)
        return request

    def _send_request(self, request):
        if self.linked:
            self.send({"id": request.id, **request.build()})

    def _settle(self, request, reply):
        del self.requests[request.id]
        request.reply = reply
        if request.then:
            request.then(reply)

    def receive(self, wire, message):
        if wire is not self.wire:
            return
        self.game.inspect(message)
        self.heard, kind = self.now, message["type"]
        if kind == "error" and not self.linked:
            self.lost(wire)
        elif kind == "welcome":
            self._welcome()
        elif kind == "beat":
            self.send({"type": "beat"})
        elif kind == "command":
            self.commands.append(message)
            self._next_command()
        elif request := self.requests.get(message.get("id")):
            self._settle(request, message)
        elif kind == "role":
            self.epoch = message["epoch"]
        elif kind == "panel":
            self.panels[message["panel"]["retreat"]] = message["panel"]
        elif kind == "notice":
            self.notices.append(message["text"]["key"])
        elif kind == "view":
            self.view, self.players = message["view"], message["players"]
            self._roll_what_is_due(self.view["due"])

    def _welcome(self):
        self.linked, self.epoch, self.sent, self.led_to = True, None, {}, {}
        self.flush()
        unsent, self.unsent = self.unsent, []
        for ack in [*self.applied, *(each for each in unsent if each not in self.applied)]:
            self.send(ack)
        for request in self.requests.values():
            self._send_request(request)
        for retreat in {each["retreat"] for each in self.game.foundry.messages.values()} - {None}:
            self.send({"type": "ask_panel", "id": self.game.new_id(), "retreat": retreat})

    def _stream(self, kind, value):
        text = json.dumps(value)
        if value and text != self.sent.get(kind) and self.send({"type": kind, kind: value}):
            self.sent[kind] = text

    def flush(self):
        self._stream("world", self.game.foundry.world())
        self._stream("snapshot", self.game.foundry.snapshot())
        stock = self.game.foundry.stock() if self.game.foundry.kits else None
        if stock and self.linked and stock != self.sent.get("resources"):
            self.sent["resources"] = stock
            self.send({"type": "resources", **stock})

    def _act(self, action, revision, player=None):
        self._stream("world", self.game.foundry.world())
        snapshot = self.game.foundry.snapshot()
        if json.dumps(snapshot) != self.sent.get("snapshot"):
            self.sent.pop("snapshot", None)
        elif action["do"] == "set" and not player:
            snapshot = None
        click = {"combat": COMBAT, "revision": revision, "action": action, "player": player}
        return {"type": "act", **click, "snapshot": snapshot}

    def click(self, action):
        """Clicks go one at a time. The request has its reply once it is answered."""
        request = Request(self.game.new_id(), None, self.now)
        self.clicks.append((request, action, self.view["revision"] if self.view else 0))
        self._next_click()
        return request

    def _next_click(self):
        if self.clicking or not self.clicks:
            return
        self.clicking, (request, action, seen) = True, self.clicks.popleft()
        revision = seen
        while revision in self.led_to:
            revision = self.led_to[revision]
        if action.get("to") == "new" and not action["creatures"]:
            revision = seen

        def then(reply):
            request.reply, self.clicking = reply, False
            if reply["type"] == "done" and reply["after"] > reply["before"]:
                self.led_to[reply["before"]] = reply["after"]
            self._next_click()

        self.request(lambda: self._act(action, revision), then, request.id)

    def relay(self, player, id_, action):
        return self.request(lambda: self._act(action, 0, player), id_=f"{player}-{id_}")

    def answer(self, prompt, choice, values=None):
        return self.click(answer(self.game, self.thrown, prompt, choice, values))

    def _roll_what_is_due(self, due):
        if due and due["tab"] == self.id and due["prompt"] not in self.rolled:
            self.rolled.add(due["prompt"])
            self.answer(due["prompt"], {"id": "roll", "roll": {"kind": "d20", "count": due["count"]}})

    def _next_command(self):
        while self.commands and not self.writing:
            message = self.commands.popleft()
            if message["epoch"] == self.epoch:
                self._claim(message)

    def _claim(self, message):
        self.writing, asked = True, self.now

        def granted(reply):
            if reply["type"] != "granted" or self.now - asked >= GRANT:
                return self._done_writing()
            found = self.game.foundry.check(message["command"])
            return write_next(found) if callable(found) else acknowledge_next(found)

        def write_next(write):
            self.work = "write", message, lambda: acknowledge_next(write())

        def acknowledge_next(outcome):
            self.work = "written", message, lambda: self._acknowledge(message, outcome)

        self.request(lambda: {"type": "claim", "command": message["id"], "epoch": message["epoch"]}, granted)

    def _acknowledge(self, message, outcome):
        ack = {"type": "ack", "command": message["id"], "epoch": message["epoch"], **outcome}
        if outcome["status"] == "applied" and not message["command"]["op"].startswith("read_"):
            self.applied.append(ack)
        if not self.send(ack):
            self.unsent.append(ack)
        self._done_writing()

    def _done_writing(self):
        self.work, self.writing = None, False
        self._next_command()


def answer(game, thrown, prompt, choice, values=None):
    """An answer that is lost is given again with the same dice."""
    action = {"do": "answer", "prompt": prompt, "choice": choice["id"], "values": values or {}}
    if "throws" in choice:
        action["thrown"] = game.dice.get("thrown", {})
    if "roll" in choice:
        if prompt not in thrown:
            thrown[prompt] = game.throw(prompt, choice["roll"])
        action["dice"] = thrown[prompt]
    return action
