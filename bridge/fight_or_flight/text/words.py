"""Words a phrase in English, from the catalogue that the module uses too."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias

from pyicumessageformat import Parser

from ..bundle import FOLDER
from ..rules.phrase import Figure, Phrase, say

NAMES_SHOWN = 6
PARSER = Parser({"allow_tags": True})

Piece: TypeAlias = str | dict[str, Any]  # plain text, or one placeholder as the parser gives it


@cache
def catalogue() -> dict[str, str]:
    entries: dict[str, str] = json.loads((FOLDER / "lang" / "en.json").read_bytes())
    return {key.removeprefix("FOF."): text for key, text in entries.items()}


@cache
def _parts(key: str) -> list[Piece]:
    return list(PARSER.parse(catalogue()[key]))


def word(value: str | float | Figure | Phrase | Sequence[str | Phrase]) -> str:
    """Plain text. A list is joined with commas, repeats are counted, and a long one is cut."""
    match value:
        case str() | int() | Figure():
            return str(value)
        case float():
            return f"{value:f}".rstrip("0").removesuffix(".")
        case {"number": number, "style": style}:  # a figure, as JSON carries it
            return str(Figure(number, style))  # type: ignore[arg-type]
        case {"key": "capital"}:
            text = word(value["args"]["text"])  # type: ignore[call-overload]
            return text[:1].upper() + text[1:]
        case dict():
            return _filled(_parts(value["key"]), value)
    return _listed(value, is_subject=False)


def _listed(names: Sequence[str | Phrase], *, is_subject: bool) -> str:
    """The subject of a sentence ends with "and", and so does a list that is cut."""
    texts = [
        text if count == 1 else word(say("list.times", name=text, count=count))
        for text, count in Counter(map(word, names)).items()
    ]
    if is_cut := len(texts) > NAMES_SHOWN + 1:
        texts[NAMES_SHOWN:] = [word(say("list.more", count=len(texts) - NAMES_SHOWN))]
    if (is_subject or is_cut) and len(texts) > 1:
        texts[-1] = f"and {texts[-1]}"
    return (" " if is_subject and len(texts) == 2 else ", ").join(texts)


@cache
def _subjects(key: str) -> set[str]:
    """The arguments that pick a plural, as a sentence's subject does."""
    return {part["name"] for part in _parts(key) if isinstance(part, dict) and part.get("type") == "plural"}


def _filled(parts: list[Piece], phrase: Phrase) -> str:
    return "".join(part if isinstance(part, str) else _placeholder(part, phrase) for part in parts)


def _placeholder(part: dict[str, Any], phrase: Phrase) -> str:
    if part.get("type") == "tag":
        return _filled(part["contents"], phrase)
    value = phrase["args"][part["name"]]
    if part.get("type") == "plural":
        count = len(value) if isinstance(value, list | tuple) else value
        return _filled(part["options"]["one" if str(count) == "1" else "other"], phrase)
    if isinstance(value, list | tuple):
        return _listed(value, is_subject=part["name"] in _subjects(phrase["key"]))
    return f"{word(value)} {phrase['args']['units']}" if part.get("format") == "distance" else word(value)
