"""The Forces and creatures as the GM can change them."""

from ...protocol.views import AsideView, CreatureView, ForceView, Setup
from ...rules.creatures import Standing, standing
from ...rules.encounter import Creature
from ...rules.phrase import Phrase, say
from ...text.crowds import unnumbered
from ..forces.carriers import bearers, carriers
from ..forces.lineup import Lineup, switch_names
from ..forces.roster import detected_fleeing
from ..forces.sides import leaning_of
from ..state.combat import ASIDE
from ..state.retreat import ROUT


def _notes(lineup: Lineup, stands: Standing) -> list[Phrase]:
    creature, notes = stands.creature, []
    facts, given = lineup.table.facts[creature.id], lineup.table.combat.overrides.get(creature.id)
    if not creature.counted:
        notes.append(
            say("tag.down" if creature.down else "tag.defeated" if facts.defeated else "tag.excluded")
        )
    elif stands.helpless:
        notes.append(say("tag.helpless"))
    if facts.hidden:
        notes.append(say("tag.hidden"))
    if given and given.moving and given.moving != stands.way:
        notes.append(say("tag.lacks_way", way=say(f"way.{given.moving}")))
    mount, places = lineup.creatures.get(given.rides or "") if given else None, lineup.roster.places
    if mount and places[mount.id] == places[creature.id]:
        notes.append(say("tag.rides", name=mount.name))
    return notes


def _creature(lineup: Lineup, creature: Creature, counted: Standing | None) -> CreatureView:
    key, combat, stands = creature.id, lineup.table.combat, counted or standing(creature, lineup.encounter)
    facts, given = lineup.table.facts[key], combat.overrides.get(key)
    return {
        "key": key,
        "token": facts.key,
        "actor": facts.actor,
        "kind": key if facts.owners else facts.kind or key,
        "name": creature.name,
        "stack_name": unnumbered(creature.name),
        "rides": given.rides if given else None,
        "count": creature.count if key in combat.guests else None,
        "counted": counted is not None,
        "size": creature.size,
        "speed": round(float(stands.speed), 2),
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
        "contributes": creature.contribution is not None,
        "overridden": [field for field, value in given or () if value is not None],
        "notes": _notes(lineup, stands),
    }


def _force(lineup: Lineup, id_: str) -> ForceView:
    force, mustered, state = lineup.forces[id_], lineup.musters[id_], lineup.roster.forces[id_]
    counted = {member.creature.id: member for member in mustered.members}
    changed: dict[str, object] = {
        "using": state.using is not None,
        "open": state.revealed is not None,
        "adjustment": state.adjustment,
        "opposes": id_ in lineup.roster.forces[lineup.fleeing].opposed_by or id_ in lineup.draft.decided,
        "attempts": lineup.tally.is_corrected("attempts", counted),
        "criticals": lineup.tally.is_corrected("criticals", counted),
    }
    return {
        "id": id_,
        "name": state.title,
        "side": state.side,
        "open": lineup.roster.is_open(id_),
        "rout": id_ == ROUT,
        "opposes": force.opposes,
        "using": mustered.using,
        "adjustment": force.adjustment,
        "adjustment_label": force.adjustment_label,
        "attempts": force.attempts_this_round,
        "criticals": force.fight_criticals,
        "overridden": [field for field in changed if changed[field]],
        "creatures": [_creature(lineup, each, counted.get(each.id)) for each in force.creatures],
    }


def _aside(lineup: Lineup) -> list[AsideView]:
    table, rows = lineup.table, list[AsideView]()
    for key in lineup.roster.keys_in(ASIDE):
        why = say("aside.moved" if key in table.combat.places else f"aside.{leaning_of(table, key)}")
        rows.append({"key": key, "name": table.facts[key].name, "why": why, "readable": True})
    for each in table.seen.unreadable:
        why = say(f"aside.{each.cause}", detail=each.detail)
        rows.append({"key": each.key, "name": each.name, "why": why, "readable": False})
    return rows


def setup(lineup: Lineup) -> Setup:
    table = lineup.table
    return {
        "units": table.world.units,
        "fleeing": lineup.fleeing,
        "giver": lineup.giver,
        "givers": [{"key": m.creature.id, "name": m.creature.name} for m in lineup.own.members],
        "difficult_terrain": lineup.encounter.difficult_terrain,
        "place": lineup.encounter.place,
        "switches": [
            {"name": name, "on": name in table.combat.switches} for name in switch_names(table.rules)
        ],
        "roller": lineup.retreat.contest.roller,
        "players": [{"key": user, "name": player.name} for user, player in table.world.players.items()],
        "forces": [_force(lineup, id_) for id_ in lineup.forces],
        "aside": _aside(lineup),
        "nearby": [
            {"key": key, "name": each.name} for key, each in table.nearby.items() if key not in table.facts
        ],
        "bearers": [{"key": each.id, "name": each.name} for each in bearers(lineup)],
        "down": [
            {"key": key, "name": lineup.creatures[key].name, "carrier": by}
            for key, by in carriers(lineup).items()
        ],
        "overridden": ["fleeing"] * (lineup.fleeing != detected_fleeing(lineup.roster, lineup.retreat))
        + ["giver"] * (lineup.giver != lineup.detected_giver),
    }
