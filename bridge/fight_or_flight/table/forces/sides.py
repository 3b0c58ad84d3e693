"""Which side each creature and each Force is on, and who opposes whom."""

from collections.abc import Collection

from ...protocol.snapshot import CreatureFacts, Snapshot
from ...protocol.views import Side
from ...systems.dnd5e.leaning import Leaning, leaning
from ..state.combat import ForceState
from ..state.table import Table


def leaning_of(table: Table, key: str) -> Leaning:
    """A creature keeps it for the combat, whoever is given its sheet."""
    facts, combat = table.facts_of(key), table.combat
    return combat.leanings[key] if combat.dispositions.get(key) == facts.disposition else leaning(facts)


def remember_leanings(table: Table) -> None:
    for key, facts in table.facts.items():
        table.combat.leanings[key] = leaning_of(table, key)
        table.combat.dispositions[key] = facts.disposition


def changed_hands(earlier: Snapshot, now: Snapshot) -> bool:
    """A combat in which nobody has clicked is stored only when this happens, so most are never stored."""
    owners = {each.key: each.owners for each in earlier.creatures}
    return any(owners.get(each.key, each.owners) != each.owners for each in now.creatures)


def guess(force: ForceState, members: list[CreatureFacts], came_from: Collection[Side | None] = ()) -> None:
    """A Force's side is guessed once, when it gets its first members. After that only the GM changes it.

    `came_from` has the side of each Force that they left, and None for those who stood aside.
    """
    force.blank = not members
    if members:
        force.side = _side(members, set(came_from))


def _side(members: list[CreatureFacts], came_from: set[Side | None]) -> Side:
    leanings = {leaning(each) for each in members}
    if all(each.owners for each in members):
        return "party"
    if not came_from and 2 * sum(bool(each.owners) for each in members) >= len(members):
        return "party"
    if came_from == {"party"}:  # enemies alone are prisoners who bolt; with a hero they are escorted
        return "party" if "enemies" not in leanings or any(each.owners for each in members) else "foes"
    if "foes" in came_from or ("enemies" in leanings and came_from != {"third"}):
        return "foes"
    return "party" if leanings <= {"party", "summon"} and "third" not in came_from else "third"


def stands_against(force_id: str, force: ForceState, fleeing: ForceState) -> bool:
    """Whether it opposes, before any vote."""
    return fleeing.opposed_by.get(force_id, opposes_by_side(force, fleeing))


def opposes_by_side(force: ForceState, fleeing: ForceState) -> bool:
    return force.side != fleeing.side and not force.got_away
