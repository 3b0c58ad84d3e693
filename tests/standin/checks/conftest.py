from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.sampling import FULL
from tests.selection import needs_browser
from tests.standin import StandIn, sample_fight

PROBE = Path(__file__).parent / "probe"


@pytest.fixture
def start(request):
    """Start a stand-in that hosts the probe module. Any page error fails the test."""
    started = []
    joined = needs_browser(request) and not FULL
    with ExitStack() as stack:

        def start(world=None, **options):
            foundry = StandIn(world or sample_fight(), module=PROBE, joined=joined, **options)
            started.append(stack.enter_context(foundry))
            return started[-1]

        yield start
    assert [error for foundry in started for error in foundry.errors] == []


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def foundry(request, start):
    return start(generation=request.param)
