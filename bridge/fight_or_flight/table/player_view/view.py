"""Each player's prompts, and the lines above them."""

from ...protocol.views import PlayerView
from ...rules.phrase import Phrase, capital, say
from ...text.crowds import Name
from ..prompts.question import Question, choice
from .public import PublicRetreat, PublicTable


def call_question(user: str, state: str) -> Question:
    drop = choice("withdraw", say("choice.never_mind")) if state == "waiting" else choice("ok", primary=True)
    return Question(
        f"call:{state}{user}:0", [drop], text=[say(f"call.{state}")], audience=[user], awaited=True
    )


def burden_question(retreat: str, key: str, carrier: Name, loads: list[Name], owners: list[str]) -> Question:
    choices, line = [choice("carry"), choice("cannot_carry")], say("down.ask", name=carrier, names=loads)
    return Question(f"{retreat}:carry{key}:0", choices, carrier, [line], audience=owners, awaited=True)


def _situation(retreat: PublicRetreat, user: str) -> list[Phrase]:
    if retreat.play.situation:
        return [retreat.play.situation]
    if user not in retreat.fleeing_players:
        return [capital(say("players.they_flee", names=retreat.runners))] if retreat.runners else []
    if retreat.pursuers:
        return [capital(say("players.flee_from", names=retreat.pursuers))]
    return [say("players.flee")]


def _briefing(table: PublicTable, user: str) -> PlayerView:
    view: PlayerView = {"combat": table.combat, "lines": [], "chips": [], "prompts": [], "card": table.card}
    if (retreat := table.open) and retreat.force:
        view["lines"] = _situation(retreat, user) + retreat.play.briefing
        view["chips"] = retreat.play.chips.get(user, [])
        if retreat.play.chance:
            view["chance"] = retreat.play.chance
    return view


def player_views(table: PublicTable) -> dict[str, PlayerView]:
    """By user. A player with no question sees nothing."""
    views: dict[str, PlayerView] = {}
    for question in table.questions:
        for user in question.audience:
            if user not in views:
                views[user] = _briefing(table, user)
            views[user]["prompts"].append(question.prompt(urgent=question.awaited))
    return views
