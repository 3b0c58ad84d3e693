"""Each player's prompts, and the lines above them."""

from collections.abc import Iterator

from ...protocol.views import PlayerView
from ...rules.phrase import capital, say
from ...text.crowds import Name
from ..prompts.question import Question, choice
from .public import PublicTable


def call_question(user: str, state: str) -> Question:
    drop = choice("withdraw", say("choice.never_mind")) if state == "waiting" else choice("ok", primary=True)
    return Question(
        f"call:{state}{user}:0", [drop], text=[say(f"call.{state}")], audience=[user], awaited=True
    )


def burden_question(retreat: str, key: str, carrier: Name, loads: list[Name], owners: list[str]) -> Question:
    choices, line = [choice("carry"), choice("cannot_carry")], say("down.ask", name=carrier, names=loads)
    return Question(f"{retreat}:carry{key}:0", choices, carrier, [line], audience=owners, awaited=True)


def questions(table: PublicTable) -> Iterator[Question]:
    for user, state in table.calls.items():
        yield call_question(user, state)
    for retreat in table.retreats:
        yield from retreat.play.questions
        yield from retreat.burdens
    yield from table.idle


def _briefing(table: PublicTable, user: str) -> PlayerView:
    # The revision counts the GM's clicks, so a player is never told it.
    view: PlayerView = {
        "combat": table.combat,
        "revision": 0,
        "lines": [],
        "chips": [],
        "prompts": [],
        "card": table.card,
    }
    for retreat in table.retreats:
        if retreat.is_open and retreat.force:
            if user not in retreat.fleeing_players:
                if retreat.runners:
                    view["lines"].append(capital(say("players.they_flee", names=retreat.runners)))
            elif retreat.pursuers:
                view["lines"].append(capital(say("players.flee_from", names=retreat.pursuers)))
            else:
                view["lines"].append(say("players.flee"))
            retreat.play.brief(view, user)
    return view


def player_views(table: PublicTable) -> dict[str, PlayerView]:
    """By user. A player with no question sees nothing."""
    views: dict[str, PlayerView] = {}
    for question in questions(table):
        for user in question.audience:
            if user not in views:
                views[user] = _briefing(table, user)
            views[user]["prompts"].append(question.prompt(urgent=question.awaited))
    return views
