"""A second environment, with each dependency at the lowest version that pyproject.toml allows."""

import re
import sys
import tomllib

from start import ROOT
from tools import PROJECT, install_python_packages

# No test needs these, and their own dependencies would hold ours above the floor.
_LINTERS = ("import-linter", "mypy", "ruff")


def at_floor(requirement: str) -> str:
    """`rich>=14,<15` gives `rich==14`. An exact pin makes the install fail on a floor that cannot be had."""
    wanted, semicolon, condition = requirement.partition(";")
    name = re.split(r"[<>=!~]", wanted)[0].strip()
    if not (floor := re.search(r"[>=~]=\s*([^,\s]+)", wanted)):
        sys.exit(f"pyproject.toml gives {name} no lowest version. Add one, as in {name}>=1.2.")
    return f"{name}=={floor[1]}{semicolon}{condition}"


def install() -> str:
    """Returns the environment's Python."""
    project = tomllib.loads(PROJECT.read_text("utf-8"))["project"]
    floors = [at_floor(each) for each in project["dependencies"]]
    tools = [each for each in project["optional-dependencies"]["dev"] if not each.startswith(_LINTERS)]
    advice = "Could not install the lowest versions. If they conflict, raise a floor in pyproject.toml."
    return install_python_packages(ROOT / ".venv-lowest", ["--editable", ".", *floors, *tools], advice)
