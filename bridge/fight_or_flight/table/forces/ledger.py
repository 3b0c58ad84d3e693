"""Tries and Fight criticals. They belong to the creatures that ran, and a Force takes its members' most."""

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

    def _correction(self, force_id: str, key: str) -> Correction:
        found = self.combat.corrections.get(key) or self.combat.corrections.get(force_id) or Correction()
        attempts = found.attempts if found.round == self.round else 0
        return Correction(round=self.round, attempts=attempts, criticals=found.criticals)

    def _offset(self, what: Count, force_id: str, key: str) -> int:
        return int(getattr(self._correction(force_id, key), what)) if self.combat.corrections else 0

    def count(self, what: Count, force_id: str, keys: Iterable[str]) -> int:
        most = max((self._played[what][key] + self._offset(what, force_id, key) for key in keys), default=0)
        return max(0, min(limits.NUMBER, most))

    def is_corrected(self, what: Count, force_id: str, keys: Iterable[str]) -> bool:
        return any(self._offset(what, force_id, key) for key in keys)

    def correct(self, what: Count, force_id: str, keys: Iterable[str], value: int | None) -> None:
        for key in keys:
            correction = self.combat.corrections[key] = self._correction(force_id, key)
            setattr(correction, what, 0 if value is None else value - self._played[what][key])


def enter(combat: Combat, retreat: Retreat, **counts: bool) -> None:
    scene = retreat.scene
    ran = scene.with_role("runs", "stays")
    combat.ledger.append(Entry(retreat=retreat.id, round=scene.position.round, creatures=ran, **counts))


def strike(combat: Combat, retreat: str) -> None:
    combat.ledger = [entry for entry in combat.ledger if entry.retreat != retreat]
