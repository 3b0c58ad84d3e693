"""Tries and Fight criticals. Each creature that ran has a count, and a Force has its members' largest."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, TypeAlias

from ...rules import limits
from ..state.combat import Combat, Correction, Entry
from ..state.retreat import Retreat

Count: TypeAlias = Literal["attempts", "criticals"]


class Tally:
    def __init__(self, combat: Combat, round_: int) -> None:
        self.combat, self.round = combat, round_
        tries = [entry for entry in combat.ledger if entry.attempt and entry.round == round_]
        criticals = [entry for entry in combat.ledger if entry.critical]
        self._played = {
            "attempts": Counter(key for entry in tries for key in entry.creatures),
            "criticals": Counter(key for entry in criticals for key in entry.creatures),
        }

    def _correction(self, key: str) -> Correction:
        found = self.combat.corrections.get(key) or Correction()
        attempts = found.attempts if found.round == self.round else 0
        return Correction(round=self.round, attempts=attempts, criticals=found.criticals)

    def _offset(self, what: Count, key: str) -> int:
        return int(getattr(self._correction(key), what)) if self.combat.corrections else 0

    def count(self, what: Count, keys: Iterable[str]) -> int:
        most = max((self._played[what][key] + self._offset(what, key) for key in keys), default=0)
        return max(0, min(limits.NUMBER, most))

    def is_corrected(self, what: Count, keys: Iterable[str]) -> bool:
        return any(self._offset(what, key) for key in keys)

    def correct(self, what: Count, keys: Iterable[str], value: int | None) -> None:
        for key in keys:
            correction = self.combat.corrections[key] = self._correction(key)
            setattr(correction, what, 0 if value is None else value - self._played[what][key])


def enter(combat: Combat, retreat: Retreat, **counts: bool) -> None:
    scene = retreat.scene
    ran = scene.with_role("runs", "stays")
    combat.ledger.append(Entry(retreat=retreat.id, round=scene.position.round, creatures=ran, **counts))


def strike(combat: Combat, retreat: str) -> None:
    combat.ledger = [entry for entry in combat.ledger if entry.retreat != retreat]
