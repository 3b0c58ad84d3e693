import json

import pytest

from fight_or_flight.hub.messages import parse
from fight_or_flight.protocol.refusal import Refusal
from fight_or_flight.text.words import word
from tests.faults.foundry import character

SNAPSHOT = {"combat": "c", "round": 1, "turn": 0, "order": ["mira"], "creatures": [character("mira", "ann")]}
MESSAGE = json.dumps({"type": "snapshot", "snapshot": SNAPSHOT})


def code(text):
    with pytest.raises(Refusal) as refused:
        parse(text)
    return refused.value.code


def test_a_message_nested_past_pythons_own_limit_is_refused_like_any_other():
    assert code(MESSAGE.replace('"Mira"', "[" * 100_000 + "]" * 100_000)) == "limit"


def test_a_later_modules_field_is_ignored():
    assert parse(MESSAGE.replace('"name"', '"mood": {"grim": [1]}, "name"')) == parse(MESSAGE)


@pytest.mark.parametrize("name", ["\ud800", b"\xff"], ids=["text", "bytes"])
def test_a_name_that_is_no_unicode_is_a_bad_message(name):
    text = MESSAGE.replace("Mira", name) if isinstance(name, str) else MESSAGE.encode().replace(b"Mira", name)
    assert code(text) == "bad_message"


@pytest.mark.parametrize("field", ["order", "creatures"])
def test_an_oversized_snapshot_is_refused_in_a_gms_words(field):
    with pytest.raises(Refusal) as refused:
        parse(json.dumps({"type": "snapshot", "snapshot": SNAPSHOT | {field: SNAPSHOT[field] * 2001}}))
    assert word(refused.value.reason) == "A combat can have at most 2000 creatures."
