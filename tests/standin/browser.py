"""Chromium, and one user's tab in it."""

import json
import shutil
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Page

# The headless shell draws no window frame, and opens a page in two thirds of the time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-pings"]


def launch(browser_type, *flags: str, profile=None):
    """The Chromium on PATH, or else Playwright's own. With a `profile` folder, it gives a context."""
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    options = {"executable_path": program, "args": [*_QUIET, *flags]}
    return (
        browser_type.launch_persistent_context(profile, **options)
        if profile
        else browser_type.launch(**options)
    )


@contextmanager
def chromium(*flags: str, profile=None):
    from playwright.sync_api import sync_playwright  # here, since serving the stand-in needs no browser

    with sync_playwright() as playwright:
        browser = launch(playwright.chromium, *flags, profile=profile)
        try:
            yield browser
        finally:
            browser.close()


class Tab:
    """A Playwright page, with shortcuts that set a scene. Tokens are named as on the map."""

    def __init__(self, page: "Page", user: str):
        self.page = page
        self.user = user
        self.errors: list[str] = []
        self._attached = ExitStack()
        for event, listener in {"pageerror": self._on_error, "console": self._on_console}.items():
            # Through the class, as in `_run_first`: `detach` undoes it, so the page can be lent again.
            type(page).on(page, event, listener)
            self._attached.callback(page.remove_listener, event, listener)

    def detach(self) -> None:
        """Take this tab's listeners and scripts off the page."""
        if not self.page.is_closed():
            self._attached.close()

    def _run_first(self, script: str) -> None:
        self._attached.enter_context(type(self.page).add_init_script(self.page, script))

    def _on_error(self, error) -> None:
        self.errors.append(error.stack or error.message)

    def _on_console(self, message) -> None:
        # Chromium logs each refused connection itself, which is no fault of the page's code.
        if message.type == "error" and not message.text.startswith("WebSocket connection to"):
            self.errors.append(f"{message.text} ({message.location['url']})")

    def load(self, url: str, *, local_storage: dict | None = None, sabotage: str | None = None) -> None:
        if local_storage:
            self._run_first(f"window.standinStorage = {json.dumps(local_storage)};")
        if sabotage:
            self._run_first(f"window.standinSabotage = () => {{ {sabotage} }};")
        self.page.goto(url)
        self._wait_until_ready()

    def reload(self) -> None:
        self.page.reload()
        self._wait_until_ready()

    def _wait_until_ready(self) -> None:
        try:
            self.page.evaluate("standin.started")
        except Exception as error:
            raise RuntimeError(f"The page did not start: {self.errors}") from error

    def evaluate(self, script: str, argument=None):
        return self.page.evaluate(script, argument)

    def sync(self) -> None:
        """Return once this page has received and drawn all that the server has sent it so far."""
        self.evaluate("standin.sync()")

    def show_tab(self, tab: str) -> None:
        """Bring up "chat", "combat" or "actors" in the sidebar, unless it is showing."""
        if not self.page.locator(f"#{tab}").is_visible():
            self.page.locator(f"#sidebar-tabs [data-tab={tab}]").click()

    def say(self, text: str) -> None:
        self.page.locator("#chat-message").fill(text)
        self.page.locator("#chat-message").press("Enter")

    def queue_faces(self, *faces: int) -> None:
        """The next dice rolled in this page show these faces, in order."""
        self.evaluate("faces => { standin.faces.push(...faces); }", list(faces))

    def use_manual_dice(self) -> None:
        self.evaluate("game.settings.set('core', 'diceConfiguration', {d20: 'manual'})")

    def notifications(self) -> list[dict]:
        """Every `{type, message}` shown since the page loaded."""
        return self.evaluate("standin.notifications")

    def select(self, *tokens: str) -> None:
        self.evaluate("names => standin.select(names)", list(tokens))

    def target(self, *tokens: str) -> None:
        self.evaluate("names => standin.target(names)", list(tokens))

    def set_status(self, token: str, status: str, active: bool = True) -> None:
        self._on_token(token, "token.actor.toggleStatusEffect(...value)", [status, {"active": active}])

    def set_hp(self, token: str, value: int) -> None:
        self.update_actor(token, {"system.attributes.hp.value": value})

    def update_actor(self, token: str, changes: dict) -> None:
        self._on_token(token, "token.actor.update(value)", changes)

    def update_token(self, token: str, changes: dict) -> None:
        self._on_token(token, "token.update(value)", changes)

    def add_effect(self, token: str, effect: dict) -> None:
        self._on_token(token, "token.actor.createEmbeddedDocuments('ActiveEffect', [value])", effect)

    def move(self, token: str, region: str | None) -> None:
        """Move a token into the named Region, or out of all of them."""
        self._on_token(token, "standin.move(token, value)", region)

    def _on_token(self, name: str, call: str, value) -> None:
        self.evaluate(
            f"async ([name, value]) => {{ const token = standin.token(name); await {call}; }}", [name, value]
        )
