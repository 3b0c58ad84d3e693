import json
from pathlib import Path

import pytest

from fight_or_flight import odds, resolve

from .build import read

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_worked_case(case):
    encounter, expected = read(case["encounter"]), case["expected"]
    rolled = resolve(encounter).as_json()
    assert {field: rolled[field] for field in expected} == expected

    only_rolled = {"outcome", "stayers", "passed", "dice"} if "odds" in expected else set()
    assert odds(encounter).as_json() == {field: rolled[field] for field in rolled.keys() - only_rolled}
