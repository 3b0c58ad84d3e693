"""Windows' own Python under Wine, with a copy of the project, all inside `.venv-windows`."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from runtime import vendor
from start import ROOT, run_or_exit, when_changed

PYTHON_VERSION = "3.11"  # the oldest that we support; 3.12 calls CopyFile2, which Wine 8 lacks
WORK = ROOT / ".venv-windows"
WHEELS, DRIVE = WORK / "wheels", WORK / "wine" / "drive_c"
PYTHON = DRIVE / "Python"
HOME = DRIVE / "users" / "Zoë O'Brien & Łucja"
PROJECT = HOME / "My Downloads" / "Fight or Flight"


def on_windows(path: Path) -> str:
    inside = path.is_relative_to(DRIVE)
    return (f"C:/{path.relative_to(DRIVE)}" if inside else f"Z:{path}").replace("/", "\\")


ENVIRONMENT = {
    "PATH": os.environ.get("PATH", ""),
    "HOME": str(WORK),  # or Wine would link its Desktop to the real one
    "LANG": "C.UTF-8",  # for file names; Windows' code pages are then 1252 and 437, as in English
    "USER": HOME.name,
    "WINEPREFIX": str(DRIVE.parent),
    "WINEPATH": f"{on_windows(PYTHON)};{on_windows(PYTHON / 'Library' / 'bin')}",
    "WINEDEBUG": "-all",
    # No offer of .NET, no menu entries, and no debugger that waits after a crash.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
    "PIP_NO_INDEX": "1",
    "PIP_FIND_LINKS": f"file:///Z:{WHEELS.as_uri().removeprefix('file://')}",
}


def run(*command: str) -> int:
    """Through pipes, since Windows' Python cannot use a Linux file as a standard stream."""
    with subprocess.Popen(
        ["wine", *command],
        cwd=PROJECT,
        env=ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="cp1252",
        errors="replace",
    ) as process:
        assert process.stdin and process.stdout
        process.stdin.close()
        for line in process.stdout:
            print(line, end="", flush=True)
    return process.returncode


def install_python() -> None:
    ready = WORK / f"python-{PYTHON_VERSION}"
    if ready.exists():
        return
    WORK.mkdir(exist_ok=True)
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=ENVIRONMENT, check=True)
    shutil.rmtree(PYTHON, ignore_errors=True)
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(PYTHON), "--platform", "win-64"]
    packages = ["--override-channels", "--channel", "conda-forge", f"python={PYTHON_VERSION}"]
    run_or_exit([*create, *packages], "Could not download Windows' Python.")
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # Linux's place for packages, which Wine takes for Lib
    ready.touch()


def supply_random_numbers() -> None:
    """pydantic calls Windows 10's ProcessPrng, which Wine 8 lacks. An older function does the same job."""
    library = DRIVE / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        exports = WORK / "bcryptprimitives.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        link = ["ld", "-m", "i386pep", "--shared", "--entry", "0", str(exports), "-o", str(library)]
        run_or_exit(link, "Could not make bcryptprimitives.dll. Use a newer Wine, which has it.")


def download_wheels() -> None:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wanted = [
        *settings["build-system"]["requires"],
        *settings["project"]["dependencies"],
        *settings["project"]["optional-dependencies"]["dev"],
        "editables",  # hatchling asks for it only during the install
        "colorama",  # needed on Windows alone, which pip overlooks when it runs on Linux
    ]
    target = ["--only-binary", ":all:", "--platform", "win_amd64", "--python-version", PYTHON_VERSION]
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", str(WHEELS), *target, *wanted]
    run_or_exit(command, "Could not download the packages for Windows.")


def copy_project() -> None:
    """What git would commit. The copy's `.venv` is kept from the last run."""
    PROJECT.mkdir(parents=True, exist_ok=True)
    for each in PROJECT.iterdir():
        if each.is_dir() and each.name != ".venv":
            shutil.rmtree(each)
    listed = subprocess.check_output(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT)
    for name in os.fsdecode(listed).split("\0"):
        if (ROOT / name).is_file():
            (PROJECT / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, PROJECT / name)
    # Wine has no network here, so the module's libraries are fetched on this side.
    vendor.update()
    shutil.copytree(vendor.FOLDER, PROJECT / vendor.FOLDER.relative_to(ROOT))


def prepare() -> None:
    for tool in ("wine", "ld", "micromamba"):
        if not shutil.which(tool):
            sys.exit(f"This needs {tool} on PATH. On Debian, install wine, wine64 and binutils.")
    install_python()
    supply_random_numbers()
    when_changed(ROOT / "pyproject.toml", WORK / "downloaded", download_wheels)
    copy_project()
