"""What a player who has called for a retreat is told."""

from ...rules.phrase import say
from ..prompts.question import Question, choice


def call_question(user: str, state: str) -> Question:
    drop = choice("withdraw", say("choice.never_mind")) if state == "waiting" else choice("ok", primary=True)
    return Question(
        f"call:{state}{user}:0", [drop], text=[say(f"call.{state}")], audience=[user], awaited=True
    )
