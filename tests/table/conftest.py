from contextlib import ExitStack

import pytest
from pydantic_core import to_json

from fight_or_flight.table import machine
from fight_or_flight.text.words import word
from tests.faults.foundry import Foundry, character, creature
from tests.faults.game import Game


class Table(Game):
    """The browserless table, read as its users would read it."""

    @property
    def window(self):
        return self.tabs[0].view["window"]

    @property
    def card(self):
        return list(self.foundry.messages.values())[-1]["card"]

    @property
    def story(self):
        return " ".join(word(each) for each in (self.card["story"], *self.card["account"]))

    @property
    def panel(self):
        return list(self.tabs[0].panels.values())[-1]

    @property
    def notes(self):
        return [word(note) for note in self.panel["notes"]]

    @property
    def chance(self):
        return word(
            self.window["contest" if self.window["procedure"] == "contest" else "group"]["escape"]["percent"]
        )

    @property
    def warnings(self):
        return [word(each) for each in self.window["warnings"]]

    def prompt(self, what, user=None):
        prompts = self.writer.players[user]["prompts"] if user else self.prompts()
        return next(each for each in prompts if f":{what}" in each["id"])

    def force(self, name):
        return {word(force["name"]): force for force in self.window["setup"]["forces"]}[name]

    def offered(self, what):
        return any(f":{what}" in prompt["id"] for prompt in self.prompts())

    def told(self, user):
        view = self.writer.players.get(user, {"lines": [], "prompts": []})
        return [word(line) for line in view["lines"] + [t for each in view["prompts"] for t in each["text"]]]

    def roll(self, *faces):
        self.dice = {f"die{index}": face for index, face in enumerate(faces)}
        self.choose("main", "roll")

    def set(self, on, field, value, target=""):
        self.do("set", on=on, target=target, field=field, value=value)

    def declare(self):
        self.do("open")
        self.set("retreat", "procedure", "group_check")
        self.choose("main", "declare")

    def refusal(self, what, choice, **values):
        request = self.tabs[0].answer(*self.find(what, choice), values)
        self.settle()
        return word(request.reply["reason"])


@pytest.fixture
def sit(tmp_path):
    """Mira (Ann's) and Tor (Bob's) against two ghouls, and anyone else who is given. It is Mira's turn."""
    with ExitStack() as stack:

        def sit(*others):
            cast = [
                character("mira", "ann"),
                creature("ghoul", cr=4),
                character("tor", "bob"),
                creature("ghast"),
            ]
            return stack.enter_context(Table(tmp_path, gms=("gm",), foundry=Foundry([*cast, *others])))

        yield sit


@pytest.fixture
def table(sit):
    return sit()


@pytest.fixture(autouse=True)
def _events_leave_the_earlier_state_alone(monkeypatch):
    """A refusal or a failed save falls back on that state, and the next one shares parts of it."""
    advance = machine.advance

    def checked(before, event, now):
        stored = to_json((before.combat, before.retreats))
        try:
            return advance(before, event, now)
        finally:
            if to_json((before.combat, before.retreats)) != stored:
                pytest.fail(f"{event} changed the state before it")

    monkeypatch.setattr(machine, "advance", checked)
