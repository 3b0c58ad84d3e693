"""Three fights that show what a change of rules does. Between them they meet most of the rules."""

from fractions import Fraction
from typing import Literal, TypeAlias

from ..rules.contest import Contest
from ..rules.contributions import Spell
from ..rules.encounter import Creature, Encounter, Force
from ..rules.group_check import GroupCheck
from ..rules.settings import Settings

Measure: TypeAlias = Literal["escape", "clean", "group_check"]


def _fights() -> dict[str, tuple[list[Creature], list[Creature]]]:
    return {
        "ghouls": (
            [
                Creature("Fighter", level=5, check_bonus=6, conditions=["frightened"]),
                Creature("Rogue", level=5, check_bonus=7, conditions=["poisoned"]),
                Creature("Cleric", level=5, check_bonus=2),
                Creature("Wizard", level=5, check_bonus=1, contribution=Spell(kind="spell", level=2)),
            ],
            [Creature("Ghoul", count=6, cr=1)],
        ),
        "wolves": (
            [
                Creature("Scout", count=2, level=3, check_bonus=5, size="small"),
                Creature("Guard", count=2, level=3, check_bonus=3, impeded=True),
            ],
            [Creature("Dire wolf", count=2, cr=1, size="large", speeds={"walk": 50})],
        ),
        "dragon": (
            [
                Creature("Paladin", level=12, check_bonus=9, stays_behind=True),
                Creature("Hero", count=3, level=12, check_bonus=8),
            ],
            [Creature("Dragon", cr=17, size="huge", speeds={"walk": 40, "fly": 80}, legendary_actions=True)],
        ),
    }


def sample_odds(settings: Settings) -> dict[str, dict[Measure, Fraction]]:
    """Each sample fight's odds. Every switch is on, since a modifier that is off would show nothing."""
    switches = [rule.name for rule in settings.house_modifiers if rule.condition is None]
    found: dict[str, dict[Measure, Fraction]] = {}
    for name, (party, foes) in _fights().items():
        forces = [Force(name="Party", creatures=party), Force(name="Foes", creatures=foes)]
        encounter = Encounter(forces=forces, settings=settings, switches=switches)
        contest = Contest(encounter)
        check = GroupCheck(encounter.model_copy(update={"procedure": "group_check"}))
        found[name] = {
            "escape": contest.escape,
            "clean": contest.odds()["flight_critical"],
            "group_check": check.odds()["retreat"],
        }
    return found
