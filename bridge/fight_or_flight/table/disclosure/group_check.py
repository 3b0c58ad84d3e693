"""The group check as players know it."""

from collections.abc import Iterator

from ...protocol.cards import CardCheck
from ...rules.phrase import say
from ...text.crowds import Name
from ..forces.lineup import Lineup
from ..group_check import breakdown, checks, losses
from ..group_check.questions import coming_question, decision_question, runner_question
from ..player_view.public import PublicPlay
from ..prompts.question import Question
from ..state.group_check import Runner
from ..state.retreat import Retreat
from ..state.table import Table
from .idle import idle_note
from .known import Known


def _row(runner: Runner, name: Name, dc: int, *, over: bool, public: bool, with_total: bool) -> CardCheck:
    check = runner.check
    if check is None:
        waiting = {None: "undecided", True: "defended", False: "advantage"}[runner.keeps_defence]
        excuse = runner.excuse(over=over)
        return {
            "name": name,
            "state": "out" if excuse else "waiting",
            "how": excuse or say(f"check.{waiting}"),
            "line": "",
            "total": None,
        }
    return {
        "name": name,
        "state": "rolled" if not public else "passed" if check.total >= dc else "failed",
        "how": check.how,
        "line": check.line,
        "total": check.total if public and with_total else None,
        "by_gm": check.by_gm,
    }


def questions(known: Known, table: Table, retreat: Retreat, lineup: Lineup | None) -> Iterator[Question]:
    state = retreat.group_check
    if lineup and (owners := lineup.owners_in(lineup.fleeing)):
        yield coming_question(retreat.id, state.start_round, owners)
    if not state.runners:
        return
    for _, sheet in checks.sheets(state, table, retreat):
        if sheet.owners:
            yield runner_question(retreat.id, sheet, gm=False)
    for runner in state.runners if retreat.is_open else ():
        if runner.out and (member := retreat.scene.members[runner.key]).owners:
            line = say("players.down", names=[member.name])
            yield idle_note(retreat.id, runner.key, line, member.owners)
    if deciders := losses.deciders(state, table, retreat):
        yield decision_question(retreat.id, deciders)
    yield from (question for _, question in checks.untold(state, retreat))


def _add_checks(play: PublicPlay, known: Known, retreat: Retreat) -> None:
    state, scene, dice_shown = retreat.group_check, retreat.scene, known.secrets.dice == "public"
    dc, totals_shown = state.dc_in(scene), known.total_is_shown(scene.encounter.fleeing_force)
    rolled = []
    for runner in state.runners:
        if name := known.name(runner.key):
            with_total = totals_shown or known.owned(runner.key)
            row = _row(runner, name, dc, over=not retreat.is_open, public=dice_shown, with_total=with_total)
            play.checks.append(row)
            if row["state"] == "passed" and (skill := row["how"]["args"].get("skill")):
                play.helps.append(say("story.help", name=name, what=skill))
            if row["total"] is not None and runner.check and runner.check.faces:
                rolled.append(runner.check)
    play.rolls = [
        {"faces": each.faces, "keep": each.keep, "bonus": each.total - each.kept}
        for each in sorted(rolled, key=lambda each: each.order)
    ]
    if state.taking_part and len(play.checks) == len(state.runners):
        needed, of = state.needed(scene), state.taking_part
        tally = say("card.passed", passed=state.passed(scene), needed=needed, of=of)
        play.lines.append(tally if dice_shown else say("card.needed", needed=needed, of=of))
    if known.secrets.dc:
        play.lines.append(say("card.dc", dc=dc))


def disclose(known: Known, table: Table, retreat: Retreat, lineup: Lineup | None) -> PublicPlay:
    state, secrets, play = retreat.group_check, known.secrets, PublicPlay()
    # The odds would give away the DC, who has passed, and the bonus of any character that is the GM's.
    odds_shown = secrets.odds and secrets.dc and secrets.dice == "public"
    if lineup:
        all_owned = all(known.owned(each.id) for each in lineup.group_check.characters)
        if odds_shown and all_owned and known.pursuers and not lineup.problem_with("group_check"):
            play.chance = breakdown.preview(table, lineup.group_check)["escape"]
    if state.runners:
        _add_checks(play, known, retreat)
        if odds_shown and retreat.is_open and all(known.owned(runner.key) for runner in state.runners):
            play.chance = breakdown.progress(state, table, retreat)["escape"]
    if state.regroup:
        play.lines.append(say(f"regroup.{state.regroup}"))
    return play
