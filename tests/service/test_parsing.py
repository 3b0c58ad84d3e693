"""msgspec reads a plain snapshot, and pydantic any other. No sender can tell which one did."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given
from msgspec import structs, to_builtins

from fight_or_flight.protocol import base
from fight_or_flight.protocol.refusal import Refusal
from fight_or_flight.protocol.snapshot import CreatureFacts
from fight_or_flight.rules import limits
from fight_or_flight.service.core import parsing
from fight_or_flight.service.limits import NESTING
from tests.faults.foundry import character
from tests.service.generating import FEWER, generated

CREATURE = to_builtins(
    CreatureFacts(
        **character("mira", "ann", cr=0.5, statuses=["prone"], moving="walk", costly_ways=["walk"]),
        normal_speeds={"fly": 60},
        unafraid_speeds={"walk": 7.5},
        movement_changes=[{"ways": ["walk"], "multiplier": 0.5, "statuses": ["slowed"]}],
    )
)
UNREADABLE = {"key": "k", "name": "Cart", "cause": "vehicle", "detail": ""}
SNAPSHOT = {"combat": "c", "round": 1, "turn": 0, "order": ["mira"], "unreadable": [UNREADABLE]}
FULL = json.loads(json.dumps({"type": "snapshot", "snapshot": SNAPSHOT | {"creatures": [CREATURE]}}))
CLICK = FULL | {
    "type": "act",
    "id": "a",
    "combat": "c",
    "revision": 0,
    "action": {"do": "open"},
    "player": "ann",
}

MOST = limits.NUMBER
NUMBERS = [0, -1, 0.5, 3.0, MOST, MOST + 1, -MOST, -MOST - 1, 2**70, float("nan"), float("inf")]
TEXTS = ["", "3", "true", "a b", "id\n", "é", "\0", "\ud800", "walk", "WALK"]
TEXTS += [letter * (most + more) for letter in "x🐀" for most in (64, limits.NAME_LENGTH) for more in (0, 1)]
COUNTS = [5, 20, limits.CONDITIONS // 2, limits.CONDITIONS, 100, base.USERS, base.LISTED]


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


def variants(value):
    yield from (None, True, [], {}, *NUMBERS, *TEXTS)
    counts = [count + more for count in COUNTS for more in (0, 1)]
    if isinstance(value, list):
        yield from (value * count for count in counts)
    if isinstance(value, dict):
        first = next(iter(value.values()))
        yield from ({key: each for key, each in value.items() if key != gone} for gone in value)
        yield from (value | {text: first} for text in TEXTS)
        yield from (value | {f"k{n}": first for n in range(count - len(value))} for count in counts)
        yield value | {"later": reduce(lambda inner, _: [inner], range(NESTING + 1), [])}


def outcome(read, text):
    try:
        return repr(read(text))  # so that 3 and 3.0 differ
    except Refusal as refusal:
        return refusal.code, refusal.reason


def by_pydantic(text):
    message = parsing._validated(text)
    return message.snapshot if message.type == "snapshot" else message


FIELDS = [(FULL, path) for path in paths(FULL) if path]
FIELDS += [(CLICK, path) for path in paths(CLICK) if 1 <= len(path) <= 2]


@pytest.mark.parametrize(
    ("whole", "path"), FIELDS, ids=lambda each: each["type"] if isinstance(each, dict) else str(each)
)
def test_both_readers_agree_on_every_field_at_and_past_its_bounds(whole, path):
    message = deepcopy(whole)
    holder = reduce(getitem, path[:-1], message)
    for value in list(variants(holder[path[-1]])):
        holder[path[-1]] = value
        text = json.dumps(message)
        assert outcome(parsing.parse, text) == outcome(by_pydantic, text), ascii(value)[:200]


@FEWER
@given(generated("SnapshotMessage") | generated("Act"))
def test_both_readers_agree_on_whatever_the_schema_allows(message):
    text = json.dumps(message, ensure_ascii=False)
    assert outcome(parsing.parse, text) == outcome(by_pydantic, text)


def test_a_plain_snapshot_needs_no_pydantic(monkeypatch):
    monkeypatch.delattr(parsing, "_validated")
    assert to_builtins(parsing.parse(json.dumps(FULL)).creatures[0].speeds) == {"walk": 30}


def test_a_clicks_snapshot_needs_no_pydantic(monkeypatch):
    given, validated = [], parsing._validated
    monkeypatch.setattr(parsing, "_validated", lambda text: given.append(text) or validated(text))
    assert parsing.parse(json.dumps(CLICK)).snapshot.creatures[0].name == "Mira"
    assert [json.loads(text)["snapshot"] for text in given] == [None]


def test_a_click_nested_past_pythons_own_limit_is_refused_like_any_other():
    text = json.dumps(CLICK).replace('"open"', "[" * 100_000 + "]" * 100_000)
    assert outcome(parsing.parse, text)[0] == "limit"


def test_a_later_modules_field_is_ignored():
    later = deepcopy(FULL)
    later["snapshot"]["creatures"][0]["mood"] = {"grim": [1]}
    [read] = parsing.parse(json.dumps(later)).creatures
    assert structs.asdict(read) == structs.asdict(parsing.parse(json.dumps(FULL)).creatures[0])


@pytest.mark.parametrize("name", ["\ud800", b"\xff"], ids=["text", "bytes"])
def test_a_name_that_is_no_unicode_is_a_bad_message(name):
    text = json.dumps(FULL)
    text = text.replace("Mira", name) if isinstance(name, str) else text.encode().replace(b"Mira", name)
    assert outcome(parsing.parse, text)[0] == "bad_message"
