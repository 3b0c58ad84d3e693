"""Which side a token is on until the GM says otherwise."""

from typing import Literal

from ...protocol.snapshot import CreatureFacts


def leaning(facts: CreatureFacts) -> Literal["party", "enemies", "summon", "neutral", "secret"]:
    """The first two are Forces. The rest are reasons to stand aside."""
    if facts.summon and facts.cr is None:
        return "summon"
    if facts.owners or facts.disposition == "friendly":
        return "party"
    return "enemies" if facts.disposition == "hostile" else facts.disposition
