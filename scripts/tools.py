"""Installs what the checks need: Python's and Node's packages, Chromium and, in CI, nginx."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from start import ROOT, VENV, program, run_or_exit, when_changed

PROJECT = ROOT / "pyproject.toml"
_UV = "uv==0.13.15"


def install_python_packages(venv: Path, wanted: list[str], advice: str) -> str:
    """Makes the environment if need be, and returns its Python."""
    python = str(venv / Path(program("python")).relative_to(VENV))

    def install() -> None:
        print(f"Installing into {venv.name} ...", flush=True)
        if not (venv / Path(program("pip")).relative_to(VENV)).exists():
            hint = f"Could not make {venv.name}. On Debian or Ubuntu, install python3-venv and try again."
            run_or_exit([sys.executable, "-m", "venv", "--clear", str(venv)], hint)
        pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        run_or_exit([*pip, _UV], advice)
        # uv needs a tenth of pip's time, but only pip knows of a mirror that is named in pip's settings.
        if subprocess.call([python, "-m", "uv", "pip", "install", "--quiet", *wanted], cwd=ROOT):
            run_or_exit([*pip, *wanted], advice)

    when_changed(PROJECT, venv / "installed-dev", install)
    return python


def node_tool(name: str) -> str:
    # The full path, since on Windows these are .cmd files that a bare name does not find.
    return shutil.which(name) or sys.exit(f"The checks need Node 20 or newer, and {name} is not on PATH.")


def install_node_packages() -> None:
    command = [node_tool("npm"), "ci", "--no-audit", "--no-fund"]
    stamp = ROOT / "node_modules" / ".installed"
    when_changed(ROOT / "package-lock.json", stamp, lambda: run_or_exit(command, "npm ci failed."))


@cache
def apt_get() -> list[str] | None:
    """The command, with its lists brought up to date, if this system has it."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return None
    sudo = ["sudo"] if os.geteuid() and shutil.which("sudo") else []
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"])
    return apt


def apt_install(package: str) -> bool:
    apt = apt_get()
    return apt is not None and not subprocess.call(
        [*apt, "install", "-y", "--no-install-recommends", package]
    )


def install_nginx() -> None:
    # Only in CI, since the package starts a web server. Without nginx, the proxy's test is skipped.
    if os.environ.get("CI") and not shutil.which("nginx"):
        apt_install("nginx-light")


def install_chromium() -> bool:
    """Whether the system has one now."""
    # The tests prefer Debian's headless build, which opens pages sooner, so CI gets it in any case.
    shell = "chromium-headless-shell"
    other = shutil.which("chromium") or shutil.which("chromium-browser")
    if shutil.which(shell) or (other and not os.environ.get("CI")):
        return True
    return apt_install(shell) or bool(other) or apt_install("chromium")


def install_all() -> None:
    """Side by side, since each installer spends much of its time waiting."""
    advice = "Could not install. Check the network, or delete .venv, and try again."
    with ThreadPoolExecutor() as pool:
        python = pool.submit(install_python_packages, VENV, ["--editable", ".[dev]"], advice)
        node = pool.submit(install_node_packages)
        has_chromium = install_chromium()
        install_nginx()
        python.result()
        node.result()
    if not has_chromium:
        command = [program("python"), "-m", "playwright", "install", "chromium"]
        run_or_exit(command, "Could not install Chromium. Put one on PATH as `chromium`, and try again.")
