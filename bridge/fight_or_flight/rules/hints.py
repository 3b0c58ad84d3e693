"""The few changes that would raise the chance of escape most. Each is a changed encounter, played anew."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, TypeAlias

from .contest import Contest
from .creatures import IMMOBILISING, INHIBITING, Standing, given_speeds
from .encounter import Creature, Encounter
from .modifiers import sacrifice_power
from .phrase import Phrase, say

SHOWN = 3

Kind: TypeAlias = Literal["end_fear", "free", "clear_ground", "stay", "frighten", "restrain"]


@dataclass
class Hint:
    kind: Kind
    creatures: list[Creature]  # who undergoes it; the last two kinds name an opponent
    chance: Fraction
    gain: int  # on the roll, against the hardest opponent; it ranks hints when every chance is 0

    @property
    def change(self) -> Phrase:
        return say(
            f"hint.{self.kind}", names=[each.name for each in self.creatures for _ in range(each.count)]
        )


def after(kind: Kind, creature: Creature, encounter: Encounter) -> Creature:
    """The creature once a hint has been followed."""
    match kind:
        case "end_fear":
            return replace(
                creature, conditions=[each for each in creature.conditions if each != "frightened"]
            )
        case "free":
            speeds, normal = given_speeds(creature, encounter), creature.normal_speeds or {}
            restored = speeds | {way: max(speed, speeds.get(way, 0)) for way, speed in normal.items()}
            ended = INHIBITING | IMMOBILISING[encounter.edition]
            conditions = [each for each in creature.conditions if each not in ended]
            return replace(creature, speeds=restored, conditions=conditions, slowed=False)
        case "clear_ground":
            return replace(creature, impeded=False)
        case "stay":
            return replace(creature, stays_behind=True)
        case "frighten":
            return replace(creature, conditions=[*creature.conditions, "frightened"])
        case "restrain":
            return replace(creature, conditions=[*creature.conditions, "restrained"], slowed=None)


def _candidates(contest: Contest) -> Iterator[tuple[Kind, list[Standing]]]:
    """One of each kind, so that a horde has no more of them than a duel."""
    own, settings = contest.fleeing, contest.encounter.settings
    yield "end_fear", own.frightened
    yield "free", own.inhibited
    yield "clear_ground", [member for member in own.members if member.impeded]
    if len(own.runners) > 1:
        yield (
            "stay",
            [max(own.runners, key=lambda m: Fraction(sacrifice_power(m, settings), m.creature.count))],
        )
    hardest = contest.opponents[contest.leads.index(min(contest.leads))]
    yield "frighten", [member for member in hardest.members if not member.frightened][:1]
    fastest = max(hardest.members, key=lambda member: member.speed)
    if fastest.speed:
        yield "restrain", [fastest]


def _hint(contest: Contest, kind: Kind, members: list[Standing]) -> Hint:
    creatures = [member.creature for member in members]
    then = contest.changed(creatures, lambda creature: after(kind, creature, contest.encounter))
    return Hint(kind, creatures, then.escape, gain=min(then.leads) - min(contest.leads))


def hints(contest: Contest) -> list[Hint]:
    if contest.foregone:
        return []
    tried = [_hint(contest, kind, members) for kind, members in _candidates(contest) if members]
    helpful = [
        hint for hint in tried if hint.chance > contest.escape or (not contest.escape and hint.gain > 0)
    ]
    return sorted(helpful, key=lambda hint: (hint.chance, hint.gain), reverse=True)[:SHOWN]
