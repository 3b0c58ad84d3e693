"""Commands in a read-only folder and on a full disk, and the same commands once that is cured."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from fight_or_flight.hub.storage.database import Database
from fight_or_flight.hub.storage.errors import StorageError
from fight_or_flight.hub.storage.file import FILE_NAME
from fight_or_flight.hub.storage.folder import occupy
from tests.cli.playing import files_in, gm_at
from tests.service.troubles import POSIX, crashed, full_disk, ordinary_user

pytestmark = POSIX
LEFT = pytest.mark.parametrize(
    "sides", [None, ["-wal"], ["-wal", "-shm"]], ids=["stopped", "wal", "wal, shm"]
)


@pytest.fixture
def top(run):
    """Unlike pytest's folders, another user can reach it. That user may be unable to import, so we do."""
    with tempfile.TemporaryDirectory() as name:
        Database(Path(name) / "data").close()
        assert run("backup", "imports", "--data-dir", Path(name) / "data").status == 0
        yield Path(name)


def left_behind(top, sides):
    copy = crashed(top / "data", sides or [])
    return copy if sides else top / "data"


def titles(file):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute("SELECT title FROM worlds").fetchall()


@LEFT
def test_making_the_file_writable_cures_a_failed_start(top, sides):
    folder = left_behind(top, sides)
    for file in folder.glob(f"{FILE_NAME}*"):
        file.chmod(0o400)
    before = files_in(folder)
    with ordinary_user(top):
        with pytest.raises(StorageError, match="write access"), occupy(folder):
            pass
        assert files_in(folder) == before
        (folder / FILE_NAME).chmod(0o600)
        with occupy(folder) as database:
            assert database.query("SELECT title FROM worlds") == [("Late",)]


@LEFT
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o500, 0o400), (0o500, 0o600), (0o700, 0o400)])
def test_a_backup_of_what_is_read_only(run, top, sides, folder_mode, file_mode):
    folder = left_behind(top, sides)
    for file in folder.glob(f"{FILE_NAME}*"):
        file.chmod(file_mode)
    folder.chmod(folder_mode)
    with ordinary_user(top):
        assert run("backup", top / "copy", "--data-dir", folder).err == ""
        assert titles(top / "copy") == [("Late",)]
        folder.chmod(0o700)
        (folder / FILE_NAME).chmod(0o600)
        with occupy(folder) as database:
            assert database.query("SELECT title FROM worlds") == [("Late",)]


@LEFT
def test_a_database_on_a_full_disk_can_be_read(run, top, sides):
    folder = left_behind(top, sides)
    with full_disk():
        done = run("worlds", "--data-dir", folder)
    assert done.out.startswith("Late  (id late)"), done
    with occupy(folder) as database:
        assert database.query("SELECT title FROM worlds") == [("Late",)]


@pytest.mark.parametrize(
    "command", ["history {} --output out/file", "package --output out/file", "backup out/file"]
)
def test_a_full_disk_leaves_no_file_in_the_way_of_a_second_try(run, data_dir, tmp_path, command):
    with gm_at(data_dir) as gm:
        arguments = command.format(gm.contest(20, 1)).split()
    (tmp_path / "out").mkdir()
    with full_disk():
        done = run(*arguments)
    done.refused("cannot be written")
    assert not list((tmp_path / "out").iterdir())
    assert run(*arguments).status == 0
    assert [file.name for file in (tmp_path / "out").iterdir()] == ["file"]


def test_a_full_disk_spares_the_earlier_package(run, tmp_path):
    run("package")
    before = (tmp_path / "module.zip").read_bytes()
    with full_disk():
        done = run("package")
    done.refused("cannot be written")
    assert (tmp_path / "module.zip").read_bytes() == before


def test_a_first_start_on_a_full_disk_leaves_no_empty_database(run, data_dir):
    with full_disk():
        done = run("pair")
    done.refused("disk is not full")
    assert run("pair").status == 0
