"""What the answers of the characters and the GM do during a group check."""

from collections.abc import Iterator
from functools import partial

from ...rules.phrase import Phrase, say, term
from ..prompts.fields import number, select
from ..prompts.question import Offer, Question, Reply, choice
from ..state.group_check import GroupState, RecordedCheck, Runner
from ..state.retreat import Retreat
from ..state.table import Table
from . import defence
from .questions import TOTALS, RunnerSheet, gm_rolled_question, runner_question
from .round import follow


def choose_defence(table: Table, retreat: Retreat, runner: Runner, *, keeps: bool) -> None:
    runner.keeps_defence, runner.answers = keeps, runner.answers + 1
    (defence.keep_up if keeps else defence.clear)(table, retreat, runner)


def _how(table: Table, reply: Reply) -> Phrase:
    labels, skill, ability = table.world.labels, reply.texts.get("skill", ""), reply.texts["ability"]
    if reply.dice and reply.dice.ability in labels:
        ability = reply.dice.ability or ability
    key = "check.skill" if skill else "check.ability"
    return say(key, skill=term(skill, labels.get(skill, "")), ability=term(ability, labels.get(ability, "")))


def _answer(state: GroupState, table: Table, retreat: Retreat, runner: Runner, reply: Reply) -> None:
    if reply.choice in ("keep", "forgo", "change"):
        keeps = not runner.keeps_defence if reply.choice == "change" else reply.choice == "keep"
        choose_defence(table, retreat, runner, keeps=keeps)
        return
    # A typed total may be for any skill, so the skill that the form showed is not recorded.
    dice = None if reply.choice == "typed" else reply.dice
    runner.check = RecordedCheck(
        how=_how(table, reply) if dice else say("check.unnamed"),
        line=reply.texts["line"],
        faces=dice.faces if dice else [],
        keep=dice.keep if dice else "highest",
        total=dice.total if dice and dice.total is not None else reply.required("total"),
        order=sum(each.check is not None for each in state.runners),
        by_gm=bool(dice and reply.click.gm and table.facts[runner.key].owners),
    )
    follow(state, table, retreat)


def _numbered(state: GroupState, retreat: Retreat) -> list[tuple[int, Runner]]:
    """Each runner's number in question ids. The GM's come last, so a player's number cannot reveal them."""
    owned_first = sorted(state.runners, key=lambda runner: not retreat.scene.members[runner.key].owners)
    # A guest has a runner for each of its heads, so keys repeat.
    numbers = {id(runner): number_ for number_, runner in enumerate(owned_first)}
    return [(numbers[id(runner)], runner) for runner in state.runners]


def sheets(state: GroupState, table: Table, retreat: Retreat) -> Iterator[tuple[Runner, RunnerSheet]]:
    if retreat.stage != "under_way":
        return
    secrets, dc, advised = table.secrets(retreat), state.dc_in(retreat.scene), set(state.advised)
    for number_, runner in _numbered(state, retreat):
        if not runner.check and not runner.out and (facts := table.facts.get(runner.key)):
            sheet = RunnerSheet(
                number=number_,
                name=facts.name,
                actor=facts.actor,
                owners=list(facts.owners),
                answers=runner.answers,
                keeps_defence=runner.keeps_defence,
                advised=runner.key in advised,
                reached=runner.reached,
                checks=facts.checks,
                labels=table.world.labels,
                dc=dc if secrets.dc else None,
                private=secrets.dice == "gm",
            )
            yield runner, sheet


def untold(state: GroupState, retreat: Retreat) -> Iterator[tuple[Runner, Question]]:
    """A notice for each player who has yet to see that the GM rolled for them."""
    for number_, runner in _numbered(state, retreat):
        if runner.check and runner.check.by_gm and not (runner.told or retreat.void):
            member = retreat.scene.members[runner.key]
            yield runner, gm_rolled_question(retreat.id, number_, member.name, member.owners)


def _tell(runner: Runner, _: Reply) -> None:
    runner.told = True


def offers(state: GroupState, table: Table, retreat: Retreat) -> Iterator[Offer]:
    for runner, sheet in sheets(state, table, retreat):
        yield Offer(
            runner_question(retreat.id, sheet, gm=True), partial(_answer, state, table, retreat, runner)
        )
    for runner, question in untold(state, retreat):
        yield Offer(Question(question.id), partial(_tell, runner))


def _correct(state: GroupState, retreat: Retreat, reply: Reply) -> None:
    runner = state.runners[int(reply.texts["who"])]
    assert runner.check is not None
    runner.check.total, runner.answers = reply.required("corrected"), runner.answers + 1
    if retreat.outcome:
        retreat.outcome = state.result(retreat.scene)


def corrections(state: GroupState, retreat: Retreat) -> Iterator[Offer]:
    """The GM can correct a total, for a typo or Bardic Inspiration, until the result has been acted on."""
    after = retreat.aftermath
    rolled = {
        str(index): retreat.scene.members[runner.key].name
        for index, runner in enumerate(state.runners)
        if runner.check
    }
    if rolled and not (state.decision or state.regroup or after.are_out or after.combat_ended or after.fates):
        question = Question(
            f"{retreat.id}:correct:{sum(runner.answers for runner in state.runners if runner.check)}",
            [choice("correct", primary=True)],
            say("check.correct"),
            fields=[select("who", rolled), number("corrected", None, *TOTALS)],
            place="folded",
        )
        yield Offer(question, partial(_correct, state, retreat))
