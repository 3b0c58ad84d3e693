"""What the settings page is told about a form or a file."""

import json
from base64 import b64encode

import pytest

from fight_or_flight import read_encounter
from fight_or_flight.house_rules.trial import try_rules
from fight_or_flight.hub.messages import parse
from fight_or_flight.text.words import word

DARKNESS = {"name": "Dunkelheit ½ \N{EN DASH} tief", "value": -3, "applies_to": "pursuers"}


def tried(world=None, *, file=None, **request):
    if file is not None:
        request["file"] = b64encode(file).decode()
    return try_rules(parse(json.dumps({"type": "try_rules", "id": "a", "world": world or {}, **request})))


def ghouls(reply):
    return [
        (word(each["before"]), each["after"] and word(each["after"]), each["trend"])
        for each in reply["samples"][0]["odds"]
    ]


def test_the_samples_follow_a_change():
    # Flight has -2 for numbers, -2 for fear and +2 for the spell: 153 of 400 pairs win, and 36 by 10 or more.
    assert ghouls(tried()) == [("38%", "38%", 0), ("9%", "9%", 0), ("96%", "96%", 0)]
    # At +1, 210 pairs win, and 10 of them by 17 or more.
    reply = tried(form={"house_modifiers": [DARKNESS], "critical_margin": 17})
    assert ghouls(reply) == [("38%", "53%", 1), ("9%", "3%", -1), ("96%", "96%", 0)]
    assert not reply["accepted"]["in_force"]


def test_before_is_by_the_rules_in_force():
    reply = tried({"rules": {"house_modifiers": [DARKNESS]}}, form=tried()["published"])
    assert ghouls(reply)[0] == ("53%", "38%", -1)
    assert reply["accepted"]["changes"] == {}


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"critical_margin": -3}, "critical_margin must be a whole number from 1 to 1000000."),
        ({"share": {"some": "lots"}}, "share.some must be a whole number from -1000 to 1000."),
        ({"speed": [{"lead": "", "modifier": 1}]}, "speed.0.lead must be a number from 0 to 1000."),
        ({"speed": ["fast"]}, "speed.0 holds the wrong kind of value."),
        ({"hit_dice": []}, "hit_dice must not be empty."),
        ({"helps": [{"name": "Web"}, {"name": "web!"}]}, "helps has two entries for the same case."),
        ({"helps": [{"name": "Web", "bonus": 0}]}, "helps.0.bonus must be a whole number from 1 to 1000."),
    ],
)
def test_a_wrong_value_is_named_with_its_range(form, message):
    reply = tried(form=form)
    assert word(reply["wrong"]["problem"]) == message
    assert reply["accepted"] is None
    assert ghouls(reply)[0] == ("38%", None, 0)


def test_numbers_are_read_as_people_type_them():
    share = {
        "some": "\N{MINUS SIGN}1",
        "half": " \N{FULLWIDTH HYPHEN-MINUS}\N{FULLWIDTH DIGIT FOUR} ",
        "all": "+3",
    }
    form = {"share": share, "sacrifice": {"per_level": "1,5", "per_cr": "⅓"}}
    assert tried(form=form)["accepted"]["changes"] == {
        "share": {"some": -1, "half": -4, "all": 3},
        "sacrifice": {"per_level": 1.5, "per_cr": "1/3"},
    }


def test_a_metric_world_edits_metres_and_stores_feet():
    metric = {"units": "m"}
    assert [step["lead"] for step in tried(metric)["published"]["speed"]] == [3, 9, 18]
    accepted = tried(metric, form={"speed": [{"lead": "5", "modifier": 1}]})["accepted"]
    assert accepted["changes"]["speed"][0]["lead"] == "50/3"
    assert tried(metric | {"rules": accepted["changes"]})["accepted"]["form"]["speed"][0]["lead"] == 5
    wrong = tried(metric, form={"speed": [{"lead": 301, "modifier": 1}]})["wrong"]
    assert word(wrong["problem"]) == "speed.0.lead must be a number from 0 to 300."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_comes_back_the_same_in_any_world(encoding):
    form = {"house_modifiers": [DARKNESS], "helps": [{"name": "煙玉"}], "much_faster_ratio": "4/3"}
    exported = tried(form=form)["accepted"]
    file = json.dumps(exported["file"], ensure_ascii=False).encode(encoding)
    imported = tried({"units": "m", "rules": {"critical": "either"}}, file=file)["accepted"]
    assert imported["changes"] == exported["changes"]
    assert imported["changes"]["house_modifiers"][0]["name"] == DARKNESS["name"]


def test_an_export_serves_as_the_settings_of_an_encounter_file():
    settings = tried(form={"barred_after": 4})["accepted"]["file"]
    fight = {"forces": [{"name": "A", "creatures": [{"name": "a"}]}], "settings": settings}
    assert read_encounter(json.dumps(fight)).settings.barred_after == 4


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "the file is empty"),
        (b'{"barred_after": 3,}', "remove the comma"),
        (b'{"share": {"all": 1, "all": 2}}', "share.all is given twice"),
        (b"[" * 50 + b"]" * 50, "nested past the limit"),
        pytest.param(b"[" * 5000 + b"]" * 5000, "nested past the limit", id="5000 lists"),
        pytest.param(b'{"a":' * 5000, "nested past the limit", id="5000 objects, never closed"),
        pytest.param(b'{"\\"' + b"[" * 5000 + b'": 1}', "is not a house rule", id="brackets in text"),
        (b"[1]", "does not hold house rules"),
        (b'{"bared_after": 3}', "bared_after is not a house rule"),
        (b'{"\\ud800": 3}', "holds the wrong kind of value"),
    ],
)
def test_a_file_that_is_wrong_gets_its_cause(file, cause):
    assert cause in word(tried(file=file)["wrong"]["problem"])
