"""Whose a token is, and which side it is on until the GM says otherwise."""

from collections.abc import Set
from typing import Literal, TypeAlias

from ...protocol.snapshot import CreatureFacts

# The first two are Forces. The rest are reasons to stand aside.
Leaning: TypeAlias = Literal["party", "enemies", "summon", "neutral", "secret"]


def _is_hostile_monster(facts: CreatureFacts) -> bool:
    return facts.disposition == "hostile" and (facts.cr is not None or not facts.level)


def without_looters(facts: CreatureFacts, players: Set[str], *, is_foe: bool = False) -> CreatureFacts:
    """What everyone owns is no one's companion, unless it is a hero whom anyone may play.

    A corpse is made lootable through its default ownership, or by giving it to each player in turn.
    A fallen foe is loot even if a single player has it.
    """
    if not (facts.owners or facts.owned_by_all):
        return facts
    if _is_hostile_monster(facts):
        is_loot = is_foe and (facts.hp <= 0 or facts.defeated or "dead" in facts.statuses)
        common = is_loot or facts.owned_by_all or (len(facts.owners) > 1 and players <= set(facts.owners))
    else:
        common = facts.owned_by_all and not facts.level
    return facts.model_copy(update={"owners": ()}) if common else facts


def may_be_pet_or_foe(facts: CreatureFacts) -> bool:
    return bool(facts.owners) and _is_hostile_monster(facts) and not facts.summon


def leaning(facts: CreatureFacts) -> Leaning:
    if facts.summon and facts.cr is None:
        return "summon"
    if facts.owners or facts.disposition == "friendly":
        return "party"
    return "enemies" if facts.disposition == "hostile" else facts.disposition
