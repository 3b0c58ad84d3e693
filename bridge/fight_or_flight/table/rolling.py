"""The contest from Roll to its result: freeze the table, verify what is pledged, record the dice, spend."""

from collections.abc import Iterator
from functools import partial

from ..protocol.commands import ReadResources, Spend
from ..protocol.facts import Resources
from ..protocol.refusal import Refusal
from ..rules.contest import Contest, Rolled
from ..rules.phrase import say
from . import arrangement, ledger, special
from .combat import Entry
from .lineup import Lineup
from .offers import Button, Offer, Reply
from .retreat import Pledge, Retreat
from .table import Table


def freeze(table: Table, retreat: Retreat) -> Lineup:
    lineup = Lineup(table, retreat)
    if problem := lineup.problem():
        raise Refusal("invalid", problem)
    retreat.frozen, retreat.time, retreat.start_round = lineup.freeze(), table.now, None
    table.combat.calls.clear()
    return lineup


def pledges(retreat: Retreat) -> dict[str, Pledge]:
    """The contributions that count, by creature. Only these are paid for."""
    contest = retreat.scene.contest
    members = (
        []
        if contest.foregone
        else [m for side in (contest.fleeing, *contest.opponents) for m in side.members]
    )
    keys = [member.creature.id for member in members if member.creature.contribution and not member.helpless]
    return {key: pledge for key in keys if (pledge := retreat.parts[key].pledge)}


def roll(table: Table, retreat: Retreat, reply: Reply) -> None:
    contest = freeze(table, retreat).contest
    assert contest is not None
    retreat.tab, retreat.resources = reply.click.tab, {}
    if contest.foregone:
        conclude(table, retreat, contest.foregone)
    elif payers := sorted({pledge.actor for pledge in pledges(retreat).values() if pledge.costs}):
        retreat.stage = "verifying"
        table.write(retreat, ReadResources(actors=payers), "verify")
    else:
        retreat.stage = "rolling"


def verified(retreat: Retreat, resources: dict[str, Resources]) -> None:
    """If a slot has gone since it was pledged, go back and say so, before any die is cast."""
    short = special.unaffordable(list(pledges(retreat).values()), resources)
    for pledge in short:
        pledge.gone = True
    if short:
        retreat.stage, retreat.frozen, retreat.tries = "open", None, retreat.tries + 1
        for part in retreat.parts.values():
            if part.step == "picking":
                part.step = "answered"
    else:
        retreat.stage = "rolling"


def _missing(retreat: Retreat, contest: Contest) -> list[int]:
    first = range(1 + len(contest.opponents))
    if missing := [die for die in first if die not in retreat.dice]:
        return missing
    outcome = contest.outcome(retreat.dice[0], [retreat.dice[die][0] for die in first[1:]])
    return [len(first)] if contest.second_flight_due(outcome) and len(first) not in retreat.dice else []


def faces(retreat: Retreat) -> list[int]:
    return [face for die in sorted(retreat.dice) for face in retreat.dice[die]]


def rolled(retreat: Retreat, contest: Contest) -> Rolled:
    """The recorded dice. A stored outcome stands, whatever a later release would make of them."""
    count = len(contest.opponents)
    result = contest.roll(iter([*faces(retreat), 1, 1]).__next__)
    result.second_flight = retreat.dice.get(count + 1, [])
    return result


def _record(table: Table, retreat: Retreat, die: int, reply: Reply) -> None:
    assert reply.dice is not None
    retreat.dice[die] = reply.dice.faces
    contest = retreat.scene.contest
    if _missing(retreat, contest):
        return
    result = rolled(retreat, contest)
    retreat.stayers = result.stayers
    for key, pledge in pledges(retreat).items():
        name = retreat.scene.members[key].name
        for cost in pledge.costs:
            spend = Spend(actor=pledge.actor, pool=cost.pool, amount=cost.amount, receipt=table.new_id())
            table.write(retreat, spend, "special", name)
        if pledge.by_hand:
            retreat.notes.append(say("note.by_hand", name=name, feature=pledge.name))
    conclude(table, retreat, result.outcome)


def conclude(table: Table, retreat: Retreat, outcome: str) -> None:
    retreat.stage, retreat.outcome, retreat.down_settled = "done", outcome, True
    entry = Entry(
        retreat=retreat.id,
        round=retreat.scene.position.round,
        attempt=bool(retreat.dice),
        critical=outcome == "fight_critical",
    )
    ledger.record(table.combat, retreat.scene.force, entry)
    if not retreat.escaped:
        arrangement.rejoin(table, retreat)


def _hand_back(retreat: Retreat, _: Reply) -> None:
    retreat.roller = None


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    """One for each die still to come. Those with no audience are rolled by a GM's tab without a click."""
    scene = retreat.scene
    contest = scene.contest
    partys_die = next((die for die, side in enumerate(scene.sides) if side.players), None)
    for die in _missing(retreat, contest):
        flight = not 0 < die <= len(contest.opponents)
        count = 1 + (flight and contest.disadvantage)
        label = say("choice.roll_flight" if flight else "choice.roll_fight")
        record = partial(_record, table, retreat, die)
        button = Button("roll", label, record, primary=True, roll={"kind": "d20", "count": count})
        offer = Offer(f"{retreat.id}:die{die}:0", [button])
        if retreat.roller and die == partys_die:
            player = table.world.players.get(retreat.roller)
            offer.audience, offer.awaited = [retreat.roller], True
            offer.text = [say("die.yours", name=player.name if player else "?")]
            offer.text += [say("die.disadvantage")] * (count > 1)
            if scene.secrets.dice == "blind":
                # The player's click only says when, so the die is never in their browser.
                button.only = "gm"
                offer.buttons.append(
                    Button("blind", label, partial(_hand_back, retreat), "player", primary=True)
                )
        yield offer
