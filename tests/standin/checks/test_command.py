import json
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fight_or_flight import bundle
from tests.e2e.table import Seat
from tests.released import released_files
from tests.standin import GM, PLAYER_ONE, samples

COMMAND = [sys.executable, "-m", "tests.standin", "--generation", "14", "--actors"]
ROOT = Path(__file__).parents[3]


def test_the_gms_address_is_a_page_that_is_paired_and_can_roll(tmp_path, browser):
    export = tmp_path / "ogre.json"
    export.write_text(json.dumps(samples.ogre()), encoding="utf-16")
    with subprocess.Popen([*COMMAND, export], cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            labels, urls = zip(*(process.stdout.readline().split() for _ in range(3)), strict=True)
            assert labels == ("GM:", "Player:", "Player:")
            with browser.new_context() as first, browser.new_context() as second:
                gm, player = Seat(first.new_page(), GM), Seat(second.new_page(), PLAYER_ONE)
                gm.load(urls[0])
                player.load(urls[1])
                assert gm.evaluate("game.release.generation") == 14
                gm.wait_until_linked()
                gm.page.locator("#hotbar").get_by_role("button", name="Retreat").click()
                expect(gm.force("Enemies")).to_contain_text("Ogre")
                gm.roll(20, 1)
                for seat in (gm, player):
                    expect(seat.cards).to_have_count(1)
                assert player.evaluate("game.messages.contents.at(-1).rolls.map(r => r.dice[0].total)") == [
                    20,
                    1,
                ]
                assert gm.errors + player.errors == []
        finally:
            process.terminate()


def test_a_file_that_is_no_export_is_named(tmp_path):
    (tmp_path / "notes.json").write_text("[]")
    result = subprocess.run([*COMMAND, tmp_path / "notes.json"], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 2
    assert "notes.json: not an actor export" in result.stderr


@pytest.mark.full
def test_a_releases_zip_plays_with_no_service(tmp_path, browser):
    (tmp_path / "module.zip").write_bytes(bundle.zip_of(released_files()))
    command = [sys.executable, "-m", "tests.standin", "--module-zip", tmp_path / "module.zip"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            with browser.new_context() as context:
                gm = Seat(context.new_page(), GM)
                gm.load(process.stdout.readline().split()[-1])
                gm.wait_until_linked()
                gm.retreat()
                gm.roll(20, 1)
                expect(gm.card).to_contain_text("Clean escape")
                assert (len(gm.page.workers), gm.errors) == (1, [])
        finally:
            process.terminate()
