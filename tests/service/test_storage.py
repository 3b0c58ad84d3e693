"""A database that cannot be used gets a clear error, at start-up and mid-game, and is left as it was."""

import os
import sqlite3
from contextlib import closing, contextmanager

import pytest

from fight_or_flight.hub import limits
from fight_or_flight.hub.storage.errors import StorageError, check_pages
from fight_or_flight.hub.storage.existing_database import reading
from fight_or_flight.hub.storage.file import FILE_NAME
from fight_or_flight.hub.storage.folder import occupy
from tests.faults.game import Game
from tests.faults.plays import contest, group_check, play
from tests.service.caller import Caller, refusal
from tests.service.troubles import POSIX, crashed, full_disk


@pytest.fixture(autouse=True)
def no_waiting_for_locks(monkeypatch):
    monkeypatch.setattr(limits, "LOCK_SECONDS", 0)


@pytest.fixture
def file(tmp_path):
    with Game(tmp_path) as game:
        play(game, contest, 7)
    return tmp_path / FILE_NAME


def sql(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def scribble(file, start, length):
    with file.open("r+b") as opened:
        opened.seek(start)
        opened.write(b"\xa5" * length)


def foreign(file):
    file.unlink()
    sql(file, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.write_text("My campaign notes. " * 20), "is not a database"),
        (lambda file: scribble(file, 4096, 8192), "is damaged"),
        (lambda file: os.truncate(file, 10_000), "is damaged"),
        (foreign, "belongs to another program"),
        (lambda file: sql(file, "PRAGMA user_version = 999"), "from a newer Fight or Flight"),
    ],
    ids=["text", "corrupt", "truncated", "foreign", "newer"],
)
def test_a_bad_file_at_start_up(file, spoil, words):
    spoil(file)
    before = file.read_bytes()
    with pytest.raises(StorageError, match=words) as error, occupy(file.parent):
        pass
    assert str(file) in str(error.value)
    assert file.read_bytes() == before


@contextmanager
def locked(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def test_a_locked_file_at_start_up(file):
    before = file.read_bytes()
    with locked(file), pytest.raises(StorageError, match="locked by another program"), occupy(file.parent):
        pass
    assert file.read_bytes() == before


@POSIX
def test_a_full_disk_at_start_up(file):
    before = file.read_bytes()
    with full_disk(), pytest.raises(StorageError, match="disk is not full"), occupy(file.parent):
        pass
    assert file.read_bytes() == before


@contextmanager
def full(game):
    """SQLite reports its own cap on pages just as it does a full disk."""
    game.database.query("VACUUM")
    game.database.query("PRAGMA max_page_count = 1")
    yield
    game.database.query("PRAGMA max_page_count = 1000000")


@contextmanager
def read_only(game):
    game.database.query("PRAGMA query_only = ON")
    yield
    game.database.query("PRAGMA query_only = OFF")


@contextmanager
def newer(game):
    [(version,)] = game.database.query("PRAGMA user_version")
    sql(game.database.file.path, "PRAGMA user_version = 999")
    yield
    sql(game.database.file.path, f"PRAGMA user_version = {version}")


@contextmanager
def replaced(game):
    path = game.database.file.path
    ours = path.rename(path.with_name("moved"))
    path.write_text("Another program's file.")
    yield
    assert path.read_text() == "Another program's file."
    ours.replace(path)


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        (full, "disk is full"),
        (lambda game: locked(game.database.file.path), "locked by another program"),
        (read_only, "read-only"),
        (newer, "from a newer Fight or Flight"),
        pytest.param(replaced, "moved, deleted or replaced", marks=POSIX),
    ],
    ids=["full", "locked", "read-only", "newer", "replaced"],
)
def test_trouble_mid_game_refuses_the_click_and_play_goes_on_once_it_is_cured(tmp_path, trouble, words):
    with Game(tmp_path / "calm") as calm, Game(tmp_path / "troubled") as game:
        play(calm, contest)
        rest = play(game, contest, 5)
        before = game.state()
        with trouble(game):
            request = game.tabs[0].answer(*game.find("main", "roll"))
            game.settle()
        code, reason = refusal(request.reply)
        assert code == "storage"
        assert words in reason
        assert game.state() == before
        list(rest)
        assert game.state() == calm.state()


def test_a_spend_whose_acknowledgement_cannot_be_stored_is_made_once(tmp_path):
    with Game(tmp_path / "calm") as calm, Game(tmp_path / "troubled") as game:
        play(calm, contest, 6)
        play(game, contest, 5)
        game.tabs[0].answer(*game.find("main", "roll"))
        game.run(until=lambda step: step.kind == "write")
        with locked(game.database.file.path):
            game.wait(60)
        game.settle()
        assert game.state() == calm.state()


@pytest.mark.parametrize("deleted", [False, True], ids=["next turn", "combat deleted"])
def test_what_foundry_did_while_the_file_was_locked_is_caught_up_with(game, deleted):
    play(game, group_check, 6)
    with locked(game.database.file.path):
        game.foundry.next_turn()
        game.foundry.combat = None if deleted else game.foundry.combat
        game.wait(2 * limits.RETRY_SECONDS)
    game.wait(limits.RETRY_SECONDS)
    assert game.retreat.void if deleted else game.retreat.procedure.runners[1].reached


@pytest.mark.parametrize("where", ["pages", "row"])
def test_damage_mid_game(game, where):
    play(game, contest, 6)
    path = game.database.file.path
    if where == "row":
        game.database.query("UPDATE retreats SET state = substr(state, 1, 100)")
    game.database.query("PRAGMA wal_checkpoint(TRUNCATE)")
    if where == "pages":
        scribble(path, 4096, path.stat().st_size - 4096)
        game.database.query("PRAGMA shrink_memory")
    before = path.read_bytes()
    request = game.tabs[0].request(lambda: {"type": "ask_log"})
    game.run()
    code, reason = refusal(request.reply)
    assert code == "storage"
    assert "is damaged" in reason
    assert path.read_bytes() == before


def test_a_socket_that_has_not_paired_is_not_told_the_path(game):
    code = game.hub.admission.new_code()
    with locked(game.database.file.path):
        reply = Caller(game.hub).hello("new", code=code)
    assert reply["code"] == "storage"
    assert FILE_NAME not in str(reply)
    assert Caller(game.hub).hello("new", code=code)["type"] == "welcome"


def contents(folder):
    """Without the -shm file, which is only an index that SQLite makes afresh."""
    return {file.name: file.read_bytes() for file in folder.iterdir() if not file.name.endswith("-shm")}


@pytest.mark.parametrize("crash", [False, True], ids=["stopped", "with a -wal"])
@pytest.mark.parametrize("length", [0, 1, 99, 511, 512, 4096, 8192, 10_000])
def test_a_cut_file_is_refused_and_nothing_is_touched(file, crash, length):
    folder = crashed(file.parent) if crash else file.parent
    os.truncate(folder / FILE_NAME, length)
    before = contents(folder)
    with pytest.raises(StorageError, match="is damaged"), occupy(folder):
        pass
    assert contents(folder) == before
    with pytest.raises(StorageError, match="is damaged"), reading(folder) as database:
        check_pages(database.connection, folder)
    assert contents(folder) == before


def test_a_file_that_lacks_only_its_last_byte_is_refused(file):
    os.truncate(file, file.stat().st_size - 1)
    with pytest.raises(StorageError, match="is damaged"), occupy(file.parent):
        pass


def test_a_wal_without_its_database_is_kept(file):
    folder = crashed(file.parent)
    (folder / FILE_NAME).unlink()
    before = contents(folder)
    with pytest.raises(StorageError, match="may hold retreats"), occupy(folder):
        pass
    assert contents(folder) == before
