"""Each player's prompts, and the lines above them."""

from collections.abc import Iterator

from ...protocol.views import PlayerView
from ...rules.phrase import say
from ..prompts.question import Question, choice
from .public import Burden, PublicTable


def call_question(user: str, state: str) -> Question:
    drop = choice("withdraw", say("choice.never_mind")) if state == "waiting" else choice("ok", primary=True)
    return Question(
        f"call:{state}{user}:0", [drop], text=[say(f"call.{state}")], audience=[user], awaited=True
    )


def burden_question(retreat: str, burden: Burden) -> Question:
    return Question(
        f"{retreat}:carry{burden.key}:0",
        [choice("carry"), choice("cannot_carry")],
        title=burden.carrier,
        text=[say("down.ask", name=burden.carrier, names=burden.loads)],
        audience=burden.owners,
        awaited=True,
    )


def questions(table: PublicTable) -> Iterator[Question]:
    for user, state in table.calls.items():
        yield call_question(user, state)
    for retreat in table.retreats:
        yield from retreat.play.questions(retreat.id)
        yield from (burden_question(retreat.id, burden) for burden in retreat.burdens)


def _briefing(table: PublicTable) -> PlayerView:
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
            if not retreat.ours:
                view["lines"].append(say("players.they_flee", names=retreat.runners))
            elif retreat.pursuers:
                view["lines"].append(say("players.flee_from", names=retreat.pursuers))
            else:
                view["lines"].append(say("players.flee"))
            retreat.play.brief(view)
    return view


def player_views(table: PublicTable) -> dict[str, PlayerView]:
    """By user. A player with no question sees nothing."""
    views: dict[str, PlayerView] = {}
    briefing = _briefing(table)
    for question in questions(table):
        for user in question.audience:
            view = views.setdefault(user, {**briefing, "prompts": []})
            view["prompts"].append(question.prompt(urgent=question.awaited))
    return views
