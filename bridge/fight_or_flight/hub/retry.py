"""A GM repeats a click that was not stored. No tab repeats a snapshot, so the session must."""

from . import limits
from .clock import Clock
from .storage.errors import StorageError


class Retry:
    """Notes a `StorageError` that leaves its `with` block, and says when to try again."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._due: float | None = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, StorageError) and self._due is None:
            self._due = self._clock.elapsed() + limits.RETRY_SECONDS

    def take_if_due(self) -> bool:
        if self._due is None or self._clock.elapsed() < self._due:
            return False
        self._due = None
        return True
