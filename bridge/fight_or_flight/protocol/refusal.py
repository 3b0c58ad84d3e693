from collections.abc import Iterator
from contextlib import contextmanager

from ..rules.phrase import Phrase, say
from .outgoing import ErrorCode


class Refusal(Exception):
    """A message that changes nothing: a stable code for programs, and a reason for people."""

    def __init__(self, code: ErrorCode, reason: Phrase) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason


@contextmanager
def about(name: str | Phrase | None) -> Iterator[None]:
    """A value that is refused within this says whose it is."""
    try:
        yield
    except Refusal as refusal:
        if not name or refusal.code != "invalid":
            raise
        raise Refusal(refusal.code, say("error.about", name=name, reason=refusal.reason)) from None
