"""Names creatures in the order of a story, so that a second ghoul is not taken for the first."""

from collections.abc import Iterable

from ...text.crowds import Crowd, Mention, crowd
from .known import Known


class RollCall:
    def __init__(self, known: Known, named: Iterable[str]) -> None:
        """`named` are those whom the story's first sentence names."""
        self._known = known
        self._named: dict[str, Mention] = known.mentions(named)

    def crowd(self, keys: Iterable[str]) -> Crowd:
        mentions, earlier = self._known.mentions(keys), [each.name for each in self._named.values()]
        for key, each in mentions.items():
            each.is_further = key not in self._named and each.name in earlier
        self._named |= mentions
        return crowd(mentions.values())
