"""What a result does to the tracker: ending a turn, taking out those who escaped, ending the combat."""

from collections.abc import Iterator
from functools import partial

from ..protocol.commands import EndCombat, EndTurn, ReadCombatants, RemoveCombatants
from ..protocol.incoming import Ack
from ..rules.phrase import say
from . import fates
from .offers import Button, Offer, Reply
from .retreat import Retreat
from .table import Table


def _end_turn(table: Table, retreat: Retreat, _: Reply) -> None:
    retreat.turn_ended = True
    table.write(retreat, EndTurn(combat=retreat.combat, expected=retreat.scene.position), "end_turn")


def _take_out(table: Table, retreat: Retreat, _: Reply) -> None:
    retreat.tracker = "removed"
    members, away = retreat.scene.members, fates.got_away(retreat)
    if ids := [combatant for key in away if (combatant := members[key].combatant)]:
        table.write(retreat, ReadCombatants(combat=retreat.combat, ids=ids), "read_combatants")
    retreat.guests_out = {key: table.combat.guests.pop(key) for key in away if key in table.combat.guests}


def remove(table: Table, retreat: Retreat, ack: Ack) -> None:
    """Their sources are stored first, in the same transaction, so that undo can always bring them back."""
    retreat.removed, retreat.turn_to_restore = ack.combatants, ack.position
    if ids := [str(source["_id"]) for source in ack.combatants if "_id" in source]:
        table.write(retreat, RemoveCombatants(combat=retreat.combat, ids=ids), "remove")


def _end_combat(table: Table, retreat: Retreat, _: Reply) -> None:
    retreat.tracker = "ended"
    table.write(retreat, EndCombat(combat=retreat.combat), "end_combat")


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    if not table.exists:
        return
    scene = retreat.scene
    giver = scene.members.get(scene.giver or "")
    on_turn = giver and giver.combatant and giver.combatant == scene.position.combatant
    stopped = retreat.outcome in ("fight_success", "fight_critical")
    if stopped and giver and on_turn and table.still_at(retreat) and not retreat.turn_ended:
        label = say("choice.end_turn", name=giver.name)
        button = Button("end_turn", label, partial(_end_turn, table, retreat), primary=True)
        yield Offer(f"{retreat.id}:turn:0", [button])
    if retreat.escaped and retreat.down_settled and retreat.tracker != "ended":
        take_out = Button("take_out", say("choice.take_out"), partial(_take_out, table, retreat))
        end = Button("end_combat", say("choice.end_combat"), partial(_end_combat, table, retreat))
        end.confirm = say("confirm.end_combat")
        yield Offer(f"{retreat.id}:tracker:0", [end] if retreat.tracker else [take_out, end])
