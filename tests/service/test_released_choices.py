"""What a GM chose under release 0.2.0 means the same afterwards."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fight_or_flight.hub.storage.database import Database
from fight_or_flight.hub.storage.file import FILE_NAME
from fight_or_flight.hub.storage.folder import occupy
from fight_or_flight.hub.storage.store import Store
from fight_or_flight.table.forces.ledger import Tally

DUMP = Path(__file__).parents[1] / "fixtures" / "database-0.2.0.sql"
MIRA = ["Token.mira"]


def migrated(folder, changes):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript(DUMP.read_text("utf-8"))
        for path, value in changes.items():
            connection.execute(
                "UPDATE combats SET state = json_set(state, ?, json(?))", (f"$.{path}", json.dumps(value))
            )
        connection.commit()
    with occupy(folder), closing(Database(folder)) as database:
        return Store(database, "world").combat("fight")


@pytest.mark.parametrize(("offset", "meant"), [(-2, 0), (-1, 0), (2, 3)])
def test_a_correction_becomes_the_count_that_the_gm_saw(tmp_path, offset, meant):
    cut_off = {"round": 1, "creatures": MIRA, "attempt": True, "critical": True, "declared": False}
    correction = {"round": 1, "attempts": offset, "criticals": offset}
    combat = migrated(
        tmp_path, {"ledger": [cut_off | {"retreat": "a"}], "corrections": {MIRA[0]: correction}}
    )
    assert (Tally(combat, 1).count("attempts", MIRA), Tally(combat, 2).count("attempts", MIRA)) == (meant, 0)
    assert Tally(combat, 1).count("criticals", MIRA) == meant
    combat.ledger[0].retreat = "another, after that one was undone"
    assert Tally(combat, 1).count("criticals", MIRA) == meant + 1


@pytest.mark.parametrize(("party", "enemies", "kept"), [(True, False, None), (False, True, [False, True])])
def test_the_gms_word_on_whose_numbers_are_seen_is_kept_and_the_guess_is_not(tmp_path, party, enemies, kept):
    combat = migrated(tmp_path, {"forces.party.open": party, "forces.enemies.open": enemies})
    assert [combat.forces[each].revealed for each in ("party", "enemies")] == (kept or [None, None])
