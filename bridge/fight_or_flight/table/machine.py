"""`advance(table, event)`: the next state and its commands. No I/O, no clock, and no dice."""

import pickle
from copy import deepcopy
from dataclasses import replace
from hashlib import blake2b
from itertools import chain

from pydantic_core import to_json

from ..protocol import actions
from ..protocol.commands import PutCard
from ..protocol.refusal import Refusal
from ..protocol.snapshot import Snapshot
from ..rules.phrase import say
from . import acknowledgements, lifecycle
from .contest import parts, rearguard
from .disclosure.retreat import disclose, disclose_table, is_put_to_players
from .draft import answers, calls, changes
from .events import Acknowledged, Clicked, Deleted, Event, Observed, Raced
from .forces import departure, moves, pairs, sides
from .forces.lineup import live_lineup
from .group_check import round as group_round
from .loose_ends.upkeep import follow_fates
from .offers import record_offers, table_offers
from .player_view.card import card
from .prompts.question import Click
from .state.combat import CalledOff, Combat
from .state.identity import remembered
from .state.retreat import Retreat
from .state.table import Table

# Enough to recognise a repeat, since the module resends a click for a minute at most.
CLICKS_REMEMBERED = 256


def follows_snapshots(table: Table, earlier: Snapshot | None) -> bool:
    """Whether a snapshot alone can change what is stored."""
    in_group_check = table.open and group_round.follows_snapshots(table.open)
    changed_hands = earlier and sides.changed_hands(earlier, table.seen)
    return bool(in_group_check or changed_hands or moves.awaits_members(table) or pairs.news(table))


def advance(before: Table, event: Event, now: str) -> Table | None:
    """The table after the event, or None if it changed nothing. A `Refusal` leaves everything as it was."""
    click_id = f"{event.click.user}:{event.click.id}" if isinstance(event, Clicked) else ""
    if click_id in before.combat.clicks or acknowledgements.changes_nothing(before, event):
        return None
    # A combat is mostly strings, which `pickle` copies ten times faster than `deepcopy` does.
    combat: Combat = pickle.loads(pickle.dumps(before.combat))
    retreats = deepcopy(before.retreats)
    seed = f"{combat.id}:{combat.events}:{click_id}:{now}"
    table = Table(combat, retreats, before.world, before.snapshot, before.resources, now, seed)
    if table.open and table.open.frozen:
        table.open.frozen.secrets = table.secrets(table.open)

    _apply(table, event)
    _follow_call_off(before, table)
    moves.meet_members(table)
    pairs.follow(table)
    table.changed = [each for id_, each in retreats.items() if each != before.retreats.get(id_)]
    for retreat in table.changed:
        departure.follow_result(combat, retreat)
        follow_fates(table, retreat, before.retreats.get(retreat.id))
        _refresh_card(table, retreat, before.retreats.get(retreat.id))

    moved = bool(table.changed or table.orders or combat != before.combat)
    if not (moved or table.notices or click_id):
        return None
    # Roll is refused if the revision has moved since the GM's view. So it stays put for an acknowledgement,
    # and for a click that changed nothing, which a player could otherwise repeat to block Roll.
    if moved and not isinstance(event, Acknowledged | Raced):
        combat.revision += 1
    if click_id:
        combat.clicks = [*combat.clicks, click_id][-CLICKS_REMEMBERED:]
    if table.snapshot:
        combat.identities = remembered(combat.identities, table.snapshot.creatures)
        sides.remember_leanings(table)
    combat.events += 1
    return table


def _apply(table: Table, event: Event) -> None:
    match event:
        case Clicked(click, action):
            chase = answers.chase(table)
            _act(table, click, action)
            answers.keep_those_that_hold(table, chase)
            # Who covers is recorded last, or the line above would drop it with the old chase's answers.
            if isinstance(action, actions.Cover):
                rearguard.cover(table, table.drafted(), action)
        case Acknowledged(retreat, command, ack):
            acknowledgements.acknowledge(table, table.retreats.get(retreat or ""), command, ack)
        case Raced(retreat, op):
            acknowledgements.raced(table, table.retreats.get(retreat or ""), op)
        case Observed(earlier):
            _observe(table, earlier)
        case Deleted():
            table.combat.calls.clear()
            if table.open:
                group_round.call_off(table, table.open)


def _follow_call_off(before: Table, table: Table) -> None:
    """Only those who had a question are told, so the rest never learn that there was a retreat."""
    was, combat = before.open, table.combat
    now = table.retreats[was.id] if was else table.open
    if combat.calls or (now and (not was or now.outcome or (now.is_open and is_put_to_players(now)))):
        combat.called_off = None
    elif was and is_put_to_players(was) and table.snapshot and table.exists:
        asked = disclose_table(before, live_lineup(before)).questions
        users = sorted({user for each in asked if each.id.startswith(was.id) for user in each.audience})
        combat.called_off = CalledOff(users=users, position=table.snapshot.position) if users else None


def _observe(table: Table, earlier: Snapshot | None) -> None:
    if earlier and sides.changed_hands(earlier, table.seen):
        sides.remember_leanings(replace(table, snapshot=earlier))
    if table.open and group_round.follows_snapshots(table.open):
        group_round.observe(table, table.open)


def _act(table: Table, click: Click, action: actions.Action) -> None:
    if not click.gm and not isinstance(action, actions.Call | actions.Answer):
        raise Refusal("forbidden", say("error.gm_only"))
    match action:
        case actions.Open():
            lifecycle.open_retreat(table, click.user)
        case actions.Leave():
            lifecycle.leave(table, click.user)
        case actions.Call():
            calls.call(table, click.user)
        case actions.Set():
            changes.set_value(table, action)
        case actions.Answer():
            _answer(table, click, action)
        case _:
            _change_draft(table, table.drafted(), click, action)


def _change_draft(table: Table, retreat: Retreat, click: Click, action: actions.Action) -> None:
    match action:
        case actions.Move():
            if action.to in ("new", "rout"):
                _require_as_seen(table, click)
            moves.move(table, retreat.draft, action)
        case actions.Merge():
            moves.merge(table, retreat.draft, action)
        case actions.Join():
            _require_as_seen(table, click)
            moves.join(table, retreat.draft, action)
        case actions.TakePart():
            parts.decide(retreat.contest, table, retreat, action.creature, action.choice)
        case actions.Stay():
            rearguard.stay(table, retreat, action)
        case actions.Cover():
            rearguard.set_running(table, retreat, action)


def _require_as_seen(table: Table, click: Click) -> None:
    """Refuse a click from an outdated view: it could repeat another GM's, or commit to unseen numbers."""
    if click.revision != table.combat.revision:
        raise Refusal("stale", say("error.stale"))


def _answer(table: Table, click: Click, answer: actions.Answer) -> None:
    about, lineup = table.retreats.get(answer.prompt.partition(":")[0]), live_lineup(table)
    on_offer = chain(record_offers(table, about) if about and click.gm else (), table_offers(table, lineup))
    offer = next((each for each in on_offer if each.question.id == answer.prompt), None)
    # A player answers the question as it was put to players, so even a refusal tells them nothing more.
    asked = [offer.question] if offer and click.gm else disclose_table(table, lineup).questions
    question = next((each for each in asked if each.id == answer.prompt), None)
    if offer is None or question is None:
        raise Refusal("already", say("error.already"))
    if not (click.gm or click.user in question.audience):
        raise Refusal("forbidden", say("error.not_yours"))
    reply = question.reply(answer, click)
    if reply.choice in offer.as_seen:
        _require_as_seen(table, click)
    offer.run(reply)


def _refresh_card(table: Table, retreat: Retreat, was: Retreat | None) -> None:
    """One retreat is one card, sent again whenever what it says has changed."""
    if not retreat.on_record:
        return
    made, posted = card(disclose(table, retreat)), retreat.card
    digest = blake2b(to_json(made), digest_size=8).hexdigest()
    if digest != posted.digest:
        posted.digest, posted.revision = digest, posted.revision + 1
        # A card that was deleted comes back only with a result that the table has yet to read.
        is_news = not retreat.void and (not was or was.is_open or was.ending != retreat.ending)
        create = is_news or not posted.shown
        put = PutCard(id=retreat.id, retreat=retreat.id, revision=posted.revision, create=create, card=made)
        table.order(put, retreat)
