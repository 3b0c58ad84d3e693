"""The few changes that would raise the chance of escape most, each worked out by the rules themselves."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter, itemgetter

from .chances import all_ways, escape_ways
from .contest import Contest, Pairing
from .creatures import IMMOBILISING, INHIBITING, Standing, given_speeds, standing_with
from .encounter import Encounter
from .fields import Units
from .forces import Muster, tally
from .modifiers import (
    frightened_penalty,
    hampered,
    inhibited_penalty,
    sacrifice_bonus,
    sacrifice_halves,
    special,
    speed_bonus,
    terrain_penalty,
)
from .phrase import Phrase, say

SHOWN = 3

# The kind of change, who undergoes it, and the leads afterwards. Each kind offers one candidate, so a horde
# has no more of them than a duel. Only the modifiers that a change can move are worked out again.
_Change = tuple[str, list[Standing], list[int]]


@dataclass
class Hint:
    change: Phrase
    chance: Fraction
    gain: int  # on the roll, against the hardest opponent; it ranks hints when every chance is 0


def _gain_by_moving(pairing: Pairing, own: Muster, other: Muster, units: Units) -> int:
    """What the lead gains from the three modifiers that depend on movement, with these in the pairing."""
    gain = 0
    for sign, side, now, facing in ((1, pairing.flight, own, other), (-1, pairing.fight, other, own)):
        was = side.modifiers
        before = was.terrain.value + was.inhibited.value + was.speed.value
        after = terrain_penalty(now, hampered(now, facing)) + inhibited_penalty(now)
        gain += sign * (after + speed_bonus(now, facing, units) - before)
    return gain


def _freed(member: Standing, encounter: Encounter) -> Standing:
    creature = member.creature
    speeds = given_speeds(creature, encounter)
    if creature.normal_speeds is not None:
        speeds = speeds | {way: max(n, speeds.get(way, 0)) for way, n in creature.normal_speeds.items()}
    conditions = set(creature.conditions) - INHIBITING - IMMOBILISING[encounter.edition]
    return standing_with(creature, encounter, speeds, conditions, slowed=False)


def _own_changes(contest: Contest) -> Iterator[_Change]:
    own, encounter, flight = contest.fleeing, contest.encounter, contest.pairings[0].flight.modifiers
    pairings = list(zip(contest.leads, contest.pairings, strict=True))
    if own.frightened:
        yield "end_fear", own.frightened, [lead - flight.frightened.value for lead in contest.leads]
    if own.inhibited:
        free = tally(own.force, [_freed(m, encounter) if m.inhibited else m for m in own.members])
        # One that is no longer paralysed can also fight and contribute again.
        able = sacrifice_bonus(free.stayers) + special(free).value
        able -= flight.sacrifice.value + flight.special.value
        units = encounter.units
        leads = [lead + able + _gain_by_moving(p, free, p.fight.muster, units) for lead, p in pairings]
        yield "free", own.inhibited, leads
    if impeded := [m for m in own.members if m.impeded]:
        leads = []
        for lead, pairing in pairings:
            left = terrain_penalty(own, hampered(own, pairing.fight.muster, on_clear_ground=True))
            leads.append(lead + left - pairing.flight.modifiers.terrain.value)
        yield "clear_ground", impeded, leads
    runners = [m for m in own.members if not m.creature.stays_behind]
    if len(runners) > 1:
        strongest = max(runners, key=sacrifice_halves)
        gain = sacrifice_bonus([*own.stayers, strongest]) - flight.sacrifice.value
        yield "stay", [strongest], [lead + gain for lead in contest.leads]


def _opponents_changes(contest: Contest) -> Iterator[_Change]:
    leads, encounter = contest.leads, contest.encounter
    place = leads.index(min(leads))
    pairing, hardest = contest.pairings[place], contest.opponents[place]

    def gaining(gain: int) -> list[int]:
        return [*leads[:place], leads[place] + gain, *leads[place + 1 :]]

    if calm := next((m for m in hardest.members if not m.frightened), None):
        scared = frightened_penalty(hardest, [*hardest.frightened, calm])
        yield "frighten", [calm], gaining(pairing.fight.modifiers.frightened.value - scared)
    fastest = max(hardest.members, key=attrgetter("speed"))
    if fastest.speed:
        creature = fastest.creature
        speeds, conditions = given_speeds(creature, encounter), [*creature.conditions, "restrained"]
        restrained = standing_with(creature, encounter, speeds, conditions, slowed=None)
        held = tally(hardest.force, [restrained if m is fastest else m for m in hardest.members])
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
            found.append((ways, gain, kind, members))
    total = all_ways(len(contest.leads), disadvantage)
    return [
        Hint(say(f"hint.{kind}", names=[m.creature.name for m in members]), Fraction(ways, total), gain)
        for ways, gain, kind, members in sorted(found, key=itemgetter(0, 1), reverse=True)[:SHOWN]
    ]
