import pytest

from tests.faults.game import Game


@pytest.fixture
def game(tmp_path):
    with Game(tmp_path, gms=("gm",)) as game:
        yield game
