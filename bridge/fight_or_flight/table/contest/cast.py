"""Whom a plan or a hint may call on, and with what."""

from ...rules.contest import Contest
from ...rules.creatures import Standing
from ...rules.encounter import Creature
from ...rules.fields import Exact
from ..forces.lineup import Lineup
from .kits import Kits

_CHARACTER = 1_000  # a rank above any CR


def _rank(member: Standing) -> Exact:
    """Characters rank alike, above any companion. Monsters rank by CR."""
    return _CHARACTER if member.creature.level else member.creature.cr or 0


class Cast:
    def __init__(self, lineup: Lineup, contest: Contest) -> None:
        self.lineup, self.contest, self.kits = lineup, contest, Kits(lineup, lineup.own)
        self._is_open = lineup.roster.is_open(lineup.fleeing)
        mounts = {given.rides for given in lineup.table.combat.overrides.values()}
        leaving = {
            key for key, part in lineup.retreat.contest.parts.items() if part.pledge and part.pledge.leaves
        }
        self._must_run = mounts | leaving | {self._leader()}

    def _leader(self) -> str | None:
        """A leader does not die for its minions, so of those who outrank the rest, one always runs."""
        runners = self.lineup.own.runners
        highest = max(map(_rank, runners), default=0)
        leaders = [each.creature for each in runners if _rank(each) == highest]
        if len(leaders) == len(runners):
            return None
        return min(reversed(leaders), key=lambda each: (each.level or 0, each.hit_points[0])).id

    def includes(self, key: str) -> bool:
        """A plan for players leaves out an ally whom they cannot see."""
        facts = self.lineup.table.facts[key]
        return not self._is_open or bool(facts.owners) or not facts.hidden

    def may_stay(self, creature: Creature) -> bool:
        return creature.id not in self._must_run and self.includes(creature.id)
