"""Mistakes on the command line, and the commands that advice prints."""

import os
import re
import subprocess
import sys

import pytest

from fight_or_flight import bundle
from fight_or_flight.cli.console.invocation import quoted, typed
from fight_or_flight.server.config import default_data_dir
from fight_or_flight.server.direct.page import page
from tests.cli.playing import files_in


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("install --foundry-data My Games", '"Games". If a path or a name has a space'),
        ("backup my copy", "put all of it in quotes"),
        ("odds my fight.json", 'in quotes: "my fight.json"'),
        ("package x.zip", "Did you mean --output x.zip?"),
        ("demo now", 'what to do with "now"'),
        ("serve --port abc", '--port must be a whole number up to 65535, such as 8720, not "abc"'),
        ("serve --port 99999", "--port must be a whole number up to 65535"),
        ("serve --port", "--port needs a value"),
        ("unpair --browser one", '--browser must be a whole number, not "one"'),
        ("doctor --port 1 --port 2", "Give --port only once"),
        ("doctor --port 0", "only for serve"),
        ("install --hosted --port 0", "only for serve"),
        ("install --hosted=maybe", "--hosted takes no value"),
        ("connect vtt.example", "connect needs --user"),
        ("backup", "backup needs FILE"),
        ("instal", 'did you mean "install"?'),
        ("serve --prot 1", "Did you mean --port?"),
    ],
)
def test_a_slip_gets_one_plain_line_and_changes_nothing(run, tmp_path, line, words):
    (tmp_path / "my fight.json").touch()
    run(*line.split()).misused(words)
    assert files_in(tmp_path) == {"my fight.json": b""}


def test_the_word_help_gives_help(run):
    assert run("help") == run("--help")
    assert run("help", "pair") == run("pair", "--help")


@pytest.mark.skipif(os.name == "nt", reason="it needs sh")
@pytest.mark.parametrize("clone", [True, False])
def test_advice_can_be_typed_in_another_folder(run, tmp_path, monkeypatch, clone):
    project = tmp_path / "Zoë's clone"
    (project / "scripts").mkdir(parents=True)
    if clone:
        (project / "scripts" / "start.py").write_text("import fight_or_flight.__main__")
    monkeypatch.setattr(sys, "prefix", str(project / ".venv"))
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "python3").write_text(f'#!/bin/sh\nexec {quoted(sys.executable)} "$@"')
    (tmp_path / "python3").chmod(0o755)
    run("pair", "--data-dir", "my $data")
    advice = run("worlds", "--data-dir", "my $data").out.partition("with: ")[2]
    done = subprocess.run(advice, shell=True, cwd=project, capture_output=True, text=True)
    assert ("start.py" in advice, "Pairing code" in done.stdout, done.stderr) == (clone, True, "")


def test_advice_leaves_out_only_a_data_folder_that_goes_without_saying(home, monkeypatch):
    assert "--data-dir" in typed("pair", default_data_dir())
    monkeypatch.delenv("FOF_DATA_DIR")
    assert "--data-dir" not in typed("pair", default_data_dir())
    assert [quoted(each, "win32") for each in (r"C:\a", r"C:\a b")] == [r"C:\a", r'"C:\a b"']


def test_cures_offer_enter_first_and_no_command_that_a_clone_lacks():
    catalogue = (bundle.FOLDER / "lang" / "en.json").read_text(encoding="utf-8")
    assert not re.search(r"fight-or-flight \w", catalogue)
    cures = [
        *re.findall(r".*start\.py pair.*", catalogue),
        page(version="", address="", manifest="", download=""),
    ]
    assert len(cures) > 1
    assert all(re.search(r"ress Enter.*start\.py pair", cure, re.DOTALL) for cure in cures)
