"""Who can lose heart, and who can lead. dnd5e marks neither, so both are our rulings."""

from ...protocol.snapshot import CreatureFacts

_UNTHINKING_TYPES = frozenset({"undead", "construct", "ooze", "plant"})
_MINDLESS_UP_TO = 6  # a skeleton's Intelligence; a ghoul has 7
_ANIMAL_UP_TO = 3  # a wolf's


def _at_most(facts: CreatureFacts, intelligence: int) -> bool:
    return facts.intelligence is not None and facts.intelligence <= intelligence


def is_mindless(facts: CreatureFacts) -> bool:
    if facts.creature_type == "construct" and "frightened" in facts.immunities:
        return True
    return facts.creature_type in _UNTHINKING_TYPES and _at_most(facts, _MINDLESS_UP_TO)


def is_animal(facts: CreatureFacts) -> bool:
    return _at_most(facts, _ANIMAL_UP_TO)
