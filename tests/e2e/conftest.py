import socket
from contextlib import ExitStack

import pytest

from tests.sampling import FULL
from tests.service_process import HostedProcess, ServiceProcess
from tests.standin import ASSISTANT, GM, SECOND_GM, StandIn, sample_fight

from .table import Table


@pytest.fixture(scope="session")
def shared_service(tmp_path_factory):
    with ServiceProcess(tmp_path_factory.mktemp("service")) as service:
        yield service


def pytest_generate_tests(metafunc):
    """CI takes the direct link, the hosted one for tests about the link, and `built_in` ones built in."""
    if mark := metafunc.definition.get_closest_marker("both_links"):
        in_ci = {"direct": True, "hosted": mark.kwargs.get("always")}
        if not mark.kwargs.get("needs_service"):
            in_ci["built_in"] = metafunc.definition.get_closest_marker("built_in")
        links = [pytest.param(name, marks=() if runs else pytest.mark.full) for name, runs in in_ci.items()]
        metafunc.parametrize("link", links)


@pytest.fixture
def link():
    return "direct"


@pytest.fixture
def service(link, request, tmp_path):
    """Each test has a world of its own in it, and may stop it. A hosted one starts with its Foundry."""
    if link == "built_in":
        return None
    if link == "hosted":
        return HostedProcess(tmp_path / "service")
    shared = request.getfixturevalue("shared_service")
    return shared if shared.running else shared.start()


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def generation(request):
    return request.param


@pytest.fixture
def nowhere():
    """An address that refuses connections."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{reserved.getsockname()[1]}"


@pytest.fixture
def start(browser, service, generation, link, nowhere, request):
    """`start(world, settings={...}, paired=True, **stand_in_options)`. Any fault in a page fails the test."""
    tables = []
    with ExitStack() as stack:

        def start(world=None, *, settings=None, paired=True, **options) -> Table:
            world = world or sample_fight()
            for key, value in (settings or {}).items():
                world.set_setting(key if "." in key else f"fight-or-flight.{key}", value)
            world_id = service.pair(world, [GM, SECOND_GM, ASSISTANT]) if paired and service else None
            options.setdefault("joined", not FULL and link != "built_in" and "module" not in options)
            if link == "built_in":
                options.setdefault("module", request.getfixturevalue("released_module"))
                for user in (GM, SECOND_GM, ASSISTANT) if paired else ():
                    world.set_client_setting(user, "fight-or-flight.welcomed", True)
            for user in (GM, SECOND_GM, ASSISTANT):  # never the default port, where a real service may be
                world.client_settings.setdefault(user, {}).setdefault("fight-or-flight.address", nowhere)
            foundry = stack.enter_context(StandIn(world, generation=generation, **options))
            if link == "hosted":
                assert not tables, "A hosted service logs in to one Foundry."
                service.foundry = foundry
                stack.enter_context(service)
            tables.append(Table(foundry, browser, service, world_id))
            return tables[-1]

        yield start
        assert [fault for table in tables for fault in table.faults()] == []


@pytest.fixture
def table(start) -> Table:
    """Four heroes against four ghouls, in round 1 on Mira's turn."""
    return start()
