"""What a GM can do about a loose end: note it, settle it, or make one of a creature that is not."""

from collections.abc import Iterator
from functools import partial

from ...protocol.views import EndKind
from ...rules.phrase import Phrase, capital, say
from ..aftermath.true_names import true_names
from ..prompts.fields import select, text
from ..prompts.question import Offer, Question, Reply, choice
from ..state.aftermath import LooseEnd
from ..state.retreat import Retreat
from .candidates import Candidate, candidates


def name_of(retreat: Retreat, creatures: list[str]) -> Phrase:
    return capital(true_names(retreat.scene, creatures))


def label(kind: EndKind, name: Phrase) -> Phrase:
    return say("end.label", name=name, kind=say(f"end.kind.{kind}"))


def _edit(end: LooseEnd, reply: Reply) -> None:
    end.note, end.answers = reply.texts["loss_note"], end.answers + 1
    if reply.choice != "save_note":
        end.settled = reply.choice == "settle"


def edit_offers(retreat: Retreat) -> Iterator[tuple[LooseEnd, Offer]]:
    for index, end in enumerate(retreat.aftermath.ends.values()):
        if end.creatures:
            choices = [choice("save_note"), choice("reopen" if end.settled else "settle")]
            question = Question(f"{retreat.id}:loose{index}:{end.answers}", choices, place="folded")
            question.title = label(end.kind, name_of(retreat, end.creatures))
            question.fields = [text("loss_note", end.note, "note")]
            yield end, Offer(question, partial(_edit, end))


def _open(retreat: Retreat, others: list[Candidate], reply: Reply) -> None:
    chosen = others[int(reply.texts["loose_end"])]
    retreat.aftermath.ends[chosen.creatures[0]] = LooseEnd(kind=chosen.kind, creatures=chosen.creatures)


def follow_up_offers(retreat: Retreat) -> Iterator[Offer]:
    ends = retreat.aftermath.ends
    if others := [each for key, each in candidates(retreat).items() if key not in ends]:
        labels = (label(each.kind, name_of(retreat, each.creatures)) for each in others)
        options = {str(index): each for index, each in enumerate(labels)}
        question = Question(f"{retreat.id}:follow:{len(ends)}", [choice("follow")], say("end.follow"))
        question.fields, question.place = [select("loose_end", options)], "folded"
        yield Offer(question, partial(_open, retreat, others))
