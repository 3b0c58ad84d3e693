"""Opening, leaving and cancelling a retreat."""

from ..protocol.prompts import Choice
from ..rules.phrase import say
from .forces import ledger
from .prompts.offer import Handler, Offer, by_choice
from .prompts.question import Question, choice
from .state.procedure import Procedure
from .state.retreat import Draft, Retreat
from .state.table import Table


def new_retreat(table: Table, id_: str, kind: str) -> Retreat:
    from .procedures import PROCEDURES  # here, since each procedure imports this file

    fresh: dict[str, Procedure] = {name: each(kind=name) for name, each in PROCEDURES.items()}
    chosen = fresh.pop(kind)
    draft = Draft(shelved=list(fresh.values()))
    return Retreat(id=id_, combat=table.seen.combat, time=table.now, procedure=chosen, draft=draft)


def open_retreat(table: Table, user: str, kind: str | None = None) -> Retreat:
    retreat = table.open
    if retreat is None:
        retreat = new_retreat(table, table.new_id(), kind or table.world.procedure)
        table.retreats[retreat.id], table.combat.current = retreat, retreat.id
    if user not in retreat.draft.watchers:
        retreat.draft.watchers.append(user)
    return retreat


def leave(table: Table, user: str) -> None:
    if retreat := table.open:
        draft = retreat.draft
        draft.watchers = [watcher for watcher in draft.watchers if watcher != user]
        set_up = draft.carriers or draft.assumed or draft.rout or draft.table_asked
        if not (draft.watchers or set_up or table.busy or any(each.is_set_up for each in retreat.procedures)):
            cancel(table, retreat)


def cancel(table: Table, retreat: Retreat) -> None:
    """Nothing is spent, and nothing counts. If it already has a card, that goes void."""
    if retreat.on_record:
        retreat.procedure.call_off(table, retreat)
        ledger.strike(table.combat, retreat.id)
        retreat.stage, retreat.void = "done", True
    else:
        retreat.stage, retreat.frozen = "cancelled", None


def main_offer(
    table: Table, retreat: Retreat, choices: list[Choice], count: int = 0, **handlers: Handler
) -> Offer:
    """The window's main buttons: a procedure's own, and Cancel."""
    label = "call_off" if retreat.on_record else "cancel"
    stop = choice("cancel", say(f"choice.{label}"), confirm="cancel" if retreat.on_record else "")
    return Offer(
        Question(f"{retreat.id}:main:{count}", [*choices, stop], place="footer"),
        by_choice(cancel=lambda _: cancel(table, retreat), **handlers),
    )
