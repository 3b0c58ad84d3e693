"""One catalogue words everything, for Foundry and the terminal, and each translation follows it."""

import json
import re

import pytest

from fight_or_flight.bundle import FOLDER
from fight_or_flight.rules.phrase import say
from fight_or_flight.text.words import catalogue, word
from scripts import languages

SOURCES = [
    *FOLDER.parent.glob("bridge/**/*.py"),
    *FOLDER.glob("scripts/**/*.mjs"),
    *FOLDER.glob("templates/**/*.hbs"),
]
TEXT = "\n".join(path.read_text(encoding="utf-8") for path in SOURCES)

# Earlier versions stored these in their cards and their history. The numbers of 0.1.0 could not be changed.
ONLY_IN_OLD_RECORDS = {
    "force.split",
    "name.unseen",
    "stayers.escape",
    "stayers.lost",
    "reason.outnumbered.partially",
    "reason.outnumbered.vastly",
    "reason.outnumbered.surrounded",
    "reason.speed.doubled",
    "reason.sacrifice.some",
}


def test_every_key_that_is_written_out_is_in_the_catalogue():
    written = re.findall(
        r"""(?:\b(?:say|_counted)\(\s*|fofSay )["']([a-z_]+\.[\w.]+)["']|["']FOF\.([\w.]+)["']""", TEXT
    )
    keys = {key for pair in written for key in pair if key} - {"self_test.status"}
    assert len(keys) > 250
    assert keys - catalogue().keys() == set()


def test_no_key_is_the_start_of_another_which_foundry_would_nest_over_it():
    keys = catalogue().keys()
    assert {key.rpartition(".")[0] for key in keys} & keys == set()


def test_no_text_has_a_number_that_a_table_could_change():
    fixed = r"d20|\} to 1 |such as 1/2|natural 20|^\d\. |\b0\b|127\.0\.0\.1:8720|5e|−2 to "
    numbered = {key for key, text in catalogue().items() if re.search(r"\d", re.sub(fixed, "", text))}
    assert numbered - ONLY_IN_OLD_RECORDS == set()


def test_a_distance_is_not_glued_from_a_number_and_a_unit():
    assert [key for key, text in catalogue().items() if "} {units}" in text] == []


@pytest.mark.parametrize("code", languages.codes())
def test_a_language_has_the_keys_and_placeholders_of_english(code):
    assert languages.problems(languages.read(code), languages.read("en")) == []


def test_the_manifest_names_every_language_file():
    listed = json.loads((FOLDER / "module.json").read_bytes())["languages"]
    assert {each["path"] for each in listed} == {f"lang/{code}.json" for code in languages.codes()}


@pytest.mark.parametrize(
    ("texts", "problem"),
    [
        ({}, "missing a"),
        ({"a": "{count} {own, number, distance}", "b": "x"}, "surplus b"),
        ({"a": "{anzahl} {own, number, distance}"}, "where English has"),
        ({"a": "{count} {own}"}, "where English has"),
        ({"a": "{count, plural, one {ein} other {viele}} {own, number, distance}"}, "where English has"),
        ({"a": "{count, plural, one {#}} {own, number, distance}"}, "no ICU message"),
        ({"a": "{count} {own, number, distance}}"}, "no ICU message"),
        ({"a": "l'{count} {own, number, distance}"}, "where English has"),
    ],
)
def test_a_slip_in_a_translation_is_found(texts, problem):
    (found,) = languages.problems(texts, {"a": "{count} at {own, number, distance}"})
    assert problem in found


def test_a_list_counts_repeats_and_is_cut():
    assert word(["Ghoul", "Mira", "Ghoul"]) == "Ghoul ×2, Mira"
    assert word(list("ABCDEFG")) == "A, B, C, D, E, F, G"
    assert word(list("ABCDEFGH")) == "A, B, C, D, E, F, and 2 more"


def test_a_number_or_a_list_picks_its_plural():
    assert word(say("note.few_hit_dice", name="Tor", count=1)) == "Tor had only 1 hit die to lose."
    assert word(say("note.few_hit_dice", name="Tor", count=0)) == "Tor had only 0 hit dice to lose."
    assert word(say("card.carried_off", names=["Tor", "Vex"])) == "Tor and Vex were carried out."
    assert word(say("card.carried_off", names=list("ABC"))) == "A, B, and C were carried out."
    assert word(say("card.carried_off", names=list("ABCDEFGH"))).startswith(
        "A, B, C, D, E, F, and 2 more were"
    )


def test_braces_in_a_name_stay_text():
    assert word(say("card.giver", names=["{names} {0.__class__}"])) == "{names} {0.__class__} gave the order."


def _may_be_built(key: str, patterns: list[re.Pattern], names: set[str]) -> bool:
    """Whether the source has it whole, or a pattern for it and a name for each of the pattern's gaps."""
    matches = (pattern.fullmatch(key) for pattern in patterns)
    return any(match and set(".".join(match.groups()).split(".")) - {""} <= names for match in matches)


def test_every_key_is_used():
    gap = r"\$?\{[^{}]*\}"
    bare = "title|plain|capital|term|locale"
    built = re.findall(rf"""["'`](?:FOF\.)?([a-z_]+\.(?:[\w.]|{gap})+|{bare})["'`]""", TEXT)
    # A template gives the last part of a key as a second argument, and so does the page of house rules.
    built += [f"{start}.{{}}" for start in re.findall(r"""fofSay ["']([\w.]+)["'] [\w.]+[)}]""", TEXT)]
    built += [f"{start}.{{}}" for start in re.findall(r"""(?:words: |worded\()"([\w.]+)\"""", TEXT)]
    patterns = [re.compile(r"([\w.]+)".join(map(re.escape, re.split(gap, each)))) for each in set(built)]
    names = set(re.findall(r"\w+", TEXT))
    unused = {key for key in catalogue() if not _may_be_built(key, patterns, names)}
    assert unused - ONLY_IN_OLD_RECORDS == set()
