"""The effect that defends a character during a group check."""

from ...protocol.commands import AddDefence, ClearEffects, Command
from ..state.group_check import GroupState, Runner
from ..state.retreat import Retreat
from ..state.table import Table


def keep_up(table: Table, retreat: Retreat, runner: Runner) -> None:
    """Give the effect to whichever actor it has now, since polymorph swaps it, and again if it goes."""
    facts = table.facts.get(runner.key)
    if runner.keeps_defence is False or not facts or not (actor := table.own_actor(runner.key)):
        return
    lost, runner.seen_defended = runner.seen_defended and facts.defended is False, bool(facts.defended)
    if lost or actor != runner.defended_actor:
        runner.receipt, runner.defended_actor = runner.receipt or table.new_id(), actor
        table.order(AddDefence(actor=actor, id=runner.receipt, receipt=runner.receipt), retreat)


def clear(table: Table, retreat: Retreat, runner: Runner) -> None:
    if runner.receipt and runner.defended_actor:
        table.order(ClearEffects(receipt=runner.receipt), retreat)
    runner.defended_actor, runner.seen_defended = None, False


def clear_all(state: GroupState, table: Table, retreat: Retreat) -> None:
    for runner in state.runners:
        clear(table, retreat, runner)


def failed(state: GroupState, table: Table, retreat: Retreat, command: Command) -> None:
    adding = isinstance(command, AddDefence)
    if isinstance(command, AddDefence | ClearEffects) and not (adding and retreat.void):
        for runner in state.runners:
            if runner.receipt == command.receipt:
                name = retreat.scene.members[runner.key].name
                table.notices.append(
                    retreat.note("failed.defence" if adding else "failed.clear_defence", name=name)
                )
