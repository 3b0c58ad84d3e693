"""The fields of a question, and what each accepts."""

from collections.abc import Mapping
from typing import Literal

from ...protocol.base import NOTE_LENGTH
from ...protocol.prompts import PromptField, SelectOption
from ...protocol.refusal import Refusal
from ...rules import limits
from ...rules.phrase import Phrase, say


def rich_select(
    name: str, options: list[SelectOption], value: str | None = None, label: str | Phrase = ""
) -> PromptField:
    return {
        "name": name,
        "kind": "select",
        "label": label or say(f"field.{name}"),
        "value": options[0]["value"] if value is None else value,
        "options": options,
    }


def select(
    name: str, labels: Mapping[str, str | Phrase], value: str | None = None, label: str | Phrase = ""
) -> PromptField:
    """For options that have only a label. `labels` is by their values."""
    return rich_select(name, [{"value": each, "label": labels[each]} for each in labels], value, label)


def worded(prefix: str, *values: str) -> dict[str, Phrase]:
    return {value: say(f"{prefix}.{value}") for value in values}


def number(name: str, value: int | None, low: int, high: int, label: Phrase | None = None) -> PromptField:
    label = label or say(f"field.{name}")
    return {"name": name, "kind": "number", "label": label, "value": value, "min": low, "max": high}


def text(name: str, value: str = "", kind: Literal["text", "note"] = "text") -> PromptField:
    longest = limits.NAME_LENGTH if kind == "text" else NOTE_LENGTH
    return {"name": name, "kind": kind, "label": say(f"field.{name}"), "value": value, "max": longest}


def when(asked: PromptField, other: str, *values: str) -> PromptField:
    return {**asked, "when": {"field": other, "values": list(values)}}


def read(asked: PromptField, value: object) -> str | int | None:
    label = asked["label"]
    if asked["kind"] == "number":
        if value is None or (type(value) is int and asked["min"] <= value <= asked["max"]):
            return value
        raise Refusal("invalid", say("error.number", field=label, min=asked["min"], max=asked["max"]))
    if asked["kind"] == "select":
        if isinstance(value, str) and any(value == option["value"] for option in asked["options"]):
            return value
        raise Refusal("invalid", say("error.option", field=label))
    if isinstance(value, str) and len(value) <= asked["max"]:
        return value.strip()
    raise Refusal("invalid", say("error.text", field=label, max=asked["max"]))
