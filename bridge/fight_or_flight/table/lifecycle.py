"""How a retreat is opened, left and cancelled, under any procedure."""

from ..protocol.prompts import Choice
from ..rules.fields import ProcedureName
from ..rules.phrase import say
from .forces import ledger
from .prompts.question import Handler, Offer, Question, by_choice, choice
from .state.contest import ContestState
from .state.group_check import GroupState
from .state.retreat import Draft, Retreat
from .state.table import Table

_COMMITTING = ("roll", "declare", "surrender")  # main buttons that go by the numbers that the GM has seen


def new_retreat(table: Table, id_: str, kind: ProcedureName) -> Retreat:
    contest, draft = ContestState(kind="contest"), Draft(shelved=[GroupState(kind="group_check")])
    retreat = Retreat(id=id_, combat=table.seen.combat, time=table.now, procedure=contest, draft=draft)
    switch_procedure(retreat, kind)
    return retreat


def switch_procedure(retreat: Retreat, kind: ProcedureName) -> None:
    """What was set for the other procedure is kept, except a declaration that waits for the next round."""
    states = {each.kind: each for each in (retreat.procedure, *retreat.draft.shelved)}
    retreat.procedure, retreat.draft.shelved = states.pop(kind), list(states.values())
    retreat.group_check.start_round = None


def open_retreat(table: Table, user: str, kind: ProcedureName | None = None) -> Retreat:
    retreat = table.open
    if retreat is None:
        retreat = new_retreat(table, table.new_id(), kind or table.world.procedure)
        table.retreats[retreat.id], table.combat.current = retreat, retreat.id
    if user not in retreat.draft.watchers:
        retreat.draft.watchers.append(user)
    return retreat


def _is_set_up(retreat: Retreat) -> bool:
    """Whether dropping the draft would lose something."""
    draft, contest, check = retreat.draft, retreat.contest, retreat.group_check
    chosen = draft.carriers, draft.assumed, draft.rout, draft.table_asked, contest.parts, contest.roller
    return any((*chosen, check.start_round, check.advised, check.dc is not None, retreat.surrender))


def leave(table: Table, user: str) -> None:
    if retreat := table.open:
        draft = retreat.draft
        draft.watchers = [watcher for watcher in draft.watchers if watcher != user]
        if not (draft.watchers or table.busy or _is_set_up(retreat)):
            cancel(table, retreat)


def cancel(table: Table, retreat: Retreat) -> None:
    """Nothing is spent, and nothing counts. If it already has a card, that goes void."""
    if retreat.on_record:
        ledger.strike(table.combat, retreat.id)
        retreat.stage, retreat.void = "done", True
    else:
        retreat.stage, retreat.frozen = "cancelled", None


def main_offer(
    table: Table, retreat: Retreat, choices: list[Choice], count: int = 0, **handlers: Handler
) -> Offer:
    """The window's main buttons: a procedure's own, and Cancel, whose handler it may replace."""
    label = "call_off" if retreat.on_record else "cancel"
    stop = choice("cancel", say(f"choice.{label}"), confirm="cancel" if retreat.on_record else "")
    return Offer(
        Question(f"{retreat.id}:main:{count}", [*choices, stop], place="footer"),
        by_choice(**{"cancel": lambda _: cancel(table, retreat), **handlers}),
        as_seen=_COMMITTING,
    )
