"""`package`, `demo`, and every command's help."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from fight_or_flight import bundle
from fight_or_flight.cli import COMMANDS
from tests.cli.playing import files_in
from tests.cli.test_serve import unzipped

REFERENCE = Path(__file__).parents[2] / "docs" / "reference" / "commands.md"


def test_package_writes_the_whole_module_with_its_manifest_at_the_root(run, tmp_path, home):
    assert str(tmp_path / "module.zip") in run("package").out
    files = unzipped((tmp_path / "module.zip").read_bytes())
    assert files == files_in(bundle.FOLDER)
    manifest = json.loads(files["module.json"])
    assert {*manifest["esmodules"], manifest["styles"][0]["src"], manifest["languages"][0]["path"]} < set(
        files
    )
    assert run("package").status == run("package", "--output", "~").status == 0
    assert unzipped((home / "module.zip").read_bytes()) == files


@pytest.mark.parametrize(
    "files", [{}, {"map.png": ""}, *({"module.json": each} for each in ('{"id": "b"}', "[]", "{"))]
)
def test_package_keeps_a_zip_that_is_not_ours(run, tmp_path, files):
    with zipfile.ZipFile(tmp_path / "module.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    before = files_in(tmp_path)
    run("package").refused("not a zip of this module")
    assert files_in(tmp_path) == before


def test_the_manifest_claims_no_foundry_that_it_has_not_run_in():
    assert "verified" not in bundle.manifest()["compatibility"]


def test_package_keeps_any_other_file(run, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    run("package", "--output", "notes.txt").refused("not a zip")
    run("package", "--output", "nowhere/module.zip").refused("cannot be written")
    assert files_in(tmp_path) == {"notes.txt": b"mine"}


@pytest.mark.parametrize(("faces", "headline"), [([20, 1], "Clean escape"), ([1, 20], "Cut off")])
def test_demo_plays_its_dice_to_a_card_and_keeps_nothing(run, tmp_path, monkeypatch, faces, headline):
    dice = iter(faces)
    monkeypatch.setattr("random.randint", lambda *_: next(dice))
    done = run("demo")
    assert re.search(r"Chance to escape: \d", done.out)
    assert headline in done.out
    assert (done.status, files_in(tmp_path)) == (0, {})


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_in_the_help_is_in_the_reference(run, command):
    done = run(command, "--help")
    assert done.out.startswith(f"Usage: fight-or-flight {command}")
    [row] = re.findall(rf"^\| `{command}\b.*", REFERENCE.read_text(encoding="utf-8"), re.MULTILINE)
    flags = r"--[a-z-]+"
    assert set(re.findall(flags, done.out)) == set(re.findall(flags, row))
