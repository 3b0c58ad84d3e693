"""A migration keeps a backup, and happens whole or not at all. The steps that fail are made up."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from fight_or_flight.hub.storage import copies, schema
from fight_or_flight.hub.storage.database import Database
from fight_or_flight.hub.storage.errors import StorageError
from fight_or_flight.hub.storage.existing_database import reading
from fight_or_flight.hub.storage.file import FILE_NAME
from fight_or_flight.hub.storage.folder import occupy
from tests.service.troubles import POSIX, full_disk

VERSION = len(schema.MIGRATIONS)
BACKUP = f"backup-of-version-{VERSION}.sqlite3"
OLD, NEW = (VERSION, ["Crypt", "Sea"]), (VERSION + 2, ["CRYPT;", "SEA;"])
FIRST_RELEASE = Path(__file__).parents[1] / "fixtures" / "database-0.1.0.sql"


def extend(connection):
    connection.execute("CREATE TABLE later (note)")
    connection.execute("UPDATE worlds SET title = title || ';'")


def shout(connection):
    for world, title in connection.execute("SELECT id, title FROM worlds").fetchall():
        connection.execute("UPDATE worlds SET title = ? WHERE id = ?", (title.upper(), world))


@pytest.fixture
def add_steps():
    yield lambda *steps: schema.MIGRATIONS.extend(steps)
    del schema.MIGRATIONS[VERSION:]


@pytest.fixture
def folder(tmp_path):
    with closing(Database(tmp_path)) as database:
        database.query("INSERT INTO worlds VALUES ('a', 'Crypt', ''), ('b', 'Sea', '')")
    return tmp_path


def state(file):
    with closing(sqlite3.connect(file)) as connection:
        [(version,)] = connection.execute("PRAGMA user_version")
        return version, [title for (title,) in connection.execute("SELECT title FROM worlds ORDER BY id")]


def names(folder):
    return {file.name for file in folder.iterdir()} - {"service.lock"}


def test_steps_run_once_and_the_old_version_is_kept(folder, add_steps):
    add_steps(extend, shout)
    for _ in range(2):
        Database(folder).close()
    assert names(folder) == {FILE_NAME, BACKUP}
    assert (state(folder / FILE_NAME), state(folder / BACKUP)) == (NEW, OLD)


def test_an_earlier_backup_that_differs_is_kept_too(folder, add_steps):
    (folder / BACKUP).write_text("An earlier one.")
    add_steps(extend, shout)
    Database(folder).close()
    assert (folder / BACKUP).read_text() == "An earlier one."
    assert state(folder / f"backup-of-version-{VERSION}-2.sqlite3") == OLD


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (lambda connection: {}["field"], "Nothing was changed"),
        (lambda connection: connection.executescript("SELECT 1"), "not authorized"),
        (lambda connection: connection.execute("UPDATE absent SET a = 1"), "no such table"),
    ],
)
def test_a_step_that_fails_or_commits_changes_nothing_however_often_it_is_tried(
    folder, add_steps, step, words
):
    add_steps(shout, step)
    for _ in range(2):
        with pytest.raises(StorageError, match=words):
            Database(folder)
    assert names(folder) == {FILE_NAME, BACKUP}
    assert state(folder / FILE_NAME) == OLD


@POSIX
def test_with_no_room_for_the_backup_it_does_not_start(folder, add_steps, monkeypatch):
    def write_copy(*arguments, real=copies.write_copy):
        with full_disk():
            real(*arguments)

    monkeypatch.setattr(copies, "write_copy", write_copy)
    add_steps(extend, shout)
    with pytest.raises(StorageError, match="disk is not full"):
        Database(folder)
    assert names(folder) == {FILE_NAME}
    assert state(folder / FILE_NAME) == OLD


def test_a_running_service_keeps_its_version_and_can_be_read_meanwhile(folder, add_steps):
    with occupy(folder):
        add_steps(extend, shout)
        with pytest.raises(StorageError, match="Stop it first"):
            Database(folder)
        with reading(folder) as database:
            assert database.query("SELECT title FROM worlds") == [("CRYPT;",), ("SEA;",)]
    assert names(folder) == {FILE_NAME}
    assert state(folder / FILE_NAME) == OLD


def test_a_given_connection_is_migrated_and_needs_no_file():
    with closing(Database(sqlite3.connect(":memory:"))) as database:
        with pytest.raises(KeyError), database.transaction() as connection:
            connection.execute("INSERT INTO worlds VALUES ('a', 'Crypt', '')")
            raise KeyError
        database.check()
        assert database.query("SELECT * FROM worlds") == []
        assert database.query("PRAGMA user_version") == [(VERSION,)]


# Dies at the given SQL statement or file operation, counted from the start, with no chance to tidy up.
KILLED = """
import os, sqlite3, sys
from pathlib import Path
import filelock
from fight_or_flight.hub.storage.database import Database

def count(*_):
    global left
    left -= 1
    if left == 0:
        os._exit(9)

def connect(*arguments, real=sqlite3.connect, **options):
    connection = real(*arguments, **options)
    connection.set_trace_callback(count)
    return connection

sqlite3.connect = connect
left = -1
sys.addaudithook(lambda event, _: event in ("open", "os.rename", "os.remove") and count())
for line in sys.stdin:
    moment, folder = line.strip().split(" ", 1)
    if not (child := os.fork()):
        left = int(moment)
        Database(Path(folder)).close()
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
"""


def contents(file):
    if not file.exists():
        return None
    with closing(sqlite3.connect(file)) as connection:
        return [*connection.execute("PRAGMA user_version"), *connection.iterdump()]


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork, to kill a hundred processes quickly")
@pytest.mark.parametrize("released", [True, False], ids=["the first release's data", "first start"])
def test_a_kill_at_any_moment_leaves_a_whole_version_and_the_next_start_goes_on(tmp_path, released):
    def laid_out(name):
        (folder := tmp_path / name).mkdir()
        if released:
            with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
                connection.execute("PRAGMA synchronous = OFF")
                connection.executescript(FIRST_RELEASE.read_text("utf-8"))
        return folder

    unharmed = laid_out("unharmed")
    old = contents(unharmed / FILE_NAME)
    Database(unharmed).close()
    new, backup = contents(unharmed / FILE_NAME), "backup-of-version-1.sqlite3"

    seen = []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", KILLED], **pipes) as killer:
        for moment in count(1):
            folder = laid_out(str(moment))
            print(moment, folder, file=killer.stdin, flush=True)
            status = int(killer.stdout.readline())
            seen.append(contents(folder / FILE_NAME))
            assert contents(folder / backup) in (None, old)
            Database(folder).close()
            assert (contents(folder / FILE_NAME), contents(folder / backup)) == (new, old)
            assert names(folder) == ({FILE_NAME, backup} if released else {FILE_NAME})
            if status != 9:
                break
    assert status == 0
    assert seen == [old] * seen.count(old) + [new] * seen.count(new)
    assert seen.count(old) > 10
