import pytest

from fight_or_flight.protocol.facts import Feature
from fight_or_flight.systems.dnd5e.identity import identify

KNOWN = {
    *("misty-step", "web", "fireball", "blindness-deafness", "ki", "monks-focus", "monks-focus.abc"),
    *("step-of-the-wind", "channel-divinity", "channel-divinity-turn-undead"),
}


def known_as(name, **facts):
    return identify(Feature(id="id", name=name, **facts), KNOWN)


@pytest.mark.parametrize(
    "name",
    [
        "MISTY STEP",
        "Misty Step (Legacy)",
        "Misty Step [1/day]",
        "Misty Step*",
        "Fey Touched: Misty Step",
        "Nebelschritt (Misty Step)",
        "Туманный шаг / Misty Step",
        "迷踪步 Misty Step",
        "안개 걸음Misty Step",
    ],
)
def test_a_spell_from_the_add_button_goes_by_its_name(name):
    assert known_as(name, identifier="new-spell") == "misty-step"


@pytest.mark.parametrize("name", ["Web of Lies", "Spider's Web", "Wëb", "Misty", "(*)"])
def test_a_name_that_only_resembles_another_is_unknown(name):
    assert known_as(name, identifier="new-spell") is None


def test_an_identifier_outlasts_a_new_name_and_an_old_name_outlasts_a_new_identifier():
    assert known_as("Sticky Doom", identifier="web") == "web"
    assert known_as("Netz", identifier="netz", other_names=["Web"]) == "web"
    assert known_as("Blindness/Deafness") == "blindness-deafness"
    assert known_as("Fireball (Web)") == "fireball"


@pytest.mark.parametrize(
    ("item", "activity", "name", "key"),
    [
        ("monks-focus", "abc", "Geduldige Verteidigung", "monks-focus.abc"),
        ("monks-focus", "imported", "Step of the Wind (Focus Point)", "step-of-the-wind"),
        ("ki", "imported", "Step of the Wind", "step-of-the-wind"),
        ("ki", "imported", "Flurry of Blows", "ki"),
        ("channel-divinity", "imported", "Turn Undead", "channel-divinity-turn-undead"),
        ("channel-divinity", "", "Turn Undead", "channel-divinity-turn-undead"),
    ],
)
def test_an_activity_is_known_by_its_id_or_its_name(item, activity, name, key):
    assert known_as("Anything", identifier=item, activity=activity, activity_name=name) == key
