"""`resolve`, `odds` and `plan`, run as a user runs them."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from fight_or_flight.bundle import version
from fight_or_flight.rules import limits
from tests.rules.build import EXAMPLES, fight, one

PROGRAM = shutil.which("fight-or-flight", path=sysconfig.get_path("scripts"))
TIE = json.dumps(fight([one("Zoë 龍", count=2, conditions=["frightened"])], dice=[15, 10])).encode()
_SETS_COLOUR = ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE")


def run(*arguments, stdin=b"", stdout=subprocess.PIPE, **variables):
    env = {name: value for name, value in os.environ.items() if name not in _SETS_COLOUR}
    env |= {"COLUMNS": "80", "TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | variables
    return subprocess.run([PROGRAM, *arguments], input=stdin, stdout=stdout, stderr=subprocess.PIPE, env=env)


@pytest.mark.parametrize("command", ["odds", "resolve", "plan"])
def test_each_example_gives_one_line_of_json(command):
    done = run(command, *EXAMPLES, "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr) == (0, b"")
    assert [line["file"] for line in lines] == [str(path) for path in EXAMPLES]
    assert {"outcome" in line for line in lines} == {command == "resolve"}


@pytest.mark.parametrize("typed", ["{}/*.json", '"{}/?.json"', "~/[old] fights/*"])
def test_wildcards_and_quotes_that_the_shell_left_in(tmp_path, typed):
    folder = tmp_path / "[old] fights"
    folder.mkdir()
    files = [str(shutil.copy(EXAMPLES[0], folder / name)) for name in ("a.json", "b.json")]
    home = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    done = run("odds", "--json", typed.format(folder), f'"{files[0]}"', folder / "*.txt", **home)
    assert [json.loads(line)["file"] for line in done.stdout.splitlines()] == [*files, files[0]]
    assert (done.returncode, b"no file matches" in done.stderr) == (2, True)


def test_json_keeps_the_warning_of_a_misspelt_condition():
    done = run("odds", "--json", "-", stdin=json.dumps(fight([one(conditions=["paralysed"])])).encode())
    (warning,) = json.loads(done.stdout)["warnings"]
    assert warning.endswith('did you mean "paralyzed"?')
    assert (done.returncode, warning in done.stderr.decode()) == (0, True)


def test_a_target_is_a_chance():
    assert json.loads(run("plan", "-", "--target", "62,5%", "--json", stdin=TIE).stdout)["target"] == "5/8"
    done = run("plan", "--target=50", "-", stdin=TIE)
    assert (done.returncode, b"--target must be a chance from 0 to 1" in done.stderr) == (2, True)


def test_a_dash_is_standard_input():
    done = run("resolve", "--json", "-", stdin=TIE.decode().encode("utf-16"))
    assert json.loads(done.stdout)["outcome"] == "tie"


def test_bad_files_do_not_stop_the_others(tmp_path):
    bad, vast = tmp_path / "bad.json", tmp_path / "vast.json"
    bad.write_text(json.dumps(fight([one("Tor", cr="1/0")])))
    vast.write_bytes(TIE.ljust(limits.FILE_BYTES + 1))
    done = run("odds", "--json", bad, tmp_path / "absent.json", tmp_path, vast, EXAMPLES[0])
    first, absent, folder, too_long = done.stderr.decode().splitlines()
    assert done.returncode == 2
    assert json.loads(done.stdout)["file"] == str(EXAMPLES[0])
    assert first.startswith(f"{bad}: forces[0].creatures[0].cr (Tor): must be a fraction")
    assert "absent.json: cannot be read" in absent
    assert folder.startswith(f"{tmp_path}: cannot be read")
    assert too_long.endswith("limit of 4 MiB")


def test_errors_send_no_escape_codes():
    done = run("odds", "-", stdin=json.dumps(fight(fleeing="a\x1b[2J\nb\x9b")).encode())
    assert done.returncode == 2
    (line,) = done.stderr.decode().splitlines()
    assert line.isprintable()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [(["odds"], b"FILE"), (["odds", "--jsn", "-"], b"Unknown option: --jsn"), (["[/x]\x1b"], rb"[/x]\x1b")],
)
def test_a_wrong_command_line_exits_2(arguments, said):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, b"")
    assert said in done.stderr


def test_help_and_version():
    assert run("--version").stdout.decode().strip() == version()
    assert b"resolve" in run("--help").stdout
    assert b"--json" in run("odds", "--help").stdout


def test_a_pipe_gets_no_colour():
    assert b"\x1b" not in run("odds", "-", stdin=TIE).stdout


@pytest.mark.skipif(
    os.name == "nt", reason="rich colours through the console's own calls, which a pipe lacks"
)
def test_colour_can_be_forced_and_forbidden():
    red = b"\x1b[31m"
    assert red in run("odds", "-", stdin=TIE, FORCE_COLOR="1").stdout
    assert red not in run("odds", "-", stdin=TIE, FORCE_COLOR="1", NO_COLOR="1").stdout


def test_a_console_without_unicode_gets_the_nearest_characters():
    done = run("resolve", "-", stdin=TIE, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"(Zoe ? x2)" in done.stdout
    assert b"##.." in done.stdout


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe in another way")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_pipe_closed_early_is_no_traceback(options):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = run("odds", *EXAMPLES, *options, stdout=pipe)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_command_imports_neither_rich_nor_the_other_commands():
    script = (
        "import sys, atexit; atexit.register(lambda: print(*sys.modules)); import fight_or_flight.cli as c"
    )
    command = [sys.executable, "-c", f"{script}; c.main()", "odds", "--json", "-"]
    loaded = set(subprocess.run(command, input=TIE, capture_output=True, check=True).stdout.decode().split())
    assert "fight_or_flight.cli.commands.encounters" in loaded
    assert loaded.isdisjoint(
        {"rich", "fight_or_flight.cli.reports.result", "fight_or_flight.cli.commands.serve"}
    )
