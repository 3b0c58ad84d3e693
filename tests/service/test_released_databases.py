"""A database that any release made opens whole. If this fails, add a migration: never change the fixture."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fight_or_flight import resolve
from fight_or_flight.hub.storage.file import FILE_NAME
from fight_or_flight.hub.storage.folder import occupy
from fight_or_flight.table.procedures import procedure_of
from fight_or_flight.text.words import word
from tests.faults import guards
from tests.faults.foundry import COMBAT, FULL, Foundry
from tests.faults.game import FakeClock, Game

DUMPS = sorted((Path(__file__).parents[1] / "fixtures").glob("database-*.sql"))


@pytest.fixture(params=DUMPS, ids=lambda dump: dump.stem)
def game(request, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.executescript(request.param.read_text("utf-8"))
    with occupy(tmp_path):
        pass
    beside, foundry, clock = (
        json.loads(request.param.with_suffix(".json").read_bytes()),
        Foundry(),
        FakeClock(),
    )
    vars(foundry).update(beside["foundry"])
    clock.seconds = 86_400
    with Game(tmp_path, foundry=foundry, token=beside["token"], clock=clock) as game:
        game.inspect = guards.check
        yield game


def test_there_is_one():
    assert DUMPS


def test_the_log_is_whole(game):
    retreats = game.store.log()
    assert [(each.procedure.kind, each.outcome, each.void) for each in retreats] == [
        ("contest", "flight_success", False),
        ("group_check", "failure", False),
        ("contest", "flight_success", True),
    ]
    assert [resolve(procedure_of(each).replay(each)).outcome for each in retreats] == [
        each.outcome for each in retreats
    ]
    request = game.tabs[0].request(lambda: {"type": "ask_log", "unsettled": True})
    game.settle()
    [entry] = request.reply["entries"]
    assert [line["args"]["text"] for line in entry["loss"]] == ["The map", "A cold wind", "SECRET note"]


def test_the_commands_that_were_waiting_are_carried_out_once(game):
    assert [each["op"] for each in game.foundry.journal if each["op"] == "spend"] == ["spend"]
    for actor in ("Actor.mira", "Actor.tor"):
        assert game.foundry.actors[actor]["pools"]["d8"]["left"] == FULL - 1


def test_the_open_retreat_is_as_it_was_left_and_can_be_finished(game):
    party, enemies = game.tabs[0].view["window"]["setup"]["forces"]
    mira, tor, _ = party["creatures"]
    assert (mira["contributes"], tor["stays"], tor["speed"]) == (True, True, 42.5)
    assert (word(enemies["name"]), enemies["creatures"][-1]["count"]) == ("Ghouls of Æl", 3)
    game.choose("main", "roll")
    assert game.foundry.actors["Actor.mira"]["pools"]["spell1"]["left"] == FULL - 1
    assert len(game.store.combat(COMBAT).ledger) == 3
