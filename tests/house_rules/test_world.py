"""The rules that a world plays by."""

from fractions import Fraction

from fight_or_flight.house_rules import own_helps, settings_of
from fight_or_flight.house_rules.world import in_force
from fight_or_flight.protocol.facts import Feature, WorldFacts
from fight_or_flight.rules.settings import Settings, Share
from fight_or_flight.systems.dnd5e.escapes import Help, look_up


def test_a_world_with_no_rules_plays_the_published_ones():
    assert settings_of(WorldFacts()) == Settings()


def test_the_released_settings_keep_their_values_unless_the_rules_name_them():
    released = {"critical": "either", "critical_margin": 7, "group_threshold": "more_than_half"}
    world = WorldFacts(**released, rules={"critical_margin": 4, "share": {"all": -6}})
    assert settings_of(world) == Settings(**released | {"critical_margin": 4}, share=Share(all=-6))


def test_equal_rules_are_checked_once():
    first, second = (WorldFacts(rules={"much_faster_ratio": "3/2"}, combats=(id_,)) for id_ in "ab")
    assert settings_of(first) is settings_of(second)
    assert settings_of(first).much_faster_ratio == Fraction(3, 2)


def test_a_stored_rule_that_is_wrong_does_not_cost_the_others():
    world = WorldFacts(critical_margin=7, rules={"critical_margin": -3, "later": 1, "barred_after": 5})
    assert settings_of(world) == Settings(critical_margin=7, barred_after=5)
    assert in_force(world).ignored.field == "critical_margin"


def test_the_tables_own_entries_overrule_ours():
    helps = [{"name": "Smoke  Bomb", "how": "Hides", "bonus": "+2"}, {"name": "fog-cloud", "how": "none"}]
    own = own_helps(WorldFacts(rules={"helps": helps}))
    fog = Feature(id="a", name="Nebelwolke", identifier="fog-cloud", spell_level=1)
    assert look_up(Feature(id="b", name="Smoke bomb"), own) == Help("hides", 2)
    assert look_up(fog) and look_up(fog, own) is None
