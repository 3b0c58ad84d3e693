"""`scripts/start.py`, in a project whose `.venv` holds programs that only say how they were called."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in programs are shell scripts")


@pytest.fixture
def project(tmp_path):
    for folder in ("scripts", ".venv/bin"):
        (tmp_path / folder).mkdir(parents=True)
    shutil.copy(Path(__file__).parents[2] / "scripts" / "start.py", tmp_path / "scripts")
    (tmp_path / "pyproject.toml").write_text("first")
    for name in ("python", "pip", "fight-or-flight"):
        program = tmp_path / ".venv" / "bin" / name
        program.write_text('#!/bin/sh\necho $$ "$@"\nexit "${STATUS:-0}"\n')
        program.chmod(0o755)
    return tmp_path


def start(project, *arguments, status=0):
    command = [sys.executable, project / "scripts" / "start.py", *arguments]
    env = os.environ | {"STATUS": str(status)}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=env
    ) as process:
        return process, *process.communicate()


@pytest.mark.parametrize(
    ("given", "run"),
    [("", "serve"), ("--port 1", "serve --port 1"), ("odds -", "odds -"), ("--version", "--version")],
)
def test_the_command_takes_over_the_process_and_so_gets_its_signals(project, given, run):
    process, output, _ = start(project, *given.split())
    assert output == f"{process.pid} {run}\n"


def test_it_installs_only_until_that_works_and_again_when_the_project_changes(project):
    process, output, errors = start(project, status=1)
    assert (process.returncode, output) == (1, "")
    assert "Could not install" in errors
    assert "pip install" in start(project)[2]
    assert start(project)[2] == ""
    (project / "pyproject.toml").write_text("second")
    assert "pip install" in start(project)[2]


def test_a_folder_with_accents_is_linked_in_a_way_that_any_code_page_reads(project):
    link = project / ".venv" / "Lib" / "site-packages" / "_editable_impl_fight_or_flight.pth"
    link.parent.mkdir(parents=True)
    link.write_text("C:\\Users\\Łucja\\Fight or Flight\\bridge", "utf-8")
    start(project)
    assert (link.parent / link.read_text("ascii").strip()).resolve() == (project / "bridge").resolve()
