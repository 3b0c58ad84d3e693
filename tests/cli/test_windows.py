"""What Windows brings: its code pages, Notepad's files, its launcher, and files that others hold open."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from fight_or_flight.hub.storage.database import Database
from fight_or_flight.hub.storage.file import FILE_NAME
from fight_or_flight.install.launcher import launcher_path, write_launcher
from tests.cli.test_launcher import ODD
from tests.service_process import COMMAND

windows = pytest.mark.skipif(os.name != "nt", reason="needs Windows' cmd, or its way of sharing files")
GHOULS = (Path(__file__).parents[2] / "examples" / "ghouls.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("code_page", "name"), [("cp1252", "Zoë ?"), ("cp437", "Zoë ?"), ("cp932", "Zoe 龍")]
)
def test_a_report_is_written_in_any_code_page(tmp_path, code_page, name):
    file = tmp_path / "Mes créatures.json"
    file.write_text(GHOULS.replace("Party", "Zoë 龍"), "utf-8")
    shown = subprocess.check_output(
        [*COMMAND, "odds", file], env=os.environ | {"PYTHONIOENCODING": code_page}
    )
    assert f"{name} fleeing from Ghouls" in shown.decode(code_page)
    assert "???" not in shown.decode(code_page)


def test_each_way_that_notepad_saves(run, tmp_path):
    def odds(encoding):
        (tmp_path / "fuite à Noël.json").write_text(GHOULS, encoding, newline="\r\n")
        return run("odds", '"fuite à Noël.json"', "--json")

    clean = odds("utf-8")
    assert clean.status == 0
    assert odds("utf-8-sig") == odds("utf-16") == clean
    odds("cp1252").refused("save the file as UTF-8", status=2)


def test_a_data_folder_with_signs_that_mean_something_in_an_address(run, tmp_path):
    folder = tmp_path / "Zoë & Łucja #1 100%25"
    assert run("pair", "--data-dir", folder).status == 0
    assert run("backup", folder / "sauvegarde d'été", "--data-dir", folder).status == 0
    assert {FILE_NAME, "sauvegarde d'été"} <= {file.name for file in folder.iterdir()}


@windows
def test_the_launcher_passes_odd_names_through_cmd(home):
    path = launcher_path()
    odd = [each.encode("ascii", "ignore").decode() for each in ODD]  # Wine's cmd ignores `chcp`
    write_launcher(path, ["python", "-c", "import sys, json; print(json.dumps(sys.argv[1:]))", *odd])
    shown = subprocess.check_output(["cmd", "/c", path.name], cwd=path.parent, stdin=subprocess.DEVNULL)
    assert json.loads(shown.splitlines()[0]) == odd  # under Wine, the pause follows a success too


@contextmanager
def held(file, share):
    """As a backup tool or a virus scanner holds a file: others may only read it (1), or not even that (0)."""
    import _winapi

    handle = _winapi.CreateFile(str(file), _winapi.GENERIC_READ, share, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


@windows
@pytest.mark.parametrize("share", [0, 1])
def test_a_database_that_another_program_holds_open(run, data_dir, share):
    Database(data_dir).close()
    before = (data_dir / FILE_NAME).read_bytes()
    with held(data_dir / FILE_NAME, share):
        run("serve", "--port", "0").refused(FILE_NAME, "Close any program that has it open")
        assert run("backup", "copy").status == (0 if share else 1)
    assert (data_dir / FILE_NAME).read_bytes() == before
    assert run("pair").status == 0
