"""An offer is a prompt together with what each of its choices does.

Offers are derived from the state, for views and answers alike, so only what is on offer can be answered.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..protocol.actions import Answer, Dice
from ..protocol.base import NOTE_LENGTH
from ..protocol.prompts import CheckRoll, Choice, Condition, Option, PlainRoll, Prompt, PromptField
from ..protocol.refusal import Refusal
from ..rules import limits
from ..rules.phrase import Phrase, say


@dataclass
class Click:
    """Who clicked, and in which GM tab it arrived."""

    id: str
    user: str
    gm: bool
    tab: str
    revision: int


@dataclass
class Reply:
    click: Click
    texts: dict[str, str]
    numbers: dict[str, int]
    dice: Dice | None


@dataclass
class Button:
    id: str
    label: Phrase
    run: Callable[[Reply], object]
    only: Literal["gm", "player"] | None = None
    primary: bool = False
    confirm: Phrase | None = None
    roll: PlainRoll | CheckRoll | None = None
    as_seen: bool = False  # refused if anything has changed since the view that the user saw


@dataclass
class Offer:
    id: str  # "retreat:what:count". The count moves on with each answer, so the first answer wins.
    buttons: list[Button]
    title: str | Phrase | None = None
    text: list[Phrase] = field(default_factory=list)
    fields: list[PromptField] = field(default_factory=list)
    gm_fields: list[PromptField] = field(default_factory=list)
    audience: Sequence[str] = ()
    place: Literal["footer", "body", "folded"] = "body"
    awaited: bool = False

    def _buttons(self, gm: bool) -> Iterator[Button]:
        return (button for button in self.buttons if button.only in (None, "gm" if gm else "player"))

    def _fields(self, gm: bool) -> list[PromptField]:
        return self.fields + self.gm_fields if gm else self.fields

    def prompt(self, *, gm: bool, urgent: bool = False) -> Prompt:
        return {
            "id": self.id,
            "audience": list(self.audience),
            "title": self.title,
            "text": self.text,
            "fields": self._fields(gm),
            "choices": [_choice(button) for button in self._buttons(gm)],
            "place": self.place,
            "urgent": urgent,
        }

    def answer(self, answer: Answer, click: Click, revision: int) -> None:
        button = next((each for each in self._buttons(click.gm) if each.id == answer.choice), None)
        if not (click.gm or click.user in self.audience):
            raise Refusal("forbidden", say("error.not_yours"))
        if button is None:
            raise Refusal("already", say("error.already"))
        if button.as_seen and click.revision != revision:
            raise Refusal("stale", say("error.stale"))
        if button.roll and not _fits(answer.dice, button.roll):
            raise Refusal("invalid", say("error.dice"))
        reply = Reply(click, {}, {}, answer.dice)
        for each in self._fields(click.gm):
            when = each.get("when")
            if not when or reply.texts.get(when["field"]) in when["values"]:
                _read(each, answer.values.get(each["name"], each["value"]), reply)
        button.run(reply)


def _choice(button: Button) -> Choice:
    choice: Choice = {"id": button.id, "label": button.label, "primary": button.primary}
    if button.confirm:
        choice["confirm"] = button.confirm
    if button.roll:
        choice["roll"] = button.roll
    return choice


def _fits(dice: Dice | None, roll: PlainRoll | CheckRoll) -> bool:
    if dice is None:
        return False
    return len(dice.faces) == roll["count"] if roll["kind"] == "d20" else dice.total is not None


def _read(asked: PromptField, value: object, reply: Reply) -> None:
    name, label = asked["name"], asked["label"]
    if asked["kind"] == "number":
        if value is None:
            return
        if type(value) is not int or not asked["min"] <= value <= asked["max"]:
            raise Refusal("invalid", say("error.number", field=label, min=asked["min"], max=asked["max"]))
        reply.numbers[name] = value
    elif asked["kind"] == "select":
        if not isinstance(value, str) or value not in {option["value"] for option in asked["options"]}:
            raise Refusal("invalid", say("error.option", field=label))
        reply.texts[name] = value
    elif isinstance(value, str) and len(value) <= asked["max"]:
        reply.texts[name] = value.strip()
    else:
        raise Refusal("invalid", say("error.text", field=label, max=asked["max"]))


def required(reply: Reply, name: str) -> int:
    if name not in reply.numbers:
        raise Refusal("invalid", say("error.required", field=say(f"field.{name}")))
    return reply.numbers[name]


def select(name: str, options: list[Option], value: str | None = None, label: str = "") -> PromptField:
    return {
        "name": name,
        "kind": "select",
        "label": label or say(f"field.{name}"),
        "value": options[0]["value"] if value is None else value,
        "options": options,
    }


def worded(prefix: str, *values: str) -> list[Option]:
    return [{"value": value, "label": say(f"{prefix}.{value}")} for value in values]


def number(name: str, value: int | None, low: int, high: int) -> PromptField:
    label = say(f"field.{name}")
    return {"name": name, "kind": "number", "label": label, "value": value, "min": low, "max": high}


def text(name: str, value: str = "", kind: Literal["text", "note"] = "text") -> PromptField:
    longest = limits.NAME_LENGTH if kind == "text" else NOTE_LENGTH
    return {"name": name, "kind": kind, "label": say(f"field.{name}"), "value": value, "max": longest}


def when(asked: PromptField, other: str, *values: str) -> PromptField:
    condition: Condition = {"field": other, "values": list(values)}
    return {**asked, "when": condition}
