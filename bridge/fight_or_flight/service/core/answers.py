"""Keeps what the service sends within a size that a tab's queue can hold."""

from typing import Any

from pydantic_core import to_json

from ...protocol.outgoing import Outgoing
from ...protocol.refusal import Refusal
from ...rules.phrase import say
from .. import limits
from .parsing import as_error


def encode(message: Outgoing) -> bytes:
    """An answer past the queue's limit would close the link, and again at each reconnection."""
    data = to_json(message)
    for keep in (100, 10, 1):
        if len(data) > limits.ANSWER_BYTES:
            data = to_json(_shortened(message, keep))
    if len(data) <= limits.ANSWER_BYTES:
        return data
    refusal = Refusal("limit", say("error.limit.message", limit=f"{limits.ANSWER_BYTES // 1024:,}"))
    return to_json(as_error(refusal, str(message.get("id") or "") or None))


def _shortened(value: Any, keep: int, name: str = "") -> Any:
    """Fewer names beside each modifier, and fewer prompts: the rest come as these are answered."""
    if isinstance(value, dict):
        return {key: _shortened(each, keep, key) for key, each in value.items()}
    if not isinstance(value, list):
        return value
    if name == "prompts":
        return value[:keep] + [each for each in value[keep:] if each["place"] == "footer"]
    if name in ("creatures", "names") and len(value) > keep and isinstance(value[0], str):
        return [*value[:keep], f"+{len(value) - keep}"]
    return [_shortened(each, keep) for each in value]
