"""Tries and Fight criticals. Each creature that ran has a count, and a Force has its members' largest."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, TypeAlias

from ...rules import limits
from ..state.combat import Combat, Correction, Entry, Offsets, Said
from ..state.retreat import Retreat

CountName: TypeAlias = Literal["attempts", "criticals"]


class Tally:
    def __init__(self, combat: Combat, round_: int) -> None:
        self.combat, self.round = combat, round_
        self._played: dict[tuple[CountName, str], list[str]] = defaultdict(list)  # the retreats that count
        for entry in combat.ledger:
            for key in entry.creatures:
                if entry.attempt and entry.round == round_:
                    self._played["attempts", key].append(entry.retreat)
                if entry.critical:
                    self._played["criticals", key].append(entry.retreat)

    def _said(self, what: CountName, key: str) -> Said | None:
        found = self.combat.corrections.get(key)
        if not found or what == "criticals":
            return found.criticals if found else None
        return found.attempts if found.round == self.round else None

    def _count(self, what: CountName, key: str) -> int:
        played, said = self._played.get((what, key), []), self._said(what, key)
        return said.value + len(set(played).difference(said.covers)) if said else len(played)

    def count(self, what: CountName, keys: Iterable[str]) -> int:
        return min(limits.NUMBER, max((self._count(what, key) for key in keys), default=0))

    def is_corrected(self, what: CountName, keys: Iterable[str]) -> bool:
        return any(self._said(what, key) for key in keys)

    def correct(self, what: CountName, keys: Iterable[str], value: int | None) -> None:
        for key in keys:
            correction = self.combat.corrections.setdefault(key, Correction())
            said = None if value is None else Said(value=value, covers=list(self._played[what, key]))
            if what == "attempts":
                correction.round, correction.attempts = self.round, said
            else:
                correction.criticals = said


def claim(combat: Combat, keys: list[str], offsets: Offsets) -> None:
    """Give a Force's old correction to those of its creatures that have none."""
    tally, keys = Tally(combat, offsets.round), [key for key in keys if key not in combat.corrections]
    by_count: dict[CountName, int] = {"attempts": offsets.attempts, "criticals": offsets.criticals}
    for what, offset in by_count.items():
        if offset:
            tally.correct(what, keys, max(0, tally.count(what, keys) + offset))


def enter(combat: Combat, retreat: Retreat, **counts: bool) -> None:
    scene = retreat.scene
    ran = scene.with_role("runs", "stays")
    combat.ledger.append(Entry(retreat=retreat.id, round=scene.position.round, creatures=ran, **counts))


def strike(combat: Combat, retreat: str) -> None:
    combat.ledger = [entry for entry in combat.ledger if entry.retreat != retreat]
