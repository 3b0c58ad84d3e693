"""The group check, from its declaration to the last roll."""

from collections.abc import Iterator
from functools import partial

from ..dnd5e.creatures import best_skill
from ..protocol.facts import Checks
from ..protocol.prompts import Option, PromptField
from ..protocol.refusal import Refusal
from ..rules.group_check import GroupCheck, passes_needed
from ..rules.phrase import Phrase, say
from . import defence, ledger, rolling
from .combat import Entry
from .lineup import Lineup
from .offers import Button, Offer, Reply, number, required, select, text, when
from .retreat import Check, Retreat, Runner
from .table import Table


def mid_round(table: Table) -> bool:
    return bool(table.seen.round and table.seen.turn)


def tried_before(table: Table) -> bool:
    return any(entry.declared for entry in table.combat.ledger)


def declare(table: Table, retreat: Retreat) -> None:
    check = rolling.freeze(table, retreat).group_check
    assert check is not None
    if not check.opponents:
        rolling.conclude(table, retreat, "unopposed")
        return
    seen = table.seen
    retreat.stage, retreat.fleeing = "checks", retreat.scene.force
    for character in check.characters:
        combatant = table.facts[character.id].combatant
        has_gone = mid_round(table) and combatant in seen.order[: seen.turn]
        retreat.runners.append(Runner(key=character.id, due_round=max(1, seen.round) + has_gone))
    entry = Entry(retreat=retreat.id, round=seen.round, declared=True)
    ledger.record(table.combat, retreat.scene.force, entry)
    follow(table, retreat)


def follow(table: Table, retreat: Retreat) -> None:
    """Keep up with the tracker. A turn once reached stays reached, so stepping back changes nothing."""
    seen = table.seen
    if retreat.stage == "open":
        if retreat.start_round and seen.round >= retreat.start_round:
            try:
                declare(table, retreat)
            except Refusal as refusal:
                retreat.start_round = None
                table.notices.append(refusal.reason)
        return
    lineup = Lineup(table, retreat)
    for runner in retreat.runners:
        creature = lineup.creatures.get(runner.key)
        runner.out = not runner.check and not (creature and creature.counted)
        if runner.out:
            continue
        defence.keep_up(table, retreat, runner)
        combatant = table.facts[runner.key].combatant if creature else None
        turn = seen.order.index(combatant) if combatant in seen.order else -1
        if turn < 0 or not seen.round or (seen.round, seen.turn or 0) >= (runner.due_round, turn):
            runner.reached = True
    if all(runner.check or runner.out for runner in retreat.runners):
        _finish(table, retreat, lineup)


def dc(retreat: Retreat) -> int:
    return GroupCheck(retreat.scene.encounter).detected_dc if retreat.dc is None else retreat.dc


def needed(retreat: Retreat) -> int:
    taking_part = sum(not runner.out for runner in retreat.runners)
    return passes_needed(taking_part, retreat.scene.encounter.settings.group_threshold)


def passed(retreat: Retreat) -> int:
    target = dc(retreat)
    return sum(runner.check.total >= target for runner in retreat.runners if runner.check)


def _finish(table: Table, retreat: Retreat, lineup: Lineup) -> None:
    defence.clear_all(table, retreat)
    # Who runs and who is down is known only now, a round after the declaration.
    members, down = retreat.scene.members, lineup.down() if lineup.fleeing == retreat.scene.force else {}
    for key, member in members.items():
        creature = lineup.creatures.get(key)
        if member.role != "opposes":
            member.role, member.carrier = "runs" if creature and creature.counted else "gone", None
    for key, carrier in down.items():
        members[key] = lineup.member(key)
        members[key].carrier = carrier if carrier in members else None
    retreat.stage, retreat.down_settled = "done", not down
    retreat.outcome = "retreat" if passed(retreat) >= needed(retreat) else "failure"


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

    def label(skill: str, ability: str) -> Phrase:
        bonus = abilities[ability].check
        if usual := skills.get(skill):
            bonus = usual.check - abilities[usual.ability].with_skill + abilities[ability].with_skill
        return say("check.option", check=check_name(table, skill, ability), bonus=f"{bonus:+d}")

    def ability_field(skill: str) -> PromptField:
        options: list[Option] = [{"value": each, "label": label(skill, each)} for each in abilities]
        return when(select("ability", options, skills[skill].ability if skill else None), "skill", skill)

    options: list[Option] = [
        {"value": id_, "label": label(id_, each.ability)} for id_, each in skills.items()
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
    follow(table, retreat)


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
        offer.text.append(say("card.dc", dc=dc(retreat)))
    if facts.checks and facts.checks.abilities:
        offer.fields = _check_fields(table, facts.checks)
        roll = Button(
            "roll", say("choice.roll_check"), partial(_record, table, retreat, runner, False), primary=True
        )
        roll.roll = {"kind": "check", "actor": facts.actor, "advantage": advantage}
        offer.buttons.append(roll)
    offer.fields.append(text("line"))
    offer.gm_fields = [number("total", None, -100, 200)]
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
