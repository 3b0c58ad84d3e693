"""What is allowed in an encounter file, but is probably not what its author meant."""

import re
from difflib import get_close_matches

from ..rules.contest import Contest
from ..rules.creatures import CONDITIONS
from ..rules.encounter import Encounter
from ..rules.fields import likeness
from ..rules.group_check import GroupCheck
from ..rules.phrase import say
from ..text.words import word


def misspelt_conditions(encounter: Encounter) -> list[str]:
    """Any condition is allowed, so a misspelt one would otherwise be ignored without a word."""
    house = {likeness(rule.condition) for rule in encounter.settings.house_modifiers if rule.condition}
    known = CONDITIONS | house
    given = {name for force in encounter.forces for each in force.creatures for name in each.conditions}
    found = []
    for name in sorted(given - CONDITIONS):
        typed = likeness(name)
        if typed in house:
            continue
        inside = [each for each in re.findall(r"\w+", typed) if each in known]
        if close := inside or get_close_matches(typed, known, n=1, cutoff=0.85):
            meant = " and ".join(f'"{each}"' for each in close)
            found.append(f'The condition "{name}" has no effect; did you mean {meant}?')
    return found


def warnings(procedure: Contest | GroupCheck) -> list[str]:
    """Returns the misspelt conditions, and the rules' own warnings if there is something to roll."""
    found = misspelt_conditions(procedure.encounter)
    if procedure.foregone:
        return found
    members = [member for each in (procedure.fleeing, *procedure.opponents) for member in each.members]
    if swimmers := [member.creature.name for member in members if member.assumed_swimming]:
        found.append(word(say("warning.swimming", names=swimmers)))
    if isinstance(procedure, Contest):
        found += map(word, procedure.warnings())
    return found
