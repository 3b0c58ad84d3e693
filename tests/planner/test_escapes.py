import re
import tomllib
from collections import Counter
from importlib.resources import files

import pytest

from fight_or_flight.protocol.facts import Cost, Feature, Pool, Resources
from fight_or_flight.systems.dnd5e.escapes import HOWS, Help, look_up, takes_too_long
from fight_or_flight.systems.dnd5e.means import kit_of


def feature(name="Thing", **facts):
    return Feature(id="x", name=name, **facts)


def test_the_data_labels_each_identifier_once_and_only_in_known_ways():
    data = tomllib.loads((files("fight_or_flight.systems.dnd5e") / "escapes.toml").read_text("utf-8"))
    helping = set()
    for kind, tables in (("spells", [data["spells"]]), ("features", data["features"].values())):
        assert all(how in HOWS for table in tables for how in table)
        ids = [id_ for table in tables for listed in table.values() for id_ in listed]
        helping.update(ids)
        counts = Counter(ids + data["no_help"][kind])
        assert [id_ for id_, count in counts.items() if count > 1] == []
        assert all(re.fullmatch(r"[a-z0-9-]+(\.\w{16})?", id_) for id_ in counts)
    limits = (data["only"], data["ground"], data["largest"], *data["never"].values())
    assert {id_ for table in limits for listed in table.values() for id_ in listed} <= helping


@pytest.mark.parametrize(
    ("facts", "found"),
    [
        ({"identifier": "web", "spell_level": 2}, Help("hinders")),
        ({"identifier": "detect-magic", "spell_level": 1}, None),
        ({"identifier": "cunning-action"}, Help("speeds", 1)),
        ({"identifier": "caltrops"}, Help("hinders", 1, ground=True)),
        ({"identifier": "tinderbox"}, None),
        ({"identifier": "hold-person", "spell_level": 2}, Help("hinders", only=frozenset({"humanoid"}))),
        ({"identifier": "monks-focus", "activity": "0MuRZ0Ur95xQTKFq"}, Help("speeds", 2)),
        ({"identifier": "monks-focus", "activity": "2ghJTBhilLrFn9xT"}, None),  # Flurry of Blows
        ({"identifier": "potion-of-speed", "unidentified": True}, None),
    ],
)
def test_the_srd_goes_by_identifier_whatever_its_name(facts, found):
    assert look_up(feature("Паутина", **facts)) == found


def test_a_translated_item_that_had_no_identifier_goes_by_its_old_name():
    translated = feature("Nebelwolke", identifier="nebelwolke", other_names=["Fog Cloud"], spell_level=1)
    assert look_up(translated) == Help("hides")


def test_a_released_modules_feature_goes_by_its_name():
    assert look_up(feature("Nature's Veil")) == Help("hides", 2)


@pytest.mark.parametrize(
    ("facts", "how"),
    [
        ({"statuses": ("restrained",)}, "hinders"),
        ({"speed": "slower"}, "hinders"),
        ({"statuses": ("frightened",)}, "frightens"),
        ({"statuses": ("invisible",), "on_self": True}, "hides"),
        ({"speed": "faster", "statuses": ("incapacitated",)}, "speeds"),
        ({"statuses": ("unconscious",), "speed": "slower", "on_self": True}, None),
        ({"statuses": ("poisoned",)}, None),
        ({"identifier": "swallow", "statuses": ("restrained",)}, None),  # labelled, so not guessed at
    ],
)
def test_homebrew_goes_by_what_it_does(facts, how):
    assert look_up(feature(**{"identifier": "homebrew", **facts})) == (how and Help(how))


def test_a_tables_own_entries_add_and_overrule():
    own = (("Fireball", Help("blocks")), ("web", None), (" дымовая  шашка ", Help("hides", 3)))
    assert look_up(feature(identifier="fireball", spell_level=3), own) == Help("blocks")
    assert look_up(feature(identifier="web", spell_level=2), own) is None
    assert look_up(feature("Дымовая шашка"), own) == Help("hides", 3)
    assert look_up(feature(identifier="slow", spell_level=3), own) == Help("hinders")


def test_minutes_and_rests_take_too_long():
    slow = [
        each
        for each in ("", "bonus", "minute", "hour", "longRest")
        if takes_too_long(feature(activation=each))
    ]
    assert slow == ["minute", "hour", "longRest"]


def test_of_an_items_uses_that_give_the_same_the_cheapest_comes_first_and_names_it():
    words = [
        Feature(id=name, name=name, identifier="gem-of-brightness", costs=(Cost(pool="gem", amount=charges),))
        for name, charges in (("Gem: Second Word", 1), ("Gem: Third Word", 5))
    ]
    [gem] = kit_of(Resources(pools={"gem": Pool(kind="uses", left=50)}, features=tuple(words))).helpful
    assert (gem.name, [use.costs[0].amount for use in gem.uses]) == ("Gem: Second Word", [1, 5])
