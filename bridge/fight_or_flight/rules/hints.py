"""The few changes that would raise the chance of escape most. Each is a changed encounter, played anew."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Literal, TypeAlias

from .contest import Contest
from .creatures import IMMOBILISING, INHIBITING, Standing
from .encounter import Creature, Encounter
from .modifiers import sacrifice_power
from .phrase import Phrase, say
from .places import given_speeds
from .plans import EVEN_ODDS, WORTH_A_LIFE

SHOWN = 3

Kind: TypeAlias = Literal["end_fear", "free", "clear_ground", "stay", "frighten", "restrain"]


_NAMED_CAUSES = ("paralyzed", "restrained", "grappled", "blinded")


@dataclass
class Hint:
    kind: Kind | Literal["cover"]
    creatures: list[Creature]  # who undergoes it; `frighten` and `restrain` name an opponent
    chance: Fraction
    gain: int  # on the roll, against the hardest opponent; it ranks hints when every chance is 0
    means: Phrase | None = None  # who could bring it about, and with what

    @property
    def change(self) -> Phrase:
        names = [each.name for each in self.creatures for _ in range(each.count)]
        return wording(self.kind, names, [each.conditions for each in self.creatures])


class Knowledge:
    """What a table knows beyond the encounter. A file knows nothing, so it rules nothing out."""

    def means(self, kind: Kind, creatures: list[Creature]) -> Phrase | None:
        """Who could do this to those creatures, and with what."""
        return None

    def can_be_done(self, kind: Kind, foe: Creature) -> bool:
        return True

    def may_stay(self, creature: Creature) -> bool:
        return True

    def under_cover(self, contest: Contest) -> Contest:
        return Contest(contest.encounter.model_copy(update={"place": "enclosed"}))


def wording(kind: str, names: list[str], conditions: Iterable[Collection[str]]) -> Phrase:
    """`conditions` has each creature's. Where one thing inhibits them all, the hint names it."""
    causes = {next((each for each in _NAMED_CAUSES if each in has), None) for has in conditions}
    cause = causes.pop() if kind == "free" and len(causes) == 1 else None
    return say(f"hint.free_{cause}" if cause else f"hint.{kind}", names=names)


def after(kind: Kind, creature: Creature, encounter: Encounter) -> Creature:
    """The creature once a hint has been followed."""
    match kind:
        case "end_fear":
            return replace(
                creature, conditions=[each for each in creature.conditions if each != "frightened"]
            )
        case "free":
            speeds, normal = given_speeds(creature, encounter), creature.normal_speeds or {}
            restored = speeds | {way: max(speed, speeds.get(way, 0)) for way, speed in normal.items()}
            ended = INHIBITING | IMMOBILISING[encounter.edition]
            conditions = [each for each in creature.conditions if each not in ended]
            return replace(creature, speeds=restored, conditions=conditions, slowed=False)
        case "clear_ground":
            return replace(creature, impeded=False)
        case "stay":
            return replace(creature, stays_behind=True)
        case "frighten":
            return replace(creature, conditions=[*creature.conditions, "frightened"])
        case "restrain":
            return replace(creature, conditions=[*creature.conditions, "restrained"], slowed=None)


def _first_foe(kind: Kind, foes: Iterable[Standing], knowledge: Knowledge) -> list[Standing]:
    """One with a Legendary Resistance left would shrug it off."""
    exposed = (each for each in foes if not each.creature.legendary_resistances)
    return list(islice((each for each in exposed if knowledge.can_be_done(kind, each.creature)), 1))


def _volunteer(contest: Contest, knowledge: Knowledge) -> list[Standing]:
    """The strongest, and of those the likeliest to live."""
    runners, settings = contest.fleeing.runners, contest.encounter.settings

    def rank(member: Standing) -> tuple[Fraction, int]:
        return Fraction(sacrifice_power(member, settings), member.creature.count), member.creature.hit_points[
            0
        ]

    willing = [each for each in runners if not each.helpless and knowledge.may_stay(each.entry)]
    return [max(willing, key=rank)] if willing and len(runners) > 1 and contest.escape < EVEN_ODDS else []


def _candidates(contest: Contest, knowledge: Knowledge) -> Iterator[tuple[Kind, list[Standing]]]:
    """One of each kind, so that a horde has no more of them than a duel."""
    own = contest.fleeing
    yield "end_fear", own.frightened
    yield "free", own.inhibited
    yield "clear_ground", [member for member in own.members if member.impeded]
    yield "stay", _volunteer(contest, knowledge)
    foes = contest.opponents[contest.leads.index(min(contest.leads))].members
    yield "frighten", _first_foe("frighten", (each for each in foes if not each.frightened), knowledge)
    fastest = sorted((each for each in foes if each.speed), key=lambda each: -each.speed)
    yield "restrain", _first_foe("restrain", fastest, knowledge)


def _tried(contest: Contest, knowledge: Knowledge) -> Iterator[Hint]:
    def gain(then: Contest) -> int:
        return min(then.leads) - min(contest.leads)

    for kind, members in _candidates(contest, knowledge):
        if creatures := [member.creature for member in members]:
            then = contest.changed(creatures, partial(after, kind, encounter=contest.encounter))
            yield Hint(kind, creatures, then.escape, gain(then), knowledge.means(kind, creatures))
    flyers = any(member.way == "fly" for other in contest.opponents for member in other.members)
    if flyers and contest.encounter.place == "open":
        then = knowledge.under_cover(contest)
        yield Hint("cover", [], then.escape, gain(then))


def _helps(hint: Hint, escape: Fraction) -> bool:
    if not escape:
        return hint.gain > 0
    return hint.chance >= escape + WORTH_A_LIFE if hint.kind == "stay" else hint.chance > escape


def hints(contest: Contest, knowledge: Knowledge | None = None) -> list[Hint]:
    if contest.foregone:
        return []
    tried = _tried(contest, knowledge or Knowledge())
    helpful = [hint for hint in tried if _helps(hint, contest.escape)]
    return sorted(helpful, key=lambda hint: (hint.chance, hint.gain), reverse=True)[:SHOWN]
