import subprocess
import sys
from pathlib import Path

BARE = """
import runpy, sys, pathlib
sys.modules["playwright"] = None
import tests.standin.server.routes as routes
routes.NODE_MODULES = pathlib.Path(sys.argv.pop()) / "node_modules"
runpy.run_module("tests.standin", run_name="__main__")
"""


def test_the_stand_in_needs_no_playwright_and_says_how_to_get_nodes_packages(tmp_path):
    command = [sys.executable, "-X", "utf8", "-c", BARE, tmp_path]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8")
    [line] = done.stderr.splitlines()
    assert (done.returncode, f'"npm ci" in {tmp_path}' in line) == (1, True)
