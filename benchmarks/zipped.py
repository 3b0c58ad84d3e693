"""A GM's tab that runs a release's zip in the stand-in, in real Chromium."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser

from tests.released import unpack_release
from tests.standin import GM, StandIn, Tab, World, chromium
from tests.standin.browser import launch

from . import servers
from .figure import require

# Runs just before Foundry's `ready` hook.
_TIME_THE_START = """
const ready = performance.now();
window.linkedAfter = import("/modules/fight-or-flight/scripts/link/link.mjs").then(({link}) =>
    new Promise((done, fail) => {
        const look = () => link.linked && done(performance.now() - ready);
        link.changed.on(look);
        look();
        setTimeout(() => fail(new Error(`The link is still ${link.state}`)), 60_000);
    }));
"""
UNTIL = """const until = found => new Promise((done, fail) => {
    const timer = setTimeout(() => fail(new Error(`Never true: ${found}`)), 60_000);
    const look = () => found() && (observer.disconnect(), clearTimeout(timer), done(found()), true);
    const observer = new MutationObserver(look);
    look() || observer.observe(document.body, {childList: true, subtree: true});
});"""


@contextmanager
def gm_from_zip(
    world: World,
    *,
    built_in: bool = True,
    prepare: Callable[[StandIn], None] | None = None,
    beside: Tab | None = None,
) -> Iterator[tuple[StandIn, Tab]]:
    """With a new profile on disk. Nothing is cached yet, and only such a profile keeps compiled code.

    `beside` is a tab of another browser that is still open. A thread can start Playwright only once.
    """
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        module = unpack_release(folder / "module")
        if not built_in:
            stack.enter_context(servers.service()).pair(world, [GM])
        flag, profile = "--js-flags=--expose-gc", folder / "profile"
        browser = stack.enter_context(
            closing(launch(_browser_of(beside).browser_type, flag, profile=profile))
            if beside
            else chromium(flag, profile=profile)
        )
        foundry = stack.enter_context(StandIn(world, module=module))
        if prepare:
            prepare(foundry)
        gm = Tab(browser.pages[0], GM)
        foundry.tabs.append(gm)
        gm.load(foundry.url_for(GM), sabotage=_TIME_THE_START)
        yield foundry, gm
        require(not foundry.errors, f"the page had errors: {foundry.errors}")


def _browser_of(tab: Tab) -> Browser:
    browser: Browser | None = tab.page.context.browser
    assert browser, "only Electron and Android give none"
    return browser


def start_seconds(tab: Tab) -> float:
    return float(tab.evaluate("linkedAfter")) / 1000


def tab_mib(tab: Tab, *, collect_worker: bool = True) -> float:
    """The largest renderer is the GM's tab, and a worker lives in its page's process."""
    for worker in tab.page.workers if collect_worker else ():
        worker.evaluate("gc({type: 'major', execution: 'async'})")
    tab.page.request_gc()
    processes = _browser_of(tab).new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [psutil.Process(each["id"]) for each in processes if each["type"] == "renderer"]
    return float(max(each.memory_info().rss for each in renderers) / 2**20)
