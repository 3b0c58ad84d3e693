"""Whether a spell, feature or item helps an escape: by its identifier, or else by what it does."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal, TypeAlias, get_args

from ...protocol.facts import Feature
from ...rules.fields import SIZES, Size
from .identity import identify, slug

# From the most use to a whole party to the least, which settles a tie between equal bonuses.
How: TypeAlias = Literal[
    "hinders", "blocks", "hides", "frightens", "teleports", "speeds", "distracts", "wards"
]
HOWS: tuple[How, ...] = get_args(How)


# Hiding, warding and frightening are no use to those who give chase.
_IN_PURSUIT = frozenset({"hinders", "blocks", "teleports", "speeds", "distracts"})


@dataclass(frozen=True)
class Foe:
    type: str  # empty if it is not known
    size: Size
    flies: bool


@dataclass(frozen=True)
class Chase:
    """What one side can tell of the other."""

    foes: frozenset[Foe]
    pursuing: bool
    edition: int


@dataclass(frozen=True)
class Help:
    how: How
    bonus: int = 1  # not for a spell, which gives its level
    only: frozenset[str] = frozenset()  # the types of creature that it works on; empty for all
    never: frozenset[tuple[int, str]] = frozenset()  # each edition, and a type that it fails on there
    largest: Size = SIZES[-1]
    ground: bool = False  # it does nothing to a pursuer that flies

    def works_in(self, chase: Chase) -> bool:
        """One foe that it works on is enough."""
        return (self.how in _IN_PURSUIT or not chase.pursuing) and any(
            (not self.only or foe.type in self.only)
            and (chase.edition, foe.type) not in self.never
            and SIZES.index(foe.size) <= SIZES.index(self.largest)
            and not (self.ground and foe.flies)
            for foe in chase.foes or [Foe("", "medium", flies=False)]
        )


# A table's own word, by identifier or by name. None says that it does not help.
Entries: TypeAlias = tuple[tuple[str, Help | None], ...]

_LONGER_THAN_A_ROUND = frozenset({"minute", "hour", "day", "shortRest", "longRest"})
_ON_OTHERS: dict[How, set[str]] = {
    "hinders": {"restrained", "paralyzed", "stunned", "incapacitated", "unconscious", "blinded", "prone"},
    "hides": {"invisible"},
    "frightens": {"frightened"},
}
_ON_SELF: dict[How, set[str]] = {"hides": {"invisible", "ethereal", "hiding"}, "wards": {"dodging"}}


@cache
def labels() -> dict[str, dict[str, Help | None]]:
    """`escapes.toml`, as `spells` and `features`. They are apart because some share an identifier."""
    data = tomllib.loads(files(__package__).joinpath("escapes.toml").read_text(encoding="utf-8"))

    def help_of(id_: str, how: How, bonus: int) -> Help:
        def listing(table: dict[str, list[str]]) -> list[str]:
            return [name for name, ids in table.items() if id_ in ids]

        never = ((int(year), each) for year, types in data["never"].items() for each in listing(types))
        return Help(
            how,
            bonus,
            only=frozenset(listing(data["only"])),
            never=frozenset(never),
            largest=next((size for size in SIZES if size in listing(data["largest"])), SIZES[-1]),
            ground=id_ in data["ground"]["only"],
        )

    def helping(by_how: dict[How, list[str]], bonus: int = 1) -> dict[str, Help | None]:
        return {id_: help_of(id_, how, bonus) for how, listed in by_how.items() for id_ in listed}

    found = {kind: dict.fromkeys(ids) for kind, ids in data["no_help"].items()}
    found["spells"] |= helping(data["spells"])
    for bonus, by_how in data["features"].items():
        found["features"] |= helping(by_how, int(bonus))
    return found


def takes_too_long(feature: Feature) -> bool:
    return feature.activation in _LONGER_THAN_A_ROUND


def _by_what_it_does(feature: Feature) -> Help | None:
    if feature.speed == "faster":
        return Help("speeds")
    for how, statuses in (_ON_SELF if feature.on_self else _ON_OTHERS).items():
        if statuses.intersection(feature.statuses):
            return Help(how)
    return Help("hinders") if feature.speed == "slower" and not feature.on_self else None


def look_up(feature: Feature, own: Entries = ()) -> Help | None:
    """None if it is not known to help. The table's own entries come first."""
    if feature.unidentified:
        return None
    listed = {key: help_ for name, help_ in reversed(own) for key in (name, slug(name))}
    for known in (listed, labels()["features" if feature.spell_level is None else "spells"]):
        if key := identify(feature, known):
            return known[key]
    return _by_what_it_does(feature)
