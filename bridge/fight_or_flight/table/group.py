"""The group check, from its declaration to the last roll."""

from ..protocol.refusal import Refusal
from ..rules.group_check import GroupCheck, passes_needed
from . import defence, ledger, opening, rolling
from .combat import Entry
from .lineup import Lineup
from .retreat import Retreat, Runner
from .table import Table


def mid_round(table: Table) -> bool:
    return bool(table.seen.round and table.seen.turn)


def tried_before(table: Table) -> bool:
    return any(entry.declared for entry in table.combat.ledger)


def declare(table: Table, retreat: Retreat) -> None:
    check = rolling.freeze(table, retreat).group_check
    assert check is not None
    if not check.opponents:
        rolling.conclude(table, retreat, "unopposed")
        return
    seen = table.seen
    retreat.stage, retreat.fleeing = "checks", retreat.scene.force
    retreat.had_gone = list(seen.order[: seen.turn]) if mid_round(table) else []
    for character in check.characters:
        has_gone = table.facts[character.id].combatant in retreat.had_gone
        retreat.runners.append(Runner(key=character.id, due_round=max(1, seen.round) + has_gone))
    entry = Entry(retreat=retreat.id, round=seen.round, declared=True)
    ledger.record(table.combat, retreat.scene.force, entry)
    follow(table, retreat)


def follow(table: Table, retreat: Retreat) -> None:
    """Keep up with the tracker. A turn once reached stays reached, so stepping back changes nothing."""
    seen = table.seen
    if retreat.stage == "open":
        if retreat.start_round and seen.round >= retreat.start_round:
            try:
                declare(table, retreat)
            except Refusal as refusal:
                retreat.start_round = None
                table.notices.append(refusal.reason)
        return
    lineup, shielded = Lineup(table, retreat), _an_enemy_has_acted(table, retreat)
    for runner in retreat.runners:
        creature = lineup.creatures.get(runner.key)
        runner.out = not runner.check and not (creature and creature.counted)
        if runner.out:
            continue
        if shielded and runner.keeps_defence is None:
            runner.keeps_defence = True
        defence.keep_up(table, retreat, runner)
        combatant = table.facts[runner.key].combatant if creature else None
        turn = seen.order.index(combatant) if combatant in seen.order else -1
        if turn < 0 or not seen.round or (seen.round, seen.turn or 0) >= (runner.due_round, turn):
            runner.reached = True
    if all(runner.out for runner in retreat.runners):
        opening.cancel(table, retreat)
    elif all(runner.check or runner.out for runner in retreat.runners):
        _finish(table, retreat, lineup)


def _an_enemy_has_acted(table: Table, retreat: Retreat) -> bool:
    """The choice belongs to the declaration: whoever has had the defence through an enemy's turn keeps it."""
    seen, began = table.seen, retreat.scene.position
    rounds = seen.round - max(1, began.round)
    if began.combatant in seen.order:
        first = seen.order.index(began.combatant)
    else:
        first = len(set(seen.order).intersection(retreat.had_gone))
    now = rounds * len(seen.order) + (seen.turn or 0)
    if now - first >= len(seen.order):  # a whole round, which covers enemies who are not in the tracker
        return rounds > 0
    enemies = {member.combatant for member in retreat.scene.members.values() if member.role == "opposes"}
    return any(seen.order[turn % len(seen.order)] in enemies for turn in range(first, now))


def dc(retreat: Retreat) -> int:
    return GroupCheck(retreat.scene.encounter).detected_dc if retreat.dc is None else retreat.dc


def needed(retreat: Retreat) -> int:
    taking_part = sum(not runner.out for runner in retreat.runners)
    return passes_needed(taking_part, retreat.scene.encounter.settings.group_threshold)


def passed(retreat: Retreat) -> int:
    target = dc(retreat)
    return sum(runner.check.total >= target for runner in retreat.runners if runner.check)


def result(retreat: Retreat) -> str:
    return "retreat" if passed(retreat) >= needed(retreat) else "failure"


def _finish(table: Table, retreat: Retreat, lineup: Lineup) -> None:
    defence.clear_all(table, retreat)
    # Who runs and who is down is known only now, a round after the declaration.
    members, down = retreat.scene.members, lineup.down() if lineup.fleeing == retreat.scene.force else {}
    for key, member in members.items():
        creature = lineup.creatures.get(key)
        if member.role != "opposes":
            members[key] = member.now("runs" if creature and creature.counted else "gone")
    if lineup.fleeing == retreat.scene.force:
        joined = [each.creature.id for each in lineup.sides[0].members if each.creature.id not in members]
        members |= {key: lineup.member(key) for key in joined}
    for key, carrier in down.items():
        members[key] = lineup.member(key).carried_by(carrier if carrier in members else None)
    retreat.stage, retreat.down_settled = "done", not down
    retreat.outcome = result(retreat)
