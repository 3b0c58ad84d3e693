"""A creature keeps its side for the combat, whoever is given its sheet."""

from dataclasses import replace

from ...protocol.snapshot import Snapshot
from ...systems.dnd5e.leaning import Leaning, leaning
from ..state.table import Table


def leaning_of(table: Table, key: str) -> Leaning:
    facts, combat = table.facts_of(key), table.combat
    return combat.leanings[key] if combat.dispositions.get(key) == facts.disposition else leaning(facts)


def remember(table: Table) -> None:
    for key, facts in table.facts.items():
        table.combat.leanings[key] = leaning_of(table, key)
        table.combat.dispositions[key] = facts.disposition


def remember_from(table: Table, earlier: Snapshot) -> None:
    remember(replace(table, snapshot=earlier))


def changed_hands(earlier: Snapshot, now: Snapshot) -> bool:
    """A combat in which nobody has clicked is stored only when this happens, so most are never stored."""
    owners = {each.key: each.owners for each in earlier.creatures}
    return any(owners.get(each.key, each.owners) != each.owners for each in now.creatures)
