"""A question, its answer, and the offer that acts on that answer. Nothing here can reach the state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from ...protocol.actions import Answer, Dice, Thrown
from ...protocol.prompts import Choice, Prompt, PromptField, PromptLook, Roll
from ...protocol.refusal import Refusal, about
from ...rules.phrase import Phrase, say
from .fields import read


@dataclass
class Click:
    """Who clicked, and the GM's tab through which the click came."""

    id: str
    user: str
    gm: bool
    tab: str
    revision: int


@dataclass
class Reply:
    click: Click
    choice: str
    dice: Dice | None
    texts: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    thrown: Thrown = field(default_factory=Thrown)

    def required(self, name: str) -> int:
        if name not in self.numbers:
            raise Refusal("invalid", say("error.required", field=say(f"field.{name}")))
        return self.numbers[name]


def choice(id_: str, label: Phrase | None = None, *, primary: bool = False, confirm: str = "") -> Choice:
    made: Choice = {"id": id_, "label": label or say(f"choice.{id_}"), "primary": primary}
    if confirm:
        made["confirm"] = say(f"confirm.{confirm}")
    return made


@dataclass
class Question:
    """It holds words alone."""

    id: str  # "retreat:what:count". The count moves on with each answer, so the first answer wins.
    choices: list[Choice] = field(default_factory=list)
    title: str | Phrase | None = None
    text: list[Phrase] = field(default_factory=list)
    fields: list[PromptField] = field(default_factory=list)
    audience: Sequence[str] = ()
    awaited: bool = False
    place: Literal["footer", "body", "folded"] = "body"
    look: PromptLook | None = None

    def prompt(self, *, urgent: bool = False) -> Prompt:
        return {
            "id": self.id,
            "audience": list(self.audience),
            "title": self.title,
            "text": self.text,
            "fields": self.fields,
            "choices": self.choices,
            "place": self.place,
            "urgent": urgent,
            "look": self.look,
        }

    def reply(self, answer: Answer, click: Click) -> Reply:
        """The answer, checked against what was asked."""
        chosen = next((each for each in self.choices if each["id"] == answer.choice), None)
        if chosen is None:
            raise Refusal("already", say("error.already"))
        if "roll" in chosen and not _fits(answer.dice, chosen["roll"]):
            raise Refusal("invalid", say("error.dice"))
        reply = Reply(click, answer.choice, answer.dice, thrown=answer.thrown)
        for asked in self.fields:
            when, name = asked.get("when"), asked["name"]
            if when and reply.texts.get(when["field"]) not in when["values"]:
                continue
            with about(self.title if isinstance(self.title, str) else None):  # a plain title is a name
                value = read(asked, answer.values.get(name, asked["value"]))
            if isinstance(value, str):
                reply.texts[name] = value
            elif value is not None:
                reply.numbers[name] = value
        return reply


def poll(id_: str, words: str, user: str, name: str, said: bool | None, *, yes: str, no: str) -> Question:
    """A player's yes or no. It stays once answered, so that one whom the others talk round can say so."""
    state = "asked" if said is None else yes if said else no
    choices, line = [choice(each) for each in (yes, no) if each != state], say(words.format(state=state))
    return Question(f"{id_}:{state}", choices, name, [line], audience=[user], awaited=said is None)


def _fits(dice: Dice | None, roll: Roll) -> bool:
    if dice is None:
        return False
    return len(dice.faces) == roll["count"] if roll["kind"] == "d20" else dice.total is not None


Handler: TypeAlias = Callable[[Reply], object]


@dataclass
class Offer:
    """A question as the GM sees it, together with what an answer does.

    `run` also takes a player's answer to the question that `player_view` gave them under the same id.
    """

    question: Question
    run: Handler
    as_seen: tuple[str, ...] = ()  # choices that are refused if anything has changed since the GM's view
    due_in: str | None = None  # the GM tab that rolls its dice without a click
    chances: dict[str, Fraction] = field(default_factory=dict)  # of escape, for the choices that are plans


def by_choice(**handlers: Handler) -> Handler:
    return lambda reply: handlers[reply.choice](reply)
