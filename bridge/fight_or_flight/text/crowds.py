"""Creatures as a sentence names them: "Mira, a huge dragon and two ghouls"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeAlias

from ..rules.phrase import Phrase, say
from . import english

Name: TypeAlias = str | Phrase
# One creature is a list of one, which takes a singular verb. Several are a phrase. The list may be empty.
Crowd: TypeAlias = list[Name] | Phrase

# The number follows a space or a small letter, so K9 and T-800 keep theirs.
_NUMBERED = re.compile(r"(?:(?<=\S)\s+|(?<=[^\W\dA-Z]))[#(]?\d+\)?$")


@dataclass
class Mention:
    name: Name
    is_kind: bool  # as "Ghoul" is, and "Lady Vane" is not
    heads: int
    is_further: bool = False  # The story has already told of others by this name.


@lru_cache(maxsize=1024)
def unnumbered(name: str) -> str:
    """Drops the number that tells alike tokens apart, as in Ghoul 1 or Ghoul (2)."""
    return _NUMBERED.sub("", name)


def mention(name: Name, kind: Name | None = None, heads: int = 1) -> Mention:
    plain = unnumbered(name) if isinstance(name, str) else name
    return Mention(plain, plain == kind, heads)


def _with_commas(parts: list[Name]) -> Name:
    """Joined by halves, so that a long list does not nest deeply."""
    if len(parts) == 1:
        return parts[0]
    half = len(parts) // 2
    return say("list.comma", names=_with_commas(parts[:half]), more=_with_commas(parts[half:]))


def together(parts: list[Name]) -> Crowd:
    """Joined with "and". Nobody is left out, as some are when a plain list is long."""
    return say("list.and", names=_with_commas(parts[:-1]), last=parts[-1]) if len(parts) > 1 else parts


def _counted(key: str, count: int, /, **args: Name) -> Phrase:
    return say(key, count=count, english_count=english.number(count), **args)


def _by_looks(look: Phrase, count: int) -> Phrase:
    """The sentence form of `name.by_type`, which is a label."""
    size, type_ = (look["args"][each]["key"].partition(".")[2] for each in ("size", "type"))  # type: ignore[index, call-overload]
    return _counted(f"seen.{type_}", count, size=say(f"stature.{size}"))


def _spoken(mention: Mention) -> Name:
    name, count = mention.name, mention.heads
    if not isinstance(name, str):
        if mention.is_further:
            return _counted("name.further_unknown", count)
        return _by_looks(name, count) if name["key"] == "name.by_type" else _counted("name.unknown", count)
    noun = english.common_noun(name) if mention.is_kind else name
    noun = noun if count == 1 else english.plural(noun)
    if mention.is_further:
        return _counted("name.further", count, name=name, english_name=noun)
    if count != 1:
        return _counted("name.several", count, name=name, english_name=noun)
    return say("name.one", name=name, english_name=english.with_article(noun)) if mention.is_kind else name


def crowd(mentions: Iterable[Mention]) -> Crowd:
    groups: dict[str, Mention] = {}
    for each in mentions:
        groups.setdefault(repr(each.name), replace(each, heads=0)).heads += each.heads
    parts = [_spoken(each) for each in groups.values()]
    if len(parts) == 1 and next(iter(groups.values())).heads > 1:
        return say("plain", text=parts)
    return together(parts)
