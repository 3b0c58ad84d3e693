"""A pydantic `ValidationError` in plain words: the field, whose it is, and the cause."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, is_dataclass
from typing import Any, get_args, get_type_hints

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from ..rules import limits

SHOWN = 5
QUOTED = 40  # characters

_UNKNOWN_FIELD = {"extra_forbidden", "unexpected_keyword_argument"}
_BAD_TAG = {"union_tag_invalid", "union_tag_not_found"}
_CAUSES = {
    name: cause
    for names, cause in {
        "model_type dataclass_type dict_type model_attributes_type": "must be an object, in {{ }}",
        "list_type": "must be a list, in [ ]",
        "string_type": "must be text, in double quotes",
        "string_unicode": "must be valid Unicode, with no half of a surrogate pair",
        "string_too_short": "must not be empty",
        "string_too_long": "is past the limit of {max_length:,} characters",
        "bool_type bool_parsing": "must be true or false",
        "int_type int_parsing int_from_float": "must be a whole number",
        "finite_number int_parsing_size": f"must be a number within the limit of {limits.NUMBER:,}",
        "greater_than_equal": "must be at least {ge:,}",
        "less_than_equal": "is past the limit of {le:,}",
        "too_short": "must hold at least {min_length:,}",
        "too_long": "is past the limit of {max_length:,} entries",
        "whole_range": "must be a whole number from {least:,} to {most:,}",
        "number_range": "must be a number from {least:,} to {most:,}",
        "above_range": "must be a number above {least:,} and at most {most:,}",
        "value_error": "{error}",
    }.items()
    for name in names.split()
}


@dataclass(frozen=True, slots=True)
class Refused:
    """Stands in for a value that a parser refused. No field accepts it, so validation finds its place."""

    cause: str


def explain(error: ValidationError, model: type, data: object) -> str:
    """A line for each of the first few problems. `data` is what `model` was asked to validate."""
    found = error.errors(include_url=False)
    # A misspelt field is usually why another is missing, so it comes first.
    found.sort(key=lambda detail: detail["type"] not in _UNKNOWN_FIELD)
    lines = [_line(detail, model, data) for detail in found[:SHOWN]]
    if len(found) > SHOWN:
        lines.append(f"and {len(found) - SHOWN:,} more")
    return "\n".join(lines)


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """A question to append to a message, or nothing if no choice is close."""
    from difflib import get_close_matches  # here, since a running service never needs it

    close = get_close_matches(typed[:QUOTED].lower(), list(choices), n=1, cutoff=0.7)
    return f'; did you mean "{close[0]}"?' if close else ""


def _line(detail: ErrorDetails, model: type, data: object) -> str:
    path, owner = "", ""
    classes = fields = [model]
    for step in detail["loc"]:
        if step == "[key]":
            continue
        if isinstance(step, str) and len(classes) > 1:  # This step is a union's tag, and not a field.
            classes = [each for each in classes if _tagged(each, step)]
            continue
        data = _child(data, step)
        if isinstance(name := _child(data, "name"), str) and name.strip():
            owner = f" ({_cut(name)})"
        elif isinstance(step, int) and isinstance(data, dict):
            owner = ""  # A creature with no name must not be called by its Force's name.
        if isinstance(step, int):
            path += f"[{step}]"
        else:
            path += f".{_cut(step)}"
            fields = classes
            classes = [inner for each in classes for inner in _classes(_fields(each).get(step))]

    if detail["type"] in _BAD_TAG:
        tag = detail["ctx"]["discriminator"].strip("'")
        path, value = f"{path}.{tag}", _child(data, tag)
        tags = [choice for each in classes for choice in get_args(_fields(each).get(tag))]
        cause = value.cause if isinstance(value, Refused) else _one_of(tags, value)
    elif detail["type"] in _UNKNOWN_FIELD:
        known = [name for each in fields for name in _fields(each)]
        hint = did_you_mean(str(detail["loc"][-1]), known) or f"; the fields here are {', '.join(known)}"
        cause = f"unknown field{hint}"
    else:
        cause = _cause(detail)
    if path:
        return f"{path.removeprefix('.')}{owner}: {cause}"
    # A check of the whole model names its own field.
    return cause if detail["type"] == "value_error" else f"top level: {cause}"


def _cause(detail: ErrorDetails) -> str:
    kind, value, context = detail["type"], detail["input"], detail.get("ctx", {})
    if isinstance(value, Refused):
        return value.cause
    if kind == "missing":
        return "is required"
    if kind == "literal_error":
        choices = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return _one_of(choices, value)
    return (_CAUSES[kind].format_map(context) if kind in _CAUSES else detail["msg"]) + _found(value)


def _one_of(choices: list[str], value: object) -> str:
    found = "" if value is None else _found(value)
    hint = did_you_mean(value, choices) if isinstance(value, str) else ""
    return f"must be one of {', '.join(choices)}{found}{hint}"


def _found(value: object) -> str:
    if isinstance(value, str):
        return f' (found "{_cut(value)}")'
    if value is None or isinstance(value, float) or (isinstance(value, int) and value.bit_length() < 128):
        return f" (found {json.dumps(value)})"
    return ""


def _cut(text: str) -> str:
    """Makes the text short, puts it on one line, and escapes what cannot be encoded."""
    shown = text if len(text) <= QUOTED else text[:QUOTED] + "..."
    return json.dumps(shown, ensure_ascii=False)[1:-1].encode(errors="backslashreplace").decode()


def _child(data: object, step: str | int) -> object:
    if isinstance(data, list) and isinstance(step, int) and step < len(data):
        return data[step]
    return data.get(step) if isinstance(data, dict) else None


def _fields(cls: type) -> dict[str, Any]:
    if issubclass(cls, BaseModel):
        return {field.alias or name: field.annotation for name, field in cls.model_fields.items()}
    return get_type_hints(cls)


def _classes(annotation: object) -> Iterator[type]:
    """The models and dataclasses that a field may hold."""
    for argument in get_args(annotation):
        yield from _classes(argument)
    if isinstance(annotation, type) and (is_dataclass(annotation) or issubclass(annotation, BaseModel)):
        yield annotation


def _tagged(cls: type, tag: str) -> bool:
    return cls.__name__ == tag or any(tag in get_args(annotation) for annotation in _fields(cls).values())
