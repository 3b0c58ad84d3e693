"""Whether a spell, feature or item would do anything against these foes, in this place."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ...protocol.snapshot import CreatureFacts
from ...rules.creatures import Standing
from ...rules.fields import SIZES, Exact, Place, Size
from .escapes import Help
from .names import known_type

_IN_PURSUIT = frozenset({"hinders", "blocks", "teleports", "speeds", "distracts", "counters", "mends"})
_NEEDS_A_FAILED_SAVE = frozenset({"hinders", "frightens", "distracts"})
_FAILS_IN: dict[Place, frozenset[str]] = {
    "open": frozenset({"wet"}),
    "enclosed": frozenset({"wet", "flight", "outdoors"}),
    "underwater": frozenset({"dry", "flight", "outdoors"}),
}
_FEW_HIT_POINTS = 30  # about what the dice of Sleep or Color Spray can overcome
_LITTLE_WIT = 5  # an Intelligence at which many creatures have no language

Doubt: TypeAlias = Literal["resisted", "sensed", "unheeded"]


@dataclass(frozen=True)
class Foe:
    type: str = ""  # empty if it is not known
    size: Size = "medium"
    aloft: bool = False  # it flies, floats or swims
    flying: bool = False
    immunities: frozenset[str] = frozenset()
    senses: frozenset[str] = frozenset()
    resists: bool = False  # it has a Legendary Resistance left
    sturdy: bool = False
    dim: bool = False
    rank: Exact = 0  # its level or CR

    def is_open_to(self, help_: Help, edition: int) -> bool:
        traits = help_.traits
        return not (
            (help_.only and self.type not in help_.only)
            or (edition, self.type) in help_.never
            or SIZES.index(self.size) > SIZES.index(help_.largest)
            or (self.aloft and "ground" in traits)
            or (self.flying and "near" in traits)
            or (self.sturdy and "weak" in traits and edition == 2014)
            or self.immunities & help_.inflicts
        )

    def doubt(self, help_: Help) -> Doubt | None:
        """Senses reach only so far, and Legendary Resistance runs out. So this is a doubt, and no bar."""
        if self.resists and help_.how in _NEEDS_A_FAILED_SAVE and "no_save" not in help_.traits:
            return "resisted"
        if self.senses & help_.seen_through:
            return "sensed"
        return "unheeded" if self.dim and "words" in help_.traits else None


def _is_aloft(member: Standing) -> bool:
    """A ghost keeps off the ground even where there is no room to fly."""
    speeds = member.creature.speeds or {}
    return member.way in ("fly", "swim") or bool(speeds.get("fly") and not speeds.get("walk"))


def as_seen(member: Standing, facts: CreatureFacts) -> Foe:
    """What anyone can tell by looking."""
    return Foe(known_type(facts), member.creature.size, _is_aloft(member), member.way == "fly")


def in_truth(member: Standing, facts: CreatureFacts) -> Foe:
    """What only the GM knows."""
    creature = member.creature
    return Foe(
        facts.creature_type,
        creature.size,
        _is_aloft(member),
        member.way == "fly",
        immunities=frozenset(facts.immunities),
        senses=frozenset(facts.senses),
        resists=creature.legendary_resistances > 0,
        sturdy=creature.hit_points[0] > _FEW_HIT_POINTS,
        dim=facts.intelligence is not None and facts.intelligence <= _LITTLE_WIT,
        rank=creature.level or creature.cr or 0,
    )


@dataclass(frozen=True)
class Chase:
    """One side's view of the other."""

    foes: frozenset[Foe]
    pursuing: bool
    edition: int
    place: Place = "open"

    def suits(self, help_: Help) -> bool:
        """One foe that it works on is enough."""
        fits_its_role = help_.how in _IN_PURSUIT if self.pursuing else help_.how != "counters"
        return (
            fits_its_role
            and _FAILS_IN[self.place].isdisjoint(help_.traits)
            and any(foe.is_open_to(help_, self.edition) for foe in self.foes or [Foe()])
        )

    def doubt(self, help_: Help) -> Doubt | None:
        """Why every foe that it works on may ignore it. What stops only one is aimed at the strongest."""
        exposed = [foe for foe in self.foes if foe.is_open_to(help_, self.edition)]
        aimed_at = max((foe.rank for foe in exposed), default=0) if "single" in help_.traits else 0
        doubts = {foe.doubt(help_) for foe in exposed if foe.rank >= aimed_at}
        return None if None in doubts else min(filter(None, doubts), default=None)
