"""Which spell, feature or item something is, whatever an importer, a translator or a player calls it."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache

from ...protocol.facts import Feature

# What people put between a name and a note or a translation: "Web (1/day)", "Ki: Step of the Wind".
_SEPARATORS = re.compile(r"[()\[\]\uff08\uff09\u3010\u3011:\uff1a|*]|\s[-\u2013\u2014/]\s")
# A translation into another script often keeps the English name beside it, with nothing between them.
_LATIN_WORDS = re.compile(r"[A-Za-z][A-Za-z'\u2019/ -]*")
_OTHER_SCRIPT = re.compile(r"[^\W\u0000-\u024f]")


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """A name as dnd5e would make it an identifier, except that letters of any alphabet are kept."""
    return "-".join(re.sub(r"[^\w\s/-]", "", name.casefold()).replace("/", " ").replace("-", " ").split())


def _parts(name: str) -> Iterator[str]:
    for part in _SEPARATORS.split(name):
        yield part
        if _OTHER_SCRIPT.search(part):
            yield from _LATIN_WORDS.findall(part)


@lru_cache(maxsize=4096)
def _slugs(*names: str) -> tuple[str, ...]:
    """Every whole name, and then the parts of each."""
    parts = (part for name in names for part in _parts(name))
    return tuple(each for each in dict.fromkeys(map(slug, (*names, *parts))) if each)


def keys(feature: Feature) -> tuple[str, ...]:
    """All that it may be listed under, the surest first.

    An identifier is stamped when an item is made, so it may be `new-spell`. Such a key is in nobody's list,
    and the names that follow it decide.
    """
    # A spell's activity is in its name alone, and "Aura of Vitality: Heal" is not the spell Heal.
    is_step = feature.activity and any(feature.name.startswith(f"{each}: ") for each in feature.other_names)
    is_spell = feature.spell_level is not None
    names = feature.other_names if is_spell and is_step else (*feature.other_names, feature.name)
    item = (*filter(None, [feature.identifier]), *_slugs(*names))
    activity = _slugs(feature.activity_name)
    joined = [f"{whole}-{part}" for whole in item for part in activity]
    if not feature.activity:
        return (*joined, *item, *activity)
    # Of an item that can do several things, the activity says more than the item does.
    return (*(f"{whole}.{feature.activity}" for whole in item), *joined, *activity, *item)


def identify(feature: Feature, known: Container[str]) -> str | None:
    """The entry of `known` that it is, if any. Two features with one entry are the same thing."""
    return next((key for key in keys(feature) if key in known), None)
