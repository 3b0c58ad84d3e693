"""A retreat that a release left in any phase goes on as that release would have gone on."""

import gzip
import json
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from fight_or_flight.hub.storage.file import FILE_NAME
from fight_or_flight.hub.storage.folder import occupy
from tests.faults.foundry import Foundry
from tests.faults.game import FakeClock, Game
from tests.fixtures.make_phases import shown

FILE = Path(__file__).parents[1] / "fixtures" / "phases-0.1.0.json.gz"
PHASES = json.loads(gzip.decompress(FILE.read_bytes()))


@pytest.fixture
def reopen(tmp_path):
    with ExitStack() as stack:

        def reopen(name, change=""):
            phase, foundry, clock = PHASES[name], Foundry(), FakeClock()
            with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
                connection.executescript(phase["sql"] + change)
            with occupy(tmp_path):
                pass
            vars(foundry).update(json.loads(json.dumps(phase["foundry"])))
            clock.seconds = 86_400
            game = Game(
                tmp_path, gms=("gm",), foundry=foundry, token=phase["token"], clock=clock, dice=phase["dice"]
            )
            return stack.enter_context(game)

        yield reopen


@pytest.mark.parametrize("name", PHASES)
def test_the_gm_is_shown_the_same_and_foundry_ends_the_same(reopen, name):
    now, then = shown(reopen(name)), dict(PHASES[name]["shown"])
    assert set(then.pop("choices")) <= set(now.pop("choices"))
    assert now == then


def test_a_rout_that_had_got_away_rejoins_its_force_when_it_is_undone(reopen):
    game = reopen("taken_out")
    game.choose("undo", "undo")
    game.do("open")
    assert shown(game)["forces"] == {"Party": ["Mira", "Tor"], "Enemies": ["Ghoul", "Ghast", "Shark"]}


def test_a_rout_that_had_tied_tries_again_alone(reopen):
    game = reopen("rout_tied")
    game.choose("again", "again")
    assert game.retreat.scene.with_role("runs") == ["Token.ghoul"]


@pytest.mark.parametrize(("force", "criticals"), [("party", [2, 0]), ("enemies", [0, 2])])
def test_a_forces_corrected_criticals_pass_to_its_creatures(reopen, force, criticals):
    path = f"$.forces.{force}.pasts[0].criticals_offset"
    game = reopen("loss", f"UPDATE combats SET state = json_set(state, '{path}', 2);")
    game.do("open")
    assert [each["criticals"] for each in game.tabs[0].view["window"]["setup"]["forces"]] == criticals
    combat = game.store.combat("fight")
    assert combat.forces[force].unclaimed is None
    assert {key.partition(".")[0] for key in combat.corrections} == {"Token"}


def test_a_group_check_under_way_finishes_and_takes_its_effects_off(reopen):
    game = reopen("half_rolled")
    game.choose("check1", "typed", total=20)
    assert game.retreat.outcome == "retreat"
    assert not any(actor["effects"] for actor in game.foundry.actors.values())


def test_an_old_loss_is_found_by_the_logs_search(reopen):
    assert len(reopen("loss").store.log(search="map ghoul")) == 1


@pytest.mark.parametrize(("cued", "spoken"), [("true", ["enemies/leader", "enemies/half"]), ("false", [])])
def test_a_cue_that_was_answered_stays_answered(reopen, cued, spoken):
    game = reopen("loss", f"UPDATE combats SET state = json_set(state, '$.cued', json('{cued}'));")
    assert game.store.combat("fight").morale.spoken == spoken
