"""`set`, the GM's one override: on the retreat, a Force or a creature. A null value resets."""

from functools import cache
from typing import Any, Literal, get_args

from pydantic import TypeAdapter, ValidationError

from ...protocol.actions import Set
from ...protocol.base import Amount, Label, Natural, Whole
from ...protocol.commands import TagActor, TagScene
from ...protocol.refusal import Refusal, about
from ...protocol.views import Side
from ...rules import limits
from ...rules.fields import GivenName, ProcedureName, SpeedType
from ...rules.phrase import Phrase, grouped, say
from ...text.words import word
from ..forces import moves
from ..forces.ledger import Tally
from ..forces.lineup import modifier_names, switch_names
from ..forces.roster import Roster
from ..forces.sides import opposes_by_side, stands_against
from ..lifecycle import switch_procedure
from ..state.combat import ForceState, Overrides
from ..state.retreat import ROUT, Retreat
from ..state.table import Table

# What each override accepts, besides null.
_OF_A_CREATURE = {
    name: get_args(kind)[0] for name, kind in Overrides.__annotations__.items() if name != "rides"
}
_TAGS: dict[str, Literal["colossal", "monstrous"]] = {"colossal": "colossal", "monstrous": "monstrous"}


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind | None)


def _value(action: Set, kind: Any, label: Phrase | None = None) -> Any:
    """The action's value, if it is of this kind. Otherwise a refusal says what the field accepts."""
    try:
        return _adapter(kind).validate_python(action.value)
    except ValidationError:
        raise Refusal("invalid", _what_fits(kind, label or say(f"fact.{action.field}"))) from None


def _what_fits(kind: Any, field: Phrase) -> Phrase:
    most = limits.NUMBER
    if kind in (Whole, Natural):
        return say("error.number", field=field, min=grouped(-most if kind == Whole else 0), max=grouped(most))
    if kind == Amount:
        return say("error.amount", field=field, max=grouped(most))
    if kind in (GivenName, Label):
        return say("error.text", field=field, max=limits.NAME_LENGTH)
    return say("error.option", field=field)


def _unknown(action: Set) -> Refusal:
    return Refusal("invalid", say("error.no_field", field=action.field))


def set_value(table: Table, action: Set) -> None:
    if (action.on, action.field) == ("retreat", "dc"):
        # The DC is the one thing that can still be changed after a group check is declared.
        retreat = table.open if table.open and table.open.group_check.runners else table.drafted()
        retreat.group_check.dc = _value(action, Whole)
    else:
        change = {"retreat": _on_retreat, "force": _on_force, "creature": _on_creature}[action.on]
        retreat = table.drafted()
        with about(_subject(table, retreat, action)):
            change(table, retreat, action)


def _subject(table: Table, retreat: Retreat, action: Set) -> str | Phrase | None:
    if action.on == "force":
        return Roster(table, retreat.draft).force(action.target.partition(">")[0]).title
    return table.facts_of(action.target).name if action.on == "creature" else None


def _on_retreat(table: Table, retreat: Retreat, action: Set) -> None:
    draft = retreat.draft
    match action.field:
        case "procedure":
            switch_procedure(retreat, _value(action, ProcedureName) or table.world.procedure)
        case "roller":
            retreat.contest.roller = _value(action, str) or None
            if retreat.contest.roller not in (None, *table.world.players):
                raise Refusal("not_found", say("error.no_player"))
        case "difficult_terrain" | "enclosed" | "underwater":
            _on_ground(table, action)
        case "switch" if action.target in switch_names(table.rules):
            others = [name for name in table.combat.switches if name != action.target]
            table.combat.switches = others + [action.target] * bool(_value(action, bool))
        case "fleeing":
            _flee(table, retreat, _value(action, str))
            draft.giver = None
        case "giver":
            if giver := _value(action, str):
                table.facts_of(giver)
                _flee(table, retreat, Roster(table, draft).places[giver])
            draft.giver = giver
        case _:
            raise _unknown(action)


def _on_ground(table: Table, action: Set) -> None:
    """The combat has it at once, and the scene remembers it for the next."""
    combat, on = table.combat, bool(_value(action, bool))
    if action.field == "difficult_terrain":
        combat.difficult_terrain = on
        table.order(TagScene(combat=combat.id, tag="difficult", value=on))
    else:
        combat.place = "open" if not on else "enclosed" if action.field == "enclosed" else "underwater"
        table.order(TagScene(combat=combat.id, tag="place", value=combat.place))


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
            _rename(roster, force, action)
        case "side":
            _set_side(roster, force_id, _value(action, Side) or force.side)
        case "open":
            _reveal(roster, force_id, _value(action, bool))
        case "opposes":
            _set_opposes(retreat, roster, force_id, fleeing, _value(action, bool))
        case "using":
            force.using = _value(action, list[SpeedType])
        case "adjustment":
            force.adjustment = _value(action, Whole) or 0
            force.adjustment_label = "" if action.value is None else force.adjustment_label
        case "adjustment_label":
            force.adjustment_label = _value(action, Label) or ""
        case "attempts" | "criticals" as what:
            tally = Tally(table.combat, table.seen.round)
            tally.correct(what, roster.keys_in(force_id), _value(action, Natural))
        case name if name in modifier_names(table.rules):
            force.modifiers.pop(name, None)
            if action.value is not None:
                force.modifiers[name] = _value(action, Whole, _modifier_label(table, name))
        case _:
            raise _unknown(action)


def _modifier_label(table: Table, name: str) -> Phrase:
    house = next((rule.name for rule in table.rules.house_modifiers if rule.key == name), None)
    return say("modifier.house", name=house) if house else say(f"modifier.{name}")


def _rename(roster: Roster, force: ForceState, action: Set) -> None:
    blank = isinstance(action.value, str) and not action.value.strip()
    force.name = None if blank else _value(action, GivenName)
    others = [word(each.title).casefold() for each in roster.forces.values() if each is not force]
    if force.name and force.name.casefold() in others:
        raise Refusal("invalid", say("error.name_taken", name=force.name))


def _set_side(roster: Roster, force_id: str, side: Side) -> None:
    """Who opposes whom follows from the sides again, so the GM's exceptions for this Force are dropped."""
    force = roster.forces[force_id]
    force.side, force.blank, force.opposed_by = side, False, {}
    for each in roster.forces.values():
        each.opposed_by.pop(force_id, None)
    if force.revealed and side != "party":
        force.revealed = None


def _reveal(roster: Roster, force_id: str, said: bool | None) -> None:
    """Ticking what is open anyway only resets it, so it still closes when a foe joins."""
    roster.forces[force_id].revealed = None if said and roster.is_the_players(force_id) else said


def _set_opposes(retreat: Retreat, roster: Roster, force_id: str, fleeing_id: str, said: bool | None) -> None:
    """It is stored for later retreats if it differs from the sides.

    Setting a Force against its friends opens its players' vote. Any other word of the GM's ends that vote.
    """
    draft, fleeing = retreat.draft, roster.force(fleeing_id)
    opens_vote = said and not stands_against(force_id, roster.forces[force_id], fleeing)
    draft.votes.pop(force_id, None)
    draft.decided = [each for each in draft.decided if each != force_id]
    fleeing.opposed_by.pop(force_id, None)
    if said is not None and not opens_vote:
        draft.decided.append(force_id)
    if said is not None and said != opposes_by_side(roster.forces[force_id], fleeing):
        fleeing.opposed_by[force_id] = said


def _on_creature(table: Table, retreat: Retreat, action: Set) -> None:
    combat, key, field = table.combat, action.target, action.field
    facts, guest = table.facts_of(key), combat.guests.get(key)
    if field in _OF_A_CREATURE:
        value = _value(action, _OF_A_CREATURE[field], say(f"fact.{field}", units=table.world.units))
        setattr(combat.overrides.setdefault(key, Overrides()), field, value)
    elif tag := _TAGS.get(field):
        value = bool(_value(action, bool))
        if guest:
            setattr(guest.facts, tag, value)
        if not facts.actor.startswith("Compendium."):
            table.order(TagActor(actor=facts.actor, tag=tag, value=value))
    elif field == "rides":
        moves.ride(table, retreat.draft, key, _value(action, Label) or None)
    elif field == "carrier":
        retreat.draft.carriers.pop(key, None)
        if action.value is not None:
            retreat.draft.carriers[key] = _value(action, Label)
    elif field == "count" and guest:
        if count := _value(action, Natural):
            moves.check_heads(table, count - guest.count)
            guest.count = count
        else:
            del combat.guests[key], table.facts[key]
    else:
        raise _unknown(action)
