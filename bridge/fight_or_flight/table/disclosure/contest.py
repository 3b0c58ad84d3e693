"""The contest as players know it: the same rules, played on what they can see."""

from dataclasses import replace

from ...protocol.cards import CardRow
from ...rules.contest import Contest, Contestant
from ...rules.encounter import Creature, Encounter
from ...rules.modifiers import Modifier
from ...rules.phrase import Phrase, say, signed
from ..contest import dice, parts, votes
from ..contest.public import Offered, PublicContest, PublicSide
from ..forces.lineup import Lineup
from ..state.contest import ContestState
from ..state.retreat import Retreat
from ..state.scene import Scene
from ..state.table import Table
from .known import Known

_COMPARISONS = ("outnumbered", "speed")  # their reasons hold the other side's numbers


class _Seen:
    def __init__(self, known: Known, encounter: Encounter) -> None:
        self.known, self.contest = known, Contest(encounter)

    def _veiled(self, modifier: Modifier, own: Contestant, other: Contestant) -> bool:
        """Its value would tell a CR, or a Colossal's hit points."""
        if modifier.override is not None:
            return False
        if modifier.name == "sacrifice":
            return not all(self.known.owned(each.id) for each in modifier.creatures)
        flees = own.muster is self.contest.fleeing
        return (
            modifier.name == "outnumbered"
            and flees
            and bool(other.muster.colossals and not own.muster.colossals)
        )

    def _row(self, modifier: Modifier, veiled: bool, is_open: bool) -> CardRow:
        row: CardRow = {
            "label": modifier.label,
            "value": "?" if veiled else signed(modifier.value),
            "names": [],
        }
        if is_open and modifier.override is not None:
            row["reason"] = say("why.overridden")
        elif is_open and modifier.name in _COMPARISONS:
            row["reason"] = say("why.colossal" if veiled else f"why.{modifier.name}")
        elif is_open:
            row["reason"], row["names"] = (
                modifier.reason,
                self.known.names(each.id for each in modifier.creatures),
            )
        return row

    def side(self, own: Contestant, other: Contestant, dice: list[int]) -> PublicSide:
        known, force = self.known, own.muster.force
        veiled = [each.name for each in own.modifiers if self._veiled(each, own, other)]
        listed = known.is_open(force) or known.secrets.enemy_modifiers == "each"
        rows = [
            self._row(each, each.name in veiled, known.is_open(force))
            for each in own.modifiers
            if listed and (each.value or each.name in veiled)
        ]
        total = own.total if known.total_is_shown(force) and not veiled else None
        return PublicSide(
            known.title(force) or "", rows, total, dice if known.secrets.dice == "public" else []
        )

    def pairings(
        self, flight: list[int], fights: dict[str, int]
    ) -> list[tuple[PublicSide, PublicSide | None]]:
        return [
            (
                self.side(each.flight, each.fight, flight),
                self.side(each.fight, each.flight, [fights[each.against]] if fights else [])
                if self.known.pursuers
                else None,
            )
            for each in self.contest.pairings
        ]

    @property
    def has_odds(self) -> bool:
        """Whether they can be worked out from what is in sight."""
        sides = [
            (own, other)
            for p in self.contest.pairings
            for own, other in ((p.flight, p.fight), (p.fight, p.flight))
        ]
        veiled = any(self._veiled(each, own, other) for own, other in sides for each in own.modifiers)
        return bool(self.known.pursuers) and not veiled

    def if_it_stays(self, creature: Creature) -> list[Phrase]:
        forces = (self.contest.fleeing.force, *self.known.pursuers)
        allowed = self.known.secrets.odds or all(map(self.known.total_is_shown, forces))
        seen = next((m.creature for m in self.contest.fleeing.members if m.creature.id == creature.id), None)
        if not (seen and allowed and self.has_odds):
            return [say("volunteer.no_odds", name=creature.name)]
        return parts.odds_if_it_stays(self.contest, seen, creature.name)


def _add_dice(
    public: PublicContest, state: ContestState, real: Contest, seen: _Seen, retreat: Retreat
) -> None:
    rolled = state.rolled(real)
    fights = {pairing.against: die for pairing, die in zip(real.pairings, rolled.fights, strict=True)}
    public.pairings = seen.pairings(rolled.flight, fights)
    public.disadvantage = real.why_disadvantage() if real.disadvantage else None
    public.gm_rolled = state.gm_rolled
    if public.stayers:
        public.stayers_fate, total = retreat.aftermath.stayers, public.pairings[0][0].total
        public.second_flight = rolled.second_flight if seen.known.secrets.dice == "public" else []
        public.second_total = None if total is None else total - seen.contest.sacrifice.value
    if all(side and side.dice and side.total is not None for pairing in public.pairings for side in pairing):
        on_show = seen.contest.outcome(
            rolled.flight, [fights[each.against] for each in seen.contest.pairings]
        )
        public.tipped = on_show != retreat.outcome


def disclose(
    known: Known, table: Table, retreat: Retreat, scene: Scene, lineup: Lineup | None
) -> PublicContest:
    state = retreat.contest
    real, seen = Contest(scene.encounter), _Seen(known, known.encounter) if known.encounter else None
    public = PublicContest(giver=known.name(scene.giver), stayers=known.names(scene.with_role("stays")))
    public.handed = [die for die in dice.dice_to_come(state, table, retreat) if die.user]
    if state.gm_rolled and not (state.roller_told or retreat.void or retreat.is_open):
        public.to_tell = state.roller
    if lineup:
        public.votes = list(votes.votes(lineup))
        sheets = parts.sheets(
            state,
            lineup,
            seen.if_it_stays if seen else lambda each: [say("volunteer.no_odds", name=each.name)],
            lambda member: scene.seen(member.creature.id) or known.owned(member.creature.id),
        )
        public.sheets = [replace(sheet, suggested=None) for sheet in sheets if sheet.audience]
    if real.foregone or not seen:
        return public

    counted = dice.pledges(state, real)
    public.offered = [
        Offered(name, part.pledge.name, key in counted, waiting=not part.pledge.contribution)
        for key, part in state.parts.items()
        if part.pledge and known.owned(key) and (name := known.name(key))
    ]
    public.odds = seen.contest.escape if known.secrets.odds and seen.has_odds else None
    flight, fight = seen.pairings([], {})[0]
    ours = flight if scene.fleeing.side == "party" else fight
    public.chips = (
        ours.rows if ours and (ours is flight or known.is_open(seen.contest.opponents[0].force)) else []
    )
    if retreat.stage == "done" and state.dice:
        _add_dice(public, state, real, seen, retreat)
    return public
