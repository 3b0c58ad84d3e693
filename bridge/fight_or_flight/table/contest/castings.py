"""After the roll, one click has dnd5e carry out a contribution that has been paid for."""

from collections.abc import Iterator
from functools import partial

from ...protocol.commands import UseFeature
from ..prompts.question import Offer, Question, Reply
from ..state.retreat import Retreat, Write
from ..state.table import Table
from ..writes import Chore, Purpose, by_opposite
from . import concentration, dice
from .questions import PLAY, Waiting, cast_all_question, cast_question


def waiting(retreat: Retreat) -> list[Waiting]:
    """The contributions that nobody has yet put into play or declined."""
    state = retreat.contest
    if retreat.void or retreat.stage != "done" or not (state.dice and state.parts):
        return []
    members = retreat.scene.members
    return [
        Waiting(
            key,
            members[key].name,
            members[key].owners,
            pledge.name,
            concentration.ended(retreat, pledge.actor),
        )
        for key, pledge in dice.pledges(state, retreat.scene.contest).items()
        if pledge.casting and not pledge.casting.settled
    ]


def _settle(table: Table, retreat: Retreat, each: Waiting, *, play: bool) -> None:
    pledge = retreat.contest.parts[each.key].pledge
    assert pledge and pledge.casting
    pledge.casting.settled = True
    if play:
        command = UseFeature(
            actor=pledge.actor,
            feature=pledge.casting.feature,
            level=pledge.casting.level,
            secret=not (each.owners and retreat.scene.seen(each.key)),
            receipt=table.new_id(),
        )
        _USE.send(table, retreat, command, each.name)


def _withdraw(table: Table, retreat: Retreat, write: Write) -> None:
    _take_back(table, retreat, write)
    _CONSEQUENCES.note(retreat, name=write.name)


_CONSEQUENCES = Chore("consequences")
_USE = Purpose("use_feature", Chore("failed.use_feature", after_undo="consequences"), undo=_withdraw)
_take_back = by_opposite("withdraw_feature")


def _answer(table: Table, retreat: Retreat, listed: list[Waiting], reply: Reply) -> None:
    for number, each in enumerate(listed):
        if reply.choice in (PLAY, f"{PLAY}{number}", "skip"):
            _settle(table, retreat, each, play=reply.choice != "skip")


def owners_offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    """These take the players' answers. The GM is asked under the card instead."""
    for each in waiting(retreat):
        yield Offer(Question(cast_question(retreat.id, each).id), partial(_answer, table, retreat, [each]))


def card_offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    if listed := waiting(retreat):
        yield Offer(cast_all_question(retreat.id, listed), partial(_answer, table, retreat, listed))
