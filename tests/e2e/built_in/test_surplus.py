"""Old retreats leave the world only as a file."""

import json

import pytest
from playwright.sync_api import expect

from fight_or_flight.hub import limits
from fight_or_flight.hub.history import saves
from tests.faults.built_in import BuiltInGame, quick_retreats
from tests.service.test_history import logged


@pytest.fixture
def generation():
    return 14


@pytest.mark.full
def test_a_large_history_is_offered_as_a_download_and_then_trimmed(start, tmp_path):
    with BuiltInGame(tmp_path, gms=("gm",)) as game:
        quick_retreats(game, 2 * limits.HISTORY_RETREATS + 5)
        rowids = [rowid for (rowid,) in game.database.query("SELECT rowid FROM retreats")]
        text = saves.take(game.database, {"retreats": rowids}).text()
    everything = logged([text])
    table = start(settings={"oddWhole": {"term": 1, "by": "someone", "text": text}})
    gm = table.gm
    dialog = gm.page.locator(".dialog")
    expect(dialog).to_contain_text("Retreats to drop: 105.")
    gm.picture("surplus", dialog)
    with gm.page.expect_download() as download:
        gm.confirm()
    retreats = json.loads(download.value.path().read_bytes())["retreats"]
    assert list(retreats) == [each["id"] for each in retreats.values()] == everything[::-1][:105]
    expect(dialog).to_contain_text("been saved?")
    gm.picture("surplus-saved", dialog)
    gm.confirm()
    gm.page.wait_for_function("game.settings.get('fight-or-flight', 'evenWhole').text")
    assert logged([gm.evaluate("game.settings.get('fight-or-flight', 'evenWhole').text")]) == everything[:100]
