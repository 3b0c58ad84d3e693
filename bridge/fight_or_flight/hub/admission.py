"""How a shell decides which tabs the hub may serve."""

from typing import NamedTuple, Protocol

from ..protocol.incoming import Hello


class Admitted(NamedTuple):
    browser: int
    new_token: str | None = None


class Admission(Protocol):
    def admit(self, hello: Hello) -> Admitted:
        """Raises a `Refusal` for a tab that may not play."""

    def still_admitted(self, browser: int) -> bool: ...
