"""One transport's connection: what it may send, and how long it may be silent."""

from pydantic_core import to_json

from ..protocol.outgoing import Outgoing
from ..protocol.refusal import Refusal
from ..rules.phrase import say
from . import limits
from .session import Session
from .tab import Peer, Tab


class Connection:
    """It has a tab and a session once its hello is accepted."""

    def __init__(self, peer: Peer, now: float, message_rate: int) -> None:
        self.peer = peer
        self.tab: Tab | None = None
        self.session: Session | None = None
        self.heard = self._beaten = now
        self._rate = message_rate
        self._allowance: float = message_rate * limits.BURST_SECONDS

    def send(self, message: Outgoing) -> None:
        self.peer.send(to_json(message))

    def count_message(self, now: float) -> Refusal | None:
        """Returns a refusal if this message is one too many."""
        earned = self._allowance + (now - self.heard) * self._rate
        self._allowance = min(earned, self._rate * limits.BURST_SECONDS) - 1
        self.heard = now
        return Refusal("limit", say("error.limit.rate", limit=self._rate)) if self._allowance < 0 else None

    def beat_if_due(self, now: float) -> None:
        if now - self._beaten >= limits.BEAT_SECONDS:
            self._beaten = now
            self.send({"type": "beat"})
