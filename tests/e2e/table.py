"""People at a table: pages of the stand-in with the unmodified module, linked to the real service."""

import os
import re
import time
from pathlib import Path

from playwright.sync_api import Locator, expect

from tests.standin import GM, PLAYER_ONE, PLAYER_TWO, StandIn, Tab

PATIENCE_MS = int(os.environ.get("FOF_PATIENCE_MS", "20000"))
expect.set_options(timeout=PATIENCE_MS)

_LABEL = """.fof-window .window-title::after, .chat-message .message-sender::after {
  content: " (taken in a stand-in)"; font-weight: normal; opacity: 0.7;
}"""
_REVEAL = """element => {
  for (let each = element; each; each = each.parentElement)
    if (each.matches("details:not([open])")) each.querySelector("summary").click();
}"""
_UNSTACK = """(window, name) => {
  const token = game.scenes.contents.flatMap(scene => scene.tokens.contents).find(each => each.name === name);
  const [stack, own] = window.querySelectorAll(`.fof-tile[data-tokens*="${token?.uuid}"]`);
  if (!own && stack?.matches(".fof-stack")) stack.querySelector(".fof-face").click();
}"""
_HEADS = """([force, count]) => [...force.querySelectorAll("[data-key=roster] > .fof-tile")]
  .flatMap(tile => JSON.parse(tile.dataset.drag)).length === count"""
_READ = "([token, path]) => foundry.utils.getProperty(standin.token(token).actor, path)"


def reveal(target: Locator) -> Locator:
    """Opens the folds that hide it."""
    target.evaluate(_REVEAL)
    return target


def click(within: Locator, name: str) -> None:
    reveal(within.get_by_role("button", name=name, exact=True, include_hidden=True)).click()


def choose(select: Locator, start: str) -> None:
    reveal(select)
    option = select.locator("option", has_text=re.compile(f"^{re.escape(start)}")).first
    select.select_option(option.get_attribute("value"))


def _plain(value):
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if not isinstance(value, dict):
        return value
    pairs = {key: _plain(each) for key, each in value.items() if key not in ("_stats", "receipts")}
    return {key: each for key, each in pairs.items() if each != {}}


class Seat(Tab):
    """One user's page, with the module's windows."""

    @property
    def window(self) -> Locator:
        return self.page.locator(".fof-retreat")

    @property
    def prompts(self) -> Locator:
        return self.page.locator("#fof-prompts")

    @property
    def cards(self) -> Locator:
        return self.page.locator("#chat .fof-card")

    @property
    def card(self) -> Locator:
        return self.cards.last

    @property
    def panel(self) -> Locator:
        """The GM's part of the latest card. An update of the card replaces it, so any is let in first."""
        self.sync()
        return self.page.locator("#chat .fof-panel").last

    @property
    def tracker(self) -> Locator:
        return self.page.locator(".fof-tracker")

    def wait_until_linked(self) -> None:
        self.page.wait_for_function("game.modules.get('fight-or-flight').api.isLinked()")

    def retreat(self) -> Locator:
        self.show_tab("combat")
        click(self.tracker, "Retreat")
        expect(self.window).to_be_visible()
        return self.window

    def open_menu(self, button: str, window: str) -> Locator:
        """A window that opens from Foundry's settings, which are then closed."""
        click(self.page, "Game Settings")
        menu = self.page.locator("#settings-config")
        menu.get_by_role("button", name=button).click()
        menu.get_by_role("button", name="Close Window").dispatch_event("click")
        return self.page.locator(f"#fof-{window}")

    def roll(self, *faces: int) -> None:
        self.queue_faces(*faces)
        click(self.window, "Roll")

    @property
    def breakdown(self) -> Locator:
        """The window's, opened."""
        return reveal(self.window.locator(".fof-full"))

    def modifier(self, name: str, side: str = "flight", pairing: int = 0) -> Locator:
        """Its cell in the full breakdown, which has the zeros too. `chips` is what a GM sees at first."""
        row = self.breakdown.locator(".fof-pairing").nth(pairing).locator(f"[data-modifier={name}]")
        return row.locator("td").nth(1 if side == "fight" else 0)

    def expect_modifier(self, name: str, value: int, side: str = "flight", pairing: int = 0) -> None:
        text = f"{value:+d}".replace("-", "\N{MINUS SIGN}") if value else "0"
        expect(self.modifier(name, side, pairing).locator("b")).to_have_text(text)

    def force(self, name: str) -> Locator:
        return self.window.get_by_role("region", name=name, exact=True)

    def expect_creatures(self, force: str, count: int) -> None:
        """Stacked or not."""
        self.page.wait_for_function(_HEADS, arg=[self.force(force).element_handle(), count])

    def creature(self, name: str) -> Locator:
        """Its own tile. If it is in a stack, that is opened."""
        self.window.evaluate(_UNSTACK, name)
        named = self.page.locator(".fof-name", has_text=re.compile(f"^{re.escape(name)}$"))
        return self.window.locator(".fof-creature", has=named)

    def unfold(self, name: str) -> Locator:
        """The creature's drawer. One drawer is open at a time."""
        face = self.creature(name).locator(".fof-face")
        if face.get_attribute("aria-expanded") == "false":
            reveal(face).click()
        expect(self.drawer.locator("header strong")).to_have_text(name)
        return self.drawer

    @property
    def drawer(self) -> Locator:
        return self.window.locator(".fof-editor")

    def adjust(self, force: str) -> Locator:
        """The Force's drawer: its name, side, tries and merging."""
        click(self.force(force), "Adjust this Force")
        expect(self.drawer.locator("header strong")).to_have_text(f"Adjust {force}")
        return self.drawer

    def add(self, force: str) -> Locator:
        """The drawer with the Force's adjustment, and its modifiers that are at zero."""
        self.force(force).locator(".fof-add").first.click()
        expect(self.drawer.locator("header strong")).to_have_text(f"Add a modifier to {force}")
        return self.drawer

    def chips(self, force: str) -> Locator:
        return self.force(force).locator("button.fof-chip:not(.fof-add)")

    def tick(self, *names: str) -> None:
        for name in names:
            self.creature(name).get_by_label(f"Select {name}", exact=True).check()

    def leave_out(self, name: str) -> None:
        click(self.creature(name), f"Leave out {name}")

    def prompt(self, title: str) -> Locator:
        return self.page.locator(".fof-window").get_by_role("group", name=title, exact=True)

    def fill(self, field: Locator, text: str) -> None:
        reveal(field).fill(text)
        field.press("Tab")

    def value(self, token: str, path: str):
        return self.evaluate(_READ, [token, path])

    def expect_value(self, token: str, path: str, value) -> None:
        """Waits until a prepared value of the token's actor is this."""
        check = f"([token, path, value]) => ({_READ})([token, path]) === value"
        self.page.wait_for_function(check, arg=[token, path, value])

    def expect_notice(self, text: str) -> None:
        self.page.wait_for_function(
            "text => standin.notifications.some(n => n.message.includes(text))", arg=text
        )

    def contribute(self, name: str, what: str) -> Locator:
        """From the creature's whole list, pick the first option that starts with these words."""
        prompt = self.prompt(name)
        reveal(prompt.locator("[data-choice=contribute]")).click()
        choose(prompt.get_by_label("With what"), what)
        return prompt

    def add_combatant(self, actor: str) -> None:
        self.evaluate(
            """async name => {
              const combatant = {actorId: game.actors.getName(name).id, initiative: 1};
              await game.combat.createEmbeddedDocuments("Combatant", [combatant]);
            }""",
            actor,
        )

    def type_die(self, face: int) -> None:
        """Answer Foundry's prompt for manual dice."""
        self.page.get_by_label("Die 1").fill(str(face))
        self.page.get_by_role("button", name="Submit Rolls").click()

    def undo(self) -> None:
        click(self.panel, "Undo")
        self.confirm()
        expect(self.card).to_contain_text("Void")

    def confirm(self) -> None:
        self.page.locator(".dialog").get_by_role("button", name="Yes").click()

    def next_turn(self) -> None:
        before = self.evaluate("[game.combat.round, game.combat.turn].join()")
        self.show_tab("combat")
        click(self.page.locator("#combat"), "Next Turn")
        self.page.wait_for_function("was => [game.combat.round, game.combat.turn].join() !== was", arg=before)

    def picture(self, name: str, what: Locator | None = None) -> None:
        """Saves a screenshot, labelled as the stand-in's, if FOF_SCREENSHOTS names a folder."""
        if folder := os.environ.get("FOF_SCREENSHOTS"):
            (what or self.page).screenshot(path=Path(folder) / f"{name}.png", style=_LABEL)


class Table:
    def __init__(self, foundry: StandIn, browser, service, world_id: str | None):
        self.foundry, self.browser, self.service, self.world_id = foundry, browser, service, world_id
        self._seats: dict[str, Seat] = {}

    def sit(self, user: str, *, wait: bool = True, **options) -> Seat:
        """A new page for this user. A GM's is returned once it is linked, if there is anything to link to."""
        seat = self.foundry.open(self.browser, user, **options)
        seat.__class__ = Seat
        seat.page.set_default_timeout(PATIENCE_MS)
        self._seats.setdefault(user, seat)
        reachable = not self.service or (self.world_id and self.service.running)
        if wait and reachable and seat.evaluate("game.user.isGM"):
            seat.wait_until_linked()
        return seat

    def leave(self) -> None:
        """Everyone closes their page. Whoever sits down next has a new browser."""
        for seat in self._seats.values():
            seat.page.close()
        self._seats.clear()

    def _seat(self, user: str) -> Seat:
        return self._seats.get(user) or self.sit(user)

    @property
    def gm(self) -> Seat:
        return self._seat(GM)

    @property
    def one(self) -> Seat:
        """Owns Mira and Tor."""
        return self._seat(PLAYER_ONE)

    @property
    def two(self) -> Seat:
        """Owns Kesh and Vex."""
        return self._seat(PLAYER_TWO)

    def documents(self) -> dict:
        """What undo must put back: everything stored but the chat, receipts and `_stats`."""
        stored = _plain(self.foundry.documents())
        for combat in stored["combats"]:
            combat["combatants"].sort(key=lambda combatant: combatant["_id"])
        return {name: stored[name] for name in ("actors", "scenes", "combats")}

    def expect_documents(self, wanted: dict) -> None:
        """Looks again after each round trip to the page, for as long as any other expectation would."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while self.documents() != wanted and time.monotonic() < deadline:
            self.gm.sync()
        assert self.documents() == wanted

    def faults(self) -> list[str]:
        """Page errors, members that the stand-in does not model, and keys that the catalogue lacks."""
        found = list(self.foundry.errors)
        for tab in self.foundry.tabs:
            if not tab.page.is_closed():
                found += tab.evaluate("[...standin.unmodelled]")
                found += re.findall(r"FOF\.\S+|\bundefined\b", tab.evaluate("document.body.textContent"))
        return found
