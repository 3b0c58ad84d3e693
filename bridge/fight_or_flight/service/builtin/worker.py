"""What the module's `link/built-in/worker.mjs` calls. Only JSON text crosses between the two languages."""

import json
from typing import Any

from ...protocol.refusal import Refusal
from ..core import parsing
from .host import Host


class Worker:
    host: Host

    def __init__(self) -> None:
        # Builds the messages' validators now, while the page is still finding out who hosts.
        parsing.parse('{"type": "beat"}')

    def handle(self, text: str) -> str:
        """One event from the page, and all that the page is to do about it."""
        try:
            news = self._apply(json.loads(text))
        except Refusal as refusal:
            return json.dumps({"failed": refusal.reason})
        return json.dumps({**news, "write": self.host.next_write(), "frames": self.host.released()})

    def _apply(self, event: dict[str, Any]) -> dict[str, object]:
        match event["kind"]:
            case "start":
                self.host = Host(event["saves"])
                return {"started": True}
            case "gms":
                self.host.tunnel.set_gms(event["users"])
            case "left":
                self.host.tunnel.user_left(event["user"])
            case "frame":
                self.host.tunnel.receive(event["user"], event["frame"])
            case "saved":
                self.host.saved()
            case "drop":
                self.host.surplus.drop()
            case "tick":
                self.host.tick()
                return {"offer": self.host.surplus.offer()}
        return {}
