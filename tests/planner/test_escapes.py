import re
import tomllib
from collections import Counter
from importlib.resources import files
from typing import get_args

import pytest

from fight_or_flight.protocol.facts import Cost, Feature, Pool, Resources
from fight_or_flight.systems.dnd5e.escapes import HOWS, Help, Trait, look_up, takes_too_long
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
        counts = Counter(ids + data["no_help"][kind] + data["unlisted"].get(kind, []))
        assert [id_ for id_, count in counts.items() if count > 1] == []
        assert all(re.fullmatch(r"[a-z0-9-]+(\.\w{16})?", id_) for id_ in counts)
    names = ("only", "largest", "traits", "shared", "effects", "inflicts", "with", "reach", "seen_through")
    details = [
        *(data[name] for name in names),
        data["flat"],
        *data["never"].values(),
        *data["mends"].values(),
    ]
    detailed = {id_ for table in details for listed in table.values() for id_ in listed}
    assert detailed - helping - set(data["effects"]) == set()
    assert set(data["traits"]) == set(get_args(Trait))
    assert max(Counter(id_ for listed in data["effects"].values() for id_ in listed).values()) == 1


def gist(help_):
    return help_ and (help_.how, help_.bonus)


@pytest.mark.parametrize(
    ("facts", "found"),
    [
        ({"identifier": "web", "spell_level": 2}, ("hinders", 1)),
        ({"identifier": "detect-magic", "spell_level": 1}, None),
        ({"identifier": "cunning-action"}, ("speeds", 1)),
        ({"identifier": "caltrops"}, ("hinders", 1)),
        ({"identifier": "tinderbox"}, None),
        ({"identifier": "hold-person", "spell_level": 2}, ("hinders", 1)),
        ({"identifier": "monks-focus", "activity": "0MuRZ0Ur95xQTKFq"}, ("speeds", 2)),
        ({"identifier": "monks-focus", "activity": "2ghJTBhilLrFn9xT"}, None),  # Flurry of Blows
        ({"identifier": "potion-of-speed", "unidentified": True}, None),
    ],
)
def test_the_srd_goes_by_identifier_whatever_its_name(facts, found):
    assert gist(look_up(feature("Паутина", **facts))) == found


def test_a_translated_item_that_had_no_identifier_goes_by_its_old_name():
    translated = feature("Nebelwolke", identifier="nebelwolke", other_names=["Fog Cloud"], spell_level=1)
    assert look_up(translated).effect == "obscured"


def test_a_spells_later_step_is_not_taken_for_the_spell_of_that_name():
    step = feature("Red Leech: Heal", spell_level=3, activity="second", other_names=["Red Leech"])
    assert look_up(step) is None


def test_a_released_modules_feature_goes_by_its_name():
    assert gist(look_up(feature("Nature's Veil"))) == ("hides", 2)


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
        ({"statuses": ("prone",)}, None),  # mostly the rider of an attack
        ({"identifier": "swallow", "statuses": ("restrained",)}, None),  # labelled, so not guessed at
    ],
)
def test_homebrew_goes_by_what_it_does(facts, how):
    assert gist(look_up(feature(**{"identifier": "homebrew", **facts}))) == (how and (how, 1))


def test_a_tables_own_entries_add_and_overrule():
    own = (("Fireball", Help("blocks")), ("web", None), (" дымовая  шашка ", Help("hides", 3)))
    assert look_up(feature(identifier="fireball", spell_level=3), own) == Help("blocks")
    assert look_up(feature(identifier="web", spell_level=2), own) is None
    assert look_up(feature("Дымовая шашка"), own) == Help("hides", 3)
    assert look_up(feature(identifier="slow", spell_level=3), own).how == "hinders"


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


def kit(*features, recovery=None):
    pools = {"it": Pool(kind="uses", left=1, recovery=recovery)}
    pools |= {f"slot{n}": Pool(kind="slot", left=1, level=n, recovery="long_rest") for n in (4, 5, 6)}
    return kit_of(Resources(pools=pools, features=features))


def test_a_price_rises_with_how_hard_a_thing_is_to_get_back():
    cape = feature("Dimension Door", spell_level=4, costs=(Cost(pool="it", amount=1),))
    costs = [
        kit(cape, recovery=each).helpful[0].uses[0].cost for each in ("turn", "short_rest", "day", "never")
    ]
    assert costs == [1, 2, 4, 8]
    [cast] = kit(feature("Dimension Door", spell_level=4, needs_slot=True)).helpful
    assert [use.cost for use in cast.uses] == [4, 5.25, 8.5]


def test_what_has_no_bearing_on_an_escape_is_not_even_listed():
    names = ("Ink", "Lamp", "Multiattack (Vampire Form Only)", "Thieves' Tools", "Breath Weapon")
    found = kit(*map(feature, names))
    assert (found.helpful, [each.name for each in found.rest]) == ((), ["Breath Weapon"])


def test_a_vampire_turns_to_mist_and_a_mimic_does_not():
    assert kit(feature("Shapechanger")).helpful == ()
    first = kit(feature("Shapechanger"), feature("Misty Escape")).helpful[0]
    assert (first.name, first.help.suggested) == ("Shapechanger", True)


def test_two_homebrew_spells_with_one_stamped_identifier_stay_apart():
    made = {"identifier": "new-spell", "spell_level": 4, "needs_slot": True, "statuses": ("restrained",)}
    assert [each.name for each in kit(feature("Chains", **made), feature("Tar", **made)).helpful] == [
        "Chains",
        "Tar",
    ]
