"""Changing who is in which Force: moving, merging, guests, and routs."""

from itertools import count

from ...protocol.actions import Join, Merge, Move
from ...protocol.refusal import Refusal
from ...rules import limits
from ...rules.phrase import Phrase, capital, say
from ...systems.dnd5e.names import alias, called, is_named
from ...text.crowds import crowd, mention
from ..state.combat import ASIDE, ForceState, Guest, Overrides, Stable
from ..state.retreat import ROUT, Draft, Rout
from ..state.table import Table
from . import ledger, mounts, sides
from .roster import Roster, place

# All else that the GM has set on a Force passes to a rout from it.
_ITS_OWN = {"name": None, "blank": False, "got_away": None, "unclaimed": None}
_NAMES_IN_A_TITLE = 3


def _new_force(table: Table, name: Phrase) -> ForceState:
    forces = table.combat.forces.values()
    if len(forces) >= limits.FORCES:
        raise Refusal("limit", say("error.limit.forces", limit=limits.FORCES))
    taken = [force.title for force in forces]
    names = (name if number == 1 else say("force.numbered", force=name, number=number) for number in count(1))
    return ForceState(default_name=next(each for each in names if each not in taken), blank=True)


def _named_for(table: Table, creatures: list[str]) -> Phrase:
    """Players read a Force's name, so it says only what they can see."""
    seen = [table.facts[key] for key in creatures if not table.facts[key].hidden]
    names = [called(each, table.kinds) for each in seen]
    if names and names[0] and all(name == names[0] for name in names):
        return say("force.one" if len(names) == 1 else "force.of_kind", name=names[0])
    return say("force.new")


def _rout_name(table: Table, creatures: list[str]) -> Phrase:
    """Such as "Two ghouls". It too says only what players can see."""
    mentions = []
    for key in creatures:
        facts, guest = table.facts.get(key), table.combat.guests.get(key)
        if facts and not facts.hidden:
            kind = alias(facts, table.kinds)
            name = facts.name if is_named(facts) else kind or say("name.nameless")
            mentions.append(mention(name, kind, guest.count if guest else 1))
    names = {repr(each.name) for each in mentions}
    return capital(crowd(mentions)) if 0 < len(names) <= _NAMES_IN_A_TITLE else say("force.runaways")


def _guess_side(table: Table, force: ForceState, creatures: list[str]) -> None:
    left = [table.combat.forces.get(place(table, key)) for key in creatures]
    sides.guess(
        force, [table.facts[key] for key in creatures], [each.side if each else None for each in left]
    )


def awaits_members(table: Table) -> bool:
    """Whether some Force has something that cannot be settled until its creatures are known."""
    rout = [table.open.draft.rout.force] if table.open and table.open.draft.rout else []
    return any(force.blank or force.unclaimed for force in (*table.combat.forces.values(), *rout))


def meet_members(table: Table) -> None:
    """Guess each blank Force's side, and hand out its correction, now that its creatures are known."""
    if not (table.snapshot and awaits_members(table)):
        return
    roster, combat = Roster(table, table.open.draft if table.open else None), table.combat
    for force_id, force in roster.forces.items():
        if force.blank:
            sides.guess(force, roster.facts_in(force_id))
        if force.unclaimed and (keys := roster.keys_in(force_id)):
            ledger.claim(combat, keys, force.unclaimed)
            force.unclaimed = None


def with_mounts(table: Table, draft: Draft, keys: list[str]) -> list[str]:
    """A mount goes where its rider goes. Refuses a creature that is not there."""
    for key in keys:
        table.facts_of(key)
    places, given = Roster(table, draft).places, table.combat.overrides
    ridden = [
        mount for key in keys for mount in mounts.beneath(key, given) if places.get(mount) == places[key]
    ]
    return list(dict.fromkeys(keys + ridden))


def make_their_force_flee(table: Table, draft: Draft, creatures: list[str]) -> str:
    origins = {place(table, key) for key in creatures}
    if len(origins) != 1 or ASIDE in origins:
        raise Refusal("invalid", say("error.rout_one_force"))
    draft.fleeing, draft.rout = origins.pop(), None
    return draft.fleeing


def move(table: Table, draft: Draft, action: Move) -> None:
    creatures, roster, to = with_mounts(table, draft, action.creatures), Roster(table, draft), action.to
    if to == "rout":
        _rout(table, draft, creatures)
        return
    if to == "new":
        to = table.new_id()
        roster.forces[to] = table.combat.forces[to] = _new_force(table, _named_for(table, creatures))
    if to != ASIDE and roster.force(to).blank:
        _guess_side(table, roster.force(to), creatures)
    _put(table, draft, creatures, to)


def _put(table: Table, draft: Draft, creatures: list[str], to: str) -> None:
    moved, routed = set(creatures), set(draft.rout.creatures if draft.rout else ())
    if draft.rout:
        others = [key for key in draft.rout.creatures if key not in moved]
        draft.rout.creatures = others + creatures if to == ROUT else others
        if set(draft.rout.creatures) != routed:
            draft.rout.force.default_name = _rout_name(table, draft.rout.creatures)
        draft.rout = draft.rout if draft.rout.creatures else None
    if to != ROUT:
        # A creature that only steps back out of a rout is not pinned, so its disposition still places it.
        table.combat.places |= {key: to for key in creatures if key not in routed or place(table, key) != to}


def _rout(table: Table, draft: Draft, creatures: list[str]) -> None:
    origin, draft.giver = make_their_force_flee(table, draft, creatures), None
    staying = [table.facts[key] for key in set(Roster(table, None).keys_in(origin)).difference(creatures)]
    if not staying:
        return
    own = table.combat.forces[origin]
    force = _new_force(table, _rout_name(table, creatures))
    _guess_side(table, force, creatures)
    # A rout inherits its Force's settings, unless it is on another side, as a prisoner who bolts is.
    # If players know of nobody who stays, it must be just what the whole Force would have been.
    if force.side == own.side or all(each.hidden and not each.owners for each in staying):
        force = own.model_copy(update={"default_name": force.default_name, **_ITS_OWN}, deep=True)
        force.passes_for = origin
    draft.rout = Rout(creatures=creatures, force=force)


def merge(table: Table, draft: Draft, action: Merge) -> None:
    """The Force that is merged into keeps its own name, side and settings."""
    combat, roster, source, into = table.combat, Roster(table, draft), action.force, action.into
    merging, target = roster.force(source), roster.force(into)
    if source == into:
        raise Refusal("invalid", say("error.merge_itself"))
    if ROUT in (source, into):
        _put(table, draft, roster.keys_in(source), into)
        return
    if target.blank:
        target.side, target.revealed, target.blank = merging.side, merging.revealed, merging.blank
    if source in combat.homes.values():  # newcomers will now join the target, so it is back in the fight
        target.got_away, target.opposed_by = None, merging.opposed_by | target.opposed_by
    del combat.forces[source]
    target.opposed_by.pop(into, None)
    combat.places = {key: into if force == source else force for key, force in combat.places.items()}
    combat.homes = {home: into if force == source else force for home, force in combat.homes.items()}
    if draft.fleeing == source:
        draft.fleeing = into


def check_heads(table: Table, more: int) -> None:
    guests = table.combat.guests.values()
    if len(table.seen.creatures) + sum(guest.count for guest in guests) + more > limits.CREATURES:
        raise Refusal("limit", say("error.limit.creatures", limit=limits.CREATURES))


def join(table: Table, draft: Draft, action: Join) -> None:
    Roster(table, draft).force(action.force)
    check_heads(table, action.count)
    key = f"Guest.{table.new_id()}"
    table.facts[key] = action.creature.model_copy(update={"key": key, "combatant": None})
    table.combat.guests[key] = Guest(facts=table.facts[key], count=action.count)
    table.combat.places[key] = ASIDE
    _put(table, draft, [key], action.force)


def invite(table: Table, key: str, force_id: str) -> None:
    """Count a creature that is on the map but not in the tracker."""
    if key not in table.nearby:
        raise Refusal("not_found", say("error.no_creature"))
    table.combat.invited[key], table.combat.places[key] = True, force_id
    table.facts[key] = table.nearby[key]


def ride(table: Table, draft: Draft, rider: str, mount: str | None) -> None:
    """The mount joins its rider, whether it was elsewhere, stood aside, or was not in the tracker."""
    combat = table.combat
    if mount == rider:
        raise Refusal("invalid", say("error.option", field=say("fact.rides")))
    if mount and rider in mounts.beneath(mount, combat.overrides):
        raise Refusal("invalid", say("error.rides_rider", name=table.facts_of(mount).name))
    given = combat.overrides.setdefault(rider, Overrides())
    was, given.rides = given.rides, mount
    if was and not any(each.rides == was for each in combat.overrides.values()):
        _send_back(table, draft, was, rider)
    if mount:
        _fetch(table, draft, mount, rider)


def _fetch(table: Table, draft: Draft, mount: str, rider: str) -> None:
    combat = table.combat
    if mount not in table.facts or place(table, mount) != place(table, rider):
        combat.stables.setdefault(
            mount, Stable(place=combat.places.get(mount), invited=combat.invited.get(mount))
        )
        if mount not in table.facts:
            invite(table, mount, place(table, rider))
        combat.places[mount] = place(table, rider)
    places = Roster(table, draft).places
    if places[mount] != places[rider]:
        _put(table, draft, [mount], places[rider])


def _send_back(table: Table, draft: Draft, mount: str, rider: str) -> None:
    """A mount that the GM has moved away from its rider stays where it was put."""
    combat, places = table.combat, Roster(table, draft).places
    stable = combat.stables.pop(mount, None)
    if places.get(mount, places[rider]) != places[rider]:
        return
    if mount in places and places[mount] == ROUT:
        _put(table, draft, [mount], place(table, mount))
    if not stable:
        return
    combat.places.pop(mount, None)
    if stable.place and stable.place in (ASIDE, *combat.forces):
        combat.places[mount] = stable.place
    if not stable.invited and combat.invited.get(mount):
        del combat.invited[mount]
        table.facts.pop(mount, None)
        if stable.invited is False:
            combat.invited[mount] = False
