"""Text to message, and any failure to a stable error code."""

import logging
from functools import cache

from pydantic import TypeAdapter, ValidationError

from ..protocol import VERSION
from ..protocol.base import Id, Model
from ..protocol.incoming import Ack, Incoming
from ..protocol.outgoing import ErrorCode, ErrorMessage
from ..protocol.refusal import Refusal
from ..rules.phrase import say
from .database import StorageError

_PAST_A_LIMIT = {"too_long", "string_too_long", "less_than_equal"}

logger = logging.getLogger(__name__)


class Head(Model):
    """What can be saved from a message that does not parse."""

    id: Id | None = None
    protocol: int = 0
    type: str = ""
    command: Id | None = None
    epoch: Id | None = None


@cache
def _messages() -> TypeAdapter[Incoming]:
    return TypeAdapter(Incoming)


def head(text: str | bytes) -> Head:
    try:
        return Head.model_validate_json(text)
    except ValidationError:
        return Head()


def parse(text: str | bytes) -> Incoming:
    try:
        return _messages().validate_json(text)
    except ValidationError as error:
        first = error.errors(include_input=False, include_url=False)[0]
    field, cause = ".".join(map(str, first["loc"]))[:200] or "message", first["msg"][:200]
    known = head(text)
    if known.type == "ack" and known.command and known.epoch:
        # The command would otherwise be sent again for ever, and hold up every later one.
        return Ack(
            type="ack", command=known.command, epoch=known.epoch, status="refused", detail=f"{field}: {cause}"
        )
    code: ErrorCode = "limit" if first["type"] in _PAST_A_LIMIT else "bad_message"
    raise Refusal(code, say("error.bad_message", field=field, cause=cause))


def check_version(text: str | bytes) -> None:
    """Before the rest is parsed, since a newer hello may have another shape."""
    if head(text).protocol > VERSION:
        raise Refusal("module_too_new", say("error.module_too_new"))


def as_error(error: Exception, request: str | None) -> ErrorMessage:
    if isinstance(error, Refusal):
        return {"type": "error", "id": request, "code": error.code, "reason": error.reason}
    if isinstance(error, StorageError):
        logger.error("%s", error)
        return {
            "type": "error",
            "id": request,
            "code": "storage",
            "reason": say("error.storage", cause=str(error)),
        }
    logger.error("A message could not be handled. This is a bug; please report it.", exc_info=error)
    return {"type": "error", "id": request, "code": "internal", "reason": say("error.internal")}
