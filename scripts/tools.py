"""Installs what the checks need: Python's and Node's packages, Chromium and, in CI, nginx."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from start import ROOT, install, program, run_or_exit, when_changed


def node_tool(name: str) -> str:
    # The full path, since on Windows these are .cmd files that a bare name does not find.
    return shutil.which(name) or sys.exit(f"The checks need Node 20 or newer, and {name} is not on PATH.")


def install_node_packages() -> None:
    command = [node_tool("npm"), "ci", "--no-audit", "--no-fund"]
    stamp = ROOT / "node_modules" / ".installed"
    when_changed(ROOT / "package-lock.json", stamp, lambda: run_or_exit(command, "npm ci failed."))


def apt_install(package: str) -> bool:
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return False
    sudo = ["sudo"] if os.geteuid() and shutil.which("sudo") else []
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"])
    return subprocess.call([*apt, "install", "--yes", "--no-install-recommends", package]) == 0


def install_nginx() -> None:
    # Only in CI, since the package starts a web server. Without nginx, the proxy's test is skipped.
    if os.environ.get("CI") and not shutil.which("nginx"):
        apt_install("nginx-light")


def install_chromium() -> bool:
    # The tests prefer Debian's headless build, which opens pages sooner, so CI gets it in any case.
    shell = "chromium-headless-shell"
    other = shutil.which("chromium") or shutil.which("chromium-browser")
    if shutil.which(shell) or (other and not os.environ.get("CI")):
        return True
    return apt_install(shell) or bool(other) or apt_install("chromium")


def install_all() -> None:
    """pip, npm and apt side by side, since each spends much of its time waiting."""
    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(install, "dev"), pool.submit(install_node_packages)]
        has_chromium = install_chromium()
        install_nginx()
        for job in jobs:
            job.result()
    if not has_chromium:
        command = [program("python"), "-m", "playwright", "install", "chromium"]
        run_or_exit(command, "Could not install Chromium. Put one on PATH as `chromium`, and try again.")
