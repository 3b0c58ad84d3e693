"""A GM's tab at one table: it streams snapshots, clicks, rolls, and acknowledges the card."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import perf_counter
from typing import Any

from fight_or_flight.protocol.actions import Action, Answer, Dice, Open
from fight_or_flight.protocol.facts import WorldFacts
from fight_or_flight.protocol.incoming import Ack, Claim, WorldMessage
from fight_or_flight.protocol.snapshot import Snapshot
from fight_or_flight.protocol.views import GmView
from fight_or_flight.server.direct.client import Client, link
from tests.service_process import ServiceProcess

from .fight import Fight
from .figure import require

RETREATS_A_COMBAT = 5


class Gm:
    def __init__(self, client: Client, fight: Fight) -> None:
        self.client, self.fight = client, fight
        self.retreats = 0
        self.waits: list[float] = []  # for each answer, in seconds

    async def _click(self, action: Action) -> GmView:
        snapshot = Snapshot.model_validate(self.fight.snapshot)
        start = perf_counter()
        view = await self.client.act(snapshot, action)
        self.waits.append(perf_counter() - start)
        return view

    async def open(self) -> None:
        """Each retreat is in a new round, and every few the combat is deleted and another begins."""
        combats, rounds = divmod(self.retreats, RETREATS_A_COMBAT)
        combat = f"combat{combats:010}"
        self.fight.snapshot |= {"combat": combat, "round": rounds + 1}
        if not rounds:
            self.client.views.clear()
            world = WorldFacts.model_validate(self.fight.world | {"combats": [combat]})
            await self.client.send(WorldMessage(type="world", world=world))
        await self._click(Open(do="open"))

    async def roll(self) -> None:
        before = self.client.views[self.fight.snapshot["combat"]]
        view = await self._click(Answer(do="answer", prompt=before["prompts"][-1]["id"], choice="roll"))
        while due := view["due"]:
            dice = Dice(faces=[self.fight.random.randint(1, 20) for _ in range(due["count"])])
            view = await self._click(Answer(do="answer", prompt=due["prompt"], choice="roll", dice=dice))
        order = await self.client.receive("command")
        retreat = before["window"] and before["window"]["retreat"]
        require(order["command"].get("retreat") == retreat, "the command is not this retreat's card")
        start = perf_counter()
        await self.client.send(Claim(type="claim", id="claim", command=order["id"], epoch=order["epoch"]))
        await self.client.receive("granted")
        await self.client.send(Ack(type="ack", command=order["id"], epoch=order["epoch"], status="applied"))
        await self.client.receive("view")
        self.waits.append(perf_counter() - start)
        self.retreats += 1

    def check_preview(self, message: Any) -> None:
        """It is the full preview, and it answers the latest snapshot."""
        window = message["view"]["window"]
        rows = {row["key"]: row for force in window["setup"]["forces"] for row in force["creatures"]}
        require(len(rows) == len(self.fight.creatures), "the preview lacks some creatures")
        require(rows[self.fight.afraid["key"]]["frightened"], "the preview is of an older snapshot")
        hints = [each for each in message["view"]["prompts"] if each.get("look") == "hint"]
        require(window["contest"] and window["group"] and hints, "the preview lacks odds or hints")


@asynccontextmanager
async def seated(service: ServiceProcess, world: str, fight: Fight) -> AsyncIterator[Gm]:
    """A newly paired world, with a retreat open."""
    async with link(f"http://{service.address}", world, code=service.new_code()) as client:
        gm = Gm(client, fight)
        await gm.open()
        yield gm
