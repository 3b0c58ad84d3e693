"""Serves a module of protocol 1, whose catalogue of words is fixed. The rest of the service ignores it."""

import json
from functools import cache
from pathlib import Path
from typing import Any, cast

from pydantic_core import from_json, to_json

from ..rules.phrase import Phrase, say
from ..text.words import word


@cache
def _known() -> dict[str, set[str]]:
    """The keys that it can word, each with the arguments that its text takes."""
    by_arguments: dict[str, str] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    return {key: set(names.split()) for names, keys in by_arguments.items() for key in keys.split()}


def adapt(message: bytes) -> bytes:
    data = from_json(message)
    if data["type"] == "view" and data["view"]["window"]:
        _hints_as_lines(data["view"])
    return to_json(_adapted(data))


def _hints_as_lines(view: dict[str, Any]) -> None:
    window, prompts = view["window"], view["prompts"]
    view["prompts"] = [each for each in prompts if each.get("look") != "hint"]
    window["hints"] = [
        say(
            "hint.raises",
            change=hint["label"],
            before=window["contest"]["escape"]["percent"],
            after=hint["figure"],
        )
        if hint["figure"].endswith("%")
        else say("hint.narrows", change=hint["label"], gain=hint["figure"])
        for prompt in prompts
        if prompt.get("look") == "hint"
        for hint in prompt["choices"]
    ]


def _adapted(value: Any, field: str = "") -> Any:
    if isinstance(value, list):
        return [_adapted(each) for each in value]
    if not isinstance(value, dict):
        return value
    if "figure" in value and "label" in value:  # it draws a choice or an option as its label alone
        more = f": {word(value['detail'])}" if "detail" in value else ""
        value = value | {"label": say("plain", text=f"{word(value['label'])} {value['figure']}{more}")}
    if value.keys() == {"key", "args"}:
        phrase = cast(Phrase, value)
        if field == "name":  # a Force's name was always text
            return word(phrase)
        if phrase["key"] not in _known() or not _known()[phrase["key"]] <= phrase["args"].keys():
            return say("plain", text=word(phrase))
    return {name: _adapted(each, name) for name, each in value.items()}
