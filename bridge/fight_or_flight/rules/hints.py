"""The few changes that would raise the chance of escape most, each worked out by the rules themselves."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from .chances import escape_chance
from .contest import Contest
from .creatures import IMMOBILISING, INHIBITING, Standing, given_speeds, standing
from .encounter import Creature, Encounter
from .forces import Muster, tally
from .modifiers import sacrifice_power
from .phrase import Phrase, say

SHOWN = 3

# Each kind of change offers one candidate, so a horde has no more of them than a duel.
_Change = tuple[str, Muster, list[Standing], list[Creature]]


@dataclass(slots=True)
class Hint:
    change: Phrase
    chance: Fraction
    gain: int  # on the roll, against the hardest opponent; it ranks hints when every chance is 0


def _without(creature: Creature, conditions: frozenset[str]) -> list[str]:
    return [condition for condition in creature.conditions if condition not in conditions]


def _freed(creature: Creature, encounter: Encounter) -> Creature:
    speeds = given_speeds(creature, encounter)
    if creature.normal_speeds is not None:
        speeds = speeds | {way: max(n, speeds.get(way, 0)) for way, n in creature.normal_speeds.items()}
    conditions = _without(creature, INHIBITING | IMMOBILISING[encounter.edition])
    return replace(creature, speeds=speeds, slowed=False, conditions=conditions)


def _changes(contest: Contest) -> Iterator[_Change]:
    own = contest.fleeing
    if afraid := [m for m in own.members if m.frightened]:
        fear = frozenset({"frightened"})
        yield (
            "end_fear",
            own,
            afraid,
            [replace(m.creature, conditions=_without(m.creature, fear)) for m in afraid],
        )
    if inhibited := [m for m in own.members if m.inhibited]:
        yield "free", own, inhibited, [_freed(m.creature, contest.encounter) for m in inhibited]
    if impeded := [m for m in own.members if m.impeded]:
        yield "clear_ground", own, impeded, [replace(m.creature, impeded=False) for m in impeded]
    runners = [m for m in own.members if not m.creature.stays_behind]
    if len(runners) > 1:
        strongest = max(runners, key=sacrifice_power)
        yield "stay", own, [strongest], [replace(strongest.creature, stays_behind=True)]

    hardest = contest.opponents[contest.leads.index(min(contest.leads))]
    if calm := next((m for m in hardest.members if not m.frightened), None):
        scared = replace(calm.creature, conditions=[*calm.creature.conditions, "frightened"])
        yield "frighten", hardest, [calm], [scared]
    fastest = max(hardest.members, key=lambda member: member.speed)
    if fastest.speed:
        held = replace(fastest.creature, slowed=None, conditions=[*fastest.creature.conditions, "restrained"])
        yield "restrain", hardest, [fastest], [held]


def hints(contest: Contest) -> list[Hint]:
    if contest.foregone:
        return []
    now = escape_chance(contest.leads, contest.disadvantage)
    found = []
    for kind, side, before, after in _changes(contest):
        swapped = {id(old): standing(new, contest.encounter) for old, new in zip(before, after, strict=True)}
        changed = tally(side.force, [swapped.get(id(member), member) for member in side.members])
        fleeing, *opponents = [changed if m is side else m for m in (contest.fleeing, *contest.opponents)]
        leads = Contest(contest.encounter, (fleeing, opponents)).leads
        chance, gain = escape_chance(leads, contest.disadvantage), min(leads) - min(contest.leads)
        if chance > now or (not chance and not now and gain > 0):
            found.append(Hint(say(f"hint.{kind}", names=[each.name for each in after]), chance, gain))
    return sorted(found, key=lambda hint: (hint.chance, hint.gain), reverse=True)[:SHOWN]
