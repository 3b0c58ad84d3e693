"""What could make the creatures of a Force break, as they stand now."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ...protocol.snapshot import FleesWhen
from ...rules.encounter import Creature
from ...rules.phrase import Phrase, say
from ...systems.dnd5e.minds import is_animal, is_mindless
from ..forces.lineup import Lineup


@dataclass
class Trigger:
    ids: list[str]  # each speaks once in a combat
    why: Phrase
    creatures: list[Creature]  # those who would break


def _heads(creatures: list[Creature]) -> int:
    return sum(each.count for each in creatures)


def _words(name: str) -> str:
    return " ".join(["", *re.findall(r"\w+", name.casefold()), ""])


class Band:
    """One Force, without any whom the GM only left out: those have not fallen."""

    def __init__(self, lineup: Lineup, force: str) -> None:
        self.lineup, self.force, self._facts = lineup, force, lineup.table.facts
        self._spoken = set(lineup.table.combat.morale.spoken)
        creatures = lineup.forces[force].creatures
        self.standing = [each for each in creatures if each.counted]
        self._fallen = [each for each in creatures if self._has_fallen(each)]

    def _has_fallen(self, creature: Creature) -> bool:
        return not creature.counted and (creature.down or self._facts[creature.id].defeated)

    def _would_lead(self, creatures: list[Creature]) -> list[Creature]:
        """Highest CR first. An animal leads only animals, and the mindless only the mindless."""
        minded = [each for each in creatures if not is_mindless(self._facts[each.id])]
        people = [each for each in minded if not is_animal(self._facts[each.id])]
        return sorted(people or minded or creatures, key=lambda each: -(each.cr or 0))

    @cached_property
    def _leader(self) -> Creature | None:
        """There is none among equals."""
        first, *others = self._would_lead(self.standing + self._fallen)
        outranks = first.count == 1 and all((first.cr or 0) > (each.cr or 0) for each in others)
        return first if outranks else None

    def speaker(self, creatures: list[Creature]) -> Creature:
        """Who makes the save for these."""
        return self._would_lead(creatures)[0]

    def _usual_reasons(self, breakable: list[Creature]) -> Iterator[tuple[str, Phrase]]:
        if leader := self._leader:
            hp, most = leader.hp, leader.max_hp
            hurt = hp is not None and most and hp <= most * self.lineup.table.rules.morale.badly_hurt
            if not leader.counted:
                yield "leader", say("cue.leader_down", name=leader.name)
            elif hurt and leader in breakable:
                yield "hurt", say("cue.hurt", name=leader.name)
        if _heads(self._fallen) >= _heads(self.standing):
            yield "half", say("cue.half_down")

    def _usual(self) -> Iterator[Trigger]:
        facts = self._facts
        breakable = [
            each
            for each in self.standing
            if not (facts[each.id].flees or facts[each.id].owners or is_mindless(facts[each.id]))
        ]
        for kind, why in self._usual_reasons(breakable) if breakable else ():
            if (id_ := f"{self.force}/{kind}") not in self._spoken:
                yield Trigger([id_], why, breakable)

    @cached_property
    def _allies(self) -> dict[str, list[Creature]]:
        """All on its side, by the words of their names."""
        forces, found = self.lineup.roster.forces, defaultdict(list)
        for id_, force in self.lineup.forces.items():
            for each in force.creatures if forces[id_].side == forces[self.force].side else ():
                found[_words(each.name)].append(each)
        return found

    def _ally_fell(self, name: str) -> bool:
        """A name that no ally has exactly may be part of one, as Klarg is of Klarg the Bugbear."""
        wanted, allies = _words(name), self._allies
        named = allies.get(wanted) or [each for words in allies if wanted in words for each in allies[words]]
        return bool(wanted.strip()) and any(map(self._has_fallen, named))

    def _own_reasons(self, creature: Creature, rule: FleesWhen) -> Iterator[tuple[str, int | str]]:
        if rule.at_once:
            yield "at_once", ""
        if rule.hp and creature.hp is not None and creature.hp <= rule.hp:
            yield "hp", rule.hp
        if rule.ally and self._ally_fell(rule.ally):
            yield "ally", rule.ally
        if rule.down and _heads(self._fallen) >= rule.down:
            yield "down", rule.down

    def _own(self) -> Iterator[Trigger]:
        """Creatures with the same reason share one line."""
        found: dict[tuple[str, int | str], list[Creature]] = defaultdict(list)
        for creature in self.standing:
            facts = self._facts[creature.id]
            for reason in self._own_reasons(creature, facts.flees) if facts.flees else ():
                if f"{creature.id}/{reason[0]}" not in self._spoken and not facts.owners:
                    found[reason].append(creature)
        for (kind, value), creatures in found.items():
            why = say(f"cue.own.{kind}", names=[each.name for each in creatures], value=value)
            yield Trigger([f"{each.id}/{kind}" for each in creatures], why, creatures)

    def triggers(self) -> list[Trigger]:
        """Those that hold and have yet to speak. A creature's own "flees when" replaces the usual ones."""
        return [*self._own(), *self._usual()]
