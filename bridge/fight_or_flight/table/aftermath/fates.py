"""After an escape: who carries whom, who broke free, and what became of those who were lost."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import get_args

from ...protocol.commands import AddDead, AddInjury, Injury
from ...protocol.prompts import PromptField
from ...rules.phrase import say
from ..prompts.fields import select, when, worded
from ..prompts.question import Handler, Offer, Question, Reply, choice
from ..state.aftermath import Fate
from ..state.retreat import Retreat
from ..state.scene import Scene
from ..state.table import Table
from ..writes import Chore, Purpose, by_opposite
from .lots import with_lot
from .mends import mend

_TITLES = {"down": say("down.title"), "held": say("held.title"), "fates": say("fate.title")}
_FATES: dict[str, Fate] = {each: each for each in get_args(Fate)}
_INJURIES: dict[str, Injury] = {each: each for each in get_args(Injury)}


def lost(retreat: Retreat) -> list[str]:
    """Those who stayed and did not get out, and those who were left. A load shares its carrier's fate."""
    members = retreat.scene.members
    behind = (with_lot(retreat, "stayed") if retreat.aftermath.stayers else []) + with_lot(retreat, "left")
    return [key for key in behind if members[key].carrier not in behind]


def got_away(retreat: Retreat) -> list[str]:
    return [key for key in with_lot(retreat, "away", "carried") if key not in retreat.aftermath.fates]


def are_monsters(scene: Scene) -> bool:
    return scene.fleeing.side != "party"


_NOT_INJURED = Chore("failed.injury", after_undo="failed.heal")
_NOT_KILLED = Chore("failed.dead", after_undo="unmark_dead")
_KILL_BY_HAND = Chore("mark_dead", after_undo="unmark_dead")
_INJURE = Purpose("injury", _NOT_INJURED, undo=by_opposite("heal"))
# It is stale when the creature was dead already.
_KILL = Purpose("dead", _NOT_KILLED, undo=by_opposite("revive"), stale_is_fine=True)


def _mark(table: Table, retreat: Retreat, key: str, injury: Injury | None) -> None:
    member, actor, receipt = retreat.scene.members[key], table.actor_to_write(retreat, key), table.new_id()
    if actor and injury:
        add = AddInjury(actor=actor, injury=injury, id=receipt, receipt=receipt)
        _INJURE.send(table, retreat, add, member.name)
    elif actor:
        _KILL.send(table, retreat, AddDead(actor=actor, receipt=receipt), member.name)
    elif member.combatant:
        (_NOT_INJURED if injury else _KILL_BY_HAND).note(retreat, name=member.name)


def _loads(retreat: Retreat, key: str) -> list[str]:
    """A load that was held fast was never picked up."""
    members, freed = retreat.scene.members, retreat.aftermath.freed
    return [each for each in members if members[each].carrier == key and freed.get(each, True)]


def _usual_fate(scene: Scene, key: str) -> Fate:
    return "killed" if are_monsters(scene) and not scene.members[key].owners else "captured"


def fate_fields(
    retreat: Retreat, index: int, key: str, fates: Iterable[str], usual: str
) -> list[PromptField]:
    """The choice of a fate, which names any load. If it is death, each load gets a choice of its own."""
    scene, loads = retreat.scene, _loads(retreat, key)
    name, carried = scene.members[key].name, [scene.members[each].name for each in loads]
    label = say("fate.carrying", name=name, names=carried) if loads else name
    fields = [select(f"fate{index}", worded("fate", *fates), usual, label)]
    for number, load in enumerate(loads):
        options = worded("fate", "captured", "killed")
        own = select(f"load{index}_{number}", options, _usual_fate(scene, load), carried[number])
        fields.append(when(own, f"fate{index}", "killed"))
    return fields


def befall(table: Table, retreat: Retreat, keys: list[str], reply: Reply) -> None:
    """Record the fate that the reply gives each creature. A load that is given none shares its carrier's."""
    for index, key in enumerate(keys):
        fate = _FATES.get(reply.texts.get(f"fate{index}", ""))
        injury = _INJURIES.get(reply.texts.get(f"injury{index}", ""))
        if fate is None:
            continue
        given = {key: fate}
        for number, load in enumerate(_loads(retreat, key)):
            given[load] = _FATES.get(reply.texts.get(f"load{index}_{number}", ""), fate)
        retreat.aftermath.fates |= given
        for each, its_fate in given.items():
            if its_fate == "killed" or injury:
                _mark(table, retreat, each, injury)


def _form(retreat: Retreat, what: str, fields: list[PromptField], run: Handler, count: int = 0) -> Offer:
    record = choice("apply", say("choice.record"), primary=True)
    return Offer(Question(f"{retreat.id}:{what}:{count}", [record], _TITLES[what], fields=fields), run)


def _carry(retreat: Retreat, reply: Reply) -> None:
    for index, key in enumerate(retreat.scene.with_role("down")):
        retreat.scene.members[key].carrier = reply.texts[f"carrier{index}"] or None
    retreat.aftermath.down_settled = True


def _down_offer(retreat: Retreat) -> Offer:
    scene = retreat.scene
    members = scene.members
    runners = [key for key in scene.with_role("runs") if not members[key].helpless]
    options = {"": say("down.left")} | {key: say("down.by", name=members[key].name) for key in runners}
    fields = [
        select(f"carrier{index}", options, each.carrier if each.carrier in runners else "", each.name)
        for index, each in enumerate(members[key] for key in scene.with_role("down"))
    ]
    return _form(retreat, "down", fields, partial(_carry, retreat))


def _free(table: Table, retreat: Retreat, keys: list[str], reply: Reply) -> None:
    for index, key in enumerate(keys):
        freed = retreat.aftermath.freed[key] = reply.texts[f"held{index}"] == "free"
        if freed:
            mend(table, retreat, key, ends=retreat.scene.members[key].held_by)


def _held_offer(table: Table, retreat: Retreat, keys: list[str]) -> Offer:
    options = {"free": say("held.free"), "left": say("down.left")}
    members = retreat.scene.members
    fields = [select(f"held{index}", options, "free", members[key].name) for index, key in enumerate(keys)]
    asked = len(retreat.aftermath.freed)  # a load is asked about once its carrier is free
    return _form(retreat, "held", fields, partial(_free, table, retreat, keys), asked)


def _fields_of_the_lost(retreat: Retreat, index: int, key: str) -> Iterator[PromptField]:
    yield from fate_fields(retreat, index, key, _FATES, _usual_fate(retreat.scene, key))
    injury = select(f"injury{index}", worded("injury", *_INJURIES, "none"), label=say("field.injury"))
    yield when(injury, f"fate{index}", "injured")


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    if not retreat.aftermath.down_settled:
        yield _down_offer(retreat)
    elif held := with_lot(retreat, "held"):
        yield _held_offer(table, retreat, held)
    elif unnamed := [key for key in lost(retreat) if key not in retreat.aftermath.fates]:
        fields = [
            each for index, key in enumerate(unnamed) for each in _fields_of_the_lost(retreat, index, key)
        ]
        yield _form(retreat, "fates", fields, partial(befall, table, retreat, unnamed))
