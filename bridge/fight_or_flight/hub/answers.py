"""Keeps what the service sends within a size that a tab's queue can hold."""

from pydantic_core import to_json

from ..protocol.outgoing import Outgoing
from ..protocol.refusal import Refusal
from ..rules.phrase import grouped, say
from . import limits
from .messages import as_error


def encode(message: Outgoing) -> bytes:
    """An answer past the queue's limit would close the link, and again at each reconnection."""
    data = to_json(message)
    if len(data) <= limits.ANSWER_BYTES:
        return data
    refusal = Refusal("limit", say("error.limit.message", limit=grouped(limits.ANSWER_BYTES // 1024)))
    return to_json(as_error(refusal, str(message.get("id") or "") or None))
