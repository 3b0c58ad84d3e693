"""Opening, leaving and cancelling a retreat, and a player's call for one."""

from collections.abc import Iterator
from functools import partial

from ..protocol.refusal import Refusal
from ..protocol.snapshot import CreatureFacts
from ..rules.phrase import say
from . import arrangement, defence, ledger
from .combat import ASIDE
from .offers import Button, Click, Offer, Reply
from .retreat import Retreat
from .table import Table


def open_retreat(table: Table, user: str) -> Retreat:
    retreat = table.open
    if retreat is None:
        retreat = Retreat(
            id=table.new_id(), combat=table.seen.combat, time=table.now, procedure=table.world.procedure
        )
        table.retreats[retreat.id] = retreat
        table.combat.current = retreat.id
    if user not in retreat.watchers:
        retreat.watchers.append(user)
    return retreat


def leave(table: Table, user: str) -> None:
    if retreat := table.open:
        retreat.watchers = [watcher for watcher in retreat.watchers if watcher != user]
        set_up = retreat.carriers or retreat.rout or retreat.roller or retreat.dc is not None
        begun = (
            set_up or retreat.parts or retreat.table_asked or retreat.start_round or retreat.stage != "open"
        )
        if not retreat.watchers and not begun:
            cancel(table, retreat)


def cancel(table: Table, retreat: Retreat) -> None:
    """Nothing is spent, and nothing counts. A group check under way already has a card, which goes void."""
    arrangement.rejoin(table, retreat)
    retreat.resources = {}
    if retreat.stage == "checks":
        defence.clear_all(table, retreat)
        ledger.strike(table.combat, retreat.id)
        retreat.stage, retreat.void = "done", True
    else:
        retreat.stage, retreat.frozen = "cancelled", None


def cancel_button(table: Table, retreat: Retreat) -> Button:
    button = Button("cancel", say("choice.cancel"), lambda _: cancel(table, retreat))
    if retreat.stage == "checks":
        button.label, button.confirm = say("choice.call_off"), say("confirm.cancel")
    return button


def _callers(table: Table, user: str) -> list[CreatureFacts]:
    """The player's creatures that are in a Force, best placed to give the order first."""
    on_turn = table.snapshot.position.combatant if table.snapshot else None
    owned = [each for each in table.facts.values() if user in each.owners]
    placed = [each for each in owned if arrangement.place(table.combat, each) != ASIDE]
    return sorted(placed, key=lambda each: (each.hp <= 0, each.combatant != on_turn, not each.level))


def call(table: Table, click: Click) -> None:
    if not _callers(table, click.user):
        raise Refusal("forbidden", say("error.not_in_combat"))
    retreat = table.open
    if retreat and (retreat.table_asked or retreat.stage != "open"):
        raise Refusal("stale", say("error.under_way"))
    table.combat.calls[click.user] = "waiting"


def _accept(table: Table, user: str, reply: Reply) -> None:
    table.combat.calls.clear()
    retreat = open_retreat(table, reply.click.user)
    if retreat.stage != "open":
        return
    retreat.table_asked = True
    if callers := _callers(table, user):
        own, split = arrangement.place(table.combat, callers[0]), retreat.rout and retreat.rout.force
        if not split or own not in (split, table.combat.forces[split].split_from):
            arrangement.rejoin(table, retreat)
            retreat.fleeing, retreat.giver = own, callers[0].key


def _decline(table: Table, user: str, _: Reply) -> None:
    table.combat.calls[user] = "declined"


def _drop(table: Table, user: str, _: Reply) -> None:
    del table.combat.calls[user]


def call_offers(table: Table) -> Iterator[Offer]:
    for user, state in table.combat.calls.items():
        drop = partial(_drop, table, user)
        if state == "declined":
            buttons = [Button("ok", say("choice.ok"), drop, only="player", primary=True)]
            yield Offer(
                f"call:declined{user}:0", buttons, text=[say("call.declined")], audience=[user], awaited=True
            )
        elif player := table.world.players.get(user):
            buttons = [
                Button("accept", say("choice.accept"), partial(_accept, table, user), primary=True),
                Button("decline", say("choice.decline"), partial(_decline, table, user)),
            ]
            yield Offer(f"call:{user}:0", buttons, text=[say("call.made", name=player.name)], awaited=True)
            buttons = [Button("withdraw", say("choice.never_mind"), drop, only="player")]
            yield Offer(
                f"call:waiting{user}:0", buttons, text=[say("call.waiting")], audience=[user], awaited=True
            )
