"""What earlier releases meet today: their modules are told to update, and their cards still read."""

import json
import subprocess
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.standin import GM, sample_fight
from tests.standin.runner import MODULE

from .test_setup import open_setup

RELEASES = {"0.1.0": "bc17110", "0.2.0": "a2446a7"}
FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def generation():
    return 13


@pytest.mark.parametrize("release", [pytest.param("0.1.0", marks=pytest.mark.full), "0.2.0"])
def test_its_module_is_told_to_update(start, service, tmp_path, release):
    archive = ["git", "archive", "--output", tmp_path / "module.zip", f"{RELEASES[release]}:{MODULE.name}"]
    if subprocess.call(archive, cwd=MODULE.parent):
        pytest.skip("needs a clone with the project's history")
    with zipfile.ZipFile(tmp_path / "module.zip") as files:
        files.extractall(tmp_path)
    world = sample_fight()
    service.pair(world, [GM])
    setup = open_setup(start(world, paired=False, module=tmp_path).sit(GM))
    expect(setup).to_contain_text("This module is older than its service. Update the module to version")


def test_their_cards_read_as_they_did(start):
    """Each fixture is a card as that release stored it, and the text that it showed."""
    cards = [json.loads((FIXTURES / f"card-{release}.json").read_bytes()) for release in RELEASES]
    world = sample_fight()
    world.documents["messages"] = [message for card in cards for message in card["messages"]]
    shown = start(world).one.page.locator(".fof-card")
    expect(shown).to_have_text([card["text"] for card in cards])
