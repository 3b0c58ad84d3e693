"""An offer is a question as the GM sees it, together with what an answer does."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeAlias

from .question import Question, Reply

Handler: TypeAlias = Callable[[Reply], object]


@dataclass
class Offer:
    """`run` also takes a player's answer to the question that `player_view` gave them under the same id."""

    question: Question
    run: Handler
    as_seen: tuple[str, ...] = ()  # choices that are refused if anything has changed since the GM's view
    due_in: str | None = None  # the GM tab that rolls its dice without a click
    chances: dict[str, Fraction] = field(default_factory=dict)  # of escape, for the choices that are plans


def by_choice(**handlers: Handler) -> Handler:
    return lambda reply: handlers[reply.choice](reply)
