"""Lends pages to stand-ins. One that has run the game before opens it in a third of the time.

It keeps its process, its fetched files and their compiled code. All that a test could see is wiped.
"""

from collections import defaultdict
from functools import cache
from weakref import WeakKeyDictionary

# What these do to a page outlasts a navigation, so a page on which a test used one is not lent again.
_LASTING = {
    *("context", "clock", "on", "once", "route", "route_from_har", "route_web_socket"),
    *("add_init_script", "add_locator_handler", "expose_binding", "expose_function"),
    *("emulate_media", "set_extra_http_headers", "set_viewport_size", "set_default_navigation_timeout"),
}
_PLAYWRIGHTS_TIMEOUT_MS = 30_000

_idle = WeakKeyDictionary()


@cache
def _watched(page_class):
    class Page(page_class):  # Playwright names the class in its errors
        spoiled = False

        def __getattribute__(self, name):
            if name in _LASTING:
                self.spoiled = True
            return super().__getattribute__(name)

    return Page


class Loan:
    """A page in a browser context of its own, until `give_back`."""

    def __init__(self, browser, origin: str, theme: str):
        self._origin = origin
        self._shelf = _idle.setdefault(browser, defaultdict(list))[theme]
        if self._shelf:
            self.page = self._shelf.pop()
        else:
            context = browser.new_context(viewport={"width": 1440, "height": 900}, color_scheme=theme)
            self.page = context.new_page()
            self.page.__class__ = _watched(type(self.page))

    def give_back(self) -> None:
        from playwright.sync_api import Error  # here, since serving the stand-in needs no browser

        if not self.page.spoiled:
            try:
                self._wipe()
            except Error:
                pass  # closed, crashed or stuck, so it goes the way of a spoiled one
            else:
                self.page.spoiled = False
                self._shelf.append(self.page)
                return
        self.page.context.close()

    def _wipe(self) -> None:
        page = self.page
        # From the server's 404 page, which has the same origin and runs nothing that could store more.
        page.goto(f"{self._origin}/nowhere", timeout=10_000)
        page.evaluate("sessionStorage.clear(); window.name = ''")
        page.context.clear_cookies()
        devtools = page.context.new_cdp_session(page)
        stores = "local_storage,indexeddb,cache_storage,service_workers,file_systems"
        devtools.send("Storage.clearDataForOrigin", {"origin": self._origin, "storageTypes": stores})
        devtools.detach()
        page.mouse.move(0, 0)
        page.set_default_timeout(_PLAYWRIGHTS_TIMEOUT_MS)
