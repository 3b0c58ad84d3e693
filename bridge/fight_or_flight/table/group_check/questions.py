"""The group check's questions, for the GM and for players."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...protocol.prompts import CheckRoll, PromptField
from ...protocol.snapshot import Checks
from ...rules.phrase import Phrase, added, say, term
from ...systems.dnd5e.creatures import best_skill
from ..prompts.fields import number, select, text, when
from ..prompts.question import Question, choice

TOTALS = (-100, 200)


@dataclass(kw_only=True)
class RunnerSheet:
    """A character that has yet to roll."""

    number: int
    name: str
    actor: str
    owners: list[str]
    answers: int
    keeps_defence: bool | None
    advised: bool
    reached: bool
    checks: Checks | None
    labels: Mapping[str, str]
    dc: int | None  # if players are told it
    private: bool  # the card will not show the roll


def _check_fields(checks: Checks, labels: Mapping[str, str]) -> list[PromptField]:
    """A skill, and then the ability to roll it with, which starts as its usual one."""
    abilities = checks.abilities
    skills = {id_: skill for id_, skill in checks.skills.items() if skill.ability in abilities}

    def label(named: str, skill: str, ability: str) -> Phrase:
        bonus = abilities[ability].check
        if usual := skills.get(skill):
            bonus = usual.check + abilities[ability].with_skill - abilities[usual.ability].with_skill
        return say("check.option", check=term(named, labels.get(named, "")), bonus=added(bonus))

    def ability_field(skill: str) -> PromptField:
        options = {each: label(each, skill, each) for each in abilities}
        return when(select("ability", options, skills[skill].ability if skill else None), "skill", skill)

    options = {id_: label(id_, id_, each.ability) for id_, each in skills.items()}
    options[""] = say("check.no_skill")
    best = best_skill(checks)[0]
    return [select("skill", options, best if best in skills else ""), *map(ability_field, [*skills, ""])]


def runner_question(retreat: str, sheet: RunnerSheet, *, gm: bool) -> Question:
    id_ = f"{retreat}:{'runner' if sheet.keeps_defence is None else 'check'}{sheet.number}:{sheet.answers}"
    question = Question(id_, title=sheet.name, audience=sheet.owners, awaited=True)
    if sheet.keeps_defence is None:
        question.text = [say("defence.ask"), *[say("plan.yours_forgo")] * sheet.advised]
        question.choices = [choice("keep", primary=not sheet.advised), choice("forgo", primary=sheet.advised)]
        return question

    advantage = not sheet.keeps_defence
    if not sheet.reached:
        question.audience, question.awaited, question.place = (), False, "folded"
        question.title = say("check.not_yet", name=sheet.name)
    question.text = [say("check.ask_advantage" if advantage else "check.ask")]
    if sheet.dc is not None:
        question.text.append(say("card.dc", dc=sheet.dc))
    if sheet.checks and sheet.checks.abilities:
        roll: CheckRoll = {"kind": "check", "actor": sheet.actor, "advantage": advantage}
        if sheet.private and not gm:
            roll["private"] = True
        question.fields = _check_fields(sheet.checks, sheet.labels)
        question.choices.append({**choice("roll", say("choice.roll_check"), primary=True), "roll": roll})
    question.fields.append(text("line"))
    if gm:
        question.fields.append(number("total", None, *TOTALS))
        question.choices += [
            choice("typed"),
            choice("change", say("choice.keep" if advantage else "choice.forgo")),
        ]
    return question


def gm_rolled_question(retreat: str, number_: int, name: str, owners: list[str]) -> Question:
    line = say("check.by_gm", name=name)
    return Question(f"{retreat}:told{number_}:0", [choice("ok")], text=[line], audience=owners)


def decision_question(retreat: str, owners: list[str]) -> Question:
    choices = [choice("loss", say("choice.accept_loss")), choice("fight_on")]
    return Question(f"{retreat}:decision:0", choices, text=[say("loss.ask")], audience=owners, awaited=True)


def coming_question(retreat: str, start_round: int | None, owners: list[str]) -> Question:
    """Before the declaration the players have nothing to answer, but should know that it is coming."""
    line = say("players.later", round=start_round) if start_round else say("players.preparing")
    return Question(f"{retreat}:coming:{start_round}", text=[line], audience=owners, awaited=True)
