"""The effect that defends a character during a group check."""

from ...protocol.commands import AddDefence, ClearEffects, Command
from ..state.group_check import Runner
from ..state.retreat import Retreat
from ..state.table import Table
from ..writes import Chore

_NOT_ADDED = Chore("failed.defence", after_undo="delete_defence")
_NOT_CLEARED = Chore("failed.clear_defence", after_undo="failed.clear_defence")


def keep_up(table: Table, retreat: Retreat, runner: Runner) -> None:
    """Add the effect, and add it again if it is deleted or if polymorph gives the runner another actor."""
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


def clear_all(table: Table, retreat: Retreat) -> None:
    for runner in retreat.group_check.runners:
        clear(table, retreat, runner)


def failed(table: Table, retreat: Retreat, command: Command) -> None:
    """Tell the GM if this command, which Foundry did not carry out, was for a runner's effect."""
    if isinstance(command, ClearEffects) or (isinstance(command, AddDefence) and not retreat.void):
        chore = _NOT_ADDED if isinstance(command, AddDefence) else _NOT_CLEARED
        for runner in retreat.group_check.runners:
            if runner.receipt == command.receipt:
                table.notices.append(chore.note(retreat, name=retreat.scene.members[runner.key].name))
