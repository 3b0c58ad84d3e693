"""A kit as one creature can use it now: aimed at the friends whom it can mend, less what it cannot use."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...protocol.snapshot import CreatureFacts
from ...rules.creatures import CONDITIONS, Standing
from ...rules.encounter import Creature
from .means import DOWN, Kit, Means, Patient


def patient(creature: Creature, facts: CreatureFacts) -> Patient | None:
    """None if there is nothing to mend. A monster at 0 hit points is dead, unless it is marked otherwise."""
    if creature.excluded or creature.count > 1:
        return None
    if not creature.down:
        ills = CONDITIONS.intersection(creature.conditions)
    else:
        dying = creature.level or facts.owners or "unconscious" in creature.conditions
        ills = frozenset({DOWN} if dying and creature.can_be_revived else ())
    return Patient(creature.id, creature.name, ills) if ills else None


def _aimed(means: Means, user: str, patients: Sequence[Patient]) -> Iterator[Means]:
    """One for each friend whom it could mend, or for each group if it mends several at once."""
    help_, mended = means.help, []
    assert help_ is not None
    for each in patients:
        if ills := each.ills & (help_.mends | help_.mends_own if each.key == user else help_.mends):
            mended.append(replace(each, ills=ills, is_user=each.key == user))
    for start in range(0, len(mended), help_.reach):
        group = tuple(mended[start : start + help_.reach])
        uses = tuple(replace(use, id=f"{use.id}|{group[0].key}", patients=group) for use in means.uses)
        yield replace(means, uses=uses)


def _is_of_use(means: Means, user: Standing) -> bool:
    """More speed is nothing to one that is held fast, nor flight to one that flies."""
    help_ = means.help
    assert help_ is not None
    stuck = not user.speed and help_.how == "speeds"
    return not (help_.how == "mends" or stuck or (user.way == "fly" and "flight" in help_.traits))


def _cannot_aim(means: Means, user: Standing) -> bool:
    return bool(means.help and "sight" in means.help.traits) and "blinded" in user.creature.conditions


def _ending(means: Means, running: str) -> Means:
    if not (running and any(use.concentration for use in means.uses)):
        return means
    uses = (replace(use, ends=running) if use.concentration else use for use in means.uses)
    return replace(means, uses=tuple(uses))


def at_hand(kit: Kit, user: Standing, facts: CreatureFacts, patients: Sequence[Patient]) -> Kit:
    """What mends comes first, and what would end the user's concentration last."""
    mending, helpful, idle = list[Means](), list[Means](), list[Means]()
    for means in (_ending(each, facts.concentration) for each in kit.helpful):
        if _cannot_aim(means, user):
            idle.append(means)
            continue
        aimed = list(_aimed(means, user.creature.id, patients))
        mending += aimed
        if not any(each.patients[0].is_user for each in aimed):
            (helpful if _is_of_use(means, user) else idle).append(means)
    mending.sort(
        key=lambda each: (
            each.patients[0].ill not in ("down", "held"),
            -len(each.patients),
            each.uses[0].cost,
        )
    )
    helpful.sort(key=lambda each: bool(each.uses[0].ends))
    if not (idle or facts.concentration):
        return Kit((*mending, *helpful), kit.rest)
    rest = [*(_ending(each, facts.concentration) for each in kit.rest), *map(_unhelpful, idle)]
    return Kit((*mending, *helpful), tuple(sorted(rest, key=lambda each: each.name.casefold())))


def _unhelpful(means: Means) -> Means:
    return Means(means.name, None, tuple(replace(use, help=None) for use in means.uses))
