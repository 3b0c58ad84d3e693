"""Those of the fleeing Force who cannot run, and who carries each."""

from ...rules.creatures import Standing
from ...rules.encounter import Creature
from ...rules.fields import Size
from .lineup import Lineup

_HELD = frozenset({"grappled", "restrained"})
_RIGID = frozenset({"paralyzed", "petrified"})
_POUNDS_PER_STRENGTH = 15
_USUAL_STRENGTH = 12  # where it is not known
# For each size: what it multiplies carrying capacity by, and what such a creature usually weighs, in pounds.
_BUILDS: dict[Size, tuple[float, int]] = {
    "tiny": (0.5, 8),
    "small": (1, 40),
    "medium": (1, 170),
    "large": (2, 1_000),
    "huge": (4, 8_000),
    "gargantuan": (8, 60_000),
    "colossal": (16, 250_000),
}


def held_by(creature: Creature) -> list[str]:
    return sorted(_HELD.intersection(creature.conditions))


def is_load(creature: Creature) -> bool:
    """Whether it leaves only if it is carried. One that was told to stay needs no carrier."""
    rigid = creature.counted and not _RIGID.isdisjoint(creature.conditions)
    return creature.down or (rigid and not creature.stays_behind)


def bearers(lineup: Lineup) -> list[Creature]:
    """Those whom the GM may pick as a carrier."""
    return [member.creature for member in lineup.own.members if not member.helpless]


def _capacity(lineup: Lineup, member: Standing) -> float:
    strength = lineup.table.facts[member.creature.id].strength or _USUAL_STRENGTH
    return strength * _POUNDS_PER_STRENGTH * _BUILDS[member.creature.size][0]


def fallen(lineup: Lineup) -> list[Creature]:
    """Those of the fleeing Force who are loads. The dead are left out, unless a player owns them."""
    facts = lineup.table.facts
    return [
        each
        for each in (lineup.creatures[entry.id] for entry in lineup.own.force.creatures)
        if is_load(each)
        and (facts[each.id].owners or not (facts[each.id].defeated or "dead" in each.conditions))
    ]


def carriers(lineup: Lineup) -> dict[str, str | None]:
    """The carrier of each fallen creature, or None if it is left behind.

    Unless the GM says otherwise, only players' creatures are carried, the heaviest by the strongest.
    """
    facts, draft, loads = lineup.table.facts, lineup.draft, fallen(lineup)
    if not loads:
        return {}
    allowed = {each.id for each in bearers(lineup)}
    found: dict[str, str | None] = {
        each.id: draft.carriers[each.id] if draft.carriers.get(each.id) in allowed else None for each in loads
    }
    busy = set(found.values()) | {key for key, willing in draft.willing.items() if not willing}
    able = [m for m in lineup.own.runners if m.speed and not m.helpless and not facts[m.creature.id].hidden]
    free = sorted((m for m in able if m.creature.id not in busy), key=lambda m: -_capacity(lineup, m))
    for load in sorted(loads, key=lambda each: -_BUILDS[each.size][1]):
        settled = found[load.id] or draft.carriers.get(load.id) == ""
        wanted = facts[load.id].owners and not settled and not held_by(load)
        if wanted and free and _capacity(lineup, free[0]) >= _BUILDS[load.size][1]:
            found[load.id] = free.pop(0).creature.id
    return found
