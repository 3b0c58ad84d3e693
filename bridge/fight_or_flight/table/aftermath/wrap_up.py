"""After an escape: take those who got away out of the tracker, hide their tokens, or end the combat."""

from collections.abc import Iterator

from ...protocol.commands import EndCombat, HideTokens, ReadCombat, ReadCombatants, RemoveCombatants
from ...protocol.incoming import Ack
from ...protocol.prompts import Choice
from ...rules.phrase import say
from ..prompts.offer import Offer, by_choice
from ..prompts.question import Question, choice
from ..state.aftermath import TakenOut
from ..state.retreat import Retreat
from ..state.table import Table
from .fates import are_monsters, got_away
from .undo import undo_wrap_up


def fight_is_over(table: Table) -> bool:
    """One side has got away, and has yet to be taken out of the tracker."""
    latest = table.retreats.get(table.combat.latest or "")
    if not (latest and latest.escaped and latest.scene.force in table.combat.homes.values()):
        return False
    return any(key in table.facts for key in got_away(latest))


def _take_out(table: Table, retreat: Retreat) -> None:
    members, away, guests = retreat.scene.members, got_away(retreat), table.combat.guests
    combatants = (
        table.facts[key].combatant if key in table.facts else members[key].combatant for key in away
    )
    if ids := [each for each in combatants if each]:
        table.write(retreat, ReadCombatants(combat=retreat.combat, ids=ids), "read_combatants")
    invited = [key for key in away if table.combat.invited.get(key)]
    table.combat.invited |= dict.fromkeys(invited, False)
    gone = {key: guests.pop(key) for key in away if key in guests}
    retreat.aftermath.taken_out = TakenOut(guests=gone, invited=invited)


def remove(table: Table, retreat: Retreat, ack: Ack) -> None:
    """Their sources are stored first, in the same transaction, so that undo can always bring them back."""
    taken_out = retreat.aftermath.taken_out
    assert taken_out is not None
    taken_out.combatants, taken_out.turn = ack.combatants, ack.position
    if ids := [str(source["_id"]) for source in ack.combatants if "_id" in source]:
        table.write(retreat, RemoveCombatants(combat=retreat.combat, ids=ids), "remove")


def _in_sight(table: Table, retreat: Retreat) -> list[str]:
    """The tokens of those who got away. One that is already hidden must stay so after an undo."""
    away = [table.facts[key] for key in got_away(retreat) if key in table.facts]
    return [each.key for each in away if each.key.startswith("Scene.") and not each.hidden]


def _hide(table: Table, retreat: Retreat) -> None:
    table.write(retreat, HideTokens(tokens=_in_sight(table, retreat), hidden=True), "hide")
    _take_out(table, retreat)


def _end_combat(table: Table, retreat: Retreat) -> None:
    retreat.aftermath.combat_ended = True
    table.write(retreat, ReadCombat(combat=retreat.combat), "read_combat")


def end(table: Table, retreat: Retreat, ack: Ack) -> None:
    retreat.aftermath.ended_combat = ack.combatants[0] if ack.combatants else None
    table.write(retreat, EndCombat(combat=retreat.combat), "end_combat")


def _choices(table: Table, retreat: Retreat) -> Iterator[Choice]:
    after = retreat.aftermath
    if table.exists and not after.combat_ended:
        if not after.are_out:
            if are_monsters(retreat.scene) and _in_sight(table, retreat):
                yield choice("hide")
            yield choice("take_out")
        yield choice("end_combat")
    can_put_back = after.ended_combat if after.combat_ended else after.are_out and table.exists
    if can_put_back and retreat.all_written:
        yield choice("put_back")


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    if retreat.aftermath.down_settled and (choices := list(_choices(table, retreat))):
        run = by_choice(
            hide=lambda _: _hide(table, retreat),
            take_out=lambda _: _take_out(table, retreat),
            end_combat=lambda _: _end_combat(table, retreat),
            put_back=lambda _: undo_wrap_up(table, retreat),
        )
        question = Question(f"{retreat.id}:tracker:0", choices, say("wrap_up.title"))
        if retreat.aftermath.are_out or retreat.aftermath.combat_ended:
            question.place = "folded"  # it is no longer due
        yield Offer(question, run)
