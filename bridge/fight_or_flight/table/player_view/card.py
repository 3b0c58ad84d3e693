"""The chat card: the only thing about a retreat that is stored in Foundry, where every browser has it."""

from ...protocol.cards import Card
from ...protocol.log import Recap
from ...rules.phrase import Phrase, capital, say
from ...text.crowds import together
from .public import PublicRetreat

_HELPS_NAMED = 3  # more would not be read aloud, and the card's lines list them all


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


def _story(retreat: PublicRetreat) -> Phrase:
    """A sentence that a GM can read aloud: who ran from whom, and what helped."""
    away, foes = retreat.away, retreat.pursuers
    how = "away" if away else "stopped" if retreat.tone == "bad" else "running"
    who = away or retreat.runners
    if not who:
        return say("story.nobody_ran")
    if retreat.ending == "surrender":
        return say("surrender.story_to" if foes else "surrender.story", who=who, foes=foes)
    if not foes:
        return say(f"story.{how}", who=who)
    if how != "running" and (helps := retreat.play.helps[:_HELPS_NAMED]):
        return say(f"story.{how}_helped", who=who, foes=foes, helps=together(helps))
    return say(f"story.{how}_by", who=who, foes=foes)


def card(retreat: PublicRetreat) -> Card:
    if retreat.force is None:
        return {**plain_card(say("card.aside"), say("card.private")), "private": True}
    ending, play = retreat.ending, retreat.play
    title = say("surrender.title" if ending == "surrender" else "card.title", force=retreat.force)
    then = say("then.partly" if ending == "flight_success" and retreat.some_remain else f"then.{ending}")
    made = plain_card(title, say(f"outcome.{ending}"), then, *play.lines)
    made["void"], made["tone"] = retreat.void, retreat.tone
    made["story"], made["account"] = capital(_story(retreat)), [capital(line) for line in retreat.account]
    made["pairings"], made["checks"], made["rolls"] = play.pairings, play.checks, play.rolls
    return made


def recap(retreat: PublicRetreat, time: str) -> Recap | None:
    """For the players' journal: the card's words, and any hint. None if it was undone, or is private."""
    told = card(retreat)
    if retreat.void or retreat.is_open or "story" not in told:
        return None
    hint = [say("recap.hint", text=retreat.hint)] if retreat.hint else []
    story = [told["story"], *told["account"], *hint]
    return {"time": time, "headline": told["headline"], "story": story, "details": told["lines"][1:]}
