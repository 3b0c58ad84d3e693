import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fight_or_flight import Encounter, EncounterError, read_encounter, resolve
from fight_or_flight.rules import limits
from tests.service.generating import FEWER, instances

from .build import encounters, fight, one, read

SCHEMA = Encounter.model_json_schema()
AT = "forces[0].creatures[0]"


def refusal(content):
    with pytest.raises(EncounterError) as caught:
        read_encounter(json.dumps(content) if isinstance(content, dict | list) else content)
    return str(caught.value)


def with_fields(text):
    return '{"forces": [{"name": "Party", "creatures": [{"name": "Tor", ' + text + "}]}]}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_from_notepad_or_powershell_reads_like_a_clean_one(encoding):
    data = fight([one("Zoë")])
    text = json.dumps(data, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_encounter(text.encode(encoding)) == read(data)


@pytest.mark.parametrize("cr", [0.25, "0.25", "1/4", " 1 / 4 ", "¼", "0,25", "0,250", "\xa00.25\u200b"])
def test_a_cr_reads_as_people_write_it(cr):
    assert read(fight([one(cr=cr)])).forces[0].creatures[0].cr == 0.25


@pytest.mark.parametrize(
    "typed", ["frightened, prone", ["Frightened,prone"], ["frightened\xa0; prone;"], "frightened/prone"]
)
def test_conditions_may_be_written_as_one_text(typed):
    assert read(fight([one(conditions=typed)])).forces[0].creatures[0].conditions == ["frightened", "prone"]


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u3000", "\u200b"])
def test_pasted_spaces_between_fields_are_spaces_and_names_keep_theirs(space):
    data = fight([one(f'A"{space}B\\')])
    assert read_encounter(json.dumps(data, indent=space, ensure_ascii=False)) == read(data)


@pytest.mark.parametrize("typed", ["Les E\u0301lus", "les\xa0\xe9lus", "Les  \xc9lus"])
def test_a_force_is_found_by_a_name_that_reads_the_same(typed):
    assert read(fight(theirs={"name": "Les \xc9lus"}, fleeing=typed)).fleeing_force.name == "Les \xc9lus"


def test_names_match_in_any_case():
    typed = fight([one(size="LG", level=1, speeds={"Fly": 5})], procedure="Group Check", fleeing="party")
    clean = fight([one(size="large", level=1, speeds={"fly": 5})], procedure="group_check")
    assert read(typed).forces == read(clean).forces
    assert (read(typed).procedure, read(typed).fleeing_force.name) == ("group_check", "Party")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ('"levle": 1', '.levle (Tor): unknown field; did you mean "level"?'),
        ('"HP": 1', '.HP (Tor): unknown field; did you mean "hp"?'),
        ('"zzz": 1', ".zzz (Tor): unknown field; the fields here are name, "),
        ('"size": "lrage"', ".size (Tor): must be one of tiny, small, "),
        ('"speeds": {"wlak": 1}', ".speeds.wlak (Tor): must be one of walk, fly, swim, climb, burrow"),
        ('"speeds": {"walk": "30 ft"}', ".speeds.walk (Tor): must be a number such as 30"),
        ('"speeds": {"walk": 1, "Walk": 2}', ".speeds (Tor): names the same type of speed twice"),
        (
            '"speeds": {"walk": "1,000"}',
            ".speeds.walk (Tor): has a comma that could mark decimals or thousands",
        ),
        ('"options": [{"kind": "spell", "level": 1}]', ".options[0].name: is required"),
        ('"speeds": 30', ".speeds (Tor): must be an object, in { } (found 30)"),
        ('"conditions": 3', ".conditions (Tor): must be a list, in [ ] (found 3)"),
        ('"hp": 1, "hp": 2', ".hp (Tor): is given twice"),
        ('"hp": 1.5', ".hp (Tor): must be a whole number (found 1.5)"),
        ('"hp": true', ".hp (Tor): must be a whole number, not true or false"),
        ('"count": 0', ".count (Tor): must be at least 1 (found 0)"),
        ('"count": 1e9', ".count (Tor): is past the limit of 2,000"),
        ('"hp": 1e999', ".hp (Tor): must be a number within the limit of 1,000,000"),
        ('"hp": NaN', ".hp (Tor): must be a number within the limit of 1,000,000 (found NaN)"),
        ('"hp": ' + "9" * 9000, ".hp (Tor): must be a number within the limit of 1,000,000"),
        ('"cr": NaN', ".cr (Tor): must be a number from 0 to 1,000,000"),
        ('"cr": "1e999999999"', ".cr (Tor): must be a number such as 30"),
        ('"cr": "1/0"', ".cr (Tor): must be a fraction with a denominator from 1 to 1,000"),
        ('"conditions": ["\\ud800"]', ".conditions[0] (Tor): must be valid Unicode"),
        ('"\\ud800": 1', ""),
        ('"contribution": {"level": 1}', ".contribution.kind (Tor): must be one of spell, maneuver, other"),
        ('"contribution": {"kind": "\\ud800"}', ".contribution.kind (Tor): must be one of spell"),
        ('"contribution": {"kind": "spell", "kind": "other"}', ".contribution.kind (Tor): is given twice"),
        ('"contribution": {"kind": "spell"}', ".contribution.level (Tor): is required"),
        ('"contribution": {"kind": "spell", "lvl": 1}', ".contribution.lvl (Tor): unknown field; did you"),
        (", ".join(f'"f{n}": 1' for n in range(100)), ": is past the limit of 100 fields"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_field_is_named_with_its_creature_and_cause(fields, message):
    found = refusal(with_fields(fields))
    assert found.replace(" (Party)", "").startswith(AT + message)
    assert found.isascii()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \r\n", "the file is empty"),
        (b'{\n  "forces": [1,]\n}', "not valid JSON: remove the comma"),
        (b"{\n  'forces': 1}", "line 2, column 3: not valid JSON: use straight double quotes"),
        (b'{"cr": 1/4}', "line 1, column 9: not valid JSON: write a fraction in double quotes"),
        (b'{"walk": 7,5}', "write a number with no comma: 7.5 for decimals"),
        ('{"hp": 1\xa0000}', "write a number with no space in it"),
        ('{"adjustment": \u22122}', "write a minus with the plain hyphen"),
        (b'{"adjustment": +2}', "without its plus sign"),
        (b"{// note\n}", "comments are not allowed"),
        (b'{"forces": [', "ends too early"),
        (b'{"forces" 1}', "line 1, column 11: not valid JSON: expecting ':'"),
        (b'{\n"name": "Zo\xeb"}', "line 2: not UTF-8 or UTF-16 text"),
        (b"[" * 1_000_000, "nested past the limit of 10 levels"),
        (b" " * (limits.FILE_BYTES + 1), "past the limit of 4 MiB"),
        ([], "top level: must be an object"),
        ({}, "forces: is required"),
        (fight([{"hp": 1}]), "forces[0].creatures[0].name: is required"),
        (fight(ours={"remarks": ""}), "forces[0].remarks (Party): unknown field; the fields here are"),
        (fight([one(size="lrage")]), '(found "lrage"); did you mean "large"?'),
        (fight(dice=[21]), "dice[0]: is past the limit of 20"),
        (fight(settings={"critcal": 1}), 'settings.critcal: unknown field; did you mean "critical"?'),
        (fight(fleeing="Us"), "fleeing: no Force is named 'Us' (the Forces are 'Party', 'Foes 1')"),
        (fight(theirs={"name": "Party"}, fleeing="Party"), "fleeing: more than one Force"),
        (fight([one(hp=0)]), "forces[0].creatures: nobody in the fleeing Force is counted"),
        (fight([one(stays_behind=True)]), "someone must leave"),
        (fight(procedure="group_check"), "a group check needs a character"),
        (fight([one("x" * 201)]), "is past the limit of 200 characters"),
        (fight([one(count=2000)]), "forces: 2,001 creatures is past the limit of 2,000"),
        (fight([one()], *[[]] * 100), "forces: is past the limit of 100 entries"),
        (fight(dice=[0] * 50), "and 45 more"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_says_why(content, message):
    assert message in refusal(content)


def test_the_most_creatures_written_in_full_fit_the_limit_as_utf_16():
    full = read(fight([one(speeds={"walk": 30, "fly": 60})] * (limits.CREATURES - 1))).model_dump_json(
        indent=2
    )
    assert len(read_encounter(full.encode("utf-16")).forces[0].creatures) == limits.CREATURES - 1


def assert_plays_or_is_refused(content):
    try:
        result = resolve(read_encounter(content))
    except EncounterError as error:
        assert str(error).encode()
    else:
        assert json.loads(json.dumps(result.as_json()))["outcome"]


@settings(FEWER, suppress_health_check=list(HealthCheck))
@given(instances(SCHEMA, SCHEMA["$defs"]))
def test_a_file_made_from_the_schema_plays_or_is_refused(data):
    assert_plays_or_is_refused(json.dumps(data))


_text = st.text(st.characters(exclude_categories=()), max_size=4) | st.sampled_from(
    ["\ud800", "kind", "walk"]
)
_junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | _text,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_text, inner, max_size=2),
    max_leaves=3,
)


def places(data):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from places(data[key])


@given(encounters(), _junk)
def test_junk_in_any_one_field_plays_or_is_refused(data, junk):
    for holder, key in list(places(data)):
        kept, holder[key] = holder[key], junk
        content = json.dumps(data)
        holder[key] = kept
        assert_plays_or_is_refused(content)


@given(st.binary(max_size=20))
def test_stray_bytes_are_refused(content):
    assert refusal(content)
