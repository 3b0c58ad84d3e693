"""What a Flight roll against a Fight roll means."""

from typing import Literal, TypeAlias, get_args

from .settings import Settings

Outcome: TypeAlias = Literal["fight_critical", "fight_success", "tie", "flight_success", "flight_critical"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)  # worst first, for the fleeing Force
ESCAPES = frozenset({"flight_success", "flight_critical"})


def outcome(flight_die: int, fight_die: int, lead: int, settings: Settings) -> Outcome:
    """`lead` is the Flight modifiers minus the Fight modifiers."""
    margin = flight_die + lead - fight_die
    if not margin:
        return "tie"
    by_margin = settings.critical != "natural_20" and abs(margin) >= settings.critical_margin
    by_die = settings.critical != "margin" and (flight_die if margin > 0 else fight_die) == 20
    if margin > 0:
        return "flight_critical" if by_margin or by_die else "flight_success"
    return "fight_critical" if by_margin or by_die else "fight_success"


def worst(flight_die: int, fight_dice: list[int], leads: list[int], settings: Settings) -> Outcome:
    each = [outcome(flight_die, die, lead, settings) for die, lead in zip(fight_dice, leads, strict=True)]
    return min(each, key=OUTCOMES.index)
