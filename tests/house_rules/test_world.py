"""The rules that a world plays by."""

import json
from fractions import Fraction

import pytest

from fight_or_flight.house_rules.world import in_force, own_helps, settings_of
from fight_or_flight.protocol.facts import Feature, WorldFacts
from fight_or_flight.rules.settings import Settings
from fight_or_flight.systems.dnd5e.escapes import Help, look_up


def test_a_world_with_no_rules_plays_the_published_ones():
    assert settings_of(WorldFacts()) == Settings()


@pytest.mark.parametrize(
    "rule", [json.loads("[" * 150 + "]" * 150), [0] * 10_000, dict.fromkeys(map(str, range(10_000)))]
)
def test_a_stored_rule_of_any_depth_or_size_is_ignored_before_it_is_validated(rule):
    world = WorldFacts(rules={"share": rule, "barred_after": 5})
    assert settings_of(world) == Settings(barred_after=5)
    assert in_force(world).ignored.field == "share"


def test_equal_rules_are_checked_once():
    first, second = (WorldFacts(rules={"much_faster_ratio": "3/2"}, combats=(id_,)) for id_ in "ab")
    assert settings_of(first) is settings_of(second)
    assert settings_of(first).much_faster_ratio == Fraction(3, 2)


def test_a_stored_rule_that_is_wrong_does_not_cost_the_others():
    world = WorldFacts(rules={"critical_margin": -3, "later": 1, "barred_after": 5})
    assert settings_of(world) == Settings(barred_after=5)
    assert in_force(world).ignored.field == "critical_margin"


def test_the_tables_own_entries_overrule_ours():
    helps = [{"name": "Smoke  Bomb", "how": "Hides", "bonus": "+2"}, {"name": "fog-cloud", "how": "none"}]
    own = own_helps(WorldFacts(rules={"helps": helps}))
    fog = Feature(id="a", name="Nebelwolke", identifier="fog-cloud", spell_level=1)
    assert look_up(Feature(id="b", name="Smoke bomb"), own) == Help("hides", 2)
    assert look_up(fog) and look_up(fog, own) is None
