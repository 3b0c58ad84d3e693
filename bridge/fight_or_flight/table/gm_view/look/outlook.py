"""How a lineup would fare under one procedure. Its odds and plans are those of the Retreat window."""

from dataclasses import dataclass, field
from fractions import Fraction

from ....protocol.look import Prospect
from ....rules.fields import ProcedureName
from ....rules.phrase import say
from ...contest import plans
from ...contest.breakdown import contest_view
from ...contest.cast import Cast
from ...contest.kits import Kits
from ...forces.lineup import Lineup
from ...group_check import ways_out
from ...group_check.breakdown import preview
from ...procedures import PROCEDURES
from ...prompts.chance import chance
from ...prompts.offer import Offer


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


def _plans(lineup: Lineup, kind: ProcedureName) -> Offer | None:
    if kind == "group_check":
        return next(ways_out.offers(lineup.retreat.group_check, lineup), None)
    if not lineup.contest or lineup.contest.foregone:
        return None
    advice = plans.advice(lineup, lineup.contest, Kits(lineup, lineup.own), Cast(lineup))
    return next(iter(advice.offers), None)


def outlook(lineup: Lineup, kind: ProcedureName) -> Outlook:
    """For a lineup with somebody on each side."""
    view: Prospect = {"escape": None, "plans": [], "notes": [], "contest": None, "group": None}
    if problem := lineup.problem_with(kind):
        view["notes"].append(problem)
        return Outlook(view)
    odds, offer = PROCEDURES[kind].chance(lineup), _plans(lineup, kind)
    view["escape"] = chance(odds)
    if kind == "group_check":
        view["group"] = preview(lineup.table, lineup.group_check)
    elif lineup.contest and not lineup.contest.foregone:
        view["contest"] = contest_view(lineup.contest, lineup.title)
    else:
        view["notes"].append(say("then.barred"))
    if offer:
        view["plans"] = [each for each in offer.question.choices if each["id"] in ("best", "last_resort")]
        if not any(each["id"] == "best" for each in view["plans"]):
            # A best plan is not offered where it gains next to nothing on the cheapest.
            view["plans"] = offer.question.choices
        view["notes"] += offer.question.text
    return Outlook(view, odds, dict(offer.chances) if offer else {})
