"""One function for each modifier of the contest. One that does not apply is kept, at 0, with why.

A `_penalty` or `_bonus` function gives the number alone, for a what-if that needs no reason.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .creatures import TEN_FEET, Standing
from .encounter import Creature
from .fields import Exact, Units
from .forces import Muster, heads
from .phrase import Phrase, figure, say


@dataclass
class Modifier:
    name: str
    value: int
    reason: Phrase
    creatures: Sequence[Creature] = ()


class Modifiers(NamedTuple):
    outnumbered: Modifier
    terrain: Modifier
    frightened: Modifier
    inhibited: Modifier
    speed: Modifier
    sacrifice: Modifier
    special: Modifier
    adjustment: Modifier


def _creatures(members: list[Standing]) -> list[Creature]:
    return [member.creature for member in members]


def share(affected: int, of: int) -> int:
    if not affected:
        return 0
    if affected == of:
        return -10
    return -5 if 2 * affected >= of else -2


def outnumbered(own: Muster, other: Muster, *, fleeing: bool) -> Modifier:
    if own.colossals:
        return Modifier("outnumbered", 0, say("reason.outnumbered.colossal"), _creatures(own.colossals))
    ours, theirs = own.half_size, other.half_size
    if theirs >= 10 * ours:
        value, key = -10, "reason.outnumbered.surrounded"
    elif theirs >= 2 * ours:
        value, key = -5, "reason.outnumbered.vastly"
    elif 2 * theirs >= 3 * ours:
        value, key = -2, "reason.outnumbered.partially"
    else:
        value, key = 0, "reason.outnumbered.no"
    if fleeing and other.colossals:
        colossals = _creatures(other.colossals)
        healthy = [each for each in colossals if 2 * each.hit_points[0] > each.hit_points[1]]
        if healthy and value > -5:
            return Modifier("outnumbered", -5, say("reason.outnumbered.healthy"), healthy)
        resisting = [each for each in colossals if each.legendary_resistances]
        if resisting and value > -2:
            return Modifier("outnumbered", -2, say("reason.outnumbered.resisting"), resisting)
    reason = say(key, own=figure(ours, 2), other=figure(theirs, 2))
    return Modifier("outnumbered", value, reason, _creatures(other.members) if value else ())


def hampered(own: Muster, other: Muster, *, on_clear_ground: bool = False) -> list[Standing]:
    """Those who are impeded, or lack a speed type that the other Force is using."""
    using = set(other.using)
    return [
        member
        for member in own.members
        if ((member.impeded and not on_clear_ground) or not member.has >= using)
        and member.creature.size != "colossal"
    ]


def terrain_penalty(own: Muster, affected: list[Standing]) -> int:
    return share(heads(affected), own.heads - heads(own.colossals)) if affected else 0


def terrain(own: Muster, other: Muster) -> Modifier:
    of = own.heads - heads(own.colossals)
    if not of:
        return Modifier("terrain", 0, say("reason.terrain.colossal"), _creatures(own.colossals))
    affected = hampered(own, other)
    if not affected:
        return Modifier("terrain", 0, say("reason.terrain.no"))
    lacking = [say(f"way.{way}") for way in other.using if any(way not in each.has for each in affected)]
    cause = "impeded" if not lacking else "both" if any(each.impeded for each in affected) else "lacking"
    reason = say(f"reason.terrain.{cause}", count=heads(affected), of=of, ways=lacking)
    return Modifier("terrain", terrain_penalty(own, affected), reason, _creatures(affected))


def _hindrance(own: Muster, affected: list[Standing], colossal_affected: bool) -> int:
    value = share(heads(affected), own.heads)
    if not own.colossals:
        return value
    return 2 * value if colossal_affected else -(-value // 2)


def _hindered(name: str, own: Muster, affected: list[Standing], colossal_affected: bool) -> Modifier:
    if not affected:
        return Modifier(name, 0, say(f"reason.{name}.no"))
    how = "some" if not own.colossals else "doubled" if colossal_affected else "halved"
    reason = say(f"reason.{name}.{how}", count=heads(affected), of=own.heads)
    return Modifier(name, _hindrance(own, affected, colossal_affected), reason, _creatures(affected))


def _colossal_afraid(own: Muster, afraid: list[Standing]) -> bool:
    return bool(own.colossals) and any(member.creature.size == "colossal" for member in afraid)


def frightened_penalty(own: Muster, afraid: list[Standing]) -> int:
    return _hindrance(own, afraid, _colossal_afraid(own, afraid))


def frightened(own: Muster) -> Modifier:
    return _hindered("frightened", own, own.frightened, _colossal_afraid(own, own.frightened))


def _colossal_held(own: Muster) -> bool:
    return bool(own.colossals) and not all(member.speed for member in own.colossals)


def inhibited_penalty(own: Muster) -> int:
    return _hindrance(own, own.inhibited, _colossal_held(own))


def inhibited(own: Muster) -> Modifier:
    return _hindered("inhibited", own, own.inhibited, _colossal_held(own))


def speed_bonus(own: Muster, other: Muster, units: Units) -> int:
    # Both averages are multiplied out by both head counts, so nothing is divided.
    lead = own.speed_sum * other.heads - other.speed_sum * own.heads
    ten = TEN_FEET[units] * own.heads * other.heads
    return 10 if lead >= 6 * ten else 5 if lead >= 3 * ten else 2 if lead >= ten else 0


def speed(own: Muster, other: Muster, units: Units) -> Modifier:
    value = speed_bonus(own, other, units)
    reason = say(
        "reason.speed.ahead" if value else "reason.speed.no",
        own=figure(own.speed_sum, own.heads),
        other=figure(other.speed_sum, other.heads),
        needed=TEN_FEET[units] * {0: 1, 2: 1, 5: 3, 10: 6}[value],
        units=units,
    )
    if own.doubling:
        return Modifier("speed", value, say("reason.speed.doubled", reason=reason), _creatures(own.doubling))
    return Modifier("speed", value, reason, _creatures(own.members) if value else ())


def sacrifice_halves(member: Standing) -> Exact:
    """What one creature gives by staying: its level, or half its CR. In halves, so as not to divide."""
    if member.helpless:
        return 0
    return 2 * (member.creature.level or 0) or member.creature.cr or 0


def sacrifice_bonus(stayers: list[Standing]) -> int:
    return sum([sacrifice_halves(member) * member.creature.count for member in stayers]) // 2


def sacrifice(own: Muster, *, fleeing: bool) -> Modifier:
    if not fleeing:
        return Modifier("sacrifice", 0, say("reason.sacrifice.pursuer"))
    stayers = own.stayers
    if not stayers:
        return Modifier("sacrifice", 0, say("reason.sacrifice.no"))
    value = sacrifice_bonus(stayers)
    key = "reason.sacrifice.helpless" if any(m.helpless for m in stayers) else "reason.sacrifice.some"
    return Modifier("sacrifice", value, say(key, count=heads(stayers)), _creatures(stayers))


def special(own: Muster) -> Modifier:
    offering = own.contributors
    if not offering:
        return Modifier("special", 0, say("reason.special.no"))
    able = [member.creature for member in offering if not member.helpless]
    value = sum(each.contribution.bonus * each.count for each in able if each.contribution)
    key = "reason.special.some" if len(able) == len(offering) else "reason.special.helpless"
    return Modifier("special", value, say(key, count=heads(offering)), _creatures(offering))


def adjustment(own: Muster) -> Modifier:
    value, label = own.force.adjustment, own.force.adjustment_label
    key = "no" if not value else "labelled" if label else "some"
    return Modifier("adjustment", value, say(f"reason.adjustment.{key}", label=label))


def modifiers(own: Muster, other: Muster, units: Units, *, fleeing: bool) -> Modifiers:
    return Modifiers(
        outnumbered(own, other, fleeing=fleeing),
        terrain(own, other),
        frightened(own),
        inhibited(own),
        speed(own, other, units),
        sacrifice(own, fleeing=fleeing),
        special(own),
        adjustment(own),
    )
