"""A retreat for the players' journal. It says what its card says, and any hint that the GM has posted."""

from ...protocol.log import Recap
from ...rules.phrase import say
from .card import card
from .public import PublicRetreat


def recap(retreat: PublicRetreat, time: str) -> Recap | None:
    """None if it was undone, or if players know nothing of it."""
    told = card(retreat)
    if retreat.void or retreat.is_open or "story" not in told:
        return None
    hint = [say("recap.hint", text=retreat.hint)] if retreat.hint else []
    story = [told["story"], *told["account"], *hint]
    return {"time": time, "headline": told["headline"], "story": story, "details": told["lines"][1:]}
