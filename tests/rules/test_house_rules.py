"""Each setting changes the number that it names, and its reason; a wrong one is named with its range."""

import json
from fractions import Fraction

import pytest

from fight_or_flight import EncounterError, odds, read_encounter, resolve
from fight_or_flight.rules.contest import Contest
from fight_or_flight.rules.settings import Settings, WrongSetting, check_settings
from fight_or_flight.text.words import word

from .build import fight, modifiers, one, read

AFRAID = one(conditions=["frightened"])
COLOSSAL = one(size="colossal", hp=10)
RATIOS = [{"ratio": 3, "modifier": -7}, {"ratio": 1.25, "modifier": -1}]
LEADS = [{"lead": 20, "modifier": 4}, {"lead": 5, "modifier": 1}]
DARKNESS = {"name": "Darkness", "value": -3, "applies_to": "pursuers"}
POISONED = {"name": "Poisoned", "value": -2, "condition": "Poisoned"}


def flight(data):
    return Contest(read(data)).pairings[0].flight.modifiers


@pytest.mark.parametrize(
    ("settings", "party", "foes", "name", "value"),
    [
        ({"share": {"some": -1}}, [AFRAID, one(count=2)], [one()], "frightened", -1),
        ({"share": {"some": -1}}, [AFRAID, one()], [one()], "frightened", -5),
        ({"share": {"half": -7}}, [AFRAID, COLOSSAL], [one()], "frightened", -3),
        ({"share": {"half": 7}}, [AFRAID, COLOSSAL], [one()], "frightened", 3),
        ({"share": {"all": -4}}, [one(impeded=True)], [one()], "terrain", -4),
        ({"share": {"all": -4}}, [one(slowed=True)], [one()], "inhibited", -4),
        ({"outnumbered": RATIOS}, [one(count=4)], [one(count=5)], "outnumbered", -1),
        ({"outnumbered": RATIOS}, [one()], [one(count=30)], "outnumbered", -7),
        ({"outnumbered": []}, [one()], [one(count=30)], "outnumbered", 0),
        ({"outnumbered": []}, [one()], [COLOSSAL], "outnumbered", -5),
        ({"outnumbered": [{"ratio": 1, "modifier": -1}]}, [one()], [one()], "outnumbered", 0),
        ({"size_weights": {"LG": 1.5}}, [one()], [one(size="large")], "outnumbered", -2),
        (
            {"size_weights": {"tiny": 3}},
            [one()],
            [one(size="tiny", speeds={"fly": 5}), one()],
            "terrain",
            -10,
        ),
        ({"colossal_factors": {"unaffected": "1/3"}}, [AFRAID, COLOSSAL], [one()], "frightened", -1),
        ({"colossal_factors": {"affected": 3}}, [COLOSSAL | AFRAID], [one()], "frightened", -30),
        ({"colossal_factors": {"unaffected": 0}}, [one(slowed=True), COLOSSAL], [one()], "inhibited", 0),
        ({"fleeing_colossal": {"healthy_above": 1}}, [one()], [COLOSSAL], "outnumbered", 0),
        ({"fleeing_colossal": {"healthy": -8}}, [one()], [COLOSSAL], "outnumbered", -8),
        (
            {"fleeing_colossal": {"resisting": -6}},
            [one()],
            [COLOSSAL | {"legendary_resistances": 1}],
            "outnumbered",
            -6,
        ),
        ({"speed": LEADS}, [one(speeds={"walk": 35})], [one()], "speed", 1),
        ({"speed": LEADS}, [one(speeds={"walk": 120})], [one()], "speed", 4),
        ({"speed": []}, [one(speeds={"walk": 120})], [one()], "speed", 0),
        ({"speed_multipliers": {"legendary": 1.5}}, [one(legendary_actions=True)], [one()], "speed", 2),
        ({"speed_multipliers": {"monstrous": 3}}, [one(monstrous=True)], [one()], "speed", 10),
        (
            {"sacrifice": {"per_level": 0.5}},
            [one(), one(level=5, stays_behind=True)],
            [one()],
            "sacrifice",
            2,
        ),
        ({"sacrifice": {"per_cr": 2}}, [one(), one(cr=3, stays_behind=True)], [one()], "sacrifice", 6),
        (
            {"special_per_spell_level": 1.5},
            [one(contribution={"kind": "spell", "level": 3})],
            [one()],
            "special",
            4,
        ),
    ],
)
def test_a_setting_changes_its_modifier(settings, party, foes, name, value):
    data = fight(party, foes, settings=settings)
    assert modifiers(data)[name] == value
    assert read_encounter(read(data).model_dump_json()) == read(data)


def test_reasons_give_the_tables_numbers_and_a_lead_is_in_feet():
    party = [one(count=4, speeds={"walk": 10.5})]
    found = flight(fight(party, [one(count=5)], units="m", settings={"outnumbered": RATIOS, "speed": LEADS}))
    assert word(found.outnumbered.reason) == "Size 4 against 5: outnumbered 1.25 to 1 or more"
    assert word(found.speed.reason) == "10.5 m against 9 m on average, which is at least 1.5 m faster"


@pytest.mark.parametrize(("after", "outcome"), [(1, "barred"), (2, "barred"), (3, None)])
def test_barred_after(after, outcome):
    assert odds(read(fight(ours={"fight_criticals": 2}, settings={"barred_after": after}))).outcome == outcome


@pytest.mark.parametrize(("walk", "dc"), [(25, 8), (30, 10), (45, 13), (46, 18)])
def test_the_group_checks_dcs(walk, dc):
    settings = {"group_dc": {"slower": 8, "faster": 13, "much_faster": 18}, "much_faster_ratio": 1.5}
    data = fight([one(level=1)], [one(speeds={"walk": walk})], procedure="group_check", settings=settings)
    assert odds(read(data)).dc == dc


def test_suggested_hit_dice():
    assert [Settings().suggested_hit_dice(margin) for margin in (1, 3, 4, 6, 7, 30)] == [3, 3, 2, 2, 1, 1]
    own = check_settings({"hit_dice": [{"margin": 9, "dice": 1}, {"margin": 5, "dice": 4}]})
    assert [own.suggested_hit_dice(margin) for margin in (1, 8, 9)] == [4, 4, 1]


@pytest.mark.parametrize(("switches", "value"), [([], 0), (["darkness"], -3)])
def test_a_switch_counts_for_whom_it_names_while_it_is_on(switches, value):
    data = fight(settings={"house_modifiers": [DARKNESS]}, switches=switches)
    assert [
        (modifiers(data, roll)["house"], modifiers(data, roll)["total"]) for roll in ("flight", "fight")
    ] == [
        ({"Darkness": 0}, 0),
        ({"Darkness": value}, value),
    ]


@pytest.mark.parametrize(
    ("heads", "values"),
    [("any", [-2, -2, -2]), ("half", [0, -2, -2]), ("all", [0, 0, -2]), ("each", [-4, -4, -4])],
)
def test_how_heads_count_for_a_condition(heads, values):
    settings = {"house_modifiers": [POISONED | {"heads": heads}]}
    parties = [[one(count=2, conditions=["poisoned"]), *[one()] * well] for well in (3, 2, 0)]
    assert [modifiers(fight(party, settings=settings))["total"] for party in parties] == values
    assert modifiers(fight(settings=settings))["total"] == 0
    assert "2 of 5 poisoned" in word(flight(fight(parties[0], settings=settings)).house[0].reason)


def test_an_override_replaces_the_value_and_keeps_what_was_detected():
    overrides = {"Frightened": 0, "house:Darkness": 4}
    data = fight([AFRAID], ours={"overrides": overrides}, settings={"house_modifiers": [DARKNESS]})
    fear = flight(data).frightened
    assert (fear.value, fear.detected, word(fear.reason)) == (0, -10, "1 of 1 is frightened")
    assert modifiers(data)["total"] == 4


@pytest.mark.parametrize(("second", "stayers"), [(15, "escape"), (14, "lost")])
def test_those_who_stay_roll_without_the_overridden_sacrifice(second, stayers):
    party, ours = [one(), one(level=1, stays_behind=True)], {"overrides": {"sacrifice": 8}}
    assert resolve(read(fight(party, [one(count=2)], ours=ours, dice=[7, 5, second]))).stayers == stayers


@pytest.mark.parametrize(
    ("settings", "field", "cause"),
    [
        ({"critical_margin": -3}, "critical_margin", "must be a whole number from 1 to 1"),
        ({"barred_after": 0}, "barred_after", "must be a whole number from 1 to 1"),
        ({"share": {"half": 1.5}}, "share.half", "must be a whole number from -1"),
        ({"share": {"half": True}}, "share.half", "must be a whole number from -1"),
        ({"size_weights": {"tiny": 0}}, "size_weights.tiny", "must be a number above 0 and at most 1"),
        ({"much_faster_ratio": "fast"}, "much_faster_ratio", "must be a number from 1 to 1"),
        ({"speed": LEADS * 2}, "speed", "has two entries"),
        (
            {"house_modifiers": [DARKNESS, DARKNESS | {"name": "darkness"}]},
            "house_modifiers",
            "has two entries",
        ),
        ({"critical": "often"}, "critical", "margin, natural_20, either"),
        ({"size_weights": {"colossal": 16}}, "size_weights.colossal", "know"),
        ({"speed": LEADS * 11}, "speed", "the limit of 20"),
        ({"hit_dice": []}, "hit_dice", "must"),
        ({"share": -2}, "share", ""),
    ],
)
def test_a_wrong_value_is_named_in_a_file_and_on_a_settings_page(settings, field, cause):
    with pytest.raises(EncounterError, match=f"^settings.{field}: .*{cause}"):
        read(fight(settings=settings))
    with pytest.raises(WrongSetting) as caught:
        check_settings(settings)
    assert caught.value.field == field
    assert word(caught.value.problem).startswith(field)
    assert cause in word(caught.value.problem)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (fight(ours={"overrides": {"fear": 0}}), r"forces\[0\].overrides: no modifier is named 'fear'"),
        (fight(ours={"overrides": {"speed": 0, "Speed": 1}}), "names the same modifier twice"),
        (
            fight(switches=["Fog"], settings={"house_modifiers": [DARKNESS]}),
            "'Fog' .the choices are 'Darkness'",
        ),
    ],
)
def test_a_name_that_matches_no_modifier_is_an_error(data, message):
    with pytest.raises(EncounterError, match=message):
        read_encounter(json.dumps(data))


@pytest.mark.parametrize(
    ("ours", "theirs", "shown", "value"),
    [
        (Fraction(80, 3), 30, "27 ft against 30", 0),
        (39.999, 30, "39.999 ft against 30", 0),
        (36.665, 26.674, "36.665 ft against 26.674", 0),
        (Fraction(110, 3), Fraction(80, 3), "37 ft against 27", 2),
        (39.99999999, 30, "3999999999/100000000 ft against 30", 0),
    ],
)
def test_figures_are_rounded_but_never_past_a_threshold(ours, theirs, shown, value):
    found = flight(fight([one(speeds={"walk": str(ours)})], [one(speeds={"walk": str(theirs)})])).speed
    assert (shown in word(found.reason), found.value) == (True, value)
