"""A creature keeps the key under which it was first seen, whatever becomes of its token or its actor."""

from collections import Counter
from collections.abc import Mapping

from ...protocol.snapshot import CreatureFacts


def identify(known: Mapping[str, str], creatures: list[CreatureFacts]) -> dict[str, CreatureFacts]:
    """By its combatant, or else by its token, which may have a second turn. In the tracker's order."""
    keys: dict[str, int] = {}
    newcomers_last = sorted(enumerate(creatures), key=lambda each: each[1].combatant not in known)
    for index, facts in newcomers_last:
        candidates = known.get(facts.combatant or ""), known.get(facts.key), facts.key, facts.combatant
        if key := next((each for each in candidates if each and each not in keys), None):
            keys[key] = index
    return {key: creatures[keys[key]] for key in sorted(keys, key=keys.__getitem__)}


def remembered(known: Mapping[str, str], creatures: list[CreatureFacts]) -> dict[str, str]:
    now = identify(known, creatures)
    return {**known} | {
        name: key for key, facts in now.items() for name in (facts.combatant, facts.key) if name
    }


def shared_actors(creatures: list[CreatureFacts]) -> set[str]:
    """A module of protocol 1 never says `shared`, so a combatant with no token is judged here too."""
    uses = Counter(facts.actor for facts in creatures)

    def stands_for_others(facts: CreatureFacts) -> bool:
        tokenless, stock = facts.key.startswith("Combat."), not facts.owners and not facts.level
        return facts.shared or (tokenless and (uses[facts.actor] > 1 or stock))

    return {facts.actor for facts in creatures if stands_for_others(facts)}
