"""One quiet word to the GM when foes might break: a save to decide it, and what they can do."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import islice

from ...protocol.actions import Move
from ...protocol.prompts import Choice
from ...rules import limits
from ...rules.encounter import Creature
from ...rules.fields import ProcedureName
from ...rules.phrase import Phrase, percent, say
from ..aftermath.wrap_up import fight_is_over
from ..forces import moves
from ..forces.lineup import Lineup
from ..lifecycle import new_retreat, open_retreat
from ..prompts.question import Offer, Question, Reply, choice
from ..state.combat import WisdomSave
from ..state.retreat import Retreat
from ..state.table import Table
from ..surrender.procedure import propose
from .forecast import forecast, lineup_if_it_fled
from .morale import Band, Trigger


@dataclass
class _Cue:
    """All that is new for one Force, so that a fireball gives one cue and not three."""

    table: Table
    band: Band
    triggers: list[Trigger]

    @cached_property
    def _trigger_ids(self) -> list[str]:
        return [id_ for each in self.triggers for id_ in each.ids]

    @cached_property
    def _id(self) -> str:
        """A browser keeps its dice by the prompt's id, so no two cues may share one."""
        return blake2b(
            " ".join([self.table.combat.id, *self._trigger_ids]).encode(), digest_size=8
        ).hexdigest()

    @cached_property
    def _breaking(self) -> list[Creature]:
        return list({each.id: each for trigger in self.triggers for each in trigger.creatures}.values())

    @property
    def _is_rout(self) -> bool:
        has_room = len(self.table.combat.forces) < limits.FORCES
        return has_room and len(self._breaking) < len(self.band.standing)

    def _cast(self, retreat: Retreat) -> Lineup:
        """Make those who break the ones who flee."""
        retreat.draft.fleeing = self.band.force
        if self._is_rout:
            keys = [each.id for each in self._breaking]
            moves.move(self.table, retreat.draft, Move(do="move", creatures=keys, to="rout"))
        return Lineup(self.table, retreat)

    def _lineup(self) -> Lineup:
        if self.band.lineup.fleeing == self.band.force and not self._is_rout:
            return self.band.lineup
        return self._cast(new_retreat(self.table, "", self.table.world.procedure))

    def _answer(self, procedure: ProcedureName, reply: Reply) -> None:
        morale = self.table.combat.morale
        if reply.choice == "save":
            assert reply.dice and reply.dice.total is not None
            name, dc = self.band.speaker(self._breaking).name, self.table.rules.morale.dc
            morale.save = WisdomSave(cue=self._id, name=name, total=reply.dice.total, dc=dc)
            return
        morale.spoken, morale.save = morale.spoken + self._trigger_ids, None
        if reply.choice != "dismiss":
            lineup = self._cast(open_retreat(self.table, reply.click.user, procedure))
            if reply.choice == "they_surrender":
                propose(lineup)

    def _save_choice(self) -> Choice:
        speaker = self.band.speaker(self._breaking)
        made = choice("save", say("cue.roll", name=speaker.name, dc=self.table.rules.morale.dc), primary=True)
        made["roll"] = {"kind": "save", "actor": self.table.facts[speaker.id].actor, "ability": "wis"}
        return made

    def offer(self) -> Offer | None:
        """None if nobody would oppose them."""
        if not (found := forecast(self._lineup())):
            return None
        procedure, chance = found
        names = [each.name for each in self._breaking]
        odds = say("cue.odds_of_some" if self._is_rout else "cue.odds", names=names, chance=percent(chance))
        text: list[Phrase] = [*(each.why for each in self.triggers), odds]
        save = self.table.combat.morale.save
        if save and save.cue == self._id:
            advised, choices = "dismiss" if save.total >= save.dc else "they_flee", []
            verdict = "cue.holds" if advised == "dismiss" else "cue.breaks"
            text.append(say(verdict, name=save.name, total=save.total, dc=save.dc))
        else:
            advised, choices = "", [self._save_choice()]
        choices += [choice(id_, primary=id_ == advised) for id_ in ("dismiss", "they_flee", "they_surrender")]
        question = Question(f"cue:{self._id}:0", choices, text=text, look="cue")
        return Offer(question, lambda reply: self._answer(procedure, reply))


def _cues(table: Table) -> Iterator[_Cue]:
    """A Force that has tried to flee in this round has had its say."""
    lineup, round_ = lineup_if_it_fled(table, table.combat.homes["enemies"]), table.seen.round
    have_run = {key for entry in table.combat.ledger if entry.round == round_ for key in entry.creatures}
    for id_, force in lineup.roster.forces.items():
        if force.side != "party" and not force.got_away and have_run.isdisjoint(lineup.roster.keys_in(id_)):
            band = Band(lineup, id_)
            if triggers := band.triggers():
                yield _Cue(table, band, triggers)


def offers(table: Table) -> Iterator[Offer]:
    """One Force at a time, since the tracker has little room."""
    if table.world.cue and table.snapshot and table.snapshot.round and not fight_is_over(table):
        yield from islice(filter(None, (cue.offer() for cue in _cues(table))), 1)
