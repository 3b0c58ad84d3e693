"""After a group check: where they regroup, and the campaign loss that buys a failed one."""

from collections.abc import Iterator
from functools import partial

from ...protocol.refusal import Refusal
from ...rules.phrase import Phrase, say
from ..announcement import announce
from ..prompts.fields import text
from ..prompts.question import Offer, Question, Reply, choice
from ..state.group_check import GroupState, Loss
from ..state.retreat import Retreat
from ..state.table import Table
from .questions import decision_question


def deciders(state: GroupState, table: Table, retreat: Retreat) -> list[str] | None:
    """The players who choose between a loss and fighting on. None if that is not being asked."""
    if retreat.outcome != "failure" or state.decision or retreat.void or table.busy:
        return None
    return sorted({user for runner in state.runners for user in retreat.scene.members[runner.key].owners})


def _decide(state: GroupState, reply: Reply) -> None:
    state.decision, state.loss = ("loss", Loss()) if reply.choice == "loss" else ("fight_on", None)


def decision_offers(state: GroupState, table: Table, retreat: Retreat) -> Iterator[Offer]:
    if (owners := deciders(state, table, retreat)) is not None:
        yield Offer(decision_question(retreat.id, owners), partial(_decide, state))


def _post(table: Table, loss: Loss) -> None:
    if not loss.hint:
        raise Refusal("invalid", say("error.required", field=say("field.loss_hint")))
    loss.posts, loss.posted = loss.posts + 1, loss.hint
    announce(table, say("card.hint.title"), say("plain", text=loss.hint))


def _save(table: Table, loss: Loss, reply: Reply) -> None:
    loss.title, loss.hint, loss.note = (reply.texts[f"loss_{name}"] for name in ("title", "hint", "note"))
    if not loss.title:
        raise Refusal("invalid", say("error.required", field=say("field.loss_title")))
    if reply.choice == "post":
        _post(table, loss)


def _settle(loss: Loss, reply: Reply) -> None:
    loss.settled = reply.choice == "settle"


def loss_offers(table: Table, retreat: Retreat, loss: Loss) -> Iterator[Offer]:
    """Post is one of the form's own buttons, so it posts the hint as typed, saved or not."""
    posted = bool(loss.hint) and loss.hint == loss.posted
    form = Question(
        f"{retreat.id}:loss:{loss.posts}",
        [
            choice("save", primary=True),
            choice("post", say("choice.post_again" if posted else "choice.post_hint")),
        ],
        say("loss.edit" if loss.title else "loss.write"),
        [] if loss.title else [say(f"loss.idea.{idea}") for idea in ("prize", "refuge", "foe")],
        [
            text("loss_title", loss.title),
            text("loss_hint", loss.hint, "note"),
            text("loss_note", loss.note, "note"),
        ],
        place="folded" if loss.title and (posted or not loss.hint) else "body",
    )
    yield Offer(form, partial(_save, table, loss))
    if loss.title:
        settle = Question(f"{retreat.id}:hint:{loss.posts}", [choice("reopen" if loss.settled else "settle")])
        settle.place = "footer"
        yield Offer(settle, partial(_settle, loss))


def _regroup(state: GroupState, reply: Reply) -> None:
    state.regroup = "here" if reply.choice == "here" else "nearby"


def offers(state: GroupState, table: Table, retreat: Retreat) -> Iterator[Offer]:
    yield from decision_offers(state, table, retreat)
    if state.loss:
        yield from loss_offers(table, retreat, state.loss)
    if state.runners and retreat.escaped and not state.regroup:
        question = Question(
            f"{retreat.id}:regroup:0", [choice("here"), choice("nearby")], say("regroup.title")
        )
        yield Offer(question, partial(_regroup, state))


def loss_lines(retreat: Retreat) -> list[Phrase]:
    """What the retreat has cost the campaign, for the log."""
    loss, void = retreat.group_check.loss, retreat.void
    if not loss or not loss.title:
        return []
    found = [
        say("loss.undone" if void else "loss.settled" if loss.settled else "loss.unsettled", text=loss.title)
    ]
    if loss.hint:
        found.append(say("loss.hint_posted" if loss.hint == loss.posted else "loss.hint", text=loss.hint))
    return found + [say("loss.note", text=loss.note)] * bool(loss.note)
