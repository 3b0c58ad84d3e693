"""What the module's `link/built-in/worker.mjs` calls. Only JSON text crosses between the two languages."""

import json
from typing import Any

from ..hub import parsing
from ..protocol.refusal import Refusal
from .host import Host


class Worker:
    def __init__(self) -> None:
        self.host: Host | None = None
        # Builds the messages' validators now, while the page is still finding out who hosts.
        parsing.parse('{"type": "beat"}')

    def handle(self, text: str) -> str:
        """One event, and all that the page is to do about it. Empty if a tick has led to nothing."""
        event = json.loads(text)
        try:
            news = self._apply(event)
        except Refusal as refusal:
            return json.dumps({"failed": refusal.reason})
        if self.host:
            news |= {"write": self.host.next_write(), "frames": self.host.released()}
        if event["kind"] != "tick":
            return json.dumps(news)
        return json.dumps(news | {"unasked": True}) if any(news.values()) else ""

    def _apply(self, event: dict[str, Any]) -> dict[str, object]:
        if event["kind"] == "start":
            self.host = Host(event["saves"])
            self.host.tunnel.set_gms(event["users"])
            return {"started": True}
        if not self.host:
            return {}
        match event["kind"]:
            case "gms":
                self.host.tunnel.set_gms(event["users"])
            case "left":
                self.host.tunnel.user_left(event["user"])
            case "frame":
                self.host.tunnel.receive(event["user"], event["frame"])
            case "saved":
                self.host.saved()
            case "overwritten":
                self.host.journal.start_afresh()
            case "drop":
                self.host.surplus.drop()
            case "tick":
                self.host.tick()
                return {"offer": self.host.surplus.offer()}
        return {}
