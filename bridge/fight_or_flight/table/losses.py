"""After a group check: where the party regroups, and the campaign loss that buys a failed one."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from ..protocol.refusal import Refusal
from ..rules.phrase import say
from . import arrangement
from .announcing import announce
from .offers import Button, Offer, Reply, text
from .retreat import Loss, Retreat
from .table import Table


def _accept(retreat: Retreat, _: Reply) -> None:
    retreat.decision, retreat.loss = "loss", Loss()


def _fight_on(table: Table, retreat: Retreat, _: Reply) -> None:
    retreat.decision = "fight_on"
    force = table.combat.forces.get(retreat.scene.force)
    if not (force and force.got_away):  # by a contest, while this was still undecided
        arrangement.rejoin(table, retreat)


def decision_offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    if retreat.outcome == "failure" and not (retreat.decision or retreat.void or table.busy):
        members = retreat.scene.members
        owners = sorted({user for runner in retreat.runners for user in members[runner.key].owners})
        buttons = [
            Button("loss", say("choice.accept_loss"), partial(_accept, retreat)),
            Button("fight_on", say("choice.fight_on"), partial(_fight_on, table, retreat)),
        ]
        yield Offer(
            f"{retreat.id}:decision:0", buttons, text=[say("loss.ask")], audience=owners, awaited=True
        )


def _save(loss: Loss, reply: Reply) -> None:
    loss.title, loss.hint, loss.note = (reply.texts[f"loss_{name}"] for name in ("title", "hint", "note"))
    if not loss.title:
        raise Refusal("invalid", say("error.required", field=say("field.loss_title")))


def _loss_offers(table: Table, retreat: Retreat, loss: Loss) -> Iterator[Offer]:
    fields = [
        text("loss_title", loss.title),
        text("loss_hint", loss.hint, "note"),
        text("loss_note", loss.note, "note"),
    ]
    save = Button("save", say("choice.save"), partial(_save, loss), primary=True)
    offer = Offer(f"{retreat.id}:loss:0", [save], say("loss.write"), fields=fields)
    if not loss.title:
        offer.text = [say(f"loss.idea.{idea}") for idea in ("prize", "refuge", "foe")]
        yield offer
        return
    buttons = [Button("post", say("choice.post_hint"), lambda _: _post(table, loss))] if loss.hint else []
    settle = "reopen" if loss.settled else "settle"
    buttons.append(Button(settle, say(f"choice.{settle}"), partial(_settle, loss, not loss.settled)))
    yield Offer(f"{retreat.id}:hint:{loss.posts}", buttons)
    offer.title, offer.place = say("loss.edit"), "folded"
    yield offer


def _post(table: Table, loss: Loss) -> None:
    loss.posts += 1
    announce(table, say("card.hint.title"), say("plain", text=loss.hint))


def _settle(loss: Loss, settled: bool, _: Reply) -> None:
    loss.settled = settled


def _regroup(retreat: Retreat, where: Literal["here", "nearby"], _: Reply) -> None:
    retreat.regroup = where


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    yield from decision_offers(table, retreat)
    if retreat.loss:
        yield from _loss_offers(table, retreat, retreat.loss)
    if retreat.runners and retreat.escaped and not retreat.regroup:
        buttons = [
            Button("here", say("choice.here"), partial(_regroup, retreat, "here")),
            Button("nearby", say("choice.nearby"), partial(_regroup, retreat, "nearby")),
        ]
        yield Offer(f"{retreat.id}:regroup:0", buttons, say("regroup.title"))
