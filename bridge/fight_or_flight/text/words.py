"""Words a phrase in English, from the catalogue that the module uses too."""

import json
from collections.abc import Sequence
from functools import cache

from ..bundle import FOLDER
from ..rules.phrase import Phrase, say

NAMES_SHOWN = 6


@cache
def catalogue() -> dict[str, str]:
    entries: dict[str, str] = json.loads((FOLDER / "lang" / "en.json").read_bytes())
    return {key.removeprefix("FOF."): text for key, text in entries.items()}


def word(value: str | int | Phrase | Sequence[str | Phrase]) -> str:
    """Plain text. A list is joined with commas, repeats are counted, and a long one is cut."""
    if isinstance(value, str | int):
        return str(value)
    if isinstance(value, dict):
        return catalogue()[value["key"]].format_map({name: word(arg) for name, arg in value["args"].items()})
    counts: dict[str, int] = {}
    for text in map(word, value):
        counts[text] = counts.get(text, 0) + 1
    texts = [
        text if count == 1 else catalogue()["list.times"].format(name=text, count=count)
        for text, count in counts.items()
    ]
    if len(texts) > NAMES_SHOWN + 1:
        texts[NAMES_SHOWN:] = ["and " + word(say("list.more", count=len(texts) - NAMES_SHOWN))]
    return ", ".join(texts)
