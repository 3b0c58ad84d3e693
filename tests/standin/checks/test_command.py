import json
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from tests.standin import samples

COMMAND = [sys.executable, "-m", "tests.standin", "--generation", "14", "--actors"]
ROOT = Path(__file__).parents[3]


def test_it_prints_an_address_for_a_gm_and_two_players(tmp_path):
    export = tmp_path / "ogre.json"
    export.write_text(json.dumps(samples.ogre()), encoding="utf-16")
    with subprocess.Popen([*COMMAND, export], cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            labels, urls = zip(*(process.stdout.readline().split() for _ in range(3)), strict=True)
            assert labels == ("GM:", "Player:", "Player:")
            with build_opener(ProxyHandler({})).open(urls[0]) as page:
                assert b'"generation": 14' in page.read()
        finally:
            process.terminate()


def test_a_file_that_is_no_export_is_named(tmp_path):
    (tmp_path / "notes.json").write_text("[]")
    result = subprocess.run([*COMMAND, tmp_path / "notes.json"], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 2
    assert "notes.json: not an actor export" in result.stderr
