"""The fight that the benchmarks play: what the module sent for 20 tokens, changed before each sending."""

import json
import random
from pathlib import Path
from typing import Any

from pydantic_core import to_json

RECORDING = Path(__file__).with_name("fight.json")


def _copy(creature: dict[str, Any], number: int) -> dict[str, Any]:
    ids = {field: f"{creature[field][:-2]}{number:02}" for field in ("key", "combatant", "actor")}
    return creature | ids | {"name": f"{creature['name']}{'abcdefghij'[number]}"} if number else creature


class Fight:
    def __init__(self, copies: int = 1, seed: int = 0) -> None:
        recorded = json.loads(RECORDING.read_bytes())
        self.world: dict[str, Any] = recorded["world"]
        self.snapshot: dict[str, Any] = recorded["snapshot"]
        self.creatures = [_copy(each, n) for n in range(copies) for each in self.snapshot["creatures"]]
        self.snapshot |= {"creatures": self.creatures, "order": [c["combatant"] for c in self.creatures]}
        self.random = random.Random(seed)
        self._unharmed = [each for each in self.creatures if "statuses" not in each]
        self.afraid = self._unharmed[0]

    def changed(self) -> bytes:
        """A snapshot message with new hit points all round, in which fear has moved to another token."""
        for creature in self.creatures:
            creature["hp"] = self.random.randint(1, creature["max_hp"])
        self.afraid.pop("statuses", None)
        self.afraid = self.random.choice([each for each in self._unharmed if each is not self.afraid])
        self.afraid["statuses"] = ["frightened"]
        return to_json({"type": "snapshot", "snapshot": self.snapshot})
