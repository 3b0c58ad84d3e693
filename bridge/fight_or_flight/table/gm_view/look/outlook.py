"""How a lineup would fare under each procedure. Its odds and plans are those of the Retreat window."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ....protocol.look import Prospect, Verdict, WayOut
from ....protocol.views import chance
from ....rules.fields import ProcedureName
from ....rules.phrase import percent, say
from ....rules.plans import EVEN_ODDS
from ...contest import plans
from ...contest.breakdown import contest_view
from ...contest.cast import Cast
from ...forces.lineup import Lineup
from ...group_check import ways_out
from ...group_check.breakdown import preview
from ...procedures import PROCEDURES


@dataclass
class Outlook:
    view: Prospect
    escape: Fraction | None = None  # None if the procedure cannot be played
    planned: dict[str, Fraction] = field(default_factory=dict)  # by plan

    @property
    def with_everyone(self) -> Fraction:
        """The highest chance that leaves nobody behind."""
        chances = (each for name, each in self.planned.items() if name != "last_resort")
        return max(chances, default=self.escape or Fraction(0))


def escape(lineup: Lineup, kind: ProcedureName) -> Fraction | None:
    return None if lineup.problem_with(kind) else PROCEDURES[kind].chance(lineup)


def outlook(lineup: Lineup, kind: ProcedureName) -> Outlook:
    """For a lineup with somebody on each side."""
    view: Prospect = {"escape": None, "plans": [], "notes": [], "contest": None, "group": None}
    if problem := lineup.problem_with(kind):
        view["notes"].append(problem)
        return Outlook(view)
    odds, offers = PROCEDURES[kind].chance(lineup), []
    view["escape"] = chance(odds)
    if kind == "group_check":
        view["group"] = preview(lineup.table, lineup.group_check)
        offers = list(ways_out.offers(lineup.retreat.group_check, lineup))
    elif contest := lineup.contest_to_roll:
        view["contest"] = contest_view(contest, lineup.title)
        offers = plans.advice(Cast(lineup, contest)).offers
    else:
        view["notes"].append(say("then.barred"))
    if not offers:
        return Outlook(view, odds)
    question, planned = offers[0].question, offers[0].chances
    # A best plan is not offered where it gains next to nothing on the cheapest. Otherwise it stands for both.
    view["plans"] = [each for each in question.choices if each["id"] != "cheapest" or "best" not in planned]
    view["notes"] += question.text
    return Outlook(view, odds, planned)


def _verdict(way_out: WayOut, chance: Fraction, **more: Any) -> Verdict:
    return {"way_out": way_out, "text": say(f"look.verdict.{way_out}", chance=percent(chance), **more)}


def verdict(kind: ProcedureName, now: dict[ProcedureName, Outlook], spent: Outlook) -> Verdict:
    """One line that says whether a fight has a way out, which means even odds or better.

    It goes by the table's own procedure, and names the other only if its own has no way out.
    """
    fresh, late = now[kind], spent.with_everyone
    if min(late, fresh.with_everyone) >= EVEN_ODDS:
        return _verdict("always", late)
    if fresh.escape and fresh.escape >= EVEN_ODDS:
        return _verdict("in_time", fresh.escape, spent=percent(late))
    if fresh.with_everyone >= EVEN_ODDS:
        return _verdict("planned", fresh.with_everyone, spent=percent(late))
    if last_resort := fresh.planned.get("last_resort"):
        return _verdict("sacrifice", last_resort)
    for name, other in now.items():
        if other.with_everyone >= EVEN_ODDS:
            return _verdict("other", other.with_everyone, procedure=say(f"procedure.{name}"))
    return _verdict("none", fresh.with_everyone)
