"""The hints in the GM's window: what could be done before the retreat is ordered, and who could do it."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from ...protocol.prompts import Choice
from ...rules.contest import Contest
from ...rules.encounter import Creature
from ...rules.hints import Hint, Kind, Knowledge, hints
from ...rules.phrase import Phrase, percent, say, signed
from ...rules.plans import EVEN_ODDS, WORTH_A_LIFE
from ...systems.dnd5e.chase import Foe, in_truth
from ...systems.dnd5e.escapes import Help
from ...systems.dnd5e.means import Means
from ..forces.lineup import Lineup
from ..prompts.question import Offer, Question, Reply
from . import parts
from .cast import Cast

# The first is the condition that the hint names, and the others would do as well.
_INFLICTED: dict[Kind, tuple[str, ...]] = {
    "frighten": ("frightened",),
    "restrain": ("restrained", "paralyzed"),
}


class _GmKnowledge(Knowledge):
    def __init__(self, cast: Cast, planned: Fraction) -> None:
        self._lineup, self._kits, self._cast, self._planned = cast.lineup, cast.kits, cast, planned
        self._foes = {each.creature.id: each for each in cast.kits.foes}
        self._against: dict[tuple[Kind, Foe], Phrase | None] = {}

    def _cheapest(self, would_do: Callable[[Means, Help], bool]) -> Phrase | None:
        able = [
            (member, means)
            for member in self._lineup.own.members
            for means, help_ in self._kits.suggested(member)
            if would_do(means, help_)
        ]
        if not able:
            return None
        member, means = min(able, key=lambda each: each[1].uses[0].cost)
        found, ends = say("hint.means", name=member.creature.name, what=means.name), means.uses[0].ends
        return say("plain", text=[found, say("mend.ends", spell=ends)]) if ends else found

    def _foe(self, creature: Creature) -> Foe:
        return in_truth(self._foes[creature.id], self._lineup.table.facts[creature.id])

    def _to_inflict(self, kind: Kind, foe: Foe) -> Phrase | None:
        def inflicts(_: Means, help_: Help) -> bool:
            if help_.inflicts.isdisjoint(_INFLICTED[kind]):
                return False
            return foe.is_open_to(help_, self._lineup.encounter.edition) and not foe.doubt(help_)

        if (kind, foe) not in self._against:
            self._against[kind, foe] = self._cheapest(inflicts)
        return self._against[kind, foe]

    def _to_mend(self, kind: Kind, friends: list[Creature]) -> Phrase | None:
        if kind not in ("end_fear", "free"):
            return None
        wanted, afraid = {each.id for each in friends}, kind == "end_fear"

        def mends_all(means: Means, _: Help) -> bool:
            return wanted <= {each.key for each in means.patients if (each.ill == "frightened") == afraid}

        return self._cheapest(mends_all)

    def means(self, kind: Kind, creatures: list[Creature]) -> Phrase | None:
        if kind in _INFLICTED:
            return self._to_inflict(kind, self._foe(creatures[0]))
        return self._to_mend(kind, creatures)

    def can_be_done(self, kind: Kind, foe: Creature) -> bool:
        if not self._lineup.table.resources:  # Nobody's sheet has been read.
            return _INFLICTED[kind][0] not in self._foe(foe).immunities
        return self._to_inflict(kind, self._foe(foe)) is not None

    def may_stay(self, creature: Creature) -> bool:
        return self._planned < EVEN_ODDS and self._cast.may_stay(creature)

    def under_cover(self, contest: Contest) -> Contest:
        """A ceiling is nothing to a ghost, or to anything else that floats and so cannot fall prone."""
        flyers = (self._foe(each.creature) for each in self._kits.foes if each.way == "fly")
        if all("prone" in each.immunities for each in flyers):
            return contest
        return Lineup(self._lineup.table, self._lineup.retreat, place="enclosed").contest or contest


def _follow(lineup: Lineup, found: dict[str, Hint], reply: Reply) -> None:
    hint = found[reply.choice]
    keys = [creature.id for creature in hint.creatures]
    if hint.kind == "stay":
        parts.decide(lineup.retreat.contest, lineup.table, lineup.retreat, keys[0], "stay")
    elif hint.kind == "cover":  # They have moved and the map has not changed, so the scene is not told.
        lineup.table.combat.place = "enclosed"
    else:
        lineup.draft.assumed.setdefault(hint.kind, []).extend(keys)


def _row(hint: Hint) -> Choice:
    figure = percent(hint.chance) if hint.chance else signed(hint.gain)
    row: Choice = {"id": hint.kind, "label": hint.change, "figure": figure}
    if hint.means:
        row["detail"] = hint.means
    return row


def offers(cast: Cast, planned: Fraction) -> Iterator[Offer]:
    """`planned` is the chance that spells and gear can give. If that is even, nobody is told to stay."""
    lineup = cast.lineup
    found: dict[str, Hint] = {
        hint.kind: hint
        for hint in hints(cast.contest, _GmKnowledge(cast, planned))
        if hint.kind != "stay" or hint.chance >= WORTH_A_LIFE
    }
    if found:
        question = Question(f"{lineup.retreat.id}:hints:0", list(map(_row, found.values())), look="hint")
        yield Offer(question, partial(_follow, lineup, found), as_seen=tuple(found))
