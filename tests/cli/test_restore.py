import errno
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fight_or_flight.hub.storage import schema
from fight_or_flight.hub.storage.database import Database
from fight_or_flight.hub.storage.file import FILE_NAME
from fight_or_flight.hub.storage.lock import LOCK_NAME
from tests.cli.playing import files_in, gm_at


def stored(folder):
    return {name: content for name, content in files_in(folder).items() if not name.endswith(LOCK_NAME)}


def retreats(run, *flags):
    return len(run("history", "--json", *flags).out.splitlines())


@pytest.fixture
def backup(run, data_dir, tmp_path):
    """It holds one retreat."""
    with gm_at(data_dir) as gm:
        gm.contest(20, 1)
    assert run("backup", "friday").status == 0
    return tmp_path / "friday"


def test_it_waits_for_the_service_to_stop_and_can_be_undone_after_a_crash(run, backup, service, data_dir):
    with gm_at(data_dir) as gm:
        gm.contest(1, 20)
    run("restore", backup).refused("already running", "Stop it")
    service.kill()
    assert (data_dir / f"{FILE_NAME}-wal").stat().st_size, "the second retreat is not yet in the main file"
    before = backup.read_bytes()
    done = run("restore", backup)
    [kept] = data_dir.glob("replaced-*")
    assert (done.status, str(kept) in done.out, retreats(run), backup.read_bytes()) == (0, True, 1, before)

    set_aside = files_in(kept)
    assert run("restore", kept / FILE_NAME).status == 0
    assert (retreats(run), files_in(kept), len(list(data_dir.glob("replaced-*")))) == (2, set_aside, 2)


@pytest.mark.parametrize("sides", [("", "-wal", "-shm", "-journal"), ("-wal",)])
def test_a_damaged_database_is_kept_byte_for_byte(run, backup, data_dir, sides):
    (data_dir / FILE_NAME).unlink()
    wreck = {FILE_NAME + side: f"wrecked{side}".encode() * 200 for side in sides}
    for name, content in wreck.items():
        (data_dir / name).write_bytes(content)
    assert run("restore", backup).status == 0
    [kept] = data_dir.glob("replaced-*")
    assert (files_in(kept), retreats(run)) == (wreck, 1)


def test_a_read_only_backup_makes_a_private_database_on_a_new_computer(run, backup, tmp_path):
    backup.chmod(0o444)
    done = run("restore", backup, "--data-dir", "new/data")
    assert ("replaced" in done.out, retreats(run, "--data-dir", "new/data")) == (False, 1)
    assert list(stored(tmp_path / "new/data")) == [FILE_NAME]
    if os.name == "posix":
        assert (tmp_path / "new/data" / FILE_NAME).stat().st_mode & 0o777 == 0o600


def test_an_older_backup_keeps_its_version_for_going_back_to_that_release(run, data_dir, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old", isolation_level=None)) as old:
        schema.run_steps(old, 0, 1)
    assert run("restore", "old").status == 0
    with closing(sqlite3.connect(data_dir / FILE_NAME)) as restored:
        assert schema.stored_version(restored, "") == 1
    Database(data_dir).close()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: b"", "is damaged"),
        (lambda data: b"my notes" * 200, "is damaged"),
        (lambda data: data[:-1], "is damaged"),
        (lambda data: data[:-4096], "is damaged"),
        (lambda data: data[:4096] + b"\xff" * 4096 + data[8192:], "is damaged"),
        (lambda data: data[:63] + b"\x63" + data[64:], "from a newer"),  # the header's user_version
        (lambda data: data[:68] + b"mine" + data[72:], "another program"),  # the header's application_id
    ],
)
def test_a_bad_backup_changes_nothing(run, backup, tmp_path, spoil, words):
    backup.write_bytes(spoil(backup.read_bytes()))
    before = stored(tmp_path)
    run("restore", backup).refused(backup, words)
    assert stored(tmp_path) == before


def test_what_is_no_backup_is_named(run, backup, data_dir):
    run("restore", "typo").refused("There is no file")
    run("restore", data_dir).refused("There is no file")
    run("restore", data_dir / FILE_NAME).refused("is the live database")


def test_a_failure_at_the_last_step_puts_the_old_database_back(run, backup, data_dir, tmp_path, monkeypatch):
    def fail(draft, _):
        raise OSError(errno.EIO, "The disk failed", str(draft))

    (data_dir / f"{FILE_NAME}-wal").write_bytes(b"newest")
    before = stored(tmp_path)
    monkeypatch.setattr(Path, "replace", fail)
    run("restore", backup).refused("The disk failed")
    assert (stored(tmp_path), list(data_dir.glob("replaced-*"))) == (before, [])
