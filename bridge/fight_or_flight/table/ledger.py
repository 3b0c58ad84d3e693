"""Counts a Force's attempts and Fight criticals. Undo strikes a retreat out, and so it stops counting."""

from .combat import Combat, Entry, ForceState, Past


def _attempts(combat: Combat, past: Past, round_: int) -> int:
    return sum(e.attempt and e.round == round_ and e.retreat in past.retreats for e in combat.ledger)


def _criticals(combat: Combat, past: Past) -> int:
    return sum(entry.critical and entry.retreat in past.retreats for entry in combat.ledger)


def attempts(combat: Combat, force: ForceState, round_: int) -> int:
    each = [
        _attempts(combat, past, round_) + (past.attempts_offset if past.attempts_round == round_ else 0)
        for past in force.pasts
    ]
    return max(0, *each)


def criticals(combat: Combat, force: ForceState) -> int:
    return max(0, *[_criticals(combat, past) + past.criticals_offset for past in force.pasts])


def correct_attempts(combat: Combat, force: ForceState, round_: int, value: int | None) -> None:
    for past in force.pasts:
        past.attempts_round = round_
        past.attempts_offset = 0 if value is None else value - _attempts(combat, past, round_)


def correct_criticals(combat: Combat, force: ForceState, value: int | None) -> None:
    for past in force.pasts:
        past.criticals_offset = 0 if value is None else value - _criticals(combat, past)


def corrected(force: ForceState, round_: int) -> list[str]:
    found = ["attempts"] if any(p.attempts_offset and p.attempts_round == round_ for p in force.pasts) else []
    return [*found, "criticals"] if any(past.criticals_offset for past in force.pasts) else found


def record(combat: Combat, force: str, entry: Entry) -> None:
    combat.ledger.append(entry)
    for past in combat.forces[force].pasts:
        past.retreats.append(entry.retreat)


def strike(combat: Combat, retreat: str) -> None:
    combat.ledger = [entry for entry in combat.ledger if entry.retreat != retreat]


def latest(combat: Combat) -> str | None:
    return combat.ledger[-1].retreat if combat.ledger else None


def merged(pasts: list[Past]) -> list[Past]:
    """A merged Force takes the larger counts, so it keeps every past that another does not cover."""
    kept: list[Past] = []
    for past in sorted(pasts, key=lambda each: -len(each.retreats)):
        if not any(
            set(past.retreats) <= set(other.retreats)
            and past.model_dump(exclude={"retreats"}) == other.model_dump(exclude={"retreats"})
            for other in kept
        ):
            kept.append(past)
    return kept
