"""Every fault at every write of the archive and of its key. It needs no Python in the page."""

import json
from itertools import count
from pathlib import Path

import pytest

from tests.standin import GM, Switches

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


def call(gm, function, argument=None):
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


@pytest.mark.parametrize("generation", [14])
def test_a_good_copy_is_never_given_up_for_one_that_is_damaged_or_about_to_go(start):
    gm = start(paired=False, joined=False).sit(GM)
    call(gm, "stamps")
    found = call(gm, "mendDamage"), call(gm, "joinLate")
    assert found == ({way: [1, "a 1"] for way in ("before", "imported", "moved")}, 25)
    assert call(gm, "replaceUnread") == {"found": ["a 1", "b 3"], "locked": 0, "damaged": 2}
    assert call(gm, "beginAfresh") == [["c 1", "c 2"], []]


@pytest.mark.parametrize("generation", [14])
def test_the_tally_is_one_setting_that_no_old_damage_blinds_and_a_full_journal_is_read_alone(start):
    gm = start(paired=False, joined=False).sit(GM)
    call(gm, "stamps")
    found = [call(gm, each) for each in ("deleteAfterDamage", "tallyTwice", "fillJournal")]
    assert found == [[0, 1], 1, [True, 1, 6]]


@pytest.mark.parametrize("generation", [14])
def test_an_export_too_large_for_one_file_comes_in_parts_that_each_import(start):
    assert call(start(paired=False, joined=False).sit(GM), "exportMuch") == {
        "fits": {f"part-{part}-of-3.json": True for part in (1, 2, 3)},
        "imported": ["r1", "r2", "r3", "r4", "r5"],
    }


@pytest.mark.parametrize("generation", [14])
def test_no_damaged_setting_costs_a_key_or_stops_the_module(start):
    broken = {"world": None, "host": None, "keyring": "text", "codesKept": None}
    gm = start(paired=False, joined=False, settings=broken, switches=Switches(on_the_forge=True)).sit(GM)
    gm.evaluate("game.settings.set('fight-or-flight', 'keys', null)")
    call(gm, "stamps")
    call(gm, "saveRetreat", "a")
    keys = gm.evaluate("game.settings.get('fight-or-flight', 'keys')")

    def after_reload(**settings):
        for key, value in settings.items():
            gm.evaluate("given => game.settings.set('fight-or-flight', ...given)", [key, value])
        gm.reload()
        return call(gm, "stamps")

    assert after_reload(keyring={}) == {"found": ["a 1"], "locked": 0, "damaged": 0}
    assert after_reload(keyring=None, keys={}) == {"found": [], "locked": 1, "damaged": 0}
    # The recovery code is still known for this world's, also in a browser that has no room to keep it.
    recover = """async code => {
      const { keyring } = await import("/modules/fight-or-flight/scripts/history/keyring.mjs");
      Storage.prototype.setItem = () => { throw new DOMException("Full", "QuotaExceededError") };
      return keyring.recover(code);
    }"""
    assert gm.evaluate(recover, *keys.values())
    assert call(gm, "stamps") == {"found": ["a 1"], "locked": 0, "damaged": 0}


def old_slot(term, events, **rows):
    combats = {"c": ["c", 0, json.dumps({"events": events})]}
    return {"term": term, "by": f"host {term}", "rows": {"combats": combats, **rows}}


@pytest.mark.parametrize("generation", [14])
def test_sealing_the_last_releases_history_takes_nothing_back(start):
    gm = start(paired=False, joined=False).sit(GM)
    unsent, sent = ({"1": ["x", "c", None, "put_card", state, None, None]} for state in ("{}", None))
    cases = [
        # The tab closes before the last setting is wiped. The command was carried out long ago.
        (
            {"evenWhole": old_slot(2, 1, outbox=unsent), "evenChanges": old_slot(2, 5, outbox=sent)},
            "evenWhole",
        ),
        # The current whole save is damaged, and the changes beside it are an earlier host's.
        (
            {
                "evenChanges": old_slot(2, 1, outbox=unsent),
                "oddWhole": old_slot(3, 5),
                "evenWhole": {"term": 4, "by": "host 4", "text": "spoiled"},
            },
            None,
        ),
        # It has lost its text, in a world that never had a service to move to.
        ({"oddWhole": old_slot(3, 5), "evenWhole": {"term": 4}}, None),
    ]
    assert [call(gm, "migrate", {"slots": slots, "cutShort": key}) for slots, key in cases] == [["c 5"]] * 3
