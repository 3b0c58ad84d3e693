"""The group check's one round, from its declaration to the last roll."""

from ...protocol.refusal import Refusal
from ...rules.group_check import GroupCheck
from ...rules.phrase import say
from ..announcement import announce
from ..forces.carriers import carriers, held_by
from ..forces.ledger import enter
from ..forces.lineup import Lineup
from ..forces.scene import freeze, member
from ..lifecycle import cancel
from ..state.group_check import GroupState, Runner
from ..state.retreat import Retreat
from ..state.table import Table
from . import defence


def mid_round(table: Table) -> bool:
    return bool(table.seen.round and table.seen.turn)


def tried_before(table: Table) -> bool:
    return any(entry.declared for entry in table.combat.ledger)


def declare(state: GroupState, table: Table, retreat: Retreat) -> None:
    scene, seen = freeze(table, retreat), table.seen
    check, state.start_round = GroupCheck(scene.encounter), None
    for key in scene.with_role("stays"):  # only a contest has a Sacrifice
        scene.members[key].role = "runs"
    enter(table.combat, retreat, declared=bool(check.opponents))
    if not check.opponents:
        retreat.stage, retreat.outcome = "done", "unopposed"
        return
    state.had_gone = list(seen.order[: seen.turn]) if mid_round(table) else []
    had_gone = set(state.had_gone)
    state.runners = [
        Runner(key=each.id, due_round=max(1, seen.round) + (table.facts[each.id].combatant in had_gone))
        for each in check.characters
    ]
    follow(state, table, retreat)


def follows_snapshots(retreat: Retreat) -> bool:
    """Whether it has a group check that waits for its round, or is being played."""
    state = retreat.procedure
    return state.kind == "group_check" and bool(state.start_round or state.runners)


def observe(table: Table, retreat: Retreat) -> None:
    state = retreat.group_check
    if state.runners:
        follow(state, table, retreat)
    elif state.start_round and table.seen.round >= state.start_round:
        try:
            declare(state, table, retreat)
        except Refusal as refusal:
            state.start_round = None
            table.notices.append(refusal.reason)


def call_off(table: Table, retreat: Retreat) -> None:
    """Cancel a retreat, and take away any defence that it has given."""
    defence.clear_all(table, retreat)
    cancel(table, retreat)


def follow(state: GroupState, table: Table, retreat: Retreat) -> None:
    """Keep up with the tracker. A turn once reached stays reached, so stepping back changes nothing."""
    seen, lineup = table.seen, Lineup(table, retreat)
    turns = {combatant: turn for turn, combatant in enumerate(seen.order)}
    shielded = _an_enemy_has_acted(state, table, retreat)
    for runner in state.runners:
        creature = lineup.creatures.get(runner.key)
        runner.out = not runner.check and not (creature and creature.counted and not creature.helpless)
        if runner.out:
            continue
        if shielded and runner.keeps_defence is None:
            runner.keeps_defence = True
        defence.keep_up(table, retreat, runner)
        turn = turns.get(table.facts[runner.key].combatant or "") if creature else None
        if turn is None or not seen.round or (seen.round, seen.turn or 0) >= (runner.due_round, turn):
            runner.reached = True
    if not state.taking_part:
        call_off(table, retreat)
        if any(retreat.scene.seen(runner.key) for runner in state.runners):
            announce(table, say("outcome.abandoned"), say("players.nobody_left"))
    elif all(runner.check or runner.out for runner in state.runners):
        _finish(state, table, retreat, lineup)


def _an_enemy_has_acted(state: GroupState, table: Table, retreat: Retreat) -> bool:
    """Whether an enemy's turn has passed since the declaration. A runner can then no longer forgo defence."""
    seen, began = table.seen, retreat.scene.position
    rounds = seen.round - max(1, began.round)
    if began.combatant in seen.order:
        first = seen.order.index(began.combatant)
    else:
        first = len(set(seen.order).intersection(state.had_gone))
    now = rounds * len(seen.order) + (seen.turn or 0)
    if now - first >= len(seen.order):  # a whole round, which covers enemies who are not in the tracker
        return rounds > 0
    enemies = {each.combatant for each in retreat.scene.members.values() if each.role == "opposes"}
    return any(seen.order[turn % len(seen.order)] in enemies for turn in range(first, now))


def _finish(state: GroupState, table: Table, retreat: Retreat, lineup: Lineup) -> None:
    defence.clear_all(table, retreat)
    # A round has passed since the declaration, so who runs and who is down is worked out again.
    members, same_force = retreat.scene.members, lineup.fleeing == retreat.scene.force
    for key, each in members.items():
        if each.role != "opposes":
            counted = key in lineup.creatures and lineup.creatures[key].counted
            each.role, each.carrier = "runs" if counted else "gone", None
            if counted:
                each.held_by, each.helpless = held_by(lineup.creatures[key]), lineup.creatures[key].helpless
    down = carriers(lineup) if same_force else {}
    for key in (each.creature.id for each in lineup.own.members if same_force):
        members.setdefault(key, member(lineup, key))
    for key, carrier in down.items():
        members[key] = member(lineup, key, carrier if carrier in members else None)
    retreat.stage, retreat.outcome = "done", state.result(retreat.scene)
    retreat.aftermath.down_settled = not down
