"""The Forces and creatures as the GM can change them."""

from ..protocol.snapshot import CreatureFacts
from ..protocol.views import AsideView, CreatureView, ForceView, Named, Setup
from ..rules.creatures import Standing, standing
from ..rules.phrase import Phrase, say
from ..systems.dnd5e.sides import side
from . import ledger
from .combat import Overrides
from .lineup import Lineup
from .retreat import Retreat

# Most of a row is the same for most creatures, and copying is far quicker than building so large a dict.
_PLAIN_ROW: CreatureView = {
    "key": "",
    "name": "",
    "count": None,
    "counted": True,
    "size": "medium",
    "speed": 0,
    "moving": "walk",
    "level": 0,
    "cr": 0,
    "legendary_actions": False,
    "legendary_resistances": 0,
    "inhibited": False,
    "impeded": False,
    "frightened": False,
    "colossal": False,
    "monstrous": False,
    "stays": False,
    "contributes": False,
    "overridden": [],
    "notes": [],
}


def _notes(stands: Standing, counted: bool, facts: CreatureFacts, given: Overrides | None) -> list[Phrase]:
    notes = []
    if not counted:
        down = stands.creature.down
        notes.append(say("tag.down" if down else "tag.defeated" if facts.defeated else "tag.excluded"))
    elif stands.helpless:
        notes.append(say("tag.helpless"))
    if facts.hidden:
        notes.append(say("tag.hidden"))
    if given and given.moving and given.moving != stands.way:
        notes.append(say("tag.lacks_way", way=say(f"way.{given.moving}")))
    return notes


def _creatures(lineup: Lineup, retreat: Retreat, force_id: str) -> list[CreatureView]:
    every_fact, combat, parts = lineup.table.facts, lineup.table.combat, retreat.parts
    overrides, guests = combat.overrides, combat.guests
    members = {member.creature.id: member for member in lineup.musters[force_id].members}
    rows = []
    for creature in lineup.forces[force_id].creatures:
        key = creature.id
        facts, counted = every_fact[key], key in members
        stands = members[key] if counted else standing(creature, lineup.encounter)
        row = _PLAIN_ROW.copy()
        row["key"], row["name"], row["size"] = key, creature.name, creature.size
        row["speed"] = stands.speed if type(stands.speed) is int else round(float(stands.speed), 2)
        row["moving"] = stands.way
        row["inhibited"] = stands.inhibited
        row["impeded"] = stands.impeded
        row["frightened"] = stands.frightened
        if creature.level:
            row["level"] = creature.level
        if creature.cr is not None:
            row["cr"] = creature.cr if type(creature.cr) is int else float(creature.cr)
        if creature.legendary_actions or creature.legendary_resistances:
            row["legendary_actions"] = creature.legendary_actions
            row["legendary_resistances"] = creature.legendary_resistances
        if facts.colossal or facts.monstrous:
            row["colossal"], row["monstrous"] = facts.colossal, facts.monstrous
        if key in guests:
            row["count"] = creature.count
        if key in parts:
            row["stays"], row["contributes"] = creature.stays_behind, parts[key].pledge is not None
        if given := overrides.get(key):
            row["overridden"] = [field for field, value in given if value is not None]
        if given or not counted or stands.helpless or facts.hidden:
            row["counted"], row["notes"] = counted, _notes(stands, counted, facts, given)
        rows.append(row)
    return rows


def _force(lineup: Lineup, retreat: Retreat, force_id: str) -> ForceView:
    force, mustered = lineup.forces[force_id], lineup.musters[force_id]
    state = lineup.table.combat.forces[force_id]
    changed = {
        "using": state.using is not None,
        "adjustment": state.adjustment,
        "opposes": lineup.fleeing in state.opposes,
    }
    return {
        "id": force_id,
        "name": force.name,
        "opposes": force.opposes,
        "using": mustered.using,
        "adjustment": force.adjustment,
        "adjustment_label": force.adjustment_label,
        "attempts": force.attempts_this_round,
        "criticals": force.fight_criticals,
        "overridden": [field for field in changed if changed[field]]
        + ledger.corrected(state, lineup.position.round),
        "creatures": _creatures(lineup, retreat, force_id),
    }


def _aside(lineup: Lineup) -> list[AsideView]:
    moved = lineup.table.combat.places
    rows: list[AsideView] = [
        {
            "key": facts.key,
            "name": facts.name,
            "why": say("aside.moved" if facts.key in moved else f"aside.{side(facts)}"),
            "readable": True,
        }
        for facts in lineup.aside
    ]
    for each in lineup.table.seen.unreadable:
        why = say(f"aside.{each.cause}", detail=each.detail)
        rows.append({"key": each.key, "name": each.name, "why": why, "readable": False})
    return rows


def setup(lineup: Lineup, retreat: Retreat) -> Setup:
    table = lineup.table
    own: list[Named] = [{"key": m.creature.id, "name": m.creature.name} for m in lineup.sides[0].members]
    down = lineup.down()
    return {
        "units": table.world.units,
        "fleeing": lineup.fleeing,
        "giver": lineup.giver,
        "givers": own,
        "difficult_terrain": table.combat.difficult_terrain,
        "roller": retreat.roller,
        "players": [{"key": user, "name": player.name} for user, player in table.world.players.items()],
        "forces": [_force(lineup, retreat, force_id) for force_id in lineup.forces],
        "aside": _aside(lineup),
        "down": [{"key": key, "name": lineup.creatures[key].name, "carrier": by} for key, by in down.items()],
        "overridden": ["fleeing"] * (lineup.fleeing != lineup.detected_fleeing)
        + ["giver"] * (lineup.giver != lineup.detected_giver),
    }
