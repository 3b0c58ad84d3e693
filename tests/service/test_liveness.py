import pytest

from tests.faults.game import Game
from tests.faults.wires import TRANSPORTS
from tests.service.caller import seated


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_a_link_that_dies_silently_is_noticed_within_a_minute(tmp_path, transport):
    with Game(tmp_path, transport) as game:
        dead, other = game.tabs
        assert game.writer is dead
        dead.frozen = dead.wire.dead = True
        game.wait(59, every=1)
        assert len(game.hub.connections) == 1
        assert game.writer is other


def test_a_tab_with_no_timers_stays_linked_for_an_idle_hour(game):
    [tab] = game.tabs
    wire, tab.run_timers = tab.wire, lambda: None
    game.wait(3600)
    assert list(game.hub.connections) == [wire]


def test_a_tab_that_comes_back_replaces_its_dead_link(game):
    old, new = seated(game), seated(game)
    name = game.hub.connections[old].tab.id
    game.hub.disconnect(new)
    game.hub.connect(new)
    assert new.hello(token=game.token, tab=name)["type"] == "welcome"
    assert old.closed


def test_a_world_that_all_have_left_is_dropped_from_memory_even_in_the_middle_of_a_write(game):
    [tab] = game.tabs
    game.do("open")
    tab.answer(*game.find("main", "roll"))
    game.run(until=lambda step: step.kind == "write")
    tab.frozen = True
    tab.wire.cut()
    game.wait(5)
    assert not game.hub.sessions
