"""What the window takes for granted until the GM says otherwise."""

import pytest

from fight_or_flight.protocol.facts import WorldFacts
from fight_or_flight.protocol.snapshot import Snapshot
from fight_or_flight.table.forces.lineup import Lineup
from fight_or_flight.table.gm_view.view import gm_view
from fight_or_flight.table.lifecycle import open_retreat
from fight_or_flight.table.state.combat import Combat, Overrides
from fight_or_flight.table.state.table import Table
from tests.dnd5e.build import facts


def window(*, procedure="contest", overrides=None, **chosen):
    """It is the turn of a ghoul whose speed a faulty effect has made 3010."""
    hero = {"disposition": "friendly", "level": 5}
    kinds = {"ghoul": {"speeds": {"walk": 3010}}, "ogre": {}, "mira": hero, "tor": hero}
    creatures = [facts(key=key, combatant=key, **fields) for key, fields in kinds.items()]
    snapshot = Snapshot(combat="c", round=1, turn=0, order=list(kinds), creatures=creatures)
    combat = Combat(id="c", overrides={"ghoul": Overrides(**overrides or {})})
    table = Table(combat, {}, WorldFacts(combats=("c",)), snapshot)
    retreat = open_retreat(table, "gm", procedure)
    retreat.draft = retreat.draft.model_copy(update=chosen)
    return gm_view(table, Lineup(table, retreat), [], "tab")["window"]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, ("enemies", "ghoul", [])),
        ({"fleeing": "enemies", "giver": "ghoul"}, ("enemies", "ghoul", [])),
        ({"fleeing": "enemies", "giver": "ogre"}, ("enemies", "ogre", ["giver"])),
        ({"fleeing": "party"}, ("party", "mira", ["fleeing"])),
        ({"procedure": "group_check"}, ("party", "mira", [])),
        ({"procedure": "group_check", "fleeing": "enemies"}, ("enemies", "ghoul", ["fleeing"])),
    ],
)
def test_who_flees_and_whether_that_is_an_override(given, expected):
    setup = window(**given)["setup"]
    assert (setup["fleeing"], setup["giver"], setup["overridden"]) == expected


@pytest.mark.parametrize(
    ("overrides", "warned"),
    [({}, True), ({"size": "large"}, True), ({"speed": 0}, False), ({"counted": False}, False)],
)
def test_a_suspect_speed_is_warned_of_until_the_gm_settles_it(overrides, warned):
    assert ("doubt.speed" in [each["key"] for each in window(overrides=overrides)["warnings"]]) is warned
