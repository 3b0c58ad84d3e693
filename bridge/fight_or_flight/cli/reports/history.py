"""The log, and one retreat of it, for a terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table

from ...rules.group_check import GroupCheck
from ...rules.phrase import say
from ...rules.result import resolve
from ...table.gm_view import panel
from ...table.group_check.losses import loss_lines
from ...table.state.group_check import GroupState
from ...text.words import word
from ..console.terminal import local_time, plain
from .past_retreat import Past
from .result import report, ruled_table

ID_SHOWN = 8


def listing(log: list[Past]) -> RenderableType:
    several = len({past.world for past in log}) > 1
    table = ruled_table("Id", "When", *(["World"] if several else []), "Retreat", "Outcome")
    table.columns[0].no_wrap = table.columns[1].no_wrap = True
    for past in log:
        retreat = past.retreat
        outcome = plain(past.headline, "dim" if retreat.void else "")
        ends = sum(each.is_open for each in retreat.aftermath.ends.values())
        if retreat.unsettled > ends:
            outcome.append("\nUnsettled loss", "yellow")
        if ends:
            outcome.append(f"\n{word(say('end.count', count=ends))}", "yellow")
        world = [past.world_title or past.world] if several else []
        cells = [retreat.id[:ID_SHOWN], local_time(retreat.time), *world, word(panel.title(retreat))]
        table.add_row(*map(plain, cells), outcome)
    return table


def breakdown(past: Past) -> RenderableType:
    return Group(*_parts(past))


def _parts(past: Past) -> Iterator[RenderableType]:
    retreat = past.retreat
    yield plain(f"{word(panel.title(retreat))}: {past.headline}", "bold")
    yield plain(f"{past.world_title or past.world}, {local_time(retreat.time)}, id {retreat.id}", "dim")
    yield ""
    if state := past.group_check:
        # The record is used, since a replay knows neither the skills nor which results the GM typed.
        yield plain(f"{word(GroupCheck(retreat.scene.encounter).why_dc())}.")
        if state.dc is not None:
            yield plain(f"The GM set it to DC {state.dc}.")
        yield from ("", _checks(past, state), "", plain(word(say(f"then.{retreat.ending}"))))
    elif encounter := past.replay():
        yield report(resolve(encounter))
    yield from map(plain, past.story())
    if state and state.loss:
        lines = [word(line) for line in loss_lines(retreat)] or ["The loss has yet to be written."]
        yield ""
        yield from (plain(part) for line in lines for part in line.splitlines())


def _checks(past: Past, state: GroupState) -> Table:
    table = ruled_table("Character", "Check", "d20", "Total", "Result", numbers=(3,))
    for runner, row in zip(state.runners, past.card()["checks"], strict=True):
        how = plain(word(row["how"]))
        if row["line"]:
            how.append("\n").append(plain(row["line"], "italic"))
        check = runner.check
        dice, total = (", ".join(map(str, check.faces)) or "typed", str(check.total)) if check else ("", "")
        table.add_row(plain(word(row["name"])), how, dice, total, word(say(f"state.{row['state']}")))
    return table
