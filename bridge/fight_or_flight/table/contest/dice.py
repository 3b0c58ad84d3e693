"""The contest from Roll to its result: freeze the table, verify what is pledged, record the dice, spend."""

from collections.abc import Iterator
from functools import partial

from ...protocol.commands import ReadResources, Spend
from ...protocol.incoming import Ack
from ...rules.contest import Contest
from ..aftermath.mends import mend
from ..forces.ledger import enter
from ..forces.scene import freeze
from ..prompts.question import Offer, Reply
from ..state.contest import ContestState, Pledge
from ..state.retreat import Retreat
from ..state.scene import Scene
from ..state.table import Table
from ..writes import Chore, Purpose, refund
from . import concentration
from .pledges import unaffordable
from .questions import Die, die_question


def pledges(state: ContestState, contest: Contest) -> dict[str, Pledge]:
    """The contributions that count, by creature. Only these are paid for."""
    musters = [] if contest.foregone else [contest.fleeing, *contest.opponents]
    keys = [member.creature.id for each in musters for member in each.contributors if not member.helpless]
    return {key: pledge for key in keys if (pledge := state.parts[key].pledge)}


def roll(state: ContestState, table: Table, retreat: Retreat, reply: Reply) -> None:
    contest = freeze(table, retreat).contest
    state.tab, state.resources = reply.click.tab, {}
    if contest.foregone:
        _conclude(state, table, retreat, contest.foregone)
    elif payers := sorted({pledge.actor for pledge in pledges(state, contest).values() if pledge.costs}):
        state.verifying = True
        _VERIFY.send(table, retreat, ReadResources(actors=payers))


def _verified(table: Table, retreat: Retreat, ack: Ack) -> None:
    """If a slot has gone since it was pledged, go back and say so, before any die is cast."""
    state = retreat.contest
    if not (state.verifying and retreat.is_open):
        return
    state.verifying = False
    if short := unaffordable(pledges(state, retreat.scene.contest).values(), ack.resources):
        for pledge in short:
            pledge.gone = True
        retreat.stage, retreat.frozen, state.tries = "draft", None, state.tries + 1
        for part in state.parts.values():
            if part.step == "picking":
                part.step = "answered"


_VERIFY = Purpose("verify", then=_verified)
_SPEND = Purpose("special", Chore("failed.special", after_undo="give_back_special"), undo=refund)
_SPEND_BY_HAND = Chore("by_hand", after_undo="give_back")


def _missing(state: ContestState, contest: Contest) -> list[int]:
    """The numbers of the dice that are still to be cast."""
    first = range(1 + len(contest.opponents))
    if missing := [die for die in first if die not in state.dice]:
        return missing
    outcome = contest.outcome(state.dice[0], [state.dice[die][0] for die in first[1:]])
    return [len(first)] if contest.second_flight_due(outcome) and len(first) not in state.dice else []


def _spend(state: ContestState, table: Table, retreat: Retreat, contest: Contest) -> None:
    for key, pledge in pledges(state, contest).items():
        name = retreat.scene.members[key].name
        for cost in pledge.costs:
            spend = Spend(actor=pledge.actor, pool=cost.pool, amount=cost.amount, receipt=table.new_id())
            _SPEND.send(table, retreat, spend, name)
        if pledge.by_hand:
            _SPEND_BY_HAND.note(retreat, name=name, feature=pledge.name)
        if pledge.casting and pledge.casting.concentration:
            concentration.end(table, retreat, key)


def _write_mends(table: Table, retreat: Retreat, contest: Contest) -> None:
    """What a contribution has mended goes on the sheet."""
    musters = contest.fleeing, *contest.opponents
    for member in (each for muster in musters for each in muster.members if each.unmended):
        before, after = member.entry, member.creature
        revives = after.hit_points[0] > before.hit_points[0]
        ends = [each for each in before.conditions if each not in after.conditions]
        if revives or ends:
            mend(table, retreat, after.id, ends=ends, revives=revives)


def _record(state: ContestState, table: Table, retreat: Retreat, die: Die, reply: Reply) -> None:
    if reply.choice == "blind":  # The player has said when, and now the GM's tab casts the die.
        state.roller = None
        return
    assert reply.dice is not None
    state.dice[die.number] = reply.dice.faces
    state.gm_rolled = state.gm_rolled or (bool(die.user) and reply.click.gm)
    contest = retreat.scene.contest
    if _missing(state, contest):
        return
    result = state.rolled(contest)
    retreat.aftermath.stayers = result.stayers
    _spend(state, table, retreat, contest)
    _write_mends(table, retreat, contest)
    _conclude(state, table, retreat, result.outcome)


def _conclude(state: ContestState, table: Table, retreat: Retreat, outcome: str) -> None:
    retreat.stage, retreat.outcome = "done", outcome
    enter(table.combat, retreat, attempt=bool(state.dice), critical=outcome == "fight_critical")


def handed_die(state: ContestState, scene: Scene, contest: Contest) -> int | None:
    """The number of the roller's die: that of their own Force, or else the party's."""
    # Nobody is asked to roll against those whom they cannot see.
    if not any(scene.seen(key) or scene.members[key].owners for key in scene.with_role("runs")):
        return None
    names, theirs = (
        [each.force.name for each in (contest.fleeing, *contest.opponents)],
        scene.forces_of_players(),
    )
    if own := theirs.get(state.roller or ""):
        return names.index(own.name) if own.name in names else None
    played = {force.name for force in theirs.values() if scene.banner(force).side == "party"}
    return next((number for number, name in enumerate(names) if name in played), None)


def dice_to_come(state: ContestState, table: Table, retreat: Retreat) -> Iterator[Die]:
    if retreat.stage != "under_way" or state.verifying:
        return
    scene = retreat.scene
    contest = scene.contest
    handed = handed_die(state, scene, contest)
    for number in _missing(state, contest):
        flight, user = not 0 < number <= len(contest.opponents), state.roller if number == handed else None
        count = 1 + (flight and contest.disadvantage)
        yield Die(number, flight, count, user, table.player_name(user or ""), table.secrets(retreat).dice)


def offers(state: ContestState, table: Table, retreat: Retreat) -> Iterator[Offer]:
    """A die that is not handed to a player is rolled by a GM's tab, without a click."""
    for die in dice_to_come(state, table, retreat):
        record = partial(_record, state, table, retreat, die)
        yield Offer(die_question(retreat.id, die, gm=True), record, due_in=None if die.user else state.tab)
