"""A connection's first message: its size, its version, and its right to play."""

import re
from typing import NamedTuple, Protocol

from .. import bundle
from ..protocol import VERSION
from ..protocol.incoming import Hello
from ..protocol.refusal import Refusal
from ..rules.phrase import say
from ..text.words import word
from . import limits, messages
from .storage.errors import StorageError


class Admitted(NamedTuple):
    browser: int
    new_token: str | None = None


class Admission(Protocol):
    """How a shell decides which tabs the hub may serve."""

    def admit(self, hello: Hello) -> Admitted:
        """Raises a `Refusal` for a tab that may not play."""

    def still_admitted(self, browser: int) -> bool: ...


def admit(text: str | bytes, admission: Admission) -> tuple[Hello, Admitted]:
    messages.check_size(text, limits.HELLO_BYTES)
    # The version comes first, since another version's hello may have another shape.
    _check_version(messages.head(text))
    hello = messages.parse(text)
    if not isinstance(hello, Hello):
        raise Refusal("not_paired", say("error.not_paired"))
    try:
        return hello, admission.admit(hello)
    except StorageError as error:
        # The cause names a path, so it is only logged: this socket has proved nothing yet.
        messages.as_error(error, None)
        raise Refusal("storage", say("error.storage_unpaired")) from None


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall("[0-9]+", version)]


def _check_version(head: messages.Head) -> None:
    if head.protocol is None:
        return
    ours = (VERSION, _numbers(bundle.version()))
    theirs = (head.protocol, _numbers(head.version or bundle.version()))
    if theirs > ours:
        raise Refusal("module_too_new", say("error.module_too_new"))
    if theirs < ours:
        reason = say("error.module_too_old", version=bundle.version())
        # Modules up to 0.2.0 lack this text, so they are sent it in English.
        raise Refusal("module_too_new", reason if head.version else say("plain", text=word(reason)))
