"""What the characters and the GM are asked during a group check."""

from collections.abc import Iterator
from functools import partial

from ..protocol.prompts import Option, PromptField
from ..protocol.snapshot import Checks
from ..rules.phrase import Phrase, say
from ..systems.dnd5e.creatures import best_skill
from . import defence, group
from .lineup import Lineup
from .offers import Button, Offer, Reply, number, required, select, text, when
from .retreat import Check, Retreat, Runner
from .table import Table

_TOTALS = (-100, 200)


def _choose_defence(table: Table, retreat: Retreat, runner: Runner, keeps: bool, _: Reply) -> None:
    runner.keeps_defence, runner.answers = keeps, runner.answers + 1
    (defence.keep_up if keeps else defence.clear)(table, retreat, runner)


def keep_all(table: Table, retreat: Retreat, reply: Reply) -> None:
    for runner in retreat.runners:
        if runner.keeps_defence is None:
            _choose_defence(table, retreat, runner, True, reply)


def check_name(table: Table, skill: str, ability: str) -> Phrase:
    labels = table.world.labels
    key = "check.skill" if skill else "check.ability"
    return say(key, skill=labels.get(skill, skill), ability=labels.get(ability, ability))


def _check_fields(table: Table, checks: Checks) -> list[PromptField]:
    """A skill, and then the ability to roll it with, which starts as its usual one."""
    abilities = checks.abilities
    skills = {id_: skill for id_, skill in checks.skills.items() if skill.ability in abilities}

    def label(named: str, skill: str, ability: str) -> Phrase:
        bonus = abilities[ability].check
        if usual := skills.get(skill):
            swap = abilities[ability].with_skill - abilities[usual.ability].with_skill
            bonus = usual.check + swap
        return say("check.option", check=table.world.labels.get(named, named), bonus=f"{bonus:+d}")

    def ability_field(skill: str) -> PromptField:
        options: list[Option] = [{"value": each, "label": label(each, skill, each)} for each in abilities]
        return when(select("ability", options, skills[skill].ability if skill else None), "skill", skill)

    options: list[Option] = [
        {"value": id_, "label": label(id_, id_, each.ability)} for id_, each in skills.items()
    ]
    options.append({"value": "", "label": say("check.no_skill")})
    best = best_skill(checks)[0]
    return [select("skill", options, best if best in skills else ""), *map(ability_field, [*skills, ""])]


def _record(table: Table, retreat: Retreat, runner: Runner, typed: bool, reply: Reply) -> None:
    skill, ability = reply.texts.get("skill", ""), reply.texts.get("ability", "")
    dice = None if typed else reply.dice
    if dice and dice.ability in table.world.labels:
        ability = dice.ability or ability
    runner.check = Check(
        how=check_name(table, skill, ability) if ability else say("check.unnamed"),
        line=reply.texts["line"],
        faces=dice.faces if dice else [],
        keep=dice.keep if dice else "highest",
        total=dice.total if dice and dice.total is not None else required(reply, "total"),
        order=sum(each.check is not None for each in retreat.runners),
    )
    group.follow(table, retreat)


def _offer(table: Table, retreat: Retreat, index: int, runner: Runner) -> Offer:
    facts = table.facts[runner.key]
    choose = partial(_choose_defence, table, retreat, runner)
    offer = Offer(
        f"{retreat.id}:runner{index}:{runner.answers}", [], facts.name, audience=facts.owners, awaited=True
    )
    if runner.keeps_defence is None:
        offer.text = [say("defence.ask")]
        offer.buttons = [
            Button("keep", say("choice.keep"), partial(choose, True), primary=True),
            Button("forgo", say("choice.forgo"), partial(choose, False)),
        ]
        return offer
    advantage = not runner.keeps_defence
    offer.id = f"{retreat.id}:check{index}:{runner.answers}"
    if not runner.reached:
        offer.audience, offer.awaited, offer.place = (), False, "folded"
        offer.title = say("check.not_yet", name=facts.name)
    offer.text = [say("check.ask_advantage" if advantage else "check.ask")]
    if retreat.scene.secrets.dc:
        offer.text.append(say("card.dc", dc=group.dc(retreat)))
    if facts.checks and facts.checks.abilities:
        offer.fields = _check_fields(table, facts.checks)
        roll = Button(
            "roll", say("choice.roll_check"), partial(_record, table, retreat, runner, False), primary=True
        )
        roll.roll = {"kind": "check", "actor": facts.actor, "advantage": advantage}
        offer.buttons.append(roll)
    offer.fields.append(text("line"))
    offer.gm_fields = [number("total", None, *_TOTALS)]
    offer.buttons += [
        Button("typed", say("choice.typed"), partial(_record, table, retreat, runner, True), "gm"),
        Button(
            "change", say("choice.keep" if advantage else "choice.forgo"), partial(choose, advantage), "gm"
        ),
    ]
    return offer


def offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    for index, runner in enumerate(retreat.runners):
        if not runner.check and not runner.out and runner.key in table.facts:
            yield _offer(table, retreat, index, runner)
    yield from corrections(retreat)


def _correct(retreat: Retreat, reply: Reply) -> None:
    runner = retreat.runners[int(reply.texts["who"])]
    assert runner.check is not None
    runner.check.total, runner.answers = required(reply, "corrected"), runner.answers + 1
    if retreat.outcome:
        retreat.outcome = group.result(retreat)


def corrections(retreat: Retreat) -> Iterator[Offer]:
    """For a slip of the keys, or Bardic Inspiration, until something has followed from the result."""
    members = retreat.scene.members
    rolled: list[Option] = [
        {"value": str(index), "label": members[runner.key].name}
        for index, runner in enumerate(retreat.runners)
        if runner.check
    ]
    if rolled and not (retreat.decision or retreat.regroup or retreat.tracker or retreat.fates):
        yield Offer(
            f"{retreat.id}:correct:{sum(runner.answers for runner in retreat.runners if runner.check)}",
            [Button("correct", say("choice.correct"), partial(_correct, retreat), primary=True)],
            say("check.correct"),
            fields=[select("who", rolled), number("corrected", None, *_TOTALS)],
            place="folded",
        )


def announcements(lineup: Lineup, retreat: Retreat) -> Iterator[Offer]:
    """Before the declaration the players have nothing to answer, but should know that it is coming."""
    if retreat.start_round or retreat.table_asked:
        line = (
            say("players.later", round=retreat.start_round)
            if retreat.start_round
            else say("players.preparing")
        )
        audience = lineup.owners_in(lineup.fleeing)
        yield Offer(
            f"{retreat.id}:coming:{retreat.start_round}", [], text=[line], audience=audience, awaited=True
        )
