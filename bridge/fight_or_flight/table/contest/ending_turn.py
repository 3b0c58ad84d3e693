"""A failed contest ends the turn of whoever gave the order."""

from collections.abc import Iterator

from ...protocol.commands import EndTurn
from ...rules.phrase import say
from ..prompts.offer import Offer
from ..prompts.question import Question, Reply, choice
from ..state.retreat import Retreat
from ..state.table import Table


def end_turn_offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    def end_turn(_: Reply) -> None:
        retreat.aftermath.turn_ended = True
        table.write(retreat, EndTurn(combat=retreat.combat, expected=scene.position), "end_turn")

    scene = retreat.scene
    giver = scene.members.get(scene.giver or "")
    stopped = retreat.outcome in ("fight_success", "fight_critical") and not retreat.aftermath.turn_ended
    on_turn = giver and giver.combatant and giver.combatant == scene.position.combatant
    if giver and stopped and on_turn and table.exists and table.still_at(retreat):
        button = choice("end_turn", say("choice.end_turn", name=giver.name), primary=True)
        yield Offer(Question(f"{retreat.id}:turn:0", [button]), end_turn)
