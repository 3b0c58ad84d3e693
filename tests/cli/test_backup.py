import os
import sqlite3
import threading
from contextlib import closing

import pytest

from fight_or_flight.hub.storage.database import Database
from fight_or_flight.hub.storage.file import FILE_NAME
from fight_or_flight.protocol import VERSION
from fight_or_flight.protocol.incoming import Hello
from tests.cli.playing import files_in, gm_at
from tests.service_process import ServiceProcess


def test_restore_gives_back_the_backup_even_after_a_crash(run, service, data_dir, tmp_path):
    with gm_at(data_dir) as gm:
        kept = gm.contest(20, 1)
    assert (data_dir / f"{FILE_NAME}-wal").stat().st_size, "the retreat is not yet in the main file"
    assert run("backup", "copy.sqlite3").status == 0
    assert [path.name for path in tmp_path.iterdir() if path.is_file()] == ["copy.sqlite3"]
    if os.name == "posix":
        assert (tmp_path / "copy.sqlite3").stat().st_mode & 0o777 == 0o600
    with gm_at(data_dir) as later:
        later.contest(1, 20)
    service.kill()

    assert run("restore", "copy.sqlite3").status == 0
    with ServiceProcess(data_dir), gm_at(data_dir) as again:
        [line] = run("history", "--json").out.splitlines()
        assert kept in line
        hello = Hello(type="hello", protocol=VERSION, world="crypt", tab="tab", user="gm", token=gm.token)
        assert again.hub.admission.admit(hello).browser == 1


def test_a_copy_taken_during_writes_holds_whole_transactions(run, data_dir, tmp_path):
    Database(data_dir).close()
    started, stop = threading.Event(), threading.Event()

    def write():
        with closing(Database(data_dir)) as database:
            while not stop.is_set():
                with database.transaction() as connection:
                    rows = [("x" * 500,)] * 7
                    connection.executemany(
                        "INSERT INTO browsers VALUES (NULL, '', hex(randomblob(16)), ?, '')", rows
                    )
                started.set()

    writer = threading.Thread(target=write)
    writer.start()
    try:
        started.wait()
        assert [run("backup", f"copy{number}").status for number in range(4)] == [0] * 4
    finally:
        stop.set()
        writer.join()
    for number in range(4):
        with closing(sqlite3.connect(tmp_path / f"copy{number}")) as copy:
            [(rows,)] = copy.execute("SELECT count(*) FROM browsers")
            assert (rows > 0, rows % 7) == (True, 0)
            assert list(copy.execute("PRAGMA integrity_check")) == [("ok",)]


@pytest.mark.parametrize(
    ("target", "words"),
    [
        (f"data/{FILE_NAME}", "live database"),
        (f"home/../data/{FILE_NAME}-wal", "live database"),
        ("data/service.lock", "live database"),
        ("data/service.json", "live database"),
        ("notes.txt", "already exists"),
        ("home", "is a folder"),
        ("nowhere/copy", "does not exist"),
        ("notes.txt/copy", "does not exist" if os.name == "nt" else "cannot be written"),
    ],
)
def test_it_replaces_nothing(run, data_dir, tmp_path, target, words):
    Database(data_dir).close()
    (tmp_path / "notes.txt").write_text("mine")
    before = files_in(tmp_path)
    run("backup", target).refused(words)
    assert files_in(tmp_path) == before


def test_a_damaged_database_is_not_passed_off_as_a_backup(run, data_dir, tmp_path):
    Database(data_dir).close()
    with (data_dir / FILE_NAME).open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)
    run("backup", "copy").refused("is damaged")
    assert not (tmp_path / "copy").exists()
