import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.sampling import FULL
from tests.standin import StandIn, sample_fight
from tests.standin.runner import MODULE

from .table import Table


@pytest.fixture(scope="session")
def harness(tmp_path_factory) -> Path:
    folder = tmp_path_factory.mktemp("module") / "fight-or-flight"
    shutil.copytree(Path(__file__).parent / "harness", folder)
    for part in ("foundry", "history", "language", "systems"):
        shutil.copytree(MODULE / "scripts" / part, folder / "scripts" / part)
    shutil.copytree(MODULE / "vendor", folder / "vendor")
    return folder


@pytest.fixture(scope="module")
def start(browser, harness):
    """Starts a table that lasts until the end of the test file."""
    with ExitStack() as stack:

        def start(world=None, **options) -> Table:
            foundry = StandIn(world or sample_fight(), module=harness, joined=not FULL, **options)
            return Table(stack.enter_context(foundry), browser)

        yield start


@pytest.fixture(scope="module")
def world():
    """A test file overrides this to set its own scene."""
    return sample_fight()


PLATFORMS = [
    pytest.param({"generation": 13}, id="v13"),
    pytest.param({"generation": 14, "system_version": "6"}, id="v14"),
    pytest.param({"generation": 14}, id="v14-dnd5e5", marks=pytest.mark.full),
]


@pytest.fixture(scope="module", params=PLATFORMS)
def shared_table(request, start, world) -> Table:
    return start(world, **request.param)


@pytest.fixture
def table(shared_table):
    """One page for all the tests of a file, so each test keeps to creatures of its own or puts them back."""
    yield shared_table
    shared_table.check_errors()
