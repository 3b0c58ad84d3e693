"""`advance(table, event)`: the next state and its commands. No I/O, no clock, and no dice."""

from dataclasses import dataclass
from itertools import chain
from typing import TypeAlias

from ..protocol import actions
from ..protocol.commands import Command
from ..protocol.incoming import Ack
from ..protocol.refusal import Refusal
from ..rules.phrase import say
from . import acknowledging, aftermath, arrangement, card, group, opening, overrides, prompting, taking_part
from .copying import copy, copy_retreat, differs, retreat_differs
from .offers import Click
from .table import Table

# A click is sent again only for the minute in which its answer is awaited.
CLICKS_REMEMBERED = 256


@dataclass
class Clicked:
    click: Click
    action: actions.Action


@dataclass
class Acknowledged:
    retreat: str | None
    command: Command
    ack: Ack


@dataclass
class Raced:
    """A tab wrote after its command had been given to another, and finished there."""

    retreat: str | None
    op: str
    command: str


@dataclass
class Observed:
    """A new snapshot has come."""


@dataclass
class Deleted:
    """The combat no longer exists."""


Event: TypeAlias = Clicked | Acknowledged | Raced | Observed | Deleted


def subject(event: Event) -> str | None:
    """The retreat that an event is about, which may be an old one that must be loaded first."""
    if isinstance(event, Clicked) and isinstance(event.action, actions.Answer):
        return event.action.prompt.partition(":")[0]
    return event.retreat if isinstance(event, Acknowledged | Raced) else None


def follows_snapshots(table: Table) -> bool:
    retreat = table.open
    return retreat is not None and (retreat.stage == "checks" or retreat.start_round is not None)


def advance(before: Table, event: Event, now: str) -> Table | None:
    """The table after the event, or None if it changed nothing. A `Refusal` leaves everything as it was."""
    combat = before.combat
    click_id = f"{event.click.user}:{event.click.id}" if isinstance(event, Clicked) else ""
    if click_id in combat.clicks:
        return None
    retreats = {id_: copy_retreat(retreat) for id_, retreat in before.retreats.items()}
    seed = f"{combat.id}:{combat.events}:{click_id}:{now}"
    table = Table(copy(combat), retreats, before.world, before.snapshot, now, seed)

    match event:
        case Clicked(click, action):
            _act(table, click, action)
        case Acknowledged(retreat, command, ack):
            acknowledging.acknowledge(table, retreats.get(retreat or ""), command, ack)
        case Raced(retreat, op):
            acknowledging.raced(table, retreats.get(retreat or ""), op)
        case Observed():
            if table.open and follows_snapshots(table):
                group.follow(table, table.open)
        case Deleted():
            table.combat.calls.clear()
            if table.open:
                opening.cancel(table, table.open)

    changed = [each for id_, each in retreats.items() if retreat_differs(each, before.retreats.get(id_))]
    for each in changed:
        arrangement.follow_escape(table, each)
        card.refresh(table, each)
    moved = bool(changed or table.orders or differs(table.combat, combat))
    if not (moved or table.notices or click_id):
        return None
    # The revision guards what a GM saw before the dice. An acknowledgement of a write does not touch that,
    # and nor does a click that changed nothing, which a player could repeat to keep Roll out of date.
    if moved and not isinstance(event, Acknowledged | Raced):
        table.combat.revision += 1
    if click_id:
        table.combat.clicks = [*combat.clicks, click_id][-CLICKS_REMEMBERED:]
    table.combat.events += 1
    table.changed = changed
    return table


def _act(table: Table, click: Click, action: actions.Action) -> None:
    if not click.gm and not isinstance(action, actions.Call | actions.Answer):
        raise Refusal("forbidden", say("error.gm_only"))
    if isinstance(action, actions.Move | actions.Merge | actions.Join):
        _ = table.draft
        makes_more = isinstance(action, actions.Join) or getattr(action, "to", "") in ("new", "rout")
        if makes_more and click.revision != table.combat.revision:
            raise Refusal("stale", say("error.stale"))
    match action:
        case actions.Open():
            opening.open_retreat(table, click.user)
        case actions.Leave():
            opening.leave(table, click.user)
        case actions.Call():
            opening.call(table, click)
        case actions.Set():
            overrides.set_value(table, action)
        case actions.Move():
            arrangement.move(table, action)
        case actions.Merge():
            arrangement.merge(table, action.force, action.into)
        case actions.Join():
            arrangement.join(table, action)
        case actions.TakePart():
            taking_part.take_part(table, action)
        case actions.Answer():
            _answer(table, click, action)


def _answer(table: Table, click: Click, answer: actions.Answer) -> None:
    about = table.retreats.get(answer.prompt.partition(":")[0])
    on_offer = chain(
        aftermath.offers(table, about) if about and click.gm else (),
        prompting.offers(table, prompting.live_lineup(table)),
    )
    offer = next((each for each in on_offer if each.id == answer.prompt), None)
    if offer is None:
        raise Refusal("already", say("error.already"))
    offer.answer(answer, click, table.combat.revision)
