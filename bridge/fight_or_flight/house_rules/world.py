"""The rules that a world plays by."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic_core import from_json, to_json

from ..protocol.facts import WorldFacts
from ..rules.settings import Settings, WrongSetting
from ..systems.dnd5e.escapes import Entries
from .rulebook import RULES, Rulebook, check_rulebook


@dataclass(frozen=True)
class InForce:
    rulebook: Rulebook
    ignored: WrongSetting | None  # the first stored rule that cannot be played


def in_force(world: WorldFacts) -> InForce:
    return _read(to_json(world.rules))


def settings_of(world: WorldFacts) -> Settings:
    return in_force(world).rulebook.settings


def own_helps(world: WorldFacts) -> Entries:
    return in_force(world).rulebook.entries


@lru_cache(maxsize=32)
def _read(stored: bytes) -> InForce:
    """A macro or a later version may have stored anything. A wrong rule must not cost the others."""
    playable: dict[str, Any] = {}
    ignored = None
    for name, value in from_json(stored).items():
        if ignored and name not in RULES:
            continue
        try:
            check_rulebook({name: value})
            playable[name] = value
        except WrongSetting as wrong:
            ignored = ignored or wrong
    return InForce(check_rulebook(playable), ignored)
