"""A history as it is saved with a world, fetched when wanted, merged, moved and deleted."""

import base64
import json
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from pydantic_core import to_json

from fight_or_flight.browser.worker import Worker
from fight_or_flight.hub import limits
from fight_or_flight.hub.history.pages import unpack
from fight_or_flight.hub.history.records import LAYOUTS, select
from fight_or_flight.hub.storage.database import Database
from fight_or_flight.hub.storage.schema import MIGRATIONS
from fight_or_flight.hub.storage.store import Store
from fight_or_flight.protocol import VERSION
from tests.faults.built_in import BuiltInGame, name_of, quick_retreats
from tests.faults.game import Game
from tests.faults.plays import caught, contest, group_check, play

RELEASED = Path(__file__).parents[1] / "fixtures" / "database-0.1.0.sql"


def stored(game, *kinds):
    found = [each for kind in kinds or LAYOUTS for each in select(game.database.connection, game.world, kind)]
    return {name_of(each): each for each in json.loads(to_json(found))}


def packed(records):
    return base64.b64encode(zlib.compress(json.dumps(list(records)).encode())).decode()


def ask(game, kind, **fields):
    """From a tab that is playing."""
    replies = []
    game.inspect = lambda message: message.get("id") == "asked" and replies.append(message)
    game.tabs[0].wire.write({"type": kind, "id": "asked", **fields})
    game.settle()
    return replies[0]


def export(ask, **fields):
    records, after = [], None
    while (reply := ask("get_history", after=after, **fields))["next"] or not records:
        records, after = records + unpack(reply["page"]), reply["next"]
    return records


def logged(game, **query):
    return [each["retreat"] for each in ask(game, "ask_log", **query)["entries"]]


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


def without(game, kind):
    return {name: each for name, each in game.archive.items() if each["kind"] != kind}


def leave(game):
    for tab in game.tabs:
        tab.wire.cut()


@pytest.fixture(scope="module")
def past_combats(tmp_path_factory):
    """Thirty combats of one retreat each, a day apart, which Foundry no longer has."""
    with BuiltInGame(tmp_path_factory.mktemp("past"), gms=("gm",)) as game:
        quick_retreats(game, 1)
        text, combat, retreat = (
            json.dumps(game.records("combat", "retreat")),
            game.retreat.combat,
            game.retreat.id,
        )
    copies = (
        text.replace(f'"{combat}\\"', f'"old{day}\\"')
        .replace(retreat, f"{day:016}")
        .replace("2030-01-01", f"2029-01-{day:02}")
        for day in range(1, 31)
    )
    return [
        each | {"combat": f"old{day}"} | ({"id": f"old{day}"} if each["kind"] == "combat" else {})
        for day, copy in enumerate(copies, 1)
        for each in json.loads(copy)
    ]


def test_after_every_move_the_world_holds_what_memory_does(tmp_path):
    with BuiltInGame(tmp_path) as game:
        for _ in group_check(game):
            assert game.archive == stored(game)


def test_a_preview_saves_nothing_and_a_cancelled_draft_is_not_kept(tmp_path):
    with BuiltInGame(tmp_path) as game:
        for _ in range(3):
            game.do("open")
            game.choose("main", "cancel")
        game.do("open")
        made, view = game.saves_made, game.tabs[0].view
        game.foundry.tokens["mira"]["statuses"] = ["frightened"]
        game.wait(40)
        assert (game.saves_made, game.tabs[0].view == view) == (made, False)
        assert len(game.records("retreat")) == 1


def test_old_combats_are_fetched_only_when_wanted_and_then_freed(tmp_path, past_combats):
    with BuiltInGame(tmp_path, records=past_combats) as game:
        quick_retreats(game, 1)
        assert game.fetched == []
        assert logged(game, page=1) == [f"{day:016}" for day in range(11, 0, -1)]
        assert sorted(game.fetched) == sorted(f"old{day}" for day in range(1, 12))
        game.wait(5)
        assert [each["id"] for each in stored(game, "retreat").values() if each["state"]] == [game.retreat.id]
        assert ask(game, "ask_panel", retreat=f"{3:016}")["type"] == "panel"
        assert [each for each in past_combats if game.archive[name_of(each)] != each] == []


@pytest.mark.parametrize("kind", ["combat", "retreat"])
@pytest.mark.parametrize("state", ["", "{", "{}", None])
def test_a_record_that_cannot_be_read_costs_only_itself(tmp_path, past_combats, kind, state):
    spoiled = [
        each | {"state": state} if (each["kind"], each["combat"]) == (kind, "old30") else each
        for each in past_combats
    ]
    with BuiltInGame(tmp_path, records=spoiled) as game:
        newest = 30 if kind == "combat" else 29
        assert logged(game) == [f"{day:016}" for day in range(newest, newest - 20, -1)]
        assert (game.damaged, list(game.archive.values())) == (1, spoiled)


@pytest.mark.parametrize("kind", ["combat", "retreat"])
@pytest.mark.parametrize("moves", [2, 4, 8])
def test_the_game_goes_on_whichever_live_record_is_lost(tmp_path, kind, moves):
    with BuiltInGame(tmp_path) as game:
        play(game, group_check, moves)
        game.archive = without(game, kind)
        game.kill()
        game.settle()
        game.next_turn()
        game.dice = {}
        quick_retreats(game, 1)
        assert game.retreat.void


def test_a_history_from_a_newer_release_is_refused(past_combats):
    labels = [past_combats[0] | {"version": len(MIGRATIONS) + 1}]
    start = {"kind": "start", "labels": labels, "commands": [], "users": []}
    assert json.loads(Worker().handle(json.dumps(start)))["failed"]["key"] == "error.history.newer"


def test_records_of_the_first_version_are_migrated_once(tmp_path):
    connection = sqlite3.connect(":memory:")
    connection.executescript(RELEASED.read_text("utf-8"))
    [(world,)] = connection.execute("SELECT world FROM retreats LIMIT 1")
    records = []
    for kind in ("combat", "retreat"):
        rows = connection.execute(f"SELECT * FROM {kind}s WHERE world = ?", (world,))
        for row in (dict(zip((each[0] for each in rows.description), row, strict=True)) for row in rows):
            state, id_ = row.pop("state"), row.pop("id")
            record = {"kind": kind, "id": id_, "combat": json.loads(state).get("combat", id_), "state": state}
            records.append(record | {"version": 1, "changed": 1, "columns": {"words": ""} | row})
    with closing(Database(connection)) as migrated:
        wanted = {retreat.id for retreat in Store(migrated, world).log() if not retreat.is_open}
    with BuiltInGame(tmp_path, records=records) as game:
        assert set(logged(game)) >= wanted != set()
        assert (game.damaged, {each["version"] for each in game.archive.values()}) == (0, {len(MIGRATIONS)})


@pytest.mark.parametrize("place", [Game, BuiltInGame])
def test_old_retreats_are_exported_deleted_and_imported_again(tmp_path, monkeypatch, past_combats, place):
    monkeypatch.setattr(limits, "HISTORY_PAGE_RECORDS", 7)
    with place(tmp_path) as game:
        assert ask(game, "put_history", page=packed(past_combats))["retreats"] == 30
        play(game, group_check, 10)
        loss, game.dice = game.retreat.id, {}
        quick_retreats(game, 2)
        game.wait(5)
        everything, file = logged(game) + logged(game, page=1), export(lambda *a, **k: ask(game, *a, **k))

        assert ask(game, "delete_history", before="2029-01-11T01:00:00+01:00")["retreats"] == 10
        assert len(logged(game, page=1)) == 13
        # All but the unsettled loss, and the one that the running combat last had.
        assert ask(game, "delete_history", before="2040-01-01T00:00:00Z", confirmed=True)["retreats"] == 31
        game.kill()
        game.settle()
        assert logged(game) == [everything[0], loss]

        reply = ask(game, "put_history", page=packed([*file, {"kind": "retreat"}, 7]))
        assert (reply["retreats"], reply["damaged"]) == (31, 2)
        assert logged(game) + logged(game, page=1) == everything


def test_a_merge_keeps_the_newer_of_two_though_the_clock_went_back(tmp_path):
    with Game(tmp_path) as game:
        game.clock.seconds = 3_600
        play(game, group_check, 10)
        backup = stored(game, "combat", "retreat").values()
        game.clock.now = lambda now=game.clock.now: now().replace(year=2020)
        game.choose("loss", "save", loss_title="The map", loss_hint="", loss_note="The newer note")
        edited = stored(game, "combat", "retreat")
        assert ask(game, "put_history", page=packed(backup))["retreats"] == 0
        assert stored(game, "combat", "retreat") == edited != backup


def test_a_retreat_moves_out_and_back_at_any_move_and_ends_the_same(tmp_path):
    with Game(tmp_path) as game:
        moves = contest(game)
        before = game.foundry.documents()
        for _ in moves:
            leave(game)
            visitor, had = Visitor(game), stored(game, "combat", "retreat")
            records = export(visitor.ask, moving=True)
            for layout in LAYOUTS.values():
                game.database.query(f"DELETE FROM {layout.table}")
            assert visitor.ask("put_history", page=packed(records), moving=True)["damaged"] == 0
            assert stored(game) == had
            game.hub.disconnect(visitor)
            game.settle()
        assert game.foundry.documents() == before


def test_unsent_commands_move_in_their_order_and_an_import_brings_none(tmp_path):
    with Game(tmp_path) as game:
        play(game, contest, 6)
        game.tabs[0].answer(*game.find("cost", "apply"), {"hit_dice": 1})
        game.run(until=lambda step: step.message["type"] == "command" and "pool" in step.message["command"])
        leave(game)
        unsent = "SELECT id FROM outbox WHERE status IS NULL ORDER BY seq"
        visitor, had = Visitor(game), game.database.query(unsent)
        page = packed(reversed(export(visitor.ask, moving=True)))
        game.database.query("DELETE FROM outbox")
        visitor.ask("put_history", page=page)
        assert game.database.query(unsent) == []
        visitor.ask("put_history", page=page, moving=True)
        assert (game.database.query(unsent), len(had) > 1) == (had, True)


def test_nothing_moves_while_a_tab_plays_and_a_damaged_page_replaces_nothing(tmp_path):
    with Game(tmp_path) as game:
        play(game, contest, 6)
        visitor, had = Visitor(game), stored(game)
        assert visitor.ask("get_history", moving=True)["code"] == "busy"
        assert visitor.ask("put_history", page=packed([]), moving=True)["code"] == "busy"
        spoiled = [each | {"state": "{}", "changed": 2**50} for each in stored(game, "retreat").values()]
        assert visitor.ask("put_history", page=packed(spoiled))["damaged"] == 1
        for page in (packed(spoiled)[:-20], "", "é", base64.b64encode(zlib.compress(b"[" * 5_000)).decode()):
            assert visitor.ask("put_history", page=page)["reason"]["key"] == "error.history.damaged"
        assert stored(game) == had


@pytest.mark.parametrize("word", ["frozen", "force.party"])
def test_one_wrong_letter_in_a_file_costs_only_its_retreat(tmp_path, past_combats, word):
    spoiled = [
        each | {"state": each["state"].replace(f'"{word}"', f'"X{word[1:]}"', 1)}
        if each["id"] == f"{30:016}"
        else each
        for each in past_combats
    ]
    with BuiltInGame(tmp_path) as game:
        reply = ask(game, "put_history", page=packed(spoiled))
        assert (reply.get("retreats"), reply.get("damaged")) == (29, 1)


def test_a_combat_whose_last_retreat_is_missing_plays_on(tmp_path):
    with BuiltInGame(tmp_path) as game:
        play(game, caught, 5)
        del game.archive["retreat", game.retreat.id, ""]
        game.kill()
        errors = []
        game.inspect = lambda message: message["type"] == "error" and errors.append(message["id"])
        game.settle()
        game.next_turn()
        quick_retreats(game, 1)
        # Only the old card's request for its panel is refused.
        assert (None in errors, len(game.store.log()), game.retreat.void) == (False, 1, True)


def test_a_record_that_cannot_be_read_is_counted_once(tmp_path, past_combats):
    spoiled = [each | {"state": "{}"} if each["id"] == "old30" else each for each in past_combats]
    with BuiltInGame(tmp_path, records=spoiled) as game:
        for _ in range(2):
            logged(game)
            game.wait(5)
        assert (game.fetched.count("old30"), game.damaged) == (2, 1)


def test_a_fetch_brings_back_no_retreat_whose_deletion_is_yet_to_be_saved(tmp_path, past_combats):
    both = [each | {"combat": "old1"} for each in past_combats if each["id"] in (f"{1:016}", f"{2:016}")]
    both = [each | {"state": each["state"].replace('"old2"', '"old1"')} for each in both]
    with BuiltInGame(tmp_path, records=both) as game:
        game.refusing, tab = True, game.tabs[0]
        game.host._journal.changes += 1  # a save is under way, so the deletion's has to wait
        game.run()
        tab.wire.write(
            {"type": "delete_history", "id": "a", "before": "2029-01-02T00:00Z", "confirmed": True}
        )
        tab.wire.write({"type": "ask_log", "id": "b"})
        game.run()
        game.refusing = False
        game.settle()
        assert logged(game) == [each["id"] for each in game.records("retreat")] == [f"{2:016}"]


def test_a_new_host_tells_the_tabs_what_the_last_retreat_of_a_shelved_combat_now_offers(tmp_path):
    with BuiltInGame(tmp_path) as game:
        play(game, caught, 5)
        latest, told = game.retreat.id, []
        game.kill()
        game.inspect = lambda message: (
            message["type"] == "panel" and not message["id"] and told.append(message)
        )
        game.settle()
        assert {each["panel"]["retreat"] for each in told} == {latest}


def tries(game):
    """A roll that fails, and so leaves a try in the ledger."""
    game.clock.seconds += 1
    game.dice = {"die0": 2, "die1": 19}
    game.do("open")
    game.choose("main", "roll")
    return game.retreat.id


def restart(game, archive):
    game.archive = archive
    game.kill()
    game.settle()


def ledger(game):
    return [entry.retreat for entry in game.store.combat("fight").ledger]


def test_a_combat_that_cannot_be_read_outlives_play_and_comes_back_from_an_export(tmp_path):
    with BuiltInGame(tmp_path) as game:
        first, [good] = tries(game), game.records("combat")
        spoiled = good | {"state": "{}"}
        restart(game, game.archive | {name_of(good): spoiled})
        second = tries(game)
        assert (spoiled in game.records("combat"), ledger(game)) == (True, [second])
        ask(game, "put_history", page=packed([good]))
        restart(game, game.archive)
        assert (spoiled in game.records("combat"), ledger(game), game.damaged) == (True, [first, second], 2)


def test_a_retreat_that_cannot_be_read_is_set_aside_before_an_import_replaces_it(tmp_path, past_combats):
    [good] = (each for each in past_combats if each["id"] == f"{30:016}")
    spoiled = good | {"state": "{}"}
    with BuiltInGame(tmp_path, records=[*past_combats, spoiled]) as game:
        assert ask(game, "put_history", page=packed([good]))["retreats"] == 1
        assert (game.aside, game.archive[name_of(good)]) == ([spoiled], good)


@pytest.mark.parametrize("columns", [{}, None, {"open": "no", "time": None, "on_record": 1.5}])
def test_a_label_with_the_wrong_columns_stops_nothing(tmp_path, past_combats, columns):
    spoiled = [each | {"columns": columns} if each["combat"] == "old30" else each for each in past_combats]
    with BuiltInGame(tmp_path, records=spoiled) as game:
        assert f"{29:016}" in logged(game)
        assert list(game.archive.values()) == spoiled


@pytest.mark.parametrize("way", ["key", "import"])
def test_what_was_played_without_a_combats_key_is_joined_to_the_rest(tmp_path, way):
    with BuiltInGame(tmp_path) as game:
        first, locked = tries(game), game.archive
        restart(game, {})
        second = tries(game)
        game.do("open")
        game.do("set", on="force", target="enemies", field="adjustment", value=2)
        game.choose("main", "cancel")
        # Two GMs who each lack the other's key take turns, so the copy that began first is the newer.
        other = game.archive
        restart(game, locked)
        game.clock.seconds += 60
        game.do("open")
        game.do("set", on="force", target="party", field="adjustment", value=3)
        draft = game.retreat.id
        if way == "key":
            restart(game, game.archive | other)
        else:
            ask(game, "put_history", page=packed(other.values()))
        forces = game.store.combat("fight").forces
        assert (forces["party"].adjustment, forces["enemies"].adjustment, game.retreat.id) == (3, 2, draft)
        assert ledger(game) == [first, second]

        # They are joined once, or an undone try would come back.
        game.choose("main", "cancel")
        game.choose("undo", "undo")
        ask(game, "put_history", page=packed(other.values()))
        restart(game, game.archive)
        assert ledger(game) == [first]


def awaits_checks(game):
    play(game, group_check, 4)


def awaits_a_die(game):
    game.do("open")
    game.do("set", on="retreat", field="roller", value="ann")
    game.choose("main", "roll")


@pytest.mark.parametrize("way", ["key", "import"])
@pytest.mark.parametrize("meanwhile", ["cancelled", "draft", "earlier draft"])
@pytest.mark.parametrize("begin", [awaits_checks, awaits_a_die])
def test_a_retreat_under_way_goes_on_when_its_combat_is_joined(tmp_path, begin, meanwhile, way):
    with BuiltInGame(tmp_path) as game:
        game.clock.seconds = 10
        begin(game)
        under_way, locked = game.retreat, game.archive
        restart(game, {})
        game.clock.seconds += -5 if meanwhile == "earlier draft" else 5
        game.do("open")
        if meanwhile == "cancelled":
            game.choose("main", "cancel")
        if way == "key":
            restart(game, game.archive | locked)
        else:
            ask(game, "put_history", page=packed(locked.values()))
        assert (game.retreat, game.retreat.stage) == (under_way, "under_way")
        assert game.store.open_combats() == ["fight"]


def test_a_group_check_is_called_off_if_its_combat_ended_while_its_key_was_missing(tmp_path):
    with BuiltInGame(tmp_path) as game:
        awaits_checks(game)
        locked, effects = without(game, "command"), game.foundry.actors["Actor.mira"]["effects"]
        restart(game, {})
        game.clock.seconds += 1
        game.do("open")
        game.choose("main", "cancel")
        game.foundry.messages.clear()  # or its card would fetch the combat
        game.foundry.combat = None
        game.settle()
        assert effects
        restart(game, without(game, "command") | locked)
        assert not effects


def test_an_older_copy_of_a_combat_brings_back_no_try_that_was_undone(tmp_path):
    with BuiltInGame(tmp_path) as game:
        tries(game)
        file = game.records("combat", "retreat")
        game.choose("undo", "undo")
        restart(game, without(game, "combat"))
        second = tries(game)
        ask(game, "put_history", page=packed(file))
        assert ledger(game) == [second]


def test_an_older_copy_of_a_combat_brings_back_no_rout_that_was_undone(tmp_path):
    with BuiltInGame(tmp_path) as game:
        game.dice = {"die0": 19, "die1": 2}
        game.do("open")
        game.do("move", creatures=[f"Token.{list(game.foundry.tokens)[-1]}"], to="rout")
        game.choose("main", "roll")
        rout, file = game.retreat.id, game.records("combat", "retreat")
        assert rout in game.store.combat("fight").forces
        game.choose("undo", "undo")
        restart(game, without(game, "combat"))
        game.do("open")
        ask(game, "put_history", page=packed(file))
        combat = game.store.combat("fight")
        assert (list(combat.forces), combat.places) == (["party", "enemies"], {})


def test_a_retreat_under_way_goes_on_though_its_history_comes_a_record_at_a_time(tmp_path):
    with BuiltInGame(tmp_path) as game:
        awaits_checks(game)
        under_way, file = game.retreat, unpack(ask(game, "get_history", after=None)["page"])
        restart(game, {})
        game.clock.seconds += 5
        game.do("open")
        for record in file:
            ask(game, "put_history", page=packed([record]))
        assert game.retreat == under_way


def test_an_import_saves_what_the_world_has_lost_though_the_host_still_has_it(tmp_path):
    with BuiltInGame(tmp_path) as game:
        retreat = tries(game)
        file = game.records("combat", "retreat")
        game.archive.clear()
        ask(game, "put_history", page=packed(file))
        restart(game, game.archive)
        assert logged(game) == [retreat]
