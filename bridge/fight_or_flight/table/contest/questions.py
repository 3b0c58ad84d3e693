"""The contest's questions. The GM's are built from the real facts, and a player's from what they know."""

from dataclasses import dataclass

from ...protocol.prompts import Choice
from ...rules.phrase import Phrase, say
from ...rules.settings import Settings
from ...systems.dnd5e.means import Kit, Means
from ..prompts.fields import number
from ..prompts.question import Question, choice
from . import menu


@dataclass(kw_only=True)
class PartSheet:
    """What one creature has said so far, and what it could do."""

    key: str
    name: str
    audience: list[str]
    step: str
    answers: int
    stays: bool
    may_stay: bool
    helpless: bool
    refused: bool
    asked_again: bool
    offered: Phrase | None
    gone: bool
    waiting: bool  # for the GM's yes
    suggested: int | None
    proposal: list[Phrase]
    if_it_stays: list[Phrase]
    kit: Kit | None
    best: list[Means]
    rules: Settings


def _offer_choices(question: Question, sheet: PartSheet, *, gm: bool) -> None:
    if gm and sheet.gone:
        question.choices.append(choice("anyway"))
    elif gm and sheet.waiting:
        question.fields.append(number("bonus", sheet.suggested, *menu.BONUS_RANGE))
        question.choices.append(choice("price", primary=True))
        question.look = None  # the GM must answer this, so it is not folded away with the other parts
    question.choices += [choice("withdraw"), *([choice("refuse")] if gm and sheet.audience else [])]


def _overview(question: Question, sheet: PartSheet, *, gm: bool) -> None:
    question.text = [say("part.stays")] * sheet.stays + [say("part.refused")] * sheet.refused + sheet.proposal
    if sheet.proposal:
        question.choices.append(choice("accept_plan", primary=True))
    if sheet.offered:
        question.text.append(sheet.offered)
        _offer_choices(question, sheet, gm=gm)
    elif not sheet.helpless:
        rows, question.fields = menu.best_rows(sheet.best, sheet.rules)
        question.choices += [
            *rows,
            choice("contribute", say("choice.search" if rows else "choice.contribute")),
        ]
    if sheet.stays:
        question.choices.append(choice("run"))
    elif sheet.may_stay and sheet.audience and not sheet.helpless:
        question.choices.append(choice("volunteer"))
    if sheet.step == "asked":
        question.choices.append(choice("nothing"))
    waiting = "part.waiting" if gm else "part.ask"
    question.text = question.text or [say(waiting if sheet.step == "asked" else "part.nothing")]
    question.text[:0] = [say("part.asked_again")] * sheet.asked_again


def part_question(retreat: str, sheet: PartSheet, *, gm: bool) -> Question:
    question = Question(
        f"{retreat}:part{sheet.key}:{sheet.answers}",
        title=sheet.name,
        audience=sheet.audience,
        awaited=bool(sheet.audience) and (sheet.step != "answered" or sheet.refused or sheet.gone),
        look="part",
    )
    if sheet.step == "volunteering" and sheet.may_stay:
        question.text, question.choices = sheet.if_it_stays, [choice("stay", primary=True), choice("back")]
    elif sheet.step == "picking" and sheet.kit:
        question.fields = menu.search_fields(sheet.kit, sheet.rules, gm=gm)
        question.choices = [choice("pick", primary=True), choice("back")]
    elif sheet.step == "picking":
        question.text, question.choices = [say("part.reading")], [choice("back")]
    else:
        _overview(question, sheet, gm=gm)
    return question


@dataclass(frozen=True)
class Die:
    number: int
    flight: bool
    count: int
    user: str | None  # the player to whom it is handed
    player: str
    shown: str  # who sees dice


def die_question(retreat: str, die: Die, *, gm: bool) -> Question:
    label = say("choice.roll_flight" if die.flight else "choice.roll_fight")
    roll: Choice = {**choice("roll", label, primary=True), "roll": {"kind": "d20", "count": die.count}}
    if not gm and die.shown == "gm":
        roll["roll"]["private"] = True
    elif not gm and die.shown == "blind":  # a GM's tab casts it, so their browser never has it
        roll = choice("blind", label, primary=True)
    question = Question(f"{retreat}:die{die.number}:0", [roll])
    if die.user:
        question.audience, question.awaited = [die.user], True
        question.text = [say("die.yours", name=die.player), *[say("die.disadvantage")] * (die.count > 1)]
    return question


def gm_rolled_question(retreat: str, user: str) -> Question:
    return Question(f"{retreat}:told:0", [choice("ok")], text=[say("die.by_gm")], audience=[user])


PLAY = "play"


@dataclass
class Waiting:
    """A contribution that has been paid for, and is not yet in play."""

    key: str
    name: str
    owners: list[str]
    feature: str | Phrase
    ended: str | None  # what its creature has stopped concentrating on

    @property
    def lines(self) -> list[Phrase]:
        lines = [say("casting.paid", name=self.name, feature=self.feature)]
        return [*lines, say("casting.ended", name=self.name, feature=self.ended)] if self.ended else lines


def cast_question(retreat: str, each: Waiting) -> Question:
    choices = [choice(PLAY, say("choice.play", feature=each.feature), primary=True), choice("skip")]
    return Question(
        f"{retreat}:cast{each.key}:0", choices, each.name, each.lines, audience=each.owners, awaited=True
    )


def cast_all_question(retreat: str, listed: list[Waiting]) -> Question:
    """Its id counts what is waiting, so a click on an older list is refused."""
    choices = [
        choice(f"{PLAY}{number}", say("choice.play", feature=each.feature), primary=len(listed) == 1)
        for number, each in enumerate(listed)
    ]
    if len(listed) > 1:
        choices.insert(0, choice(PLAY, say("choice.play_all"), primary=True))
    lines = [line for each in listed for line in each.lines]
    return Question(f"{retreat}:castings:{len(listed)}", [*choices, choice("skip")], text=lines)
