from contextlib import ExitStack, closing

import pytest

from fight_or_flight.hub.hub import Hub
from fight_or_flight.hub.storage.database import Database
from fight_or_flight.server.pairing import PairedBrowsers
from tests.standin import StandIn, World


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def generation(request):
    return request.param


@pytest.fixture
def stand_in():
    with ExitStack() as stack:
        yield lambda world=None, **options: stack.enter_context(StandIn(world or World(), **options))


@pytest.fixture
def hub(tmp_path):
    with closing(Database(tmp_path / "data")) as database:
        yield Hub(database, PairedBrowsers(database))
