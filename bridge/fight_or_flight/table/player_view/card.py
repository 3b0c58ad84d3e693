"""The chat card: the only thing about a retreat that is stored in Foundry, where every browser has it."""

from ...protocol.cards import Card
from ...rules.phrase import Phrase, say
from .public import PublicRetreat
from .story import tell


def plain_card(title: Phrase, headline: Phrase, *lines: Phrase) -> Card:
    return {
        "title": title,
        "headline": headline,
        "tone": "even",
        "void": False,
        "lines": list(lines),
        "pairings": [],
        "checks": [],
        "rolls": [],
    }


def card(retreat: PublicRetreat) -> Card:
    if retreat.force is None:
        return {**plain_card(say("card.aside"), say("card.private")), "private": True}
    ending = retreat.ending
    made = plain_card(say("card.title", force=retreat.force), say(f"outcome.{ending}"), say(f"then.{ending}"))
    made["void"], made["tone"] = retreat.void, retreat.tone
    if ending == "flight_success" and any(map(retreat.aftermath.lots.get, ("stayed", "left"))):
        made["lines"] = [say("then.partly")]
    made["story"], made["account"] = tell(retreat)
    retreat.play.recount(made)
    return made
