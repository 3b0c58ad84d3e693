"""After an escape: take those who got away out of the tracker, hide their tokens, or end the combat."""

from collections.abc import Iterator

from ...protocol import commands
from ...protocol.incoming import Ack
from ...protocol.prompts import Choice
from ...rules.phrase import say
from ..prompts.question import Offer, Question, choice
from ..state.aftermath import TakenOut
from ..state.retreat import Retreat, Write
from ..state.table import Table
from ..writes import SET_TURN, Chore, Purpose, by_opposite, reverse
from . import experience
from .fates import are_monsters, got_away
from .lots import are_settled, with_lot


def _leavers(retreat: Retreat) -> list[str]:
    return got_away(retreat) + with_lot(retreat, "surrendered")


def fight_is_over(table: Table) -> bool:
    """Whether a whole side has got away or surrendered, and has yet to be taken out of the tracker."""
    latest = table.retreats.get(table.combat.latest or "")
    if not (latest and latest.left_fight and latest.scene.force in table.combat.homes.values()):
        return False
    return any(key in table.facts for key in _leavers(latest))


def _take_out(table: Table, retreat: Retreat) -> None:
    members, away, guests = retreat.scene.members, _leavers(retreat), table.combat.guests
    combatants = (table.facts.get(key, members[key]).combatant for key in away)
    if ids := [each for each in combatants if each]:
        _READ_COMBATANTS.send(table, retreat, commands.ReadCombatants(combat=retreat.combat, ids=ids))
    invited = [key for key in away if table.combat.invited.get(key)]
    table.combat.invited |= dict.fromkeys(invited, False)
    gone = {key: guests.pop(key) for key in away if key in guests}
    retreat.aftermath.taken_out = TakenOut(guests=gone, invited=invited)


def _remove(table: Table, retreat: Retreat, ack: Ack) -> None:
    """The combatants' sources are stored with the order to remove them, so undo can always restore them."""
    taken_out = retreat.aftermath.taken_out
    assert taken_out is not None
    taken_out.combatants, taken_out.turn = ack.combatants, ack.position
    if ids := [str(source["_id"]) for source in ack.combatants if "_id" in source]:
        _REMOVE.send(table, retreat, commands.RemoveCombatants(combat=retreat.combat, ids=ids))


def _restore(table: Table, retreat: Retreat, _: Write) -> None:
    if taken_out := retreat.aftermath.taken_out:
        restore = commands.RestoreCombatants(combat=retreat.combat, combatants=taken_out.combatants)
        _RESTORE.send(table, retreat, restore)


def _restored(table: Table, retreat: Retreat, ack: Ack) -> None:
    names = {member.combatant: member.name for member in retreat.scene.members.values()}
    if ack.missing:
        Chore("token_gone").note(retreat, names=[names.get(each, "?") for each in ack.missing])
    turn = retreat.aftermath.taken_out.turn if retreat.aftermath.taken_out else None
    if turn and turn.combatant and ack.position and ack.position != turn:
        SET_TURN.send(table, retreat, commands.SetTurn(combat=retreat.combat, expected=ack.position, to=turn))


_READ_COMBATANTS = Purpose("read_combatants", Chore("failed.read_combatants"), then=_remove)
_REMOVE = Purpose("remove", Chore("failed.remove"), undo=_restore)
_RESTORE = Purpose("restore", Chore("failed.restore"), then=_restored, puts_back=True)


def _in_sight(table: Table, retreat: Retreat) -> list[str]:
    """The visible tokens of those who got away. Hidden ones are left out, or an undo would reveal them."""
    away = [table.facts[key] for key in got_away(retreat) if key in table.facts]
    return [each.key for each in away if each.key.startswith("Scene.") and not each.hidden]


def _hide(table: Table, retreat: Retreat) -> None:
    _HIDE.send(table, retreat, commands.HideTokens(tokens=_in_sight(table, retreat), hidden=True))
    _take_out(table, retreat)


_HIDE = Purpose("hide", Chore("failed.hide"), undo=by_opposite("show"))


def _end_combat(table: Table, retreat: Retreat) -> None:
    retreat.aftermath.combat_ended = True
    _READ_COMBAT.send(table, retreat, commands.ReadCombat(combat=retreat.combat))


def _delete_combat(table: Table, retreat: Retreat, ack: Ack) -> None:
    retreat.aftermath.ended_combat = ack.combatants[0] if ack.combatants else None
    _END_COMBAT.send(table, retreat, commands.EndCombat(combat=retreat.combat))


def _restore_combat(table: Table, retreat: Retreat, _: Write) -> None:
    if source := retreat.aftermath.ended_combat:
        _RESTORE_COMBAT.send(table, retreat, commands.RestoreCombat(source=source))
    else:
        Chore("combat_ended").note(retreat)


_NOT_ENDED = Chore("failed.end_combat", after_undo="combat_ended_by_hand")
_READ_COMBAT = Purpose("read_combat", _NOT_ENDED, then=_delete_combat)
_END_COMBAT = Purpose("end_combat", _NOT_ENDED, undo=_restore_combat)
_RESTORE_COMBAT = Purpose("restore_combat", Chore("failed.restore_combat"), then=_restored, puts_back=True)


def bring_back(table: Table, retreat: Retreat) -> None:
    """Undo the part of a wrap-up that is in our own state, and not in Foundry."""
    combat, taken_out = table.combat, retreat.aftermath.taken_out or TakenOut()
    taken_out.back = True
    combat.guests |= taken_out.guests
    combat.invited |= dict.fromkeys(taken_out.invited, True)
    for key in taken_out.guests:
        if combat.places.get(key) not in combat.forces:
            combat.places.pop(key, None)
    for write in retreat.writes.values():
        removed = write.purpose == _REMOVE.name and write.position and not write.reversed
        if removed and table.snapshot and table.snapshot.position != write.position:
            taken_out.turn = table.snapshot.position  # play has gone on, so the turn stays where it is now


def _put_back(table: Table, retreat: Retreat) -> None:
    """Undo the wrap-up alone. The retreat's result stands."""
    bring_back(table, retreat)
    retreat.aftermath.combat_ended = False
    purposes = (_HIDE.name, _REMOVE.name, _END_COMBAT.name)
    reverse(table, retreat, (each for each in retreat.writes.values() if each.purpose in purposes))


_ACTIONS = {"hide": _hide, "take_out": _take_out, "end_combat": _end_combat, "put_back": _put_back}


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
    if not are_settled(retreat):
        return
    if choices := list(_choices(table, retreat)):
        question = Question(f"{retreat.id}:tracker:0", choices, say("wrap_up.title"))
        question.text = experience.worth(table, retreat)
        if retreat.aftermath.are_out or retreat.aftermath.combat_ended:
            question.place = "folded"  # it is no longer due
        yield Offer(question, lambda reply: _ACTIONS[reply.choice](table, retreat))
    yield from experience.offers(table, retreat)
