"""Turns text into a message and back, and any failure into an error with a stable code."""

import logging
import traceback
from functools import cache

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, to_json

from ..protocol.base import Id, Label, Model
from ..protocol.incoming import Ack, Incoming
from ..protocol.outgoing import ErrorCode, ErrorMessage, Outgoing
from ..protocol.refusal import Refusal
from ..rules.phrase import grouped, say
from . import limits
from .storage.errors import StorageError

logger = logging.getLogger(__name__)

_LISTS_OF_CREATURES = ("order", "creatures", "nearby", "unreadable")


class Head(Model):
    """The fields that can still be read from a message that does not parse."""

    id: Id | None = None
    protocol: int | None = None
    version: Label = ""
    type: str = ""
    command: Id | None = None
    epoch: Id | None = None


@cache
def _messages() -> TypeAdapter[Incoming]:
    return TypeAdapter(Incoming)


def check_size(text: str | bytes, limit: int) -> None:
    # A character takes one to four bytes, so only a text between those bounds needs encoding.
    if isinstance(text, str) and limit // 4 < len(text) <= limit:
        text = text.encode(errors="replace")
    if len(text) > limit:
        raise Refusal("limit", say("error.limit.message", limit=grouped(limit // 1024)))


def head(text: str | bytes) -> Head:
    try:
        check_size(text, limits.MESSAGE_BYTES)
        return Head.model_validate_json(text)
    except (Refusal, ValidationError):
        return Head()


def _past_a_limit(error: ErrorDetails) -> bool:
    far_below_zero = error.get("ctx", {}).get("ge", 0) < 0
    return far_below_zero or error["type"] in ("too_long", "string_too_long", "less_than_equal")


def parse(text: str | bytes) -> Incoming:
    check_size(text, limits.MESSAGE_BYTES)
    try:
        return _messages().validate_json(text)
    except ValidationError as error:
        errors = error.errors(include_input=False, include_url=False)
    # A value that may be of several types fails as each of them, and its limit is the one to name.
    first = next((each for each in errors if _past_a_limit(each)), errors[0])
    field, cause = ".".join(map(str, first["loc"]))[:200] or "message", first["msg"][:200]
    code: ErrorCode = "limit" if _past_a_limit(first) else "bad_message"
    if first["type"] == "json_invalid" and "recursion limit" in cause:
        code, cause = "limit", f"It is nested past the limit of {limits.NESTING} levels"
    known = head(text)
    if known.type == "ack" and known.command and known.epoch:
        # The command would otherwise be sent again for ever, and hold up every later one.
        return Ack(
            type="ack", command=known.command, epoch=known.epoch, status="refused", detail=f"{field}: {cause}"
        )
    if first["type"] == "too_long" and first["loc"][-1] in _LISTS_OF_CREATURES:
        raise Refusal("limit", say("error.limit.creatures", limit=first["ctx"]["max_length"]))
    raise Refusal(code, say("error.bad_message", field=field, cause=cause))


def encode(message: Outgoing) -> bytes:
    """An answer too large for a tab's queue would close the link, and again at each reconnection."""
    data = to_json(message)
    try:
        check_size(data, limits.ANSWER_BYTES)
    except Refusal as refusal:
        return to_json(as_error(refusal, str(message.get("id") or "") or None))
    return data


def _printable(text: str) -> str:
    """Names reach the log inside errors, and must not reach a terminal as escape codes."""
    return "".join(each if each.isprintable() or each == "\n" else ascii(each)[1:-1] for each in text)


def as_error(error: Exception, request: str | None) -> ErrorMessage:
    if isinstance(error, Refusal):
        code, reason = error.code, error.reason
    elif isinstance(error, StorageError):
        logger.error("%s", _printable(str(error)))
        code, reason = "storage", say("error.storage", cause=str(error))
    else:
        trace = _printable("".join(traceback.format_exception(error)))
        logger.error("A message could not be handled. This is a bug; please report it.\n%s", trace)
        code, reason = "internal", say("error.internal")
    return {"type": "error", "id": request, "code": code, "reason": reason}
