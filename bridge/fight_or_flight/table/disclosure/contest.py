"""The contest as players know it: the same rules, played on what they can see."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...protocol.cards import CardRow
from ...rules.contest import Contest, Contestant, Pairing
from ...rules.encounter import Creature, Encounter
from ...rules.modifiers import Modifier
from ...rules.phrase import Phrase, say, signed
from ..contest import castings, dice, parts, votes
from ..contest.public import Offered, PublicContest, PublicPairing, PublicSide
from ..contest.questions import cast_question, die_question, gm_rolled_question, part_question, vote_question
from ..forces.lineup import Lineup
from ..prompts.question import Question
from ..state.contest import ContestState
from ..state.retreat import Retreat
from ..state.scene import Scene
from ..state.table import Table
from .known import Known
from .sums import squared


class _Seen:
    """The contest that is played on a `Known` encounter, with each modifier cut down to what it may show."""

    def __init__(self, known: Known, encounter: Encounter) -> None:
        self.known, self.contest = known, Contest(encounter)

    def _veiled(self, modifier: Modifier) -> bool:
        """Whether its value is secret. Then so are the total and the odds, which would give it away."""
        shown = modifier.shown
        if shown.value == "always" or (shown.label and modifier.override is not None):
            return False
        return shown.value == "never" or not all(self.known.owned(each.id) for each in modifier.creatures)

    def _row(self, modifier: Modifier, *, with_reason: bool) -> CardRow:
        value, reason = "?" if self._veiled(modifier) else str(signed(modifier.value)), modifier.shown.reason
        row: CardRow = {"label": modifier.label, "value": value, "names": []}
        if not with_reason or reason is False:
            return row
        if modifier.override is not None:
            row["reason"] = say("why.overridden")
        elif reason is True:
            row["reason"] = modifier.reason
            row["names"] = self.known.names(each.id for each in modifier.creatures)
        else:
            row["reason"] = reason
        return row

    def side(self, own: Contestant, faces: list[int]) -> PublicSide:
        known, force = self.known, own.muster.force
        listed = known.is_open(force) or known.secrets.enemy_modifiers == "each"
        rows = [
            self._row(each, with_reason=known.is_open(force))
            for each in own.modifiers
            if listed and each.shown.label and (each.value or self._veiled(each))
        ]
        has_total = known.total_is_shown(force) and not any(map(self._veiled, own.modifiers))
        faces = faces if known.secrets.dice == "public" else []
        return PublicSide(known.title(force) or "", rows, own.total if has_total else None, faces)

    def pairing(self, pairing: Pairing, flight: list[int], fights: dict[str, int]) -> PublicPairing:
        if not self.known.pursuers:
            return self.side(pairing.flight, flight), None
        fight = [fights[pairing.against]] if fights else []
        return self.side(pairing.flight, flight), self.side(pairing.fight, fight)

    def chips(self) -> dict[str, list[CardRow]]:
        """Each player has the numbers of their own Force, if it is open."""
        pairings, found = self.contest.pairings, dict[str, list[CardRow]]()
        for side in (pairings[0].flight, *(each.fight for each in pairings if self.known.pursuers)):
            force = side.muster.force
            rows = self.side(side, []).rows if self.known.is_open(force) else []
            found |= dict.fromkeys(self.known.players_in(force.name), rows)
        return found

    @property
    def has_odds(self) -> bool:
        """Whether the odds can be worked out from what players may see."""
        sides = (side for each in self.contest.pairings for side in (each.flight, each.fight))
        veiled = any(self._veiled(each) for side in sides for each in side.modifiers)
        return bool(self.known.pursuers) and not veiled

    def if_it_stays(self, state: ContestState, creature: Creature) -> list[Phrase]:
        forces = (self.contest.fleeing.force, *self.known.pursuers)
        allowed = self.known.secrets.odds or all(map(self.known.total_is_shown, forces))
        seen = next((m.creature for m in self.contest.fleeing.members if m.creature.id == creature.id), None)
        if not (seen and allowed and self.has_odds):
            return [say("volunteer.no_odds", name=creature.name)]
        return parts.odds_if_it_stays(state, self.contest, seen, creature.name)


def _add_dice(public: PublicContest, real: Contest, seen: _Seen, retreat: Retreat) -> None:
    state = retreat.contest
    rolled = state.rolled(real)
    fights = {pairing.against: die for pairing, die in zip(real.pairings, rolled.fights, strict=True)}
    public.pairings = [seen.pairing(each, rolled.flight, fights) for each in seen.contest.pairings]
    if all(side and side.dice and side.total is not None for pairing in public.pairings for side in pairing):
        by_hand = state.roller and not state.gm_rolled
        own_die = dice.handed_die(state, retreat.scene, real) if by_hand else None
        watched = real.pairings[own_die - 1].against if own_die else None
        encounter, fights = squared(seen.known, seen.contest, real, rolled, watched)
        seen = _Seen(seen.known, encounter)
        public.pairings = [seen.pairing(each, rolled.flight, fights) for each in seen.contest.pairings]
    public.disadvantage = real.why_disadvantage() if real.disadvantage else None
    public.gm_rolled = state.gm_rolled
    if public.stayers:
        total = public.pairings[0][0].total
        public.second_flight = rolled.second_flight if seen.known.secrets.dice == "public" else []
        public.second_total = None if total is None else total - seen.contest.sacrifice.value


def _draft_questions(known: Known, seen: _Seen | None, scene: Scene, lineup: Lineup) -> Iterator[Question]:
    retreat = lineup.retreat
    yield from (vote_question(retreat.id, vote) for vote in votes.votes(lineup))
    sheets = parts.sheets(
        retreat.contest,
        lineup,
        partial(seen.if_it_stays, retreat.contest)
        if seen
        else lambda each: [say("volunteer.no_odds", name=each.name)],
        lambda member: scene.seen(member.creature.id) or known.owned(member.creature.id),
    )
    for sheet in sheets:
        if sheet.audience:
            yield part_question(retreat.id, replace(sheet, suggested=None), gm=False)


def disclose(
    known: Known, table: Table, retreat: Retreat, scene: Scene, lineup: Lineup | None
) -> PublicContest:
    state = retreat.contest
    real, seen = scene.contest, _Seen(known, known.encounter) if known.encounter else None
    public = PublicContest(
        giver=known.crowd([scene.giver or ""]), stayers=known.crowd(scene.with_role("stays"))
    )
    if lineup:
        public.questions += _draft_questions(known, seen, scene, lineup)
    to_come = dice.dice_to_come(state, table, retreat)
    public.questions += [die_question(retreat.id, die, gm=False) for die in to_come if die.user]
    if state.gm_rolled and state.roller and not (state.roller_told or retreat.void or retreat.is_open):
        public.questions.append(gm_rolled_question(retreat.id, state.roller))
    public.questions += [cast_question(retreat.id, each) for each in castings.waiting(retreat) if each.owners]
    if real.foregone or not seen:
        return public

    counted = dice.pledges(state, real)
    public.offered = [
        Offered(
            name,
            part.pledge.name,
            key in counted,
            waiting=not part.pledge.contribution,
            flees=scene.members[key].role != "opposes",
        )
        for key, part in state.parts.items()
        if part.pledge and known.owned(key) and (name := known.name(key))
    ]
    public.odds = seen.contest.escape if known.secrets.odds and seen.has_odds else None
    public.chips = seen.chips()
    if retreat.stage == "done" and state.dice:
        _add_dice(public, real, seen, retreat)
    return public
