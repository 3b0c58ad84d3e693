"""The few changes that would raise the chance of escape most, each worked out by the rules themselves."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter

from .chances import escape_chance, escape_ways
from .contest import Contest, Pairing
from .creatures import IMMOBILISING, INHIBITING, Standing, given_speeds, standing_with
from .encounter import Encounter
from .fields import Units
from .forces import Muster, tally
from .modifiers import frightened, inhibited, sacrifice_bonus, sacrifice_halves, special, speed_bonus, terrain
from .phrase import Phrase, say

SHOWN = 3

# The kind of change, who undergoes it, and the leads afterwards. Each kind offers one candidate, so a horde
# has no more of them than a duel. Only the modifiers that a change can move are worked out again.
_Change = tuple[str, list[Standing], list[int]]


@dataclass(slots=True)
class Hint:
    change: Phrase
    chance: Fraction
    gain: int  # on the roll, against the hardest opponent; it ranks hints when every chance is 0


def _with(side: Muster, changed: list[Standing]) -> Muster:
    by_creature = {id(member.creature): member for member in changed}
    return tally(side.force, [by_creature.get(id(member.creature), member) for member in side.members])


def _gain_by_moving(pairing: Pairing, own: Muster, other: Muster, units: Units) -> int:
    """What the lead gains from the three modifiers that depend on movement, with these in the pairing."""
    gain = 0
    for sign, side, now, facing in ((1, pairing.flight, own, other), (-1, pairing.fight, other, own)):
        before = side["terrain"].value + side["inhibited"].value + side["speed"].value
        after = terrain(now, facing).value + inhibited(now).value + speed_bonus(now, facing, units)
        gain += sign * (after - before)
    return gain


def _freed(member: Standing, encounter: Encounter) -> Standing:
    creature = member.creature
    speeds = given_speeds(creature, encounter)
    if creature.normal_speeds is not None:
        speeds = speeds | {way: max(n, speeds.get(way, 0)) for way, n in creature.normal_speeds.items()}
    conditions = set(creature.conditions) - INHIBITING - IMMOBILISING[encounter.edition]
    return standing_with(creature, encounter, speeds, conditions, slowed=False)


def _own_changes(contest: Contest) -> Iterator[_Change]:
    own, encounter, flight = contest.fleeing, contest.encounter, contest.pairings[0].flight
    if afraid := [m for m in own.members if m.frightened]:
        yield "end_fear", afraid, [lead - flight["frightened"].value for lead in contest.leads]
    if held := [m for m in own.members if m.inhibited]:
        free = _with(own, [_freed(member, encounter) for member in held])
        gains = [_gain_by_moving(p, free, p.fight.muster, encounter.units) for p in contest.pairings]
        # One that is no longer paralysed can also fight and contribute again.
        able = sacrifice_bonus([m for m in free.members if m.creature.stays_behind]) + special(free).value
        able -= flight["sacrifice"].value + flight["special"].value
        yield "free", held, [lead + gain + able for lead, gain in zip(contest.leads, gains, strict=True)]
    if impeded := [m for m in own.members if m.impeded]:
        clear = _with(own, [m.but(frightened=m.frightened, impeded=False) for m in impeded])
        gains = [terrain(clear, p.fight.muster).value - p.flight["terrain"].value for p in contest.pairings]
        yield "clear_ground", impeded, [lead + gain for lead, gain in zip(contest.leads, gains, strict=True)]
    runners = [m for m in own.members if not m.creature.stays_behind]
    if len(runners) > 1:
        strongest = max(runners, key=sacrifice_halves)
        stayers = [m for m in own.members if m.creature.stays_behind or m is strongest]
        gain = sacrifice_bonus(stayers) - flight["sacrifice"].value
        yield "stay", [strongest], [lead + gain for lead in contest.leads]


def _opponents_changes(contest: Contest) -> Iterator[_Change]:
    leads, encounter = contest.leads, contest.encounter
    place = leads.index(min(leads))
    pairing, hardest = contest.pairings[place], contest.opponents[place]

    def gaining(gain: int) -> list[int]:
        return [*leads[:place], leads[place] + gain, *leads[place + 1 :]]

    if calm := next((m for m in hardest.members if not m.frightened), None):
        scared = _with(hardest, [calm.but(frightened=True, impeded=calm.impeded)])
        yield "frighten", [calm], gaining(pairing.fight["frightened"].value - frightened(scared).value)
    fastest = max(hardest.members, key=lambda member: member.speed)
    if fastest.speed:
        creature = fastest.creature
        speeds, conditions = given_speeds(creature, encounter), [*creature.conditions, "restrained"]
        held = _with(hardest, [standing_with(creature, encounter, speeds, conditions, slowed=None)])
        yield "restrain", [fastest], gaining(_gain_by_moving(pairing, contest.fleeing, held, encounter.units))


def hints(contest: Contest) -> list[Hint]:
    if contest.foregone:
        return []
    disadvantage, hardest = contest.disadvantage, min(contest.leads)
    now = escape_ways(contest.leads, disadvantage)
    found = []
    for kind, members, leads in (*_own_changes(contest), *_opponents_changes(contest)):
        ways, gain = escape_ways(leads, disadvantage), min(leads) - hardest
        if ways > now or (not ways and not now and gain > 0):
            found.append((ways, gain, say(f"hint.{kind}", names=[m.creature.name for m in members]), leads))
    best = sorted(found, key=itemgetter(0, 1), reverse=True)[:SHOWN]
    return [Hint(change, escape_chance(leads, disadvantage), gain) for _, gain, change, leads in best]
