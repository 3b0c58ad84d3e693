"""Every fault at every write of the archive and of its key. It needs no Python in the page."""

from itertools import count
from pathlib import Path

import pytest

from tests.standin import GM

SWEEP = Path(__file__).with_name("archive_sweep.mjs")
FAULTS = [
    "refused",
    "stored, but seems refused",
    "stalls, and is stored",
    "stalls for ever",
    "lands two hosts later",
]


@pytest.fixture
def link():
    return "direct"


def call(gm, function, argument):
    gm.page.route("**/sweep.mjs", lambda route: route.fulfill(path=SWEEP, content_type="text/javascript"))
    return gm.evaluate(f"async given => (await import('/sweep.mjs')).{function}(given)", argument)


def test_no_fault_loses_a_save_or_takes_the_history_back(start):
    gm = start(paired=False, joined=False).sit(GM)
    for fault in FAULTS:
        outcome = call(gm, "sweepArchive", fault)
        assert (outcome["wrong"], outcome["writes"] > 12) == ([], True), fault
    # The first 25 have been joined, and the others are the last two nights and the journal.
    assert call(gm, "playNights", 27) == {"retreats": 27, "volumes": 4}
    gm.errors.clear()  # Foundry reports each refusal


@pytest.mark.parametrize("generation", [13])
def test_a_key_that_could_not_be_put_away_is_put_away_at_the_next_load(start):
    table = start(paired=False, joined=False)
    gm, fresh, files = table.sit(GM), table.foundry.backup(), table.foundry.state.files
    for nth in count(1):
        outcome = call(gm, "makeKey", nth)
        assert outcome["opened"] == ["a secret"] * 2, nth
        assert len([each for each in files.data.folders if each.rpartition("/")[0] in files.private]) == 1
        if not outcome["struck"]:
            break
        gm.errors.clear()
        gm.evaluate("game.settings.set('fight-or-flight', 'keys', {})")
        table.foundry.restore(fresh)
        gm.reload()
    assert nth > 4
