"""The sweep, built in: the host goes at every step, a save included, and all is as with the service."""

from functools import cache, partial
from itertools import product
from random import Random

import pytest

from tests.faults.built_in import BuiltInGame
from tests.faults.plays import PLAYS, contest, play
from tests.faults.test_sweep import Run
from tests.faults.test_sweep import faultless as with_the_service
from tests.sampling import FULL, sample

GMS = {"one GM": ("gm",), "two GMs": ("gm", "gm2")}


def host_reloaded(game, step):
    """With two GMs this is also the host closing: the other's tab carries on from the saves."""
    game.kill()
    game.reload(game.tabs[0])


def worker_killed(game, step):
    game.kill()


def saves_refused(game, step):
    """For long enough that every tab gives up its link."""
    game.refusing = True
    game.wait(55)
    game.refusing = False


ANY = ("up", "down", "write", "written", "save", "saved", "fetch")
FAULTS = {host_reloaded: ANY, worker_killed: ANY, saves_refused: ("save",)}


def run(name, gms, fault=None, at=()):
    return Run("hosted", PLAYS[name], fault, at, game=partial(BuiltInGame, gms=GMS[gms]))


faultless = cache(run)


@pytest.mark.parametrize("name", PLAYS)
def test_with_no_fault_all_is_as_with_the_service(name):
    assert faultless(name, "two GMs").states == with_the_service("hosted", name).states


@pytest.mark.parametrize(
    ("fault", "gms", "name"),
    [
        (fault, gms, name)
        for fault, gms in product(FAULTS, GMS)
        for name in sample(PLAYS, 1, gms + fault.__name__)
    ],
)
def test_a_fault_at_any_step_changes_nothing(record_property, fault, gms, name):
    """CI makes one run, with faults a few steps apart. A full run also meets each step alone."""
    wanted = faultless(name, gms)
    points = [point for point in wanted.met if point[1] in FAULTS[fault]]
    record_property("steps", len(points))
    assert len(points) > 5
    crowded = points[Random(name).randrange(3) :: 3]
    for at in [crowded, *([point] for point in points if FULL)]:
        tried = run(name, gms, fault, at)
        assert at[0] in tried.struck
        for move, (state, expected) in enumerate(zip(tried.states, wanted.states, strict=True)):
            assert state == expected, f"after move {move}, with faults at {tried.struck}"


def test_nothing_is_shown_or_paid_while_saves_fail(tmp_path):
    with BuiltInGame(tmp_path) as game:
        play(game, contest, 5)
        before = game.foundry.documents(), len(game.foundry.journal), game.tabs[1].view
        game.refusing = True
        click = game.tabs[0].answer(*game.find("main", "roll"))
        game.wait(30)
        assert (game.foundry.documents(), len(game.foundry.journal), game.tabs[1].view) == before
        assert click.reply is None
        game.refusing = False
        game.settle()
        assert (click.code, game.retreat.outcome) == ("done", "flight_success")


def test_a_host_that_wakes_saves_before_it_lets_a_write_go_ahead(tmp_path):
    with BuiltInGame(tmp_path) as game:
        play(game, contest, 5)
        game.tabs[0].answer(*game.find("main", "roll"))
        game.run(until=lambda step: step.message["type"] == "claim")
        written, game.refusing = len(game.foundry.journal), True
        game.clock.seconds += 2
        assert not game.run(until=lambda step: step.message["type"] == "granted")
        game.refusing = False
        game.settle()
        assert len(game.foundry.journal) > written


def test_an_edits_odds_show_before_it_is_saved_and_it_outlives_a_host_that_never_saves_it(tmp_path):
    with BuiltInGame(tmp_path) as game:
        game.do("open")
        tab, game.refusing = game.tabs[0], True
        before = tab.view
        click = tab.click({"do": "set", "on": "force", "target": "party", "field": "adjustment", "value": 3})
        game.run()
        assert (tab.view["revision"], click.reply) == (before["revision"] + 1, None)
        game.kill()
        game.refusing = False
        game.settle()
        assert game.store.combat(game.retreat.combat).forces["party"].adjustment == 3
