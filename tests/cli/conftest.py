"""`run` and `home` give a test its own home folder, and none of the user's FOF_ variables."""

import os
import sys
from typing import NamedTuple

import pytest

from fight_or_flight.cli import main
from tests.service_process import ServiceProcess

_PERSONAL = ("FOF_", "XDG_", "FOUNDRY_VTT_", "FORCE_COLOR", "TTY_COMPATIBLE")


class Done(NamedTuple):
    status: int
    out: str
    err: str

    def refused(self, *words, status=1):
        """It failed, with one line that has these words."""
        assert self.status == status, self
        assert len(self.err.splitlines()) == 1, self.err
        assert all(str(each) in self.err for each in words), self.err

    def misused(self, *words):
        self.refused(*words, "For help: ", status=2)
        assert self.err.endswith(" --help\n"), self.err


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(_PERSONAL)]:
        monkeypatch.delenv(name)
    folder = tmp_path / "home"
    (folder / "Desktop").mkdir(parents=True)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("LOCALAPPDATA", str(folder / "AppData" / "Local"))
    monkeypatch.setenv("FOF_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "110")
    # On Windows the desktop does not follow the variables.
    monkeypatch.setattr("fight_or_flight.install.launcher.user_desktop_path", lambda: folder / "Desktop")
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture
def data_dir(tmp_path, home):
    return tmp_path / "data"


@pytest.fixture
def run(home, capsys, monkeypatch):
    """The real entry point, in this process, since a new one takes a second to start."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["fight-or-flight", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main()
        return Done(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def service(data_dir):
    with ServiceProcess(data_dir) as process:
        yield process
