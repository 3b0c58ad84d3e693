from ..rules.phrase import Phrase
from .outgoing import ErrorCode


class Refusal(Exception):
    """A message that changes nothing: a stable code for programs, and a reason for people."""

    def __init__(self, code: ErrorCode, reason: Phrase) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason
