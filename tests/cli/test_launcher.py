import json
import os
import re
import subprocess
import sys

import pytest

from fight_or_flight.hub.errors import ServiceError
from fight_or_flight.install.launcher import Launcher, LaunchSettings, launcher_path, write_launcher

ODD = ['--user=Zoë "龍" O\'Hara', "$HOME `id` & | ; (x) <y> ^ !z!", "100%u %PATH%", "C:\\a b\\", '\\"']

posix = pytest.mark.skipif(os.name == "nt", reason="it needs sh")


def double_click(path):
    if path.suffix == ".command":
        return [path]
    # The Desktop Entry Specification: undo the value's escapes, split at quotes, and read the field codes.
    [line] = re.findall(r"^Exec=(.*)", path.read_text(), re.MULTILINE)
    line = re.sub(r"\\(.)", lambda escape: {"\\": "\\"}[escape[1]], line)
    words = re.findall(r'"((?:[^"\\`$]|\\["\\`$])*)"|(\S+)', line)
    words = [bare or re.sub(r"\\(.)", r"\1", quoted) for quoted, bare in words]
    return [re.sub("%(.?)", lambda code: {"%": "%"}[code[1]], word) for word in words]


@posix
@pytest.mark.parametrize("platform", ["darwin", "linux"])
def test_odd_paths_and_names_arrive_as_they_are(home, platform):
    program = home / "my $tools 100% 'é'"
    program.symlink_to(sys.executable)
    path = launcher_path(platform)
    write_launcher(path, [str(program), "-c", "import sys, json; print(json.dumps(sys.argv[1:]))", *ODD])
    done = subprocess.run(double_click(path), stdin=subprocess.DEVNULL, capture_output=True, check=True)
    assert json.loads(done.stdout) == ODD


@posix
@pytest.mark.parametrize("platform", ["darwin", "linux"])
def test_after_an_error_the_window_waits_for_enter(home, platform):
    path = launcher_path(platform)
    write_launcher(path, [str(home / "uninstalled")])
    (home / "keys").write_bytes(b"\nunread")
    with (home / "keys").open("rb", buffering=0) as keys:
        done = subprocess.run(double_click(path), stdin=keys, capture_output=True)
        assert keys.read() == b"unread"
    assert b"Press Enter" in done.stdout


def test_the_windows_launcher_quotes_for_cmd_and_pauses_after_an_error(home):
    path = launcher_path("win32")
    write_launcher(path, ["C:\\Zoë & 100%\\python.exe", '--user=a "b" !c!', "--data-dir=D:\\"])
    *before, command, end = path.read_bytes().decode().split("\r\n")
    assert command == '"C:\\Zoë & 100%%\\python.exe" "--user=a ""b"" !c!" "--data-dir=D:\\\\" || pause'
    assert {"chcp 65001 >nul", "setlocal DisableDelayedExpansion"} < set(before)
    assert (path.name, end) == ("Fight or Flight.cmd", "")


def test_the_windows_launcher_names_the_home_folder_by_its_variable(home):
    path = launcher_path("win32")
    write_launcher(path, [str(home / "python.exe")])
    assert f'"%USERPROFILE%{os.sep}python.exe" || pause' in path.read_text("utf-8")


@pytest.mark.parametrize("platform", ["win32", "darwin", "linux"])
def test_a_launcher_is_read_back_as_it_was_written(home, platform):
    path = launcher_path(platform)
    for odd in ODD:
        settings = LaunchSettings(url=odd, user=odd, port=1, data_dir=home / odd)
        assert Launcher(path).write(settings) is None
        assert Launcher(path).settings() == settings
    path.write_bytes(b"\xff my own")
    assert Launcher(path).settings() is None


def test_a_line_break_cannot_add_a_command(home):
    with pytest.raises(ServiceError, match="line break"):
        write_launcher(launcher_path("win32"), ["python", "--user=a\r\necho b"])


def test_with_no_desktop_it_goes_in_the_home_folder(home):
    (home / "Desktop").rmdir()
    assert launcher_path().parent == home
