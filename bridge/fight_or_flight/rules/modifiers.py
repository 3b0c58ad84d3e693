"""One function for each modifier of the contest. One that does not apply is kept, at 0, with why."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from math import floor, trunc
from operator import attrgetter
from typing import Literal, Self

from .contributions import worth
from .creatures import Standing
from .encounter import MODIFIER_NAMES, Creature, Encounter
from .fields import PLACES, TEN_FEET, Exact, likeness, simplest
from .forces import Muster, heads
from .phrase import Phrase, figure, figures, percent, say, term
from .settings import HouseModifier, OutnumberedStep, Settings, SpeedStep


@dataclass(frozen=True, kw_only=True)
class Shown:
    """What players may be shown of a modifier, if they may see its Force's at all. By default, nothing."""

    label: bool = False
    value: Literal["never", "if_owned", "always"] = "never"  # if_owned: players own each of its creatures
    reason: bool | Phrase = False  # its own reason and creatures, or a phrase to show in their place


_FOOT = {units: simplest(Fraction(length, 10)) for units, length in TEN_FEET.items()}

_WHOLE = Shown(label=True, value="always", reason=True)
# The real reason of a comparison gives away the other side's numbers.
_SIZE = Shown(label=True, value="always", reason=say("why.outnumbered"))
_SPEED = Shown(label=True, value="always", reason=say("why.speed"))
# These two values would give away a Colossal's hit points, and a CR.
_COLOSSAL = Shown(label=True, reason=say("why.colossal"))
_SACRIFICE = Shown(label=True, value="if_owned", reason=True)


@dataclass
class Modifier:
    name: str
    detected: int  # what the rules give, which `reason` explains
    why: Phrase | Callable[[], Phrase]  # wording figures is slow, and a hint needs only the number
    creatures: Sequence[Creature] = ()
    override: int | None = None
    house_name: str | None = None  # for a modifier of the GM's own
    shown: Shown = Shown()

    def showing(self, shown: Shown) -> Self:
        self.shown = shown
        return self

    @property
    def reason(self) -> Phrase:
        return self.why() if callable(self.why) else self.why

    @property
    def value(self) -> int:
        return self.detected if self.override is None else self.override

    @property
    def label(self) -> Phrase:
        return (
            say("modifier.house", name=self.house_name) if self.house_name else say(f"modifier.{self.name}")
        )


@dataclass(kw_only=True)
class Modifiers:
    outnumbered: Modifier
    terrain: Modifier
    frightened: Modifier
    inhibited: Modifier
    speed: Modifier
    sacrifice: Modifier
    special: Modifier
    adjustment: Modifier
    house: list[Modifier]

    def __iter__(self) -> Iterator[Modifier]:
        return chain(attrgetter(*MODIFIER_NAMES)(self), self.house)


def _creatures(members: list[Standing]) -> list[Creature]:
    return [member.creature for member in members]


def share(affected: int, of: int, settings: Settings) -> int:
    if not affected:
        return 0
    if affected == of:
        return settings.share.all
    return settings.share.half if 2 * affected >= of else settings.share.some


def _by_size(own: Muster, other: Muster, settings: Settings) -> Modifier:
    def step_at(ours: Exact, theirs: Exact) -> OutnumberedStep | None:
        reached = [step for step in settings.outnumbered if ours < theirs and step.ratio * ours <= theirs]
        return max(reached, key=lambda step: step.ratio, default=None)

    def why() -> Phrase:
        ours, theirs = figures(own.size, other.size, step_at)
        if not step:
            return say("reason.outnumbered.no", own=ours, other=theirs)
        return say("reason.outnumbered.by", own=ours, other=theirs, ratio=figure(step.ratio, places=3))

    step = step_at(own.size, other.size)
    if not step:
        return Modifier("outnumbered", 0, why)
    return Modifier("outnumbered", step.modifier, why, _creatures(other.members))


def outnumbered(own: Muster, other: Muster, settings: Settings, *, fleeing: bool) -> Modifier:
    if own.colossals:
        reason = say("reason.outnumbered.colossal")
        return Modifier("outnumbered", 0, reason, _creatures(own.colossals), shown=_SIZE)
    causes = [_by_size(own, other, settings)]
    colossals, penalty = _creatures(other.colossals) if fleeing else [], settings.fleeing_colossal
    above = penalty.healthy_above
    if healthy := [each for each in colossals if each.hit_points[0] > above * each.hit_points[1]]:
        reason = say("reason.outnumbered.healthy")
        if 2 * above != 1:
            reason = say("reason.outnumbered.healthy_above", share=percent(Fraction(above)))
        causes.append(Modifier("outnumbered", penalty.healthy, reason, healthy))
    if resisting := [each for each in colossals if each.legendary_resistances]:
        reason = say("reason.outnumbered.resisting")
        causes.append(Modifier("outnumbered", penalty.resisting, reason, resisting))
    return min(causes, key=lambda cause: cause.value).showing(_COLOSSAL if colossals else _SIZE)


def terrain(own: Muster, other: Muster, settings: Settings) -> Modifier:
    members = [member for member in own.members if not member.colossal]
    if not members:
        return Modifier("terrain", 0, say("reason.terrain.colossal"), _creatures(own.colossals))
    affected = [member for member in members if member.impeded or not member.has.issuperset(other.using)]
    if not affected:
        return Modifier("terrain", 0, say("reason.terrain.no"))
    lacking = [say(f"way.{way}") for way in other.using if any(way not in each.has for each in affected)]
    cause = "impeded" if not lacking else "both" if any(each.impeded for each in affected) else "lacking"
    count, of = heads(affected), heads(members)
    reason = say(f"reason.terrain.{cause}", count=count, of=of, ways=lacking, others=other.heads)
    return Modifier("terrain", share(count, of, settings), reason, _creatures(affected))


def _hindered(
    name: str, own: Muster, affected: list[Standing], settings: Settings, *, colossal_affected: bool
) -> Modifier:
    if not affected:
        return Modifier(name, 0, say(f"reason.{name}.no"))
    count, factors = heads(affected), settings.colossal_factors
    value, reason = share(count, own.heads, settings), say(f"reason.{name}.some", count=count, of=own.heads)
    if own.colossals:
        factor = factors.affected if colossal_affected else factors.unaffected
        value = trunc(value * factor)
        if factor == (2 if colossal_affected else Fraction(1, 2)):
            how = "doubled" if colossal_affected else "halved"
            reason = say(f"reason.{name}.{how}", **reason["args"])
        else:
            reason = say("reason.colossal_factor", reason=reason, factor=figure(factor, places=3))
    return Modifier(name, value, reason, _creatures(affected))


def frightened(own: Muster, settings: Settings) -> Modifier:
    suffers = any(member.frightened for member in own.colossals)
    return _hindered("frightened", own, own.frightened, settings, colossal_affected=suffers)


def inhibited(own: Muster, settings: Settings) -> Modifier:
    suffers = any(not member.speed for member in own.colossals)
    return _hindered("inhibited", own, own.inhibited, settings, colossal_affected=suffers)


def speed(own: Muster, other: Muster, encounter: Encounter) -> Modifier:
    settings, foot = encounter.settings, _FOOT[encounter.units]
    if not settings.speed:
        return Modifier("speed", 0, say("reason.speed.unused"))

    def step_at(ours: Exact, theirs: Exact) -> SpeedStep | None:
        if ours <= theirs:
            return None
        lead = ours - theirs
        reached = [step for step in settings.speed if lead >= step.lead * foot]
        return max(reached, key=lambda step: step.lead, default=None)

    def why() -> Phrase:
        ours, theirs = figures(own.speed, other.speed, step_at, places=PLACES[encounter.units])
        needed = figure((step.lead if step else min(each.lead for each in settings.speed)) * foot, places=3)
        ahead, level = ("ahead_multiplied", "no_multiplied") if multiplied else ("ahead", "no")
        key = ahead if step else level
        return say(f"reason.speed.{key}", own=ours, other=theirs, needed=needed, units=encounter.units)

    step = step_at(own.speed, other.speed)
    multiplied = [each for each in _creatures(own.members) if each.legendary_actions or each.monstrous]
    if not step:
        return Modifier("speed", 0, why, multiplied)
    return Modifier("speed", step.modifier, why, multiplied or _creatures(own.members))


def sacrifice_power(member: Standing, settings: Settings) -> Exact:
    """What an entry gives by staying, before the Force's sum is rounded down."""
    creature, rates = member.creature, settings.sacrifice
    if member.helpless:
        return 0
    each = creature.level * rates.per_level if creature.level else (creature.cr or 0) * rates.per_cr
    return each * creature.count


def sacrifice(own: Muster, settings: Settings, *, fleeing: bool) -> Modifier:
    if not fleeing:
        return Modifier("sacrifice", 0, say("reason.sacrifice.pursuer"))
    stayers, rates = own.stayers, settings.sacrifice
    if not stayers:
        return Modifier("sacrifice", 0, say("reason.sacrifice.no"))
    value = floor(sum(sacrifice_power(member, settings) for member in stayers))
    if any(member.helpless for member in stayers):
        reason = say("reason.sacrifice.helpless", count=heads(stayers))
    else:
        per_level, per_cr = figure(rates.per_level, places=3), figure(rates.per_cr, places=3)
        reason = say("reason.sacrifice.rated", count=heads(stayers), per_level=per_level, per_cr=per_cr)
    return Modifier("sacrifice", value, reason, _creatures(stayers))


def special(own: Muster, settings: Settings) -> Modifier:
    offering = own.contributors
    if not offering:
        return Modifier("special", 0, say("reason.special.no"))
    able = [member.creature for member in offering if not member.helpless]
    value = sum(worth(each.contribution, settings) * each.count for each in able if each.contribution)
    key = "reason.special.some" if len(able) == len(offering) else "reason.special.helpless"
    return Modifier("special", value, say(key, count=heads(offering)), _creatures(offering))


def adjustment(own: Muster) -> Modifier:
    value, label = own.force.adjustment, own.force.adjustment_label
    key = "no" if not value else "labelled" if label else "some"
    return Modifier("adjustment", value, say(f"reason.adjustment.{key}", label=label))


def house(rule: HouseModifier, own: Muster, encounter: Encounter, *, fleeing: bool) -> Modifier:
    affected: list[Standing] = []
    if rule.applies_to == ("pursuers" if fleeing else "fleeing"):
        times, reason = 0, say(f"reason.house.{rule.applies_to}")
    elif rule.condition is None:
        times = int(likeness(rule.name) in map(likeness, encounter.switches))
        reason = say("reason.house.on" if times else "reason.house.off")
    else:
        affected = [
            m for m in own.members if likeness(rule.condition) in map(likeness, m.creature.conditions)
        ]
        count = heads(affected)
        enough = {"any": count > 0, "half": 2 * count >= own.heads, "all": count == own.heads}
        times = count if rule.heads == "each" else int(enough[rule.heads])
        reason = say(f"reason.house.{rule.heads}", count=count, of=own.heads, condition=term(rule.condition))
    return Modifier(rule.key, times * rule.value, reason, _creatures(affected), house_name=rule.name)


def modifiers(own: Muster, other: Muster, encounter: Encounter, *, fleeing: bool) -> Modifiers:
    settings = encounter.settings
    found = Modifiers(
        outnumbered=outnumbered(own, other, settings, fleeing=fleeing),
        terrain=terrain(own, other, settings).showing(_WHOLE),
        frightened=frightened(own, settings).showing(_WHOLE),
        inhibited=inhibited(own, settings).showing(_WHOLE),
        speed=speed(own, other, encounter).showing(_SPEED),
        sacrifice=sacrifice(own, settings, fleeing=fleeing).showing(_SACRIFICE),
        special=special(own, settings).showing(_WHOLE),
        adjustment=adjustment(own).showing(_WHOLE),
        house=[
            house(rule, own, encounter, fleeing=fleeing).showing(_WHOLE) for rule in settings.house_modifiers
        ],
    )
    overrides = {likeness(name): value for name, value in own.force.overrides.items()}
    for modifier in found if overrides else ():
        modifier.override = overrides.get(likeness(modifier.name))
    return found
