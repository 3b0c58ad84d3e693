import errno
import io
import json
import os
import sys
from pathlib import Path

import pytest

from fight_or_flight import bundle
from fight_or_flight.install.foundry_folder import NoFoundry, find_data, usual_places
from fight_or_flight.install.launcher import Launcher, launcher_path, write_launcher
from tests.cli.playing import files_in

MODULE = "Data/modules/fight-or-flight"


def make_foundry(folder, options=None):
    (folder / "Data" / "modules" / "other").mkdir(parents=True)
    (folder / "Data" / "modules" / "other" / "module.json").write_text("{}")
    (folder / "Config").mkdir()
    (folder / "Config" / "options.json").write_text(json.dumps(options or {"port": 30000, "dataPath": None}))
    return folder


@pytest.fixture(autouse=True)
def only_places_in_this_home(home, monkeypatch):
    def places(platform=sys.platform):
        return [place for place in usual_places(platform) if place.is_relative_to(home)]

    monkeypatch.setattr("fight_or_flight.install.foundry_folder.usual_places", places)


@pytest.fixture
def foundry(home):
    return make_foundry(usual_places()[0])


@pytest.fixture
def old(foundry):
    (foundry / MODULE).mkdir()
    (foundry / MODULE / "module.json").write_text('{"id": "fight-or-flight", "version": "0.0.1"}')
    (foundry / MODULE / "dropped.mjs").write_text("old")
    return foundry


@pytest.fixture
def type_in(monkeypatch):
    def type_in(*lines):
        keyboard = io.StringIO("".join(f"{line}\n" for line in lines))
        keyboard.isatty = lambda: True
        monkeypatch.setattr(sys, "stdin", keyboard)

    return type_in


@pytest.mark.parametrize(
    ("platform", "place"),
    [
        ("win32", "AppData/Local/FoundryVTT"),
        ("darwin", "Library/Application Support/FoundryVTT"),
        ("linux", ".local/share/FoundryVTT"),
        ("linux", "FoundryVTT"),
    ],
)
def test_it_finds_each_systems_folder_and_follows_a_move(home, tmp_path, platform, place):
    with pytest.raises(NoFoundry) as missing:
        find_data(platform=platform)
    assert str(home / place) in str(missing.value)
    make_foundry(home / place)
    assert find_data(platform=platform) == home / place / "Data"
    moved = make_foundry(tmp_path / "Zoë's games")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        options = json.dumps({"dataPath": str(moved)}, ensure_ascii=False)
        (home / place / "Config" / "options.json").write_text(options, encoding)
        assert find_data(platform=platform) == moved / "Data"


@pytest.mark.parametrize(
    "typed",
    ["{}", "{}/", "{}/Data", "{}/Data/modules/", "{}/Data/modules/other", '"{}"', '{}" ', "'{}'", "~/my vtt"],
)
def test_the_folder_may_be_given_as_people_give_it(run, home, foundry, typed):
    given = make_foundry(home / "my vtt")
    assert run("install", "--foundry-data", typed.format(given)).status == 0
    assert files_in(given / MODULE) == bundle.files()
    assert not (foundry / MODULE).exists()


def test_foundrys_own_variable_is_followed(foundry, tmp_path, monkeypatch):
    monkeypatch.setenv("FOUNDRY_VTT_DATA_PATH", str(make_foundry(tmp_path / "elsewhere")))
    assert find_data() == tmp_path / "elsewhere" / "Data"


def test_a_wrong_folder_is_named_and_left_alone(run, tmp_path):
    run("install").refused("Looked in", usual_places()[0], "--foundry-data", "--hosted")
    run("install", "--foundry-data", "typo").refused("does not exist")
    (tmp_path / "Data" / "Foundry app").mkdir(parents=True)
    run("install", "--foundry-data", "Data/Foundry app").refused("has no Data folder")
    assert files_in(tmp_path) == {}


@pytest.mark.parametrize(
    ("options", "words"),
    [('{"dataPath": "/unplugged/disk"}', "/unplugged/disk"), ('{"dataPath": 5}', "not there"), ("{", "JSON")],
)
def test_a_move_that_cannot_be_followed_does_not_fall_back_on_the_old_folder(run, foundry, options, words):
    (foundry / "Config" / "options.json").write_text(options)
    run("install").refused("options.json", words)
    assert not (foundry / MODULE).exists()


def test_a_releases_module_keeps_the_python_that_built_in_worlds_need(run, old):
    (old / MODULE / "runtime").mkdir()
    before = files_in(old / MODULE)
    assert "Update it from Foundry" in run("install").out
    assert files_in(old / MODULE) == before


def test_an_update_replaces_the_module_and_touches_nothing_else(run, old, tmp_path):
    prefix = f"{(old / MODULE).relative_to(tmp_path).as_posix()}/"
    others = {name: content for name, content in files_in(tmp_path).items() if not name.startswith(prefix)}
    done = run("install")
    assert "in place of 0.0.1" in done.out
    assert "Manage Modules" in done.out
    assert files_in(tmp_path) == others | {prefix + name: content for name, content in bundle.files().items()}
    assert sorted(path.name for path in (old / MODULE).parent.iterdir()) == ["fight-or-flight", "other"]
    assert "already installed" in run("install").out
    for name in ("lang/en.json", "module.json"):
        (old / MODULE / name).write_text(json.dumps({"version": bundle.version()}))
        run("install")
        assert files_in(old / MODULE) == bundle.files()


def fail_calls(monkeypatch, method, numbers, error):
    real, calls = getattr(Path, method), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) in numbers:
            raise error
        return real(*arguments)

    monkeypatch.setattr(Path, method, failing)


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
@pytest.mark.parametrize(("method", "number"), [("write_bytes", 9), ("rename", 1), ("rename", 2)])
def test_a_failure_at_any_step_leaves_the_old_module_whole(run, old, monkeypatch, method, number, error):
    before = files_in(old)
    fail_calls(monkeypatch, method, {number}, error)
    done = run("install")
    if isinstance(error, OSError):
        done.refused("No space", "Nothing was changed")
    assert done.status
    assert files_in(old) == before


def test_an_old_module_that_cannot_be_put_back_is_kept_and_named(run, old, monkeypatch):
    fail_calls(monkeypatch, "rename", {2, 3}, OSError(errno.EACCES, "Denied"))
    done = run("install")
    [kept] = old.rglob("dropped.mjs")
    done.refused(kept.parent)


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_developers_link_is_left_alone(run, foundry, tmp_path):
    (tmp_path / "work").mkdir()
    (foundry / MODULE).symlink_to(tmp_path / "work")
    run("install").refused("is a link")
    assert (foundry / MODULE).is_symlink()


@pytest.mark.parametrize(("answers", "made"), [([""], True), (["what", "YES"], True), (["n"], False)])
def test_it_offers_a_launcher(run, foundry, data_dir, type_in, answers, made):
    type_in(*answers)
    done = run("install", "--port", "9001")
    assert (done.status, launcher_path().exists(), "double-click" in done.out) == (0, made, made)
    assert "127.0.0.1:9001" in done.out
    if made:
        assert all(
            each in launcher_path().read_text("utf-8") for each in ("serve", "--port=9001", data_dir.name)
        )


def test_a_hosted_game_gets_a_launcher_with_no_password_which_an_update_keeps(run, type_in, monkeypatch):
    monkeypatch.setenv("FOF_FOUNDRY_PASSWORD", "swordfish")
    type_in("", "y", "https://vtt.example/game?key=swordfish", "Ferry")
    assert run("install").status == 0
    written = launcher_path().read_text("utf-8")
    assert all(each in written for each in ("connect", "https://vtt.example/game", "--user=Ferry"))
    assert "swordfish" not in written
    make_foundry(usual_places()[0])
    type_in("")
    assert run("install").status == 0
    assert launcher_path().read_text("utf-8") == written


def test_the_launchers_flags_need_no_questions(run, home):
    run("install", "--connect", "https://vtt.example").misused("--user NAME")
    done = run("install", "--connect", "https://gm:swordfish@vtt.example", "--user", "Ferry")
    done.refused("password")
    assert "swordfish" not in done.err
    assert files_in(home) == {}
    assert "package" in run("install", "--connect", "vtt.example", "--user", "Ferry").out
    assert "--user=Ferry" in launcher_path().read_text("utf-8")
    assert run("install", "--hosted").status == 0
    assert "--port=8720" in launcher_path().read_text("utf-8")
    launcher_path().write_text("my own")
    run("install", "--hosted").refused("not a launcher that this command made")
    assert list(files_in(home).values()) == [b"my own"]


def test_a_kept_launcher_decides_the_advice(run, foundry, type_in):
    run("install", "--launcher", "--port", "9001")
    assert "127.0.0.1:9001" in run("install").out
    type_in("n")
    out = run("install", "--port", "8750").out
    assert ("127.0.0.1:9001" in out, "8750" in out, "again with --launcher" in out) == (True, False, True)
    run("install", "--connect", "vtt.example", "--user", "Ferry")
    assert "pick the service's user" in run("install", "--no-launcher").out


def test_a_replaced_launcher_keeps_what_is_not_given_again(run, foundry, tmp_path, monkeypatch):
    monkeypatch.delenv("FOF_DATA_DIR")
    connect = ["connect", "vtt.example", "--user=Ferry"]
    for flags, command in [
        ("--port 9001 --data-dir mine", ["serve", "--port=9001"]),
        ("", ["serve", "--port=9001"]),
        ("--hosted", ["serve", "--port=9001"]),
        ("--connect vtt.example --user Ferry", connect),
        ("", connect),
        ("--port 9002", ["serve", "--port=9002"]),
    ]:
        assert run("install", "--launcher", *flags.split()).status == 0
        assert Launcher(launcher_path()).settings().arguments() == [
            *command,
            f"--data-dir={tmp_path / 'mine'}",
        ]
        assert all(each in launcher_path().read_text("utf-8") for each in command)


def test_the_port_variable_does_not_end_a_launchers_connect(run, foundry, monkeypatch):
    run("install", "--connect", "vtt.example", "--user", "Ferry")
    monkeypatch.setenv("FOF_PORT", "9001")
    assert "pick the service's user" in run("install", "--launcher").out


def test_an_earlier_releases_launcher_is_left_alone_or_kept_and_shown(run, foundry, type_in):
    path = launcher_path()
    write_launcher(path, ["python", "-m", "fight_or_flight", "serve", "--port=9001", "--data-dir=crypts"])
    earlier = path.read_bytes()
    type_in("")
    assert "double-click" in run("install").out
    assert files_in(path.parent) == {path.name: earlier}

    out = run("install", "--launcher").out
    kept = path.with_stem("Fight or Flight (old)")
    assert kept.read_bytes() == earlier
    assert all(each in out for each in (str(kept), "--port=9001", "--data-dir=crypts", "--port=8720"))
    assert "(old)" not in run("install", "--launcher", "--port", "9001").out


def test_ctrl_d_at_a_question_accepts_nothing(run, foundry, type_in):
    type_in()
    assert (run("install").status, launcher_path().exists()) == (130, False)


def test_a_hosted_games_update_asks_only_whether_to_replace_its_launcher(run, type_in):
    run("install", "--connect", "vtt.example", "--user", "Ferry")
    type_in("", "")
    assert "pick the service's user" in run("install").out


def test_a_typo_at_a_question_is_asked_again(run, tmp_path, type_in):
    type_in("typo", "", "y", "ftp://vtt.example", "vtt.example", "", "Ferry")
    done = run("install")
    assert (done.status, len(done.err.splitlines())) == (0, 2)
    assert "--user=Ferry" in launcher_path().read_text("utf-8")
    type_in("typo", make_foundry(tmp_path / "my vtt"), "n")
    assert "does not exist" in run("install").err
    assert files_in(tmp_path / "my vtt" / MODULE) == bundle.files()


def test_a_folder_that_may_not_be_entered_gives_one_line(run, foundry, type_in, monkeypatch):
    exists = Path.exists

    def guarded(path):  # the tests may run as root, whom no folder stops
        if path == launcher_path():
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return exists(path)

    monkeypatch.setattr(Path, "exists", guarded)
    assert run("install", "--no-launcher").status == 0
    run("install", "--launcher").refused("Permission denied", launcher_path())
    type_in("y")
    run("install").refused("Permission denied", launcher_path())
