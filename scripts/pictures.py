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
    "window": ("test_the_numbers_follow_the_tokens", "window-busy"),
    "card": ("test_hit_dice_fates_and_the_tracker_are_all_undone", "card-aftermath"),
    "player": ("test_a_call_a_volunteer_and_both_fates_of_those_who_stay", "player-volunteer"),
    "group-check": ("test_three_of_four_pass_and_regroup", "group-running"),
    "house-rules": ("test_a_gm_changes_and_saves_house_rules", "rules"),
}


def main() -> None:
    tests = " or ".join(test for test, _ in PICTURES.values())
    with TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-m",
            "pytest",
            "tests/e2e",
            "-q",
            "-k",
            f"v14 and not hosted and ({tests})",
        ]
        subprocess.run(command, cwd=ROOT, env=os.environ | {"FOF_SCREENSHOTS": folder}, check=True)
        for name, (_, taken) in PICTURES.items():
            shutil.copyfile(Path(folder) / f"{taken}.png", ROOT / "docs" / "pictures" / f"{name}.png")


if __name__ == "__main__":
    main()
