"""Answers the settings page: whether its rules can be played, and what they do to the sample fights."""

from fractions import Fraction

from ..protocol.house_rules import Accepted, RulesTried, Sample, TryRules, Wrong
from ..rules.fields import Units
from ..rules.phrase import percent, say
from ..rules.settings import Settings, WrongSetting
from .file import read_rules
from .form import from_form, to_form
from .rulebook import Rulebook
from .samples import sample_odds
from .world import in_force


def try_rules(request: TryRules) -> RulesTried:
    """Stores nothing: the module stores the rules once they are accepted."""
    units, now = request.world.units, in_force(request.world)
    candidate: Rulebook | None = now.rulebook
    wrong = None
    try:
        if request.file is not None:
            candidate = read_rules(request.file)
        elif request.form is not None:
            candidate = from_form(request.form, units)
    except WrongSetting as error:
        candidate, wrong = None, error
    return {
        "type": "rules_tried",
        "id": request.id,
        "accepted": _accepted(candidate, now.rulebook, units) if candidate else None,
        "wrong": _wrong(wrong),
        "ignored": _wrong(now.ignored),
        "published": to_form(Rulebook(), units),
        "samples": _samples(now.rulebook.settings, candidate.settings if candidate else None),
    }


def _accepted(candidate: Rulebook, now: Rulebook, units: Units) -> Accepted:
    file = {name: value for name, value in candidate.plain().items() if name != "helps" or value}
    return {
        "form": to_form(candidate, units),
        "changes": candidate.changes(),
        "file": file,
        "in_force": candidate == now,
    }


def _wrong(error: WrongSetting | None) -> Wrong | None:
    return {"field": error.field, "problem": error.problem} if error else None


def _samples(now: Settings, candidate: Settings | None) -> list[Sample]:
    before, after = sample_odds(now), sample_odds(candidate) if candidate else None
    return [
        {
            "name": say(f"rules.sample.{fight}.name"),
            "story": say(f"rules.sample.{fight}.story"),
            "odds": [
                {
                    "label": say(f"rules.measure.{measure}"),
                    "before": percent(chance),
                    "after": percent(after[fight][measure]) if after else None,
                    "trend": _sign(after[fight][measure] - chance) if after else 0,
                }
                for measure, chance in odds.items()
            ],
        }
        for fight, odds in before.items()
    ]


def _sign(change: Fraction) -> int:
    return (change > 0) - (change < 0)
