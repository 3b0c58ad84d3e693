"""The Forces and creatures as the GM can change them."""

from ..dnd5e.sides import side
from ..protocol.views import AsideView, CreatureView, ForceView, Named, Setup
from ..rules.creatures import Standing, standing
from ..rules.encounter import Creature
from ..rules.phrase import say
from . import ledger
from .lineup import Lineup
from .retreat import Retreat


def _creature(lineup: Lineup, retreat: Retreat, creature: Creature, counted: Standing | None) -> CreatureView:
    key, combat = creature.id, lineup.table.combat
    facts, given, part = lineup.table.facts[key], combat.overrides.get(key), retreat.parts.get(key)
    stands = counted or standing(creature, lineup.encounter)
    notes = []
    if not counted:
        notes.append(
            say("tag.down" if creature.down else "tag.defeated" if facts.defeated else "tag.excluded")
        )
    elif stands.helpless:
        notes.append(say("tag.helpless"))
    if facts.hidden:
        notes.append(say("tag.hidden"))
    if given and given.moving and given.moving != stands.way:
        notes.append(say("tag.lacks_way", way=say(f"way.{given.moving}")))
    return {
        "key": key,
        "name": creature.name,
        "count": creature.count if key in combat.guests else None,
        "counted": counted is not None,
        "size": creature.size,
        "speed": float(stands.speed) if isinstance(stands.speed, int) else round(float(stands.speed), 2),
        "moving": stands.way,
        "level": creature.level or 0,
        "cr": float(creature.cr or 0),
        "legendary_actions": creature.legendary_actions,
        "legendary_resistances": creature.legendary_resistances,
        "inhibited": stands.inhibited,
        "impeded": stands.impeded,
        "frightened": stands.frightened,
        "colossal": facts.colossal,
        "monstrous": facts.monstrous,
        "stays": creature.stays_behind,
        "contributes": bool(part and part.pledge),
        "overridden": [field for field, value in given if value is not None] if given else [],
        "notes": notes,
    }


def _force(lineup: Lineup, retreat: Retreat, force_id: str) -> ForceView:
    force, mustered = lineup.forces[force_id], lineup.musters[force_id]
    state = lineup.table.combat.forces[force_id]
    counted = {member.creature.id: member for member in mustered.members}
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
        "creatures": [_creature(lineup, retreat, each, counted.get(each.id)) for each in force.creatures],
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
