from contextlib import ExitStack

import pytest

from tests.service_process import ServiceProcess
from tests.standin import ASSISTANT, GM, SECOND_GM, StandIn, chromium, sample_fight

from .table import Table


# Playwright's loop must be gone before other tests start theirs, hence not session-wide.
@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def shared_service(tmp_path_factory):
    with ServiceProcess(tmp_path_factory.mktemp("service")) as service:
        yield service


@pytest.fixture
def service(shared_service):
    """Each test has a world of its own in it, and may stop it."""
    return shared_service if shared_service.running else shared_service.start()


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def generation(request):
    return request.param


@pytest.fixture
def start(browser, service, generation):
    """`start(world, settings={...}, paired=True, **stand_in_options)`. Any fault in a page fails the test."""
    tables = []
    with ExitStack() as stack:

        def start(world=None, *, settings=None, paired=True, **options) -> Table:
            world = world or sample_fight()
            for key, value in (settings or {}).items():
                world.set_setting(key if "." in key else f"fight-or-flight.{key}", value)
            world_id = service.pair(world, [GM, SECOND_GM, ASSISTANT]) if paired else None
            foundry = stack.enter_context(StandIn(world, generation=generation, **options))
            tables.append(Table(foundry, browser, service, world_id))
            return tables[-1]

        yield start
        assert [fault for table in tables for fault in table.faults()] == []


@pytest.fixture
def table(start) -> Table:
    """Four heroes against four ghouls, in round 1 on Mira's turn."""
    return start()
