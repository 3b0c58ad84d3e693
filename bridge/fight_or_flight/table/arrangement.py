"""Who is in which Force: moving, merging, guests, and the partial rout."""

from functools import partial
from itertools import count

from ..protocol.actions import Join, Move
from ..protocol.refusal import Refusal
from ..protocol.snapshot import CreatureFacts
from ..rules import limits
from ..rules.phrase import say
from ..systems.dnd5e.sides import side
from ..text.words import word
from . import ledger
from .allegiance import is_players
from .combat import ASIDE, Combat, ForceState, Guest
from .retreat import Retreat, Rout
from .table import Table


def place(combat: Combat, facts: CreatureFacts) -> str:
    return combat.places.get(facts.key) or combat.homes.get(side(facts), ASIDE)


def _members(table: Table, force: str) -> list[CreatureFacts]:
    return [facts for facts in table.facts.values() if place(table.combat, facts) == force]


def force_of(combat: Combat, force: str) -> ForceState:
    if force not in combat.forces:
        raise Refusal("not_found", say("error.no_force"))
    return combat.forces[force]


def name_taken(combat: Combat, name: str, but: str = "") -> bool:
    return any(force.name.casefold() == name.casefold() for id_, force in combat.forces.items() if id_ != but)


def _new_force(table: Table, name: str, parent: str | None) -> str:
    combat = table.combat
    if len(combat.forces) >= limits.FORCES:
        raise Refusal("limit", say("error.limit.forces", limit=limits.FORCES))
    stem = name[: limits.NAME_LENGTH - 4].strip()
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    force = ForceState(name=next(each for each in names if not name_taken(combat, each)))
    if parent in combat.forces:
        force.pasts = [past.model_copy(deep=True) for past in combat.forces[parent].pasts]
    force_id = table.new_id()
    combat.forces[force_id] = force
    return force_id


def move(table: Table, action: Move) -> None:
    retreat, combat = table.draft, table.combat
    origins = [place(combat, table.facts_of(key)) for key in action.creatures]
    if action.to == "rout":
        return rout(table, retreat, action.creatures)
    if action.to == "new":
        to = _new_force(table, word(say("force.new")), origins[0] if origins else None)
    else:
        to = action.to
        if to != ASIDE:
            force_of(combat, to)
    combat.places |= dict.fromkeys(action.creatures, to)
    return None


def merge(table: Table, source: str, into: str) -> None:
    combat = table.combat
    merging, target = force_of(combat, source), force_of(combat, into)
    if source == into:
        raise Refusal("invalid", say("error.merge_itself"))
    target.pasts = ledger.merged(target.pasts + merging.pasts)
    del combat.forces[source]
    combat.places = {key: into if force == source else force for key, force in combat.places.items()}
    was_home = source in combat.homes.values()
    combat.homes = {home: into if force == source else force for home, force in combat.homes.items()}
    if was_home:
        target.got_away, target.got_away_by = False, None
    elif into not in combat.homes.values():  # traitors stay so among their accomplices
        target.opposes = {
            id_: True for id_, said in merging.opposes.items() if said and id_ != into
        } | target.opposes
    for force in combat.forces.values():
        if (said := force.opposes.pop(source, None)) is not None and was_home and force is not target:
            force.opposes.setdefault(into, said)
        if force.split_from == source:
            force.split_from = None if force is target else into
    if retreat := table.open:
        if retreat.fleeing == source:
            retreat.fleeing = into
        if retreat.rout and retreat.rout.force == source:
            retreat.rout = None


def rout(table: Table, retreat: Retreat, creatures: list[str]) -> None:
    """Only these flee. The rest of their Force fights on, and does not oppose them."""
    combat = table.combat
    rejoin(table, retreat)
    origins = {place(combat, table.facts_of(key)) for key in creatures}
    if len(origins) != 1 or ASIDE in origins:
        raise Refusal("invalid", say("error.rout_one_force"))
    parent_id = origins.pop()
    retreat.fleeing, retreat.giver, retreat.rout = parent_id, None, None
    if {facts.key for facts in _members(table, parent_id)} <= set(creatures):
        return
    parent = combat.forces[parent_id]
    split_id = _new_force(table, word(say("force.split", name=parent.name)), parent_id)
    split = combat.forces[split_id]
    split.split_from = parent_id
    combat.places |= dict.fromkeys(creatures, split_id)
    retreat.fleeing, retreat.rout = split_id, Rout(force=split_id, creatures=creatures)
    members = partial(_members, table)
    # What the GM set for the captors is neither true of a prisoner who bolts, nor its to know.
    if is_players(combat, split_id, members) == is_players(combat, parent_id, members):
        split.using = parent.using
        split.adjustment, split.adjustment_label = parent.adjustment, parent.adjustment_label
        for force in combat.forces.values():
            if parent_id in force.opposes:
                force.opposes[split_id] = force.opposes[parent_id]


def rout_again(table: Table, retreat: Retreat, earlier: Rout) -> None:
    """The same creatures split off once more, with all that the GM had set for them."""
    rout(table, retreat, [key for key in earlier.creatures if key in table.facts])
    if retreat.rout and (was := earlier.state):
        forces, split = table.combat.forces, table.combat.forces[retreat.rout.force]
        split.using, split.adjustment, split.adjustment_label = (
            was.using,
            was.adjustment,
            was.adjustment_label,
        )
        if not name_taken(table.combat, was.name):
            split.name = was.name
        for force_id in earlier.opposed.keys() & forces.keys():
            forces[force_id].opposes[retreat.rout.force] = earlier.opposed[force_id]


def rejoin(table: Table, retreat: Retreat) -> None:
    """A split that did not get away goes back to its Force."""
    combat, split = table.combat, retreat.rout
    forces = combat.forces
    if not (split and split.force in forces and (parent := forces[split.force].split_from)):
        return
    split.state = forces[split.force]
    split.opposed = {id_: f.opposes[split.force] for id_, f in forces.items() if split.force in f.opposes}
    split.creatures = [key for key, force in combat.places.items() if force == split.force]
    merge(table, split.force, parent)
    # The GM did not put them there, so they go on following their disposition.
    for key in (table.facts.keys() & split.creatures) - combat.guests.keys():
        if combat.homes.get(side(table.facts[key])) == parent:
            del combat.places[key]
    if retreat.stage != "open":
        retreat.rout = split


def follow_escape(table: Table, retreat: Retreat) -> None:
    """A result can be corrected or undone, and a failed group check can yet be bought with a loss."""
    combat = table.combat
    force_id = retreat.frozen.force if retreat.frozen else None
    if force_id not in combat.forces or force_id in combat.homes.values():
        return
    force = combat.forces[force_id]
    if retreat.escaped and not retreat.void:
        force.got_away, force.got_away_by = True, force.got_away_by or retreat.id
    elif force.got_away_by in (retreat.id, None):
        force.got_away, force.got_away_by = False, None


def check_heads(table: Table, more: int) -> None:
    guests = table.combat.guests.values()
    if len(table.seen.creatures) + sum(guest.count for guest in guests) + more > limits.CREATURES:
        raise Refusal("limit", say("error.limit.creatures", limit=limits.CREATURES))


def join(table: Table, action: Join) -> None:
    force_of(table.combat, action.force)
    check_heads(table, action.count)
    key = f"Guest.{table.new_id()}"
    facts = action.creature.model_copy(update={"key": key, "combatant": None})
    table.combat.guests[key] = Guest(facts=facts, count=action.count)
    table.combat.places[key] = action.force
