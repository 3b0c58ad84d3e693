"""Makes a `Scene`, which never changes, from a `Lineup`, which follows the tokens."""

from ...protocol.refusal import Refusal
from ...rules.encounter import Creature, Encounter
from ...systems.dnd5e.names import alias, is_named, is_personal
from ..state.retreat import ROUT, Retreat
from ..state.scene import Banner, Member, Role, Scene
from ..state.table import Table
from .carriers import carriers, held_by, is_load
from .lineup import Lineup


def _role(creature: Creature) -> Role:
    return "down" if is_load(creature) else "stays" if creature.stays_behind else "runs"


def runs_unseen(lineup: Lineup) -> bool:
    """`Scene.runs_unseen`, for a draft."""
    runners = [each.creature.id for each in lineup.own.members if _role(each.creature) == "runs"]
    return (
        all(lineup.table.facts[key].hidden for key in runners)
        if runners
        else lineup.is_hidden(lineup.own.force)
    )


def member(lineup: Lineup, key: str, carrier: str | None = None) -> Member:
    facts, creature = lineup.table.facts[key], lineup.creatures[key]
    flees = lineup.roster.places[key] == lineup.fleeing
    return Member(
        name=creature.name,
        shown="hidden" if facts.hidden else "name" if is_named(facts) else "nameless",
        alias=alias(facts, lineup.table.kinds),
        actor=lineup.table.own_actor(key),
        combatant=facts.combatant,
        owners=list(facts.owners),
        base_actor=facts.kind,
        personal=is_personal(facts),
        xp=0 if facts.summon or facts.owners else facts.xp * creature.count,
        role=_role(creature) if flees else "opposes",
        carrier=carrier,
        held_by=held_by(creature) if flees else [],
        helpless=creature.helpless,
    )


def _banner(lineup: Lineup, force_id: str) -> Banner:
    roster = lineup.roster
    force, seen_as = roster.forces[force_id], roster.forces[roster.seen_as(force_id)]
    return Banner(title=force.name or seen_as.title, side=force.side, open=roster.is_open(force_id))


def scene_of(lineup: Lineup) -> Scene:
    counted = [m.creature.id for each in (lineup.own, *lineup.opponents) for m in each.members]
    members = {key: member(lineup, key) for key in counted}
    members |= {key: member(lineup, key, carrier) for key, carrier in carriers(lineup).items()}
    return Scene.model_construct(
        encounter=lineup.encounter,
        banners={force_id: _banner(lineup, force_id) for force_id in lineup.forces},
        force=lineup.fleeing,
        place=lineup.table.seen.scene,
        position=lineup.position,
        giver=lineup.giver,
        members=members,
        secrets=lineup.table.world.secrets,
    )


def freeze(table: Table, retreat: Retreat) -> Scene:
    """End the draft: store the table as it stands, and put the retreat under way."""
    lineup = Lineup(table, retreat)
    if problem := lineup.problem():
        raise Refusal("invalid", problem)
    scene = scene_of(lineup)
    # The lineup's encounter is unchecked. This round trip checks it, and proves that it can be read back.
    scene.encounter = Encounter.model_validate_json(scene.encounter.model_dump_json())
    retreat.frozen, retreat.stage, retreat.time = scene, "under_way", table.now
    retreat.draft.pin(lineup.fleeing)
    if retreat.draft.rout and lineup.roster.seen_as(ROUT) == ROUT:
        retreat.draft.rout.force.passes_for = None  # Players now know it by its own name.
    table.combat.calls.clear()
    return scene
