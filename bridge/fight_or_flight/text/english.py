"""The English forms of a creature's name and of a count. Other languages show both as they are."""

import re

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# What follows the noun that is inflected: "Swarm of Rats", "Goblin (archer)", "Giant, Hill".
_TAIL = re.compile(r"(?= of |-of-| in | with | \(|, )")
_UNCHANGED = r"folk|fish|sheep|deer|drow|duergar|sahuagin|merrow|undead|fey|yuan-ti|kuo-toa|kenku|gith\w+"
_ENDINGS = (
    (rf"({_UNCHANGED})$", r"\1"),
    (r"(human|shaman|caiman)$", r"\1s"),
    (r"(m)an$", r"\1en"),
    (r"(ol|el|dwar|cal)f$", r"\1ves"),
    (r"(thie)f$", r"\1ves"),
    (r"(m)ouse$", r"\1ice"),
    (r"(child)$", r"\1ren"),
    (r"\b(ox)$", r"\1en"),
    (r"(cub|pegas|homuncul)us$", r"\1i"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(s|x|z|ch|sh)$", r"\1es"),
    (r"([a-z])$", r"\1s"),
)


def number(count: int) -> str | int:
    return _NUMBERS[count] if count < len(_NUMBERS) else count


def _split(name: str) -> tuple[str, str]:
    head = _TAIL.split(name, maxsplit=1)[0]
    return head, name.removeprefix(head)


def common_noun(name: str) -> str:
    """In lower case, but for a tail that may be somebody's name, as in "cultist of Orcus"."""
    head, tail = _split(name)
    return head.lower() + tail


def with_article(noun: str) -> str:
    return f"an {noun}" if re.match(r"(?!uni|one)[aeiou]", noun) else f"a {noun}"


def plural(noun: str) -> str:
    head, tail = _split(noun)
    for ending, instead in _ENDINGS:
        changed, found = re.subn(ending, instead, head, flags=re.IGNORECASE)
        if found:
            return changed + tail
    return noun
