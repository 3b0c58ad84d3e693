"""The effect that defends a character during a group check."""

from ..protocol.commands import AddDefence, ClearEffects
from .retreat import Retreat, Runner
from .table import Table


def keep_up(table: Table, retreat: Retreat, runner: Runner) -> None:
    """Give the effect to whichever actor the token has now, since polymorph swaps it."""
    member, facts = retreat.scene.members[runner.key], table.facts.get(runner.key)
    if runner.keeps_defence is not False and member.actor and facts and facts.actor != runner.defended_actor:
        runner.receipt = runner.receipt or table.new_id()
        runner.defended_actor = facts.actor
        command = AddDefence(actor=facts.actor, id=runner.receipt, receipt=runner.receipt)
        table.write(retreat, command, "defence", member.name)


def clear(table: Table, retreat: Retreat, runner: Runner) -> None:
    if runner.receipt:
        name = retreat.scene.members[runner.key].name
        table.write(retreat, ClearEffects(receipt=runner.receipt), "clear_defence", name)
    runner.receipt = runner.defended_actor = None


def clear_all(table: Table, retreat: Retreat) -> None:
    for runner in retreat.runners:
        clear(table, retreat, runner)
