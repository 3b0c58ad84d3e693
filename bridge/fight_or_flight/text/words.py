"""Words a phrase in English, from the catalogue that the module uses too."""

import json
import re
from collections.abc import Sequence
from functools import cache

from ..bundle import FOLDER
from ..rules.phrase import Phrase, say

NAMES_SHOWN = 6
# `{name}`, `{name, kind}` or `{name, kind, style}`, as docs/reference/languages.md describes them.
PLACEHOLDER = re.compile(r"\{(\w+)(?:, (\w+)(?:, ((?:[^{}]|\{[^{}]*\})*))?)?\}")
PLURAL_FORM = re.compile(r"(\w+) \{([^{}]*)\}")


@cache
def catalogue() -> dict[str, str]:
    entries: dict[str, str] = json.loads((FOLDER / "lang" / "en.json").read_bytes())
    return {key.removeprefix("FOF."): text for key, text in entries.items()}


def word(value: str | int | Phrase | Sequence[str | Phrase]) -> str:
    """Plain text. A list is joined with commas, repeats are counted, and a long one is cut."""
    if isinstance(value, str | int):
        return str(value)
    if isinstance(value, dict):
        return PLACEHOLDER.sub(lambda match: _fill(match, value), catalogue()[value["key"]])
    counts: dict[str, int] = {}
    for text in map(word, value):
        counts[text] = counts.get(text, 0) + 1
    texts = [
        text if count == 1 else word(say("list.times", name=text, count=count))
        for text, count in counts.items()
    ]
    if len(texts) > NAMES_SHOWN + 1:
        texts[NAMES_SHOWN:] = ["and " + word(say("list.more", count=len(texts) - NAMES_SHOWN))]
    return ", ".join(texts)


def _fill(placeholder: re.Match[str], phrase: Phrase) -> str:
    name, kind, style = placeholder.groups()
    if kind == "term":
        return style
    value = phrase["args"][name]
    if kind == "plural":
        forms: dict[str, str] = dict(PLURAL_FORM.findall(style))
        count = len(value) if isinstance(value, list | tuple) else value
        return forms["one" if str(count) == "1" else "other"].replace("#", str(count))
    return f"{word(value)} {phrase['args']['units']}" if kind == "distance" else word(value)
