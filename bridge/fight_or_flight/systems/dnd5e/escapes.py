"""What a spell, feature or item does for an escape: by its entry in `escapes.toml`, or by its effects."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Literal, TypeAlias, get_args

from ...protocol.facts import Feature
from ...rules.fields import SIZES, Size
from .identity import identify, slug

# From the most use to a whole party to the least, which settles a tie between equal bonuses.
How: TypeAlias = Literal[
    "hinders", "blocks", "hides", "frightens", "teleports", "speeds", "distracts", "wards"
]
# A table's own entries cannot be of the last two kinds, which need more than a name to go by.
AnyHow: TypeAlias = Literal[How, "counters", "mends"]
HOWS: tuple[AnyHow, ...] = get_args(AnyHow)
# `escapes.toml` says what each means.
Trait: TypeAlias = Literal[
    "ground",
    "flight",
    "outdoors",
    "dry",
    "wet",
    "single",
    "no_save",
    "weak",
    "harms_friends",
    "by_hand",
    "cheap",
    "escort",
    "concentration",
    "near",
    "touch",
    "sight",
    "words",
    "sustained",
]

_ON_ITS_USER = frozenset({"hides", "teleports", "speeds", "wards"})


@dataclass(frozen=True)
class Help:
    how: AnyHow
    bonus: int = 1  # not for a spell, which gives its level
    effect: str = ""  # shared by all that do the same thing; empty if it is like no other
    shared: bool = False  # though it hides, speeds, wards or teleports, it serves others than its user
    traits: frozenset[Trait] = frozenset()
    mends: frozenset[str] = frozenset()  # in anyone: conditions, and `down`
    reach: int = 1  # how many it mends at once
    mends_own: frozenset[str] = frozenset()
    inflicts: frozenset[str] = frozenset()
    seen_through: frozenset[str] = frozenset()  # the senses that it does not fool
    only: frozenset[str] = frozenset()  # the types of creature that it works on; empty for all
    never: frozenset[tuple[int, str]] = frozenset()  # each edition, and a type that it fails on there
    largest: Size = SIZES[-1]
    flat: frozenset[int] = frozenset()  # the editions in which a higher slot adds only to its bonus
    needs: frozenset[str] = frozenset()  # the identifiers of traits that its user must also have
    guessed: bool = False

    @property
    def personal(self) -> bool:
        return self.how in _ON_ITS_USER and not self.shared

    @cached_property
    def leaves(self) -> bool:
        """It takes its user away, or helps only if its user runs. So it is no use to one who stays behind."""
        return self.how == "teleports" or "escort" in self.traits or (self.personal and self.how != "wards")

    @cached_property
    def suggested(self) -> bool:
        return self.traits.isdisjoint(("harms_friends", "by_hand"))


# A table's own word, by identifier or by name. None says that it does not help.
Entries: TypeAlias = tuple[tuple[str, Help | None], ...]

_LONGER_THAN_A_ROUND = frozenset({"minute", "hour", "day", "shortRest", "longRest"})
_ON_OTHERS: dict[How, set[str]] = {
    "hinders": {"restrained", "paralyzed", "stunned", "incapacitated", "unconscious", "blinded"},
    "hides": {"invisible"},
    "frightens": {"frightened"},
}
_ON_SELF: dict[How, set[str]] = {"hides": {"invisible", "ethereal", "hiding"}, "wards": {"dodging"}}


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("escapes.toml").read_text(encoding="utf-8"))


@cache
def _headings(*path: str) -> dict[str, frozenset[Any]]:
    """One table of the file, turned round: for each identifier, the headings that it is listed under."""
    table = _data()
    for step in path:
        table = table[step]
    found: dict[str, frozenset[Any]] = defaultdict(frozenset)
    for heading, ids in table.items():
        for id_ in ids:
            found[id_] |= {heading}
    return found


def _entry(kind: str, id_: str, how: AnyHow, bonus: int) -> Help:
    effect = next(iter(_headings("effects")[id_]), "")
    return Help(
        how,
        bonus,
        effect=effect,
        shared=kind in _headings("shared")[id_],
        traits=_headings("traits")[id_],
        mends=_headings("mends", "friend")[id_],
        reach=int(next(iter(_headings("reach")[id_]), 1)),
        mends_own=_headings("mends", "own")[id_],
        inflicts=_headings("inflicts")[id_],
        seen_through=_headings("seen_through")[id_] | _headings("seen_through")[effect],
        only=_headings("only")[id_],
        never=frozenset(
            (int(year), each) for year in _data()["never"] for each in _headings("never", year)[id_]
        ),
        largest=next(iter(_headings("largest")[id_]), SIZES[-1]),
        flat=frozenset(int(year) for years in _headings("flat")[id_] for year in years.split()),
        needs=_headings("with")[id_],
    )


@cache
def labels() -> dict[str, dict[str, Help | None]]:
    """`escapes.toml`, as `spells` and `features`. They are apart because some share an identifier."""
    data = _data()
    found: dict[str, dict[str, Help | None]] = {
        kind: dict.fromkeys(ids) for kind, ids in data["no_help"].items()
    }
    found["features"] |= dict.fromkeys(data["unlisted"]["features"])
    tables = [("features", bonus, by_how) for bonus, by_how in data["features"].items()]
    for kind, bonus, by_how in [("spells", "1", data["spells"]), *tables]:
        found[kind] |= {id_: _entry(kind, id_, how, int(bonus)) for how, ids in by_how.items() for id_ in ids}
    return found


@cache
def price_of(what: str) -> float:
    return float(_data()["prices"][what])


def takes_too_long(feature: Feature) -> bool:
    return feature.activation in _LONGER_THAN_A_ROUND


def is_unlisted(feature: Feature) -> bool:
    """It is a lamp, a Multiattack or the like, which nobody would offer."""
    key = identify(feature, labels()["features"]) if feature.spell_level is None else None
    return not feature.unidentified and bool(key and _headings("unlisted")[key])


def _by_what_it_does(feature: Feature) -> Help | None:
    shared = not feature.on_self
    if feature.speed == "faster":
        return Help("speeds", shared=shared, guessed=True)
    for how, statuses in (_ON_SELF if feature.on_self else _ON_OTHERS).items():
        if given := frozenset(statuses.intersection(feature.statuses)):
            inflicts = frozenset() if how in _ON_ITS_USER else given
            return Help(how, shared=shared, inflicts=inflicts, guessed=True)
    return Help("hinders", guessed=True) if feature.speed == "slower" and shared else None


def look_up(feature: Feature, own: Entries = ()) -> Help | None:
    """None if it is not known to help. The table's own entries come first."""
    if feature.unidentified:
        return None
    listed = {key: help_ for name, help_ in reversed(own) for key in (name, slug(name))}
    for known in (listed, labels()["features" if feature.spell_level is None else "spells"]):
        if key := identify(feature, known):
            return known[key]
    return _by_what_it_does(feature)


def identity_of(feature: Feature) -> str:
    """The same for Web from a slot and Web from a wand. What is not listed goes by its name."""
    listed = labels()["features" if feature.spell_level is None else "spells"]
    return identify(feature, listed) or slug(feature.name)
