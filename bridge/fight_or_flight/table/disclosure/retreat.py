"""From a retreat to what players may know of it."""

from collections import defaultdict

from ..aftermath.lots import with_lot
from ..forces.lineup import Lineup
from ..player_view.public import PublicRetreat, PublicTable
from ..player_view.view import burden_question, call_question
from ..prompts.question import Question
from ..state.retreat import Retreat
from ..state.table import Table
from . import contest, group_check, surrender
from .account import account, ran_off
from .idle import called_off_notes, idle_questions
from .known import Known

_EVEN = (None, "tie", "surrender")  # outcomes that are neither good nor bad
_PLAYS = {"contest": contest.disclose, "group_check": group_check.disclose, "surrender": surrender.disclose}
_QUESTIONS = {
    "contest": contest.questions,
    "group_check": group_check.questions,
    "surrender": surrender.questions,
}


def burdens(retreat: Retreat, known: Known) -> dict[str, Question]:
    """The question to each player's carrier that has yet to agree to its load, by the carrier's key."""
    scene, loads = known.scene, defaultdict(list)
    for key, member in scene.members.items():
        if member.carrier and member.carrier not in retreat.draft.willing and scene.seen(key):
            loads[member.carrier].append(key)
    return {
        key: burden_question(retreat.id, key, carrier.name, known.names(loads[key]), carrier.owners)
        for key in loads
        if (carrier := scene.members.get(key)) and carrier.owners
    }


def disclose(table: Table, retreat: Retreat, lineup: Lineup | None = None) -> PublicRetreat:
    """A draft has no scene yet, so its `lineup` must be given."""
    known = Known(table, retreat, lineup)
    scene = known.scene
    return PublicRetreat(
        is_open=retreat.is_open,
        void=retreat.void,
        ending=retreat.ending,
        tone="even" if retreat.outcome in _EVEN else "good" if retreat.escaped else "bad",
        force=known.fleeing_title,
        fleeing_players=known.players_in(scene.encounter.fleeing_force.name),
        runners=known.crowd(scene.with_role("runs")),
        pursuers=known.crowd(scene.with_role("opposes")),
        play=_PLAYS[retreat.way](known, table, retreat, lineup),
        away=known.crowd(ran_off(retreat)),
        some_remain=retreat.escaped and any(map(scene.seen, with_lot(retreat, "stayed", "left"))),
        account=account(known, retreat),
        hint=retreat.group_check.loss.posted if retreat.group_check.loss else "",
    )


def is_put_to_players(retreat: Retreat) -> bool:
    return bool(
        retreat.frozen or retreat.draft.table_asked or retreat.group_check.start_round or retreat.surrender
    )


def _questions(table: Table, retreat: Retreat, lineup: Lineup | None) -> list[Question]:
    known = Known(table, retreat, lineup)
    asked = list(_QUESTIONS[retreat.way](known, table, retreat, lineup))
    return [*asked, *burdens(retreat, known).values()] if lineup and retreat.draft.table_asked else asked


def disclose_table(table: Table, lineup: Lineup | None) -> PublicTable:
    public = PublicTable(table.combat.id, [call_question(*each) for each in table.combat.calls.items()])
    draft = lineup if lineup and is_put_to_players(lineup.retreat) else None
    for retreat in table.asking:
        if retreat.frozen or (draft and draft.own.heads):
            asked = _questions(table, retreat, None if retreat.frozen else draft)
            public.questions += asked
            if asked and not retreat.is_open:
                public.card = retreat.id
    public.questions += [*(idle_questions(draft) if draft else ()), *called_off_notes(table)]
    # A player with no question sees nothing, so most changes need no briefing.
    if public.questions and table.open and (table.busy or (draft and draft.own.heads)):
        public.open = disclose(table, table.open, draft)
    return public
