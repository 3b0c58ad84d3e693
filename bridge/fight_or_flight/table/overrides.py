"""The GM's overrides: storing each `set`, and applying them to a creature."""

from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from ..protocol.actions import Set
from ..protocol.base import Model, Natural, Whole
from ..protocol.commands import TagActor
from ..protocol.refusal import Refusal
from ..protocol.snapshot import CreatureFacts
from ..rules import limits
from ..rules.creatures import HELPLESS, IMMOBILISING, INHIBITING, way_of_moving
from ..rules.encounter import DOWN, Creature, Encounter
from ..rules.fields import Procedure
from ..rules.phrase import Phrase, say
from ..systems.dnd5e.creatures import creature, judge_movement, quantity
from ..text.words import catalogue
from . import arrangement, ledger
from .combat import Overrides
from .table import Table

M = TypeVar("M", bound=Model)


def overridden(facts: CreatureFacts, given: Overrides | None, encounter: Encounter) -> Creature:
    made = creature(facts, encounter.units)
    if given and given.moving:
        made.moving = given.moving
    if given is None or given.speed is None:
        judge_movement(made, facts, encounter)
    else:
        _set_speed(made, given, facts)
    if given:
        _set_the_rest(made, given, facts)
    return made


def _drop(creature: Creature, conditions: frozenset[str]) -> None:
    creature.conditions = [condition for condition in creature.conditions if condition not in conditions]


def _set_speed(creature: Creature, given: Overrides, facts: CreatureFacts) -> None:
    """The GM's Speed is a mount's or the like: it replaces the creature's own, whatever holds it."""
    had = creature.normal_speeds or creature.speeds or {}
    way = given.moving or way_of_moving(creature.speeds or had, creature.moving)
    speed = quantity(given.speed or 0)
    creature.moving, creature.speeds = way, {way: speed}
    creature.normal_speeds = had | {way: speed} if speed else had
    creature.impeded = True if way in facts.costly_ways else None
    if not HELPLESS.isdisjoint(creature.conditions):
        creature.conditions.append("incapacitated")
    _drop(creature, IMMOBILISING[2014])


def _set_the_rest(creature: Creature, given: Overrides, facts: CreatureFacts) -> None:
    if given.counted is not None:
        creature.excluded = not given.counted
    if given.counted:
        creature.hp = max(1, facts.hp)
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
    for field in ("size", "legendary_actions", "legendary_resistances", "impeded"):
        if (value := getattr(given, field)) is not None:
            setattr(creature, field, value)


def set_value(table: Table, action: Set) -> None:
    try:
        {"retreat": _on_retreat, "force": _on_force, "creature": _on_creature}[action.on](table, action)
    except ValidationError:
        raise Refusal("invalid", _what_fits(table, action)) from None


def _what_fits(table: Table, action: Set) -> Phrase:
    name, most = action.field, limits.NUMBER
    field = say(f"fact.{name}", units=table.world.units) if f"fact.{name}" in catalogue() else name
    match name:
        case "dc" | "adjustment":
            return say("error.number", field=field, min=f"{-most:,}", max=f"{most:,}")
        case "level" | "legendary_resistances" | "attempts" | "criticals" | "count":
            return say("error.number", field=field, min=0, max=f"{most:,}")
        case "speed" | "cr":
            return say("error.value", field=field, cause=f"It must be a number from 0 to {most:,}")
        case "name" if not str(action.value or "").strip():
            return say("error.required", field=field)
        case "name" | "adjustment_label":
            return say("error.text", field=field, max=limits.NAME_LENGTH)
    return say("error.option", field=field)


def _as(kind: Any, action: Set) -> Any:
    return TypeAdapter(kind | None).validate_python(action.value)


def _with(model: M, action: Set) -> M:
    data = model.model_dump(exclude={action.field})
    return model.model_validate(data if action.value is None else data | {action.field: action.value})


def _unknown(action: Set) -> Refusal:
    return Refusal("invalid", say("error.no_field", field=action.field))


def _on_retreat(table: Table, action: Set) -> None:
    running = table.open
    if action.field == "dc" and running and running.stage == "checks":
        running.dc = _as(Whole, action)
        return
    retreat = table.draft
    match action.field:
        case "dc":
            retreat.dc = _as(Whole, action)
        case "procedure":
            retreat.procedure = _as(Procedure, action) or table.world.procedure
            retreat.start_round = None
        case "difficult_terrain":
            table.combat.difficult_terrain = bool(_as(bool, action))
        case "roller":
            retreat.roller = _as(str, action) or None
            if retreat.roller and retreat.roller not in table.world.players:
                raise Refusal("not_found", say("error.no_player"))
        case "fleeing":
            if force := _as(str, action):
                arrangement.force_of(table.combat, force)
            if retreat.rout and force != retreat.rout.force:
                arrangement.rejoin(table, retreat)
            retreat.fleeing, retreat.giver = force, None
        case "giver":
            retreat.giver = _as(str, action)
            if retreat.giver:
                force = arrangement.place(table.combat, table.facts_of(retreat.giver))
                arrangement.force_of(table.combat, force)
                if retreat.rout and force != retreat.rout.force:
                    arrangement.rejoin(table, retreat)
                retreat.fleeing = force
        case _:
            raise _unknown(action)


def _on_force(table: Table, action: Set) -> None:
    retreat, combat = table.draft, table.combat
    force_id, _, fleeing = action.target.partition(">")
    force = arrangement.force_of(combat, force_id)
    match action.field:
        case "name" | "using" | "adjustment" | "adjustment_label":
            changed = _with(force, action)
            if arrangement.name_taken(combat, changed.name, but=force_id):
                raise Refusal("invalid", say("error.name_taken", name=changed.name))
            combat.forces[force_id] = changed
        case "opposes":
            arrangement.force_of(combat, fleeing)
            retreat.votes.pop(force_id, None)
            force.opposes.pop(fleeing, None)
            if action.value is not None:
                force.opposes[fleeing] = _as(bool, action)
        case "attempts":
            ledger.correct_attempts(combat, force, table.seen.round, _as(Natural, action))
        case "criticals":
            ledger.correct_criticals(combat, force, _as(Natural, action))
        case _:
            raise _unknown(action)


def _on_creature(table: Table, action: Set) -> None:
    retreat, combat, key = table.draft, table.combat, action.target
    facts, guest = table.facts_of(key), combat.guests.get(key)
    if action.field in Overrides.model_fields:
        combat.overrides[key] = _with(combat.overrides.get(key) or Overrides(), action)
    elif action.field in ("colossal", "monstrous"):
        tag: Literal["colossal", "monstrous"] = "colossal" if action.field == "colossal" else "monstrous"
        value = bool(_as(bool, action))
        if guest:
            setattr(guest.facts, tag, value)
        if not facts.actor.startswith("Compendium."):
            table.order(TagActor(actor=facts.actor, tag=tag, value=value))
    elif action.field == "carrier":
        retreat.carriers.pop(key, None)
        if action.value is not None:
            retreat.carriers[key] = _as(str, action)
    elif action.field == "count" and guest:
        if count := _as(Natural, action):
            arrangement.check_heads(table, count - guest.count)
            guest.count = count
        else:
            del combat.guests[key]
    else:
        raise _unknown(action)
