"""Which side a token is on until the GM says otherwise."""

from collections.abc import Iterable
from typing import Literal

from ...protocol.snapshot import CreatureFacts


def side(facts: CreatureFacts) -> Literal["party", "enemies", "summon", "neutral", "secret"]:
    """The first two are Forces. The rest are reasons to stand aside."""
    if facts.summon and facts.cr is None:
        return "summon"
    if facts.owners or facts.disposition == "friendly":
        return "party"
    return "enemies" if facts.disposition == "hostile" else facts.disposition


def mostly_friends(members: Iterable[CreatureFacts]) -> bool:
    sides = [side(each) for each in members]
    return 2 * sides.count("party") > len(sides) - sides.count("summon")
