"""What players call a creature that they can see."""

from collections import Counter
from collections.abc import Iterable

from ...protocol.facts import Secrets
from ...protocol.snapshot import CreatureFacts
from ...rules.fields import SIZE_NAMES
from ...rules.phrase import Phrase, say
from .leaning import leaning

CREATURE_TYPES = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey"),
    *("fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
)


def is_named(facts: CreatureFacts) -> bool:
    return not facts.name_hidden or bool(facts.owners) or (leaning(facts) == "party" and facts.level > 0)


def is_personal(facts: CreatureFacts) -> bool:
    """Whether it may be somebody, and not just one of its kind."""
    legendary = facts.legendary_actions or facts.legendary_resistances
    return not facts.summon and bool(legendary or not facts.kind_name)


def common_kinds(creatures: Iterable[CreatureFacts], secrets: Secrets) -> set[str]:
    """Players are told a kind only if several creatures have it. Otherwise it may be a villain's name."""
    seen = Counter(each.kind_name for each in creatures if each.kind_name and not each.hidden)
    return {name for name, count in seen.items() if count > 1 and secrets.kinds}


def alias(facts: CreatureFacts, kinds: set[str]) -> str | Phrase | None:
    """What players call a creature whose name is hidden. None if nothing is known to call it by."""
    if facts.kind_name in kinds:
        return facts.kind_name
    if facts.creature_type not in CREATURE_TYPES:
        return None
    size = SIZE_NAMES.get(facts.size, "medium")
    return say("name.by_type", size=say(f"size.{size}"), type=say(f"type.{facts.creature_type}"))


def known_type(facts: CreatureFacts) -> str:
    """Its creature type. Empty if it goes by a name of its own, since it may be in disguise."""
    return "" if is_named(facts) and not (facts.kind_name or facts.owners) else facts.creature_type


def called(facts: CreatureFacts, kinds: set[str]) -> str | Phrase | None:
    """What players call it. Its kind comes first, so that alike creatures are called the same."""
    return (facts.kind_name or facts.name) if is_named(facts) else alias(facts, kinds)
