"""The `browser` fixture. A pytest plugin.

Playwright's loop must be gone before other tests start theirs, so the browser cannot last the session.
It lasts for as long as one file of browser tests follows another.
"""

from contextlib import ExitStack

import pytest

from tests.selection import needs_browser
from tests.standin import chromium

# A test's page is too short-lived to repay the optimising of its JavaScript or WebAssembly, and draws no 3D.
_FRUGAL = ["--js-flags=--max-opt=1 --liftoff-only", "--disable-gpu", "--disable-software-rasterizer"]

_running = ExitStack()
_browser = None


@pytest.fixture(scope="module")
def browser():
    global _browser
    _browser = _browser or _running.enter_context(chromium(*_FRUGAL))
    return _browser


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    global _browser
    try:
        return (yield)
    finally:
        same_file = nextitem and nextitem.path == item.path
        wanted = nextitem and needs_browser(nextitem) and _browser and _browser.is_connected()
        if not (same_file or wanted):
            _browser = None
            _running.close()
