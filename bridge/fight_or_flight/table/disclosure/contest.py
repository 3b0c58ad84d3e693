"""The contest as players know it: the same rules, played on what they can see."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...protocol.cards import CardPairing, CardRoll, CardRow, CardSide
from ...protocol.views import chance
from ...rules.contest import Contest, Contestant
from ...rules.encounter import Creature, Encounter
from ...rules.modifiers import Modifier
from ...rules.phrase import Phrase, capital, percent, say, signed
from ..contest import castings, dice, parts, votes
from ..contest.questions import cast_question, die_question, gm_rolled_question, part_question
from ..forces.lineup import Lineup
from ..player_view.public import PublicPlay
from ..prompts.question import Question
from ..state.contest import ContestState
from ..state.retreat import Retreat
from ..state.table import Table
from .known import Known
from .sums import ByForce, squared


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

    def _rows(self, own: Contestant) -> list[CardRow]:
        is_open = self.known.is_open(own.muster.force)
        listed = is_open or self.known.secrets.enemy_modifiers == "each"
        return [
            self._row(each, with_reason=is_open)
            for each in own.modifiers
            if listed and each.shown.label and (each.value or self._veiled(each))
        ]

    def _total(self, own: Contestant) -> int | None:
        shown = self.known.total_is_shown(own.muster.force) and not any(map(self._veiled, own.modifiers))
        return own.total if shown else None

    def _side(self, own: Contestant, roll: str, faces: list[int]) -> CardSide:
        total, faces = self._total(own), faces if self.known.secrets.dice == "public" else []
        return {
            "name": self.known.title(own.muster.force) or "",
            "roll": say(f"roll.{roll}"),
            "dice": faces,
            "modifier": None if total is None else f"{total:+d}",
            "total": min(faces) + total if faces and total is not None else None,
            "rows": self._rows(own),
        }

    def pairings(self, flight: list[int], fights: ByForce) -> Iterator[CardPairing]:
        for each in self.contest.pairings:
            fight = self._side(each.fight, "fight", [fights[each.against]]) if self.known.pursuers else None
            yield {"flight": self._side(each.flight, "flight", flight), "fight": fight}

    def rolls(self, flight: list[int], fights: ByForce, second_flight: list[int]) -> list[CardRoll]:
        pairings = self.contest.pairings
        # One die meets every opponent, so it carries a bonus only when that is the same against all.
        totals = {self._total(each.flight) for each in pairings}
        own = totals.pop() if len(totals) == 1 else None
        rolls = [
            (flight, own),
            *(([fights[each.against]], self._total(each.fight)) for each in pairings if self.known.pursuers),
            (second_flight, None if own is None else own - self.contest.sacrifice.value),
        ]
        return [{"faces": faces, "keep": "lowest", "bonus": bonus or 0} for faces, bonus in rolls if faces]

    def chips(self) -> dict[str, list[CardRow]]:
        """Each player has the numbers of their own Force, if it is open."""
        pairings, found = self.contest.pairings, dict[str, list[CardRow]]()
        for side in (pairings[0].flight, *(each.fight for each in pairings if self.known.pursuers)):
            force = side.muster.force
            rows = self._rows(side) if self.known.is_open(force) else []
            found |= dict.fromkeys(self.known.players_in(force.name), rows)
        return found

    @property
    def has_odds(self) -> bool:
        """Whether the odds can be worked out from what players may see."""
        sides = (side for each in self.contest.pairings for side in (each.flight, each.fight))
        veiled = any(self._veiled(each) for side in sides for each in side.modifiers)
        return bool(self.known.pursuers) and not veiled

    @property
    def totals_shown(self) -> bool:
        return all(map(self.known.total_is_shown, (self.contest.fleeing.force, *self.known.pursuers)))


def _if_it_stays(known: Known, state: ContestState, creature: Creature) -> list[Phrase]:
    seen = _Seen(known, known.encounter) if known.encounter else None
    if seen and seen.has_odds and (known.secrets.odds or seen.totals_shown):
        for member in seen.contest.fleeing.members:
            if member.creature.id == creature.id:
                return parts.odds_if_it_stays(state, seen.contest, member.creature, creature.name)
    return [say("volunteer.no_odds", name=creature.name)]


def _add_dice(play: PublicPlay, seen: _Seen, retreat: Retreat, notes: list[Phrase]) -> None:
    """`notes` are the card's lines about the odds and the contributions."""
    state, scene, known = retreat.contest, retreat.scene, seen.known
    real, dice_shown = scene.contest, known.secrets.dice == "public"
    rolled = state.rolled(real)
    fights = {pairing.against: die for pairing, die in zip(real.pairings, rolled.fights, strict=True)}
    if dice_shown and seen.has_odds and seen.totals_shown:  # Players can do the sums.
        own_die = dice.handed_die(state, scene, real) if state.roller and not state.gm_rolled else None
        watched = real.pairings[own_die - 1].against if own_die else None
        encounter, fights = squared(known, seen.contest, real, rolled, fights, watched)
        seen = _Seen(known, encounter)
    second_flight = rolled.second_flight if dice_shown and known.names(scene.with_role("stays")) else []
    play.pairings = list(seen.pairings(rolled.flight, fights))
    play.rolls = seen.rolls(rolled.flight, fights, second_flight) if dice_shown else []
    if state.gm_rolled:
        play.lines.append(say("card.gm_rolled"))
    if real.disadvantage:
        play.lines.append(real.why_disadvantage())
    play.lines += notes
    if second_flight:
        play.lines.append(say("card.second_flight", dice=[str(face) for face in second_flight]))


def _add_numbers(play: PublicPlay, seen: _Seen, retreat: Retreat) -> None:
    state, known, scene, notes = retreat.contest, seen.known, seen.known.scene, []
    play.chips = seen.chips()
    if known.secrets.odds and seen.has_odds:
        play.chance = chance(seen.contest.escape)
        notes.append(say("card.odds", chance=percent(seen.contest.escape)))
    counted = dice.pledges(state, scene.contest)
    for key, part in state.parts.items():
        if (pledge := part.pledge) and known.owned(key) and (name := known.name(key)):
            counts, what = key in counted, pledge.name
            note = "card.contributes" if counts else "card.not_counted"
            notes.append(say(note, names=[name], feature=what))
            if counts or not pledge.contribution:  # It has none while it waits for the GM's yes.
                line = "players.offers" if counts else "players.offers_waiting"
                play.briefing.append(say(line, name=name, feature=what))
            if counts and scene.members[key].role != "opposes":
                play.helps.append(say("story.help", name=name, what=what))
    if retreat.stage == "done" and state.dice:
        _add_dice(play, seen, retreat, notes)


def questions(known: Known, table: Table, retreat: Retreat, lineup: Lineup | None) -> Iterator[Question]:
    state = retreat.contest
    if lineup:
        yield from (question for _, question in votes.questions(lineup))
        for sheet in parts.sheets(state, lineup, partial(_if_it_stays, known, state), known.knows_of):
            if sheet.audience:
                yield part_question(retreat.id, replace(sheet, suggested=None), gm=False)
    to_come = dice.dice_to_come(state, table, retreat)
    yield from (die_question(retreat.id, die, gm=False) for die in to_come if die.user)
    if state.gm_rolled and state.roller and not (state.roller_told or retreat.void or retreat.is_open):
        yield gm_rolled_question(retreat.id, state.roller)
    yield from (cast_question(retreat.id, each) for each in castings.waiting(retreat) if each.owners)


def disclose(known: Known, table: Table, retreat: Retreat, lineup: Lineup | None) -> PublicPlay:
    play, scene = PublicPlay(), known.scene
    if giver := known.crowd([scene.giver or ""]):
        play.lines.append(capital(say("card.giver", names=giver)))
    if known.encounter and not scene.contest.foregone:
        _add_numbers(play, _Seen(known, known.encounter), retreat)
    if stayers := known.crowd(scene.with_role("stays")):
        play.briefing.append(capital(say("players.stays", names=stayers)))
    return play
