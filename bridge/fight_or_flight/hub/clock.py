import time
from datetime import UTC, datetime


class Clock:
    """Tests put their own in its place."""

    def elapsed(self) -> float:
        return time.monotonic()

    def now(self) -> datetime:
        return datetime.now(UTC)

    def stamp(self) -> str:
        return self.now().isoformat(timespec="microseconds")
