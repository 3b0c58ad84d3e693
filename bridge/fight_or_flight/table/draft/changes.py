"""`set`, the GM's one override: on the retreat, a Force or a creature. A null value resets."""

from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from ...protocol.actions import Set
from ...protocol.base import Amount, Label, Natural, Whole
from ...protocol.commands import TagActor
from ...protocol.refusal import Refusal
from ...protocol.views import Side
from ...rules import limits
from ...rules.fields import Name, Size, SpeedType
from ...rules.phrase import Phrase, say
from ...text.words import word
from ..forces import moves
from ..forces.ledger import Tally
from ..forces.lineup import modifier_names, switch_names
from ..forces.roster import Roster
from ..forces.sides import opposes_by_side
from ..state.combat import Overrides
from ..state.retreat import ROUT, Retreat
from ..state.table import Table

_OF_A_CREATURE: dict[str, Any] = {
    **dict.fromkeys(("counted", "legendary_actions", "inhibited", "impeded", "frightened"), bool),
    **{"hp": Whole, "check_bonus": Whole, "level": Natural, "legendary_resistances": Natural},
    **{"speed": Amount, "cr": Amount, "size": Size, "moving": SpeedType},
}


def value_of(action: Set, kind: Any, label: Phrase | None = None) -> Any:
    """The action's value, or a refusal that names the field as the window does, and what it takes."""
    try:
        return TypeAdapter(kind | None).validate_python(action.value)
    except ValidationError:
        raise Refusal("invalid", _what_fits(kind, label or say(f"fact.{action.field}"))) from None


def _what_fits(kind: Any, field: Phrase) -> Phrase:
    most = limits.NUMBER
    if kind in (Whole, Natural):
        return say("error.number", field=field, min=f"{-most if kind == Whole else 0:,}", max=f"{most:,}")
    if kind == Amount:
        return say("error.amount", field=field, max=f"{most:,}")
    if kind in (Name, Label):
        return say("error.text", field=field, max=limits.NAME_LENGTH)
    return say("error.option", field=field)


def _unknown(action: Set) -> Refusal:
    return Refusal("invalid", say("error.no_field", field=action.field))


def set_value(table: Table, action: Set) -> None:
    if table.open and any(each.accept(table, table.open, action) for each in table.open.procedures):
        return
    {"retreat": _on_retreat, "force": _on_force, "creature": _on_creature}[action.on](
        table, table.drafted(), action
    )


def _on_retreat(table: Table, retreat: Retreat, action: Set) -> None:
    draft = retreat.draft
    match action.field:
        case "procedure":
            _switch(retreat, value_of(action, str) or table.world.procedure)
        case "difficult_terrain":
            table.combat.difficult_terrain = bool(value_of(action, bool))
        case "switch" if action.target in switch_names(table.rules):
            others = [name for name in table.combat.switches if name != action.target]
            table.combat.switches = others + [action.target] * bool(value_of(action, bool))
        case "fleeing":
            _flee(table, retreat, value_of(action, str))
            draft.giver = None
        case "giver":
            if giver := value_of(action, str):
                table.facts_of(giver)
                _flee(table, retreat, Roster(table, draft).places[giver])
            draft.giver = giver
        case _:
            raise _unknown(action)


def _switch(retreat: Retreat, kind: str) -> None:
    by_kind = {each.kind: each for each in retreat.procedures}
    if kind not in by_kind:
        raise Refusal("invalid", say("error.option", field=say("fact.procedure")))
    retreat.procedure.shelve()
    retreat.procedure = by_kind.pop(kind)
    retreat.draft.shelved = list(by_kind.values())


def _flee(table: Table, retreat: Retreat, force_id: str | None) -> None:
    if force_id:
        Roster(table, retreat.draft).force(force_id)
    if force_id != ROUT:
        retreat.draft.fleeing, retreat.draft.rout = force_id, None


def _on_force(table: Table, retreat: Retreat, action: Set) -> None:
    roster, (force_id, _, fleeing) = Roster(table, retreat.draft), action.target.partition(">")
    force = roster.force(force_id)
    match action.field:
        case "name":
            blank = isinstance(action.value, str) and not action.value.strip()
            force.name = None if blank else value_of(action, Name)
            others = [word(each.title).casefold() for each in roster.forces.values() if each is not force]
            if force.name and force.name.casefold() in others:
                raise Refusal("invalid", say("error.name_taken", name=force.name))
        case "side":
            force.side, force.blank, force.opposed_by = value_of(action, Side) or force.side, False, {}
            for each in roster.forces.values():
                each.opposed_by.pop(force_id, None)
            force.open = force.open and force.side == "party"
        case "open":
            force.open, force.blank = bool(value_of(action, bool)), False
        case "opposes":
            _set_opposes(retreat, roster, force_id, fleeing, value_of(action, bool))
        case "using":
            force.using = value_of(action, list[SpeedType])
        case "adjustment":
            force.adjustment = value_of(action, Whole) or 0
            force.adjustment_label = "" if action.value is None else force.adjustment_label
        case "adjustment_label":
            force.adjustment_label = value_of(action, Label) or ""
        case "attempts" | "criticals" as what:
            tally = Tally(table.combat, table.seen.round)
            tally.correct(what, force_id, roster.keys_in(force_id), value_of(action, Natural))
        case name if name in modifier_names(table.rules):
            force.modifiers.pop(name, None)
            if action.value is not None:
                force.modifiers[name] = value_of(action, Whole, say("fact.modifier"))
        case _:
            raise _unknown(action)


def _set_opposes(retreat: Retreat, roster: Roster, force_id: str, fleeing_id: str, said: bool | None) -> None:
    """It ends this retreat's vote. Beyond that it is kept only where it differs from the sides."""
    draft, fleeing = retreat.draft, roster.force(fleeing_id)
    draft.votes.pop(force_id, None)
    draft.decided = [each for each in draft.decided if each != force_id]
    fleeing.opposed_by.pop(force_id, None)
    if said is not None:
        draft.decided.append(force_id)
        if said != opposes_by_side(roster.forces[force_id], fleeing):
            fleeing.opposed_by[force_id] = said


def _on_creature(table: Table, retreat: Retreat, action: Set) -> None:
    combat, key, field = table.combat, action.target, action.field
    facts, guest = table.facts_of(key), combat.guests.get(key)
    if field in _OF_A_CREATURE:
        value = value_of(action, _OF_A_CREATURE[field], say(f"fact.{field}", units=table.world.units))
        setattr(combat.overrides.setdefault(key, Overrides()), field, value)
    elif field in ("colossal", "monstrous"):
        tag: Literal["colossal", "monstrous"] = "colossal" if field == "colossal" else "monstrous"
        value = bool(value_of(action, bool))
        if guest:
            setattr(guest.facts, tag, value)
        if not facts.actor.startswith("Compendium."):
            table.order(TagActor(actor=facts.actor, tag=tag, value=value))
    elif field == "rides":
        moves.ride(table, retreat.draft, key, value_of(action, Label) or None)
    elif field == "carrier":
        retreat.draft.carriers.pop(key, None)
        if action.value is not None:
            retreat.draft.carriers[key] = value_of(action, Label)
    elif field == "count" and guest:
        if count := value_of(action, Natural):
            moves.check_heads(table, count - guest.count)
            guest.count = count
        else:
            del combat.guests[key], table.facts[key]
    else:
        raise _unknown(action)
