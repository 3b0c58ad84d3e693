"""A creature keeps the key under which it was first seen, whatever becomes of its token or its actor."""

from collections.abc import Mapping

from ...protocol.snapshot import CreatureFacts


def identify(known: Mapping[str, str], creatures: list[CreatureFacts]) -> dict[str, CreatureFacts]:
    """The creatures by key, in the tracker's order.

    A creature is recognised by its combatant, or else by its token. A token with two turns has two keys.
    """
    keys: dict[str, int] = {}
    newcomers_last = sorted(enumerate(creatures), key=lambda each: each[1].combatant not in known)
    for index, facts in newcomers_last:
        candidates = known.get(facts.combatant or ""), known.get(facts.key), facts.key, facts.combatant
        if key := next((each for each in candidates if each and each not in keys), None):
            keys[key] = index
    return {key: creatures[keys[key]] for key in sorted(keys, key=keys.__getitem__)}


def remembered(known: Mapping[str, str], creatures: list[CreatureFacts]) -> dict[str, str]:
    """`known`, plus the key for each combatant and token that these creatures have now."""
    now = identify(known, creatures)
    return {**known} | {
        name: key for key, facts in now.items() for name in (facts.combatant, facts.key) if name
    }
