"""A stand-in that hosts `scripts/foundry/` alone, and shortcuts for calling it."""

import json

from fight_or_flight.protocol.facts import Resources
from fight_or_flight.protocol.incoming import Ack
from fight_or_flight.protocol.snapshot import Snapshot
from tests.standin import GM, StandIn, Tab


class Table:
    def __init__(self, foundry: StandIn, browser):
        self.foundry = foundry
        self.browser = browser
        self.gm = self.open(GM)
        self.js = self.gm.evaluate

    def open(self, user: str, **options) -> Tab:
        return self.foundry.open(self.browser, user, **options)

    def snapshot(self) -> dict:
        """As it would travel, having passed the service's quick and strict reading."""
        text = self.js("JSON.stringify(fof.readSnapshot(fof.currentCombatId()))")
        Snapshot.model_validate_json(text, strict=True, extra="forbid")
        return json.loads(text)

    def facts(self, name: str) -> dict:
        return {creature["name"]: creature for creature in self.snapshot()["creatures"]}[name]

    def actor(self, token: str) -> str:
        return self.js("name => standin.token(name).actor.uuid", token)

    def deliver(self, op: str, **fields) -> dict:
        script = "async command => JSON.parse(JSON.stringify(await fof.deliver(command)))"
        outcome = self.js(script, {"op": op, **fields})
        Ack.model_validate({"type": "ack", "command": "c", "epoch": "e", **outcome})
        return outcome

    def deliver_twice(self, op: str, **fields) -> dict:
        """The first delivery must apply, and the second must write nothing."""
        outcome = self.deliver(op, **fields)
        assert outcome["status"] == "applied", outcome
        before = self.stored()
        assert self.deliver(op, **fields) == outcome | {"status": "already"}
        assert self.stored() == before
        return outcome

    def resources(self, token: str) -> Resources:
        actor = self.actor(token)
        return Resources.model_validate(self.deliver("read_resources", actors=[actor])["resources"][actor])

    def stored(self) -> dict:
        self.gm.sync()
        return self.foundry.documents()

    def check_errors(self) -> None:
        """No page error, and no read of an unmodelled member, even one that the module caught."""
        assert not self.foundry.errors, self.foundry.errors
        unmodelled = self.js("standin.unmodelled.splice(0)")
        assert unmodelled == [], unmodelled
