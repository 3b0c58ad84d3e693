"""What the module's `link/built-in/worker.mjs` calls. Only JSON text crosses between the two languages."""

import json
from typing import Any

from pydantic_core import to_json

from ..hub import messages
from ..protocol.refusal import Refusal
from .host import Host


class Worker:
    def __init__(self) -> None:
        self.host: Host | None = None
        # Builds the messages' validators now, while the page is still finding out who hosts.
        messages.parse('{"type": "beat"}')

    def handle(self, text: str) -> str:
        """One event, and all that the page is to do about it. Empty if a tick has led to nothing."""
        event = json.loads(text)
        try:
            self._apply(event)
        except Refusal as refusal:
            return json.dumps({"failed": refusal.reason})
        news: dict[str, object] = {**self.host.work()} if self.host else {}
        if event["kind"] == "tick" and not any(news.values()):
            return ""
        return to_json(news | {"event": event["kind"]}).decode()

    def _apply(self, event: dict[str, Any]) -> None:
        if event["kind"] == "start":
            self.host = Host(event["labels"], event["commands"])
        if not self.host:
            return
        match event["kind"]:
            case "start" | "gms":
                self.host.tunnel.set_gms(event["users"])
            case "left":
                self.host.tunnel.user_left(event["user"])
            case "frame":
                self.host.tunnel.receive(event["user"], event["frame"])
            case "saved":
                self.host.saved()
            case "fetched":
                self.host.fetched(event["records"])
            case "deleted":
                self.host.deleted()
            case "tick":
                self.host.tick()
