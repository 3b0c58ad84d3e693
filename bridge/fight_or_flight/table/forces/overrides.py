"""A creature of the rules, from what the module read and what the GM says."""

from ...protocol.snapshot import CreatureFacts
from ...rules.creatures import IMMOBILISING, INHIBITING, way_of_moving
from ...rules.encounter import DOWN, Creature, Encounter
from ...rules.places import speeds_in_place
from ...systems.dnd5e.creatures import creature, judge_movement, quantity
from ..state.combat import Overrides

_NONE = Overrides()


def overridden(key: str, facts: CreatureFacts, given: Overrides | None, encounter: Encounter) -> Creature:
    made, given = creature(facts, encounter.units), given or _NONE
    made.id, made.moving = key, given.moving or made.moving
    if given.speed is None:
        judge_movement(made, facts, encounter)
    else:
        _set_speed(made, given, facts, encounter)
    _set_the_rest(made, given)
    return made


def _drop(creature: Creature, conditions: frozenset[str]) -> None:
    creature.conditions = [condition for condition in creature.conditions if condition not in conditions]


def _set_speed(creature: Creature, given: Overrides, facts: CreatureFacts, encounter: Encounter) -> None:
    """The GM's Speed is a mount's or the like: it replaces the creature's own, whatever holds it."""
    current, normal = speeds_in_place(creature, encounter)
    had, creature.ignores_place = normal or current, True
    way = given.moving or way_of_moving(current or had, creature.moving, had, encounter.units)
    speed = quantity(given.speed or 0)
    creature.moving, creature.speeds = way, {way: speed}
    creature.normal_speeds = had | {way: speed} if speed else had
    creature.impeded = True if way in facts.costly_ways else None
    if creature.helpless:
        creature.conditions.append("incapacitated")
    _drop(creature, IMMOBILISING[2014])


def _set_the_rest(creature: Creature, given: Overrides) -> None:
    for field in ("hp", "size", "legendary_actions", "legendary_resistances", "impeded", "check_bonus"):
        if (value := getattr(given, field)) is not None:
            setattr(creature, field, value)
    if given.counted is not None:
        creature.excluded = not given.counted
    if given.counted:
        creature.hp = max(1, creature.hp or 0)
        _drop(creature, DOWN)
    if given.frightened is not None:
        _drop(creature, frozenset({"frightened"}))
        creature.conditions += ["frightened"] * given.frightened
    if given.inhibited is not None:
        creature.slowed = given.inhibited
        _drop(creature, INHIBITING)
    if given.level is not None:
        creature.level = given.level or None
    if given.cr is not None:
        creature.cr = quantity(given.cr)
