"""From a retreat to what players may know of it."""

from collections import defaultdict
from typing import get_args

from ...rules.phrase import say
from ...text.crowds import Crowd, Name
from ..aftermath import price
from ..aftermath.fates import got_away
from ..aftermath.lots import with_lot
from ..forces.lineup import Lineup
from ..forces.scene import scene_of
from ..player_view.public import PublicAftermath, PublicRetreat, PublicTable
from ..player_view.view import burden_question
from ..prompts.question import Question
from ..state.aftermath import Fate
from ..state.retreat import Retreat
from ..state.scene import Scene
from ..state.table import Table
from . import contest, group_check, surrender
from .idle import called_off_notes, idle_questions
from .known import Known
from .roll_call import RollCall

_PLAYS = {"contest": contest.disclose, "group_check": group_check.disclose, "surrender": surrender.disclose}


def burdens(retreat: Retreat, scene: Scene) -> dict[str, Question]:
    """The question to each player's carrier that has yet to agree to its load, by the carrier's key."""
    known, loads = Known(scene, scene.secrets), defaultdict(list)
    for key, member in scene.members.items():
        if member.carrier and member.carrier not in retreat.draft.willing and scene.seen(key):
            loads[member.carrier].append(key)
    return {
        key: burden_question(retreat.id, key, carrier.name, known.names(loads[key]), carrier.owners)
        for key in loads
        if (carrier := scene.members.get(key)) and carrier.owners
    }


def _fates(call: RollCall, fates: dict[str, Fate]) -> dict[str, Crowd]:
    return {fate: call.crowd(key for key in fates if fates[key] == fate) for fate in get_args(Fate)}


def _escape(known: Known, retreat: Retreat, scene: Scene) -> PublicAftermath:
    stored, members, away = retreat.aftermath, scene.members, got_away(retreat)
    stayers = scene.with_role("stays")
    lots = {
        "broke_free": [key for key, freed in stored.freed.items() if freed],
        "held": with_lot(retreat, "held"),
        "stayed": with_lot(retreat, "stayed"),
        "stayed_and_left": [key for key in stayers if key in away],
        "could_not_run": with_lot(retreat, "down") + scene.with_role("gone"),
        "left": with_lot(retreat, "left"),
    }
    loads = defaultdict(list)
    for key in filter(scene.seen, with_lot(retreat, "carried")):
        loads[members[key].carrier or ""].append(key)
    ran = [key for key in away if members[key].role == "runs"]
    call = RollCall(known, ran)
    return PublicAftermath(
        away=known.crowd(ran),
        lots={lot: call.crowd(keys) for lot, keys in lots.items()},
        carried=[(call.crowd(keys), known.crowd([carrier])) for carrier, keys in loads.items()],
        fates=_fates(call, stored.fates),
        price=price.told(retreat, known) + [say("story.loss")] * (retreat.ending == "loss"),
    )


def _aftermath(known: Known, retreat: Retreat, scene: Scene) -> PublicAftermath:
    if retreat.escaped:
        return _escape(known, retreat, scene)
    call = RollCall(known, scene.with_role("runs"))
    if retreat.surrendered:
        # The story's first sentence has told of those who stood.
        fallen = {
            key: fate for key, fate in retreat.aftermath.fates.items() if key in scene.with_role("down")
        }
        unsettled = call.crowd(key for key in scene.with_role("down") if key not in fallen)
        return PublicAftermath(lots={"could_not_resist": unsettled}, fates=_fates(call, fallen))
    lots = {"offered": scene.with_role("stays"), "could_not_run": scene.with_role("down", "gone")}
    return PublicAftermath(lots={lot: call.crowd(keys) for lot, keys in lots.items()})


def fleeing_title(retreat: Retreat, scene: Scene, known: Known) -> Name | None:
    """None if players see nobody flee, and so are told nothing."""
    return None if scene.runs_unseen and not retreat.surrender else known.title(scene.encounter.fleeing_force)


def disclose(table: Table, retreat: Retreat, lineup: Lineup | None = None) -> PublicRetreat:
    """A draft has no scene yet, so its `lineup` must be given."""
    scene = scene_of(lineup) if lineup else retreat.scene
    known = Known(scene, table.secrets(retreat))
    return PublicRetreat(
        id=retreat.id,
        is_open=retreat.is_open,
        void=retreat.void,
        ending=retreat.ending,
        tone="even"
        if retreat.outcome in (None, "tie", "surrender")
        else "good"
        if retreat.escaped
        else "bad",
        force=fleeing_title(retreat, scene, known),
        fleeing_players=known.players_in(scene.encounter.fleeing_force.name),
        runners=known.crowd(scene.with_role("runs")),
        pursuers=known.crowd(scene.with_role("opposes")),
        burdens=list(burdens(retreat, scene).values()) if lineup and retreat.draft.table_asked else [],
        play=_PLAYS[retreat.way](known, table, retreat, scene, lineup),
        aftermath=_aftermath(known, retreat, scene),
        hint=retreat.group_check.loss.posted if retreat.group_check.loss else "",
    )


def is_put_to_players(retreat: Retreat) -> bool:
    return bool(
        retreat.frozen or retreat.draft.table_asked or retreat.group_check.start_round or retreat.surrender
    )


def disclose_table(table: Table, lineup: Lineup | None) -> PublicTable:
    retreats = []
    for retreat in table.asking:
        if retreat.frozen:
            retreats.append(disclose(table, retreat))
        elif lineup and lineup.own.heads and is_put_to_players(retreat):
            retreats.append(disclose(table, retreat, lineup))
    finished = next((each.id for each in retreats if not each.is_open and each.play.questions), None)
    idle = list(idle_questions(lineup)) if lineup and is_put_to_players(lineup.retreat) else []
    return PublicTable(
        table.combat.id, dict(table.combat.calls), retreats, finished, idle + called_off_notes(table)
    )
