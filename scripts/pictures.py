"""Regenerates `docs/pictures/` from the browser tests, which run in the stand-in for Foundry."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]

# The picture in the docs: the test that takes it, and the name that the test gives it.
PICTURES = {
    "window": ("test_the_screens_of_a_contest", "window-dark"),
    "card": ("test_the_screens_of_a_contest", "card-light"),
    "player": ("test_the_screens_of_a_contest", "player-dark"),
    "group-check": ("test_the_screens_of_a_group_check", "group-running-dark"),
    "house-rules": ("test_a_gm_changes_and_saves_house_rules", "rules"),
}


def main() -> None:
    tests = " or ".join({test for test, _ in PICTURES.values()})
    with TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-m",
            "pytest",
            "tests/e2e",
            "-q",
            "-k",
            f"not v13 and ({tests})",
        ]
        subprocess.run(command, cwd=ROOT, env=os.environ | {"FOF_SCREENSHOTS": folder}, check=True)
        for name, (_, taken) in PICTURES.items():
            shutil.copyfile(Path(folder) / f"{taken}.png", ROOT / "docs" / "pictures" / f"{name}.png")


if __name__ == "__main__":
    main()
