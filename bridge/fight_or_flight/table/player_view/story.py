"""A retreat in words that a GM can read aloud: who ran from whom, what helped, and what it cost."""

from ...rules.phrase import Phrase, capital, say
from ...text.crowds import together
from .public import PublicAftermath, PublicRetreat

_HELPS_NAMED = 3  # more would not be read aloud, and the card's lines list them all


def _opening(retreat: PublicRetreat) -> Phrase:
    away, foes = retreat.aftermath.away, retreat.pursuers
    how = "away" if away else "stopped" if retreat.tone == "bad" else "running"
    who = away or retreat.runners
    if not who:
        return say("story.nobody_ran")
    if retreat.ending == "surrender":
        return say("surrender.story_to" if foes else "surrender.story", who=who, foes=foes)
    if not foes:
        return say(f"story.{how}", who=who)
    if how != "running" and (helps := retreat.play.helps()[:_HELPS_NAMED]):
        return say(f"story.{how}_helped", who=who, foes=foes, helps=together(helps))
    return say(f"story.{how}_by", who=who, foes=foes)


def _account(after: PublicAftermath) -> list[Phrase]:
    """What became of everyone who did not simply run, in the order in which it happened."""
    lines = [say(f"story.{lot}", who=who) for lot, who in after.lots.items() if who]
    for load, carrier in after.carried:
        lines.append(
            say("card.carried", names=load, by=carrier) if carrier else say("card.carried_off", names=load)
        )
    lines += [say(f"card.{fate}", names=names) for fate, names in after.fates.items() if names]
    return lines + after.price


def tell(retreat: PublicRetreat) -> tuple[Phrase, list[Phrase]]:
    """The story's first sentence, and those that follow it."""
    return capital(_opening(retreat)), [capital(line) for line in _account(retreat.aftermath)]
