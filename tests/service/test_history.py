"""A history as it is saved with a world, kept within bounds, and moved to and from the service."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fight_or_flight.browser.host import Host
from fight_or_flight.browser.worker import Worker
from fight_or_flight.hub import limits
from fight_or_flight.hub.history import moving, saves
from fight_or_flight.hub.storage.database import Database
from fight_or_flight.hub.storage.schema import MIGRATIONS
from fight_or_flight.hub.storage.store import Store
from fight_or_flight.protocol import VERSION
from fight_or_flight.protocol.refusal import Refusal
from tests.faults.built_in import BuiltInGame, quick_retreats
from tests.faults.game import Game
from tests.faults.plays import caught, contest, group_check, play

RELEASED = Path(__file__).parents[1] / "fixtures" / "database-0.1.0.sql"


def rows(database, world):
    def of(table):
        names = ", ".join(saves.columns(database.connection, table))
        return database.query(f"SELECT {names} FROM {table} WHERE world = ? ORDER BY rowid", world)

    return {table: of(table) for table in saves.TABLES}


def logged(texts):
    with closing(saves.restore(texts)) as database:
        return [retreat.id for retreat in Store(database, saves.WORLD).log()]


class Visitor:
    """A tab that has said hello to the service, and does not play."""

    def __init__(self, game):
        self.hub, self.replies = game.hub, []
        self.hub.connect(self)
        self.ask("hello", protocol=VERSION, world=game.world, tab="mover", user="gm", token=game.token)

    def send(self, message):
        self.replies.append(json.loads(message))

    def ask(self, kind, **fields):
        self.hub.receive(self, json.dumps({"type": kind, "id": "move", **fields}))
        return self.replies[-1]


def leave(game):
    for tab in game.tabs:
        tab.wire.cut()


def test_after_every_move_the_saves_hold_what_memory_does(tmp_path):
    with BuiltInGame(tmp_path) as game:
        for _ in group_check(game):
            with closing(saves.restore(game.saves)) as restored:
                assert rows(restored, game.world) == rows(game.database, game.world)
        assert len(game.saves) == 2


def test_a_preview_saves_nothing(tmp_path):
    with BuiltInGame(tmp_path) as game:
        game.do("open")
        made, view = game.saves_made, game.tabs[0].view
        game.foundry.tokens["mira"]["statuses"] = ["frightened"]
        game.wait(40)
        assert (game.saves_made, game.tabs[0].view == view) == (made, False)


@pytest.mark.parametrize("damage", [lambda text: text[:-20], lambda text: "", lambda text: "é" + text])
def test_a_damaged_save_is_refused(tmp_path, damage):
    with BuiltInGame(tmp_path) as game:
        play(game, contest, 2)
    start = {"kind": "start", "saves": [damage(game.saves[0])], "users": []}
    assert json.loads(Worker().handle(json.dumps(start)))["failed"]["key"] == "error.history.damaged"


def test_a_save_from_a_newer_release_is_refused():
    with pytest.raises(Refusal) as refused:
        Host([saves.Save(version=len(MIGRATIONS) + 1, whole="w", rows={}).text()])
    assert refused.value.reason["key"] == "error.history.newer"


def test_a_save_of_the_first_version_goes_through_the_migrations():
    connection = sqlite3.connect(":memory:")
    connection.executescript(RELEASED.read_text("utf-8"))
    [(world,)] = connection.execute("SELECT world FROM retreats LIMIT 1")

    def old_rows(table):
        select = f"SELECT rowid, {', '.join(saves.columns(connection, table))} FROM {table} WHERE world = ?"
        return {rowid: row for rowid, *row in connection.execute(select, (world,))}

    text = saves.Save(version=1, whole="w", rows={table: old_rows(table) for table in saves.TABLES}).text()
    with closing(Database(connection)) as migrated:
        wanted = [retreat.id for retreat in Store(migrated, world).log()]
    assert logged([text]) == wanted != []


def test_old_retreats_are_offered_and_stay_until_they_are_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "HISTORY_RETREATS", 4)
    monkeypatch.setattr(limits, "HISTORY_CHANGES_BYTES", 0)
    with BuiltInGame(tmp_path) as game:
        surplus, offers = game.host.surplus, {}
        for count in range(1, 14):
            quick_retreats(game, 1)
            if offer := surplus.offer():
                offers[count] = offer
        assert {count: offer["urgent"] for count, offer in offers.items()} == {8: False, 12: True}
        newest_first = logged(game.saves)
        assert len(newest_first) == 13
        assert list(offers[12]["records"]) == newest_first[::-1][:8]
        surplus.drop()
        game.settle()
        assert logged(game.saves) == newest_first[:5]


def test_an_unsettled_loss_is_never_old(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "HISTORY_RETREATS", 1)
    with Game(tmp_path) as game:
        play(game, group_check, 10)
        loss, game.dice = game.retreat.id, {}
        quick_retreats(game, 4)
        kept = logged([moving.hand_out(game.database, game.world)])
        assert loss in kept
        assert len(kept) < len(game.store.log()) == 5


def test_a_retreat_moves_out_and_back_at_any_move_and_ends_the_same(tmp_path):
    with Game(tmp_path) as game:
        moves = contest(game)
        before = game.foundry.documents()
        for _ in moves:
            leave(game)
            visitor, had = Visitor(game), rows(game.database, game.world)
            save = visitor.ask("get_history")["save"]
            for table in saves.TABLES:
                game.database.query(f"DELETE FROM {table}")
            assert visitor.ask("put_history", saves=[save]) == {"type": "history", "id": "move", "save": None}
            assert rows(game.database, game.world) == had
            game.hub.disconnect(visitor)
            game.settle()
        assert game.foundry.documents() == before


def test_nothing_moves_while_a_tab_plays_and_a_damaged_history_replaces_nothing(tmp_path):
    with Game(tmp_path) as game:
        play(game, contest, 6)
        visitor, had = Visitor(game), rows(game.database, game.world)
        assert visitor.ask("get_history")["code"] == "busy"
        leave(game)
        with closing(saves.restore([visitor.ask("get_history")["save"]])) as copy:
            copy.query("UPDATE retreats SET state = '{}'")
            spoiled = saves.take(copy, {"retreats": [1]}).text()
        assert visitor.ask("put_history", saves=[spoiled])["reason"]["key"] == "error.history.damaged"
        assert rows(game.database, game.world) == had


def test_a_combat_whose_last_retreat_was_dropped_plays_on(tmp_path):
    with BuiltInGame(tmp_path) as game:
        play(game, caught, 5)
        game.host.journal.drop([1])
        game.settle()
        game.kill()
        errors = []
        game.inspect = lambda message: message["type"] == "error" and errors.append(message["id"])
        game.settle()
        game.next_turn()
        quick_retreats(game, 1)
        # Only the old card's request for its panel is refused.
        assert (None in errors, len(game.store.log()), game.retreat.void) == (False, 1, True)
