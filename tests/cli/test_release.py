"""`scripts/release.py`, and its wheel as a user would have it."""

import importlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from fight_or_flight import bundle
from fight_or_flight.install.module_folder import is_current
from tests.cli.test_serve import get, serving, unzipped

ROOT = Path(__file__).parents[2]
RELEASE = [sys.executable, ROOT / "scripts" / "release.py"]


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def test_a_bad_address_builds_nothing(tmp_path):
    done = subprocess.run(
        [*RELEASE, "--base-url", "files.example", "--output", tmp_path], capture_output=True
    )
    assert (done.returncode, b"http or https" in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


@pytest.fixture
def release(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return importlib.import_module("release")


def test_the_manifest_finds_updates_but_downloads_its_own_version(release):
    home = "https://github.com/gm/flee"
    assert release.links("1.2.3", home, None) == {
        "url": home,
        "manifest": f"{home}/releases/latest/download/module.json",
        "download": f"{home}/releases/download/v1.2.3/module.zip",
        "license": f"{home}/blob/v1.2.3/LICENSE",
        "readme": f"{home}/blob/v1.2.3/README.md",
        "changelog": f"{home}/blob/v1.2.3/CHANGELOG.md",
        "bugs": f"{home}/issues",
    }
    assert release.links("1.2.3", None, f"{home}/releases/latest/download") == release.links(
        "1.2.3", home, None
    )
    assert release.links("1.2.3", None, "https://files.example") == {
        "license": "LICENSE",
        "manifest": "https://files.example/module.json",
        "download": "https://files.example/module-1.2.3.zip",
    }


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize(
    ("origin", "found"),
    [
        ("git@github.com:gm/flee.git", "https://github.com/gm/flee"),
        ("https://gm:secret@github.com/gm/flee.js/", "https://github.com/gm/flee.js"),
        ("https://notgithub.com/gm/flee", None),
    ],
)
def test_the_repository_is_the_workflows_or_the_clones(release, tmp_path, monkeypatch, origin, found):
    output("git", "init", "--quiet", tmp_path)
    output("git", "-C", tmp_path, "remote", "add", "origin", origin)
    monkeypatch.setattr(release, "ROOT", tmp_path)
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    assert release.own_repository() == found
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://code.example")
    monkeypatch.setenv("GITHUB_REPOSITORY", "fork/flee")
    assert release.own_repository() == "https://code.example/fork/flee"


def test_this_version_is_in_the_changelog():
    assert f"\n## {bundle.version()}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("npm"), reason="the runtime is built with Node")
def test_one_command_puts_the_module_with_its_python_into_foundry(tmp_path):
    (tmp_path / "Data").mkdir()
    output(sys.executable, ROOT / "scripts" / "install_module.py", "--foundry-data", tmp_path)
    folder = tmp_path / "Data" / "modules" / "fight-or-flight"
    assert json.loads((folder / "module.json").read_bytes())["flags"] == {
        "fight-or-flight": {"runtime": True}
    }
    assert (folder / "runtime" / "pyodide.asm.wasm").is_file()
    assert is_current(tmp_path / "Data")


@pytest.mark.skipif(not shutil.which("npm"), reason="the runtime is built with Node")
def test_the_release_has_one_version_and_its_wheel_works_outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    dist, version = tmp_path / "dist", bundle.version()
    dist.mkdir()
    (dist / "fight_or_flight-0.0.1-py3-none-any.whl").touch()
    output(*RELEASE, "--repository", "https://code.example/gm/flee/", "--output", dist)
    wheel = f"fight_or_flight-{version}-py3-none-any.whl"
    assert sorted(path.name for path in dist.iterdir()) == [wheel, "module.json", "module.zip"]
    manifest = json.loads((dist / "module.json").read_bytes())
    assert (manifest["version"], manifest["download"]) == (
        version,
        f"https://code.example/gm/flee/releases/download/v{version}/module.zip",
    )
    assert "verified" not in manifest["compatibility"]
    released = unzipped((dist / "module.zip").read_bytes())
    assert json.loads(released["module.json"]) == manifest
    assert manifest["flags"] == {"fight-or-flight": {"runtime": True}}
    assert (dist / "module.zip").stat().st_size <= 12_000_000
    added = released.keys() - bundle.files().keys()
    assert {name for name in added if not name.startswith("runtime/")} == {"LICENSE"}
    assert {
        "runtime/pyodide.asm.wasm",
        "runtime/licences/MPL-2.0.txt",
        "runtime/licences/pydantic.txt",
    } < added
    assert {"vendor/intl-messageformat/index.js", "vendor/noble/ciphers/LICENSE"} < released.keys() - added

    venv.create("env", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": str(tmp_path / "env"), "platbase": str(tmp_path / "env")})
    python, program = (Path(paths["scripts"]) / name for name in ("python", "fight-or-flight"))
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "env", "--disable-pip-version-check"]
    output(*pip, "install", "--no-deps", "--no-index", dist / wheel)
    # Lends our dependencies. That folder's own .pth files are not read, so the checkout stays out.
    (Path(paths["purelib"]) / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    where = output(python, "-c", "from fight_or_flight import bundle; print(bundle.FOLDER)")
    assert Path(where.strip()).is_relative_to(tmp_path)

    with serving("--port", "0", "--data-dir", "data", program=[program]) as server:
        assert json.loads(get(server, "/health")[1])["version"] == version
    output(program, "package")
    assert unzipped((tmp_path / "module.zip").read_bytes()).keys() == released.keys() - added
    assert "Chance to escape" in output(program, "demo")
    example = ROOT / "examples" / "ghouls.json"
    assert "Outnumbered" in output(program, "odds", example)
    assert json.loads(output(program, "resolve", example, "--json"))["outcome"]


@pytest.mark.full
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a clone")
def test_a_copy_from_a_git_url_installs_the_module(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    output(sys.executable, "-m", "pip", "install", "--no-deps", "--target", "site", f"git+{ROOT.as_uri()}")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    where = output(sys.executable, "-c", "from fight_or_flight import bundle; print(bundle.FOLDER)")
    assert Path(where.strip()).is_relative_to(tmp_path)
    (tmp_path / "vtt" / "Data").mkdir(parents=True)
    flags = ["--foundry-data", "vtt", "--data-dir", "data", "--no-launcher"]
    output(sys.executable, "-m", "fight_or_flight", "install", *flags)
    assert (tmp_path / "vtt/Data/modules/fight-or-flight/scripts/main.mjs").is_file()
