import io
import random
from fractions import Fraction

import pytest
from hypothesis import given
from rich.cells import cell_len
from rich.console import Console

from fight_or_flight import odds, read_encounter, resolve
from fight_or_flight.cli.reports import plans
from fight_or_flight.cli.reports.result import report
from fight_or_flight.encounter_file.plans import plan
from fight_or_flight.text.words import catalogue
from tests.rules.build import EXAMPLES, encounters, fight, one, read

HEAL = {"kind": "spell", "level": 1, "mends": {"creature": "Tor", "revives": True, "ends": ["prone"]}}


def printed(result, report=report):
    console = Console(file=io.StringIO(), width=80, color_system=None)
    console.print(report(result))
    return console.file.getvalue()


def words(result, report=report):
    return " ".join(printed(result, report).split())


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("ghouls", ["Outnumbered -2 Size 3 against 5", "(Ghoul \xd75)", "Total -2 0", "escape 38% ██"]),
        ("last-stand", ["excluded): Brother Odo", "Dragon 11 - 2 = 9 6 + 3 = 9 Lost", "behind are lost"]),
        (
            "three-forces",
            ["Fight: Town watch", "Fight: Party", "12 (of 17 and 12) - 1 = 11", "already tried"],
        ),
        ("group-check", ["DC 15", "16 (of 4 and 16) + 5 = 21 passes", "They get away: 2 of 4 passed"]),
    ],
)
def test_an_example_reports_its_numbers_and_reasons(name, parts):
    (path,) = [path for path in EXAMPLES if path.stem == name]
    text = words(resolve(read_encounter(path.read_bytes())))
    assert [part for part in parts if part not in text] == []


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (fight(theirs={"opposes": False}), "Unopposed"),
        (fight(ours={"fight_criticals": 2}), "No way out"),
        (fight(place="Underwater"), "Underwater: those who cannot swim"),
        (
            fight([one(contribution=HEAL), one("Tor", hp=0, conditions=["unconscious", "prone"])]),
            "Foes 1 Before the dice, Tor is back on 1 hit point and no longer prone. Flight",
        ),
        (
            fight([one(level=1), one("Tor", level=1, conditions=["stunned"])], procedure="group_check"),
            "Helpless, so making no check: Tor",
        ),
        (fight(ours={"adjustment": -25}), "needs +7 more"),
        (fight([one("Tor", conditions=["grappled"])]), "Warning: Tor cannot move"),
        (fight([one(conditions=["paralysed"])]), 'did you mean "paralyzed"?'),
        (fight([one(conditions="frightened and blinded")]), 'did you mean "frightened" and "blinded"?'),
        (
            fight([one(level=1)], [one("Shark", speeds={"walk": 5, "swim": 40})], procedure="group_check"),
            "Shark can barely walk, and so counts as swimming",
        ),
        (fight(ours={"overrides": {"speed": 3}}), "Speed +3 Set by the GM, in place of"),
        (
            fight(switches=["[/b]"], settings={"house_modifiers": [{"name": "[/b]", "value": 2}]}),
            "[/b] +2 Switched on",
        ),
        (fight([one(level=1)], procedure="group_check", dc=12), "The GM sets it to DC 12"),
    ],
)
def test_what_is_unusual_is_said(data, said):
    assert said in words(odds(read(data)))


@pytest.mark.parametrize(
    ("name", "target", "parts"),
    [
        ("way-out", "1/2", ["Cheapest: 30% to 53% Mira: Fog Cloud (+1, cost 1)", "Best: 30% to 62%"]),
        ("way-out", "0.62", ["to just under 62%", "Last resort", "Flight needs +1 more"]),
        ("way-out", "0.99", ["No plan reaches the target", "+15 more", "Restrain Wolf \xd75"]),
        ("group-check", "0.9", ["Fewest at risk: 77% to", "Best: 77% to 94%"]),
        ("group-check", "1", ["Every check needs +9 more"]),
    ],
)
def test_an_example_reports_its_plans(name, target, parts):
    (path,) = [path for path in EXAMPLES if path.stem == name]
    text = words(plan(read_encounter(path.read_bytes()), Fraction(target)), plans.report)
    assert [part for part in parts if part not in text] == []


def test_names_are_shown_and_never_obeyed():
    name = "[/b]:bat:\x1b[2J\x9b\u202e\r"
    party = [one(name + "!", level=1, conditions=["grappled"]), one(name, hp=0)]
    for procedure in ("contest", "group_check"):
        labels = {"name": name, "adjustment": 1, "adjustment_label": name}
        text = printed(resolve(read(fight(party, ours=labels, theirs=labels, procedure=procedure))))
        assert r"[/b]:bat:\x1b[2J\x9b\u202e\r!" in text
        assert text.replace("\n", "").isprintable()


def test_the_longest_names_are_folded_and_not_cut():
    text = printed(
        resolve(read(fight([one("龍" * 200, conditions=["blinded"])], theirs={"name": "x" * 200})))
    )
    assert max(map(cell_len, text.splitlines())) <= 80
    assert text.count("龍") == 200
    assert "…" not in text


@given(encounters())
def test_any_result_is_worded(data):
    result = resolve(read(data), rng=random.Random(1))
    assert catalogue()[f"then.{result.outcome}"] in words(result)
