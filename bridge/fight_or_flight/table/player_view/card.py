"""The chat card: the only thing about a retreat that is stored in Foundry, where every browser has it."""

from ...protocol.cards import Card
from ...rules.phrase import Phrase, say
from .public import PublicAftermath, PublicRetreat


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
    how = {"good": "away", "bad": "stopped", "even": "running"}[retreat.tone]
    who = retreat.runners if retreat.rout or not retreat.ours else retreat.force or ""
    return say(f"story.{how}_by" if retreat.pursuers else f"story.{how}", who=who, foes=retreat.pursuers)


def _aftermath(after: PublicAftermath) -> list[Phrase]:
    lines = [
        say("card.carried", names=[load], by=[carrier]) if carrier else say("card.carried_off", names=[load])
        for load, carrier in after.carried
    ]
    if after.left:
        lines.append(say("card.left", names=after.left))
    lines += after.price
    return lines + [say(f"card.{fate}", names=names) for fate, names in after.fates.items() if names]


def card(retreat: PublicRetreat) -> Card:
    if retreat.force is None:
        return {**plain_card(say("card.aside"), say("card.private")), "private": True}
    ending = retreat.ending
    made = plain_card(say("card.title", force=retreat.force), say(f"outcome.{ending}"), say(f"then.{ending}"))
    made["void"], made["tone"], made["story"] = retreat.void, retreat.tone, _story(retreat)
    retreat.play.recount(made)
    made["lines"] += _aftermath(retreat.aftermath)
    return made
