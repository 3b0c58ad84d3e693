"""A second environment, with each dependency at the lowest version that pyproject.toml allows."""

import os
import re
import sys
import tomllib

from start import ROOT, run_or_exit, when_changed

_PROJECT = ROOT / "pyproject.toml"
_VENV = ROOT / ".venv-lowest"
# No test needs these, and their own dependencies would hold ours above the floor.
_LINTERS = ("import-linter", "mypy", "ruff")


def at_floor(requirement: str) -> str:
    """`rich>=14,<15` gives `rich==14`. An exact pin makes pip fail on a floor that cannot be had."""
    wanted, semicolon, condition = requirement.partition(";")
    name = re.split(r"[<>=!~]", wanted)[0].strip()
    if not (floor := re.search(r"[>=~]=\s*([^,\s]+)", wanted)):
        sys.exit(f"pyproject.toml gives {name} no lowest version. Add one, as in {name}>=1.2.")
    return f"{name}=={floor[1]}{semicolon}{condition}"


def install() -> str:
    """Returns the environment's Python."""
    python = str(_VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    project = tomllib.loads(_PROJECT.read_text("utf-8"))["project"]
    floors = [at_floor(each) for each in project["dependencies"]]
    tools = [each for each in project["optional-dependencies"]["dev"] if not each.startswith(_LINTERS)]

    def pip() -> None:
        print(f"Installing into {_VENV.name}: {' '.join(floors)}", flush=True)
        run_or_exit([sys.executable, "-m", "venv", "--clear", str(_VENV)], f"Could not make {_VENV.name}.")
        command = [python, "-m", "pip", "install", "--quiet", "--no-compile", "--editable", "."]
        advice = "Could not install the lowest versions. If they conflict, raise a floor in pyproject.toml."
        run_or_exit([*command, *floors, *tools], advice)

    when_changed(_PROJECT, _VENV / "installed", pip)
    return python
