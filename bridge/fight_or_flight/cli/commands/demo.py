import asyncio
import random
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...protocol.actions import Answer, Dice, Open
from ...protocol.cards import Card
from ...protocol.commands import PutCard
from ...protocol.facts import WorldFacts
from ...protocol.incoming import Ack, WorldMessage
from ...protocol.outgoing import CommandMessage
from ...protocol.snapshot import CreatureFacts, Snapshot
from ...server.config import Config
from ...server.direct.client import link
from ...server.service import running
from ...text.words import word
from ..console.terminal import show
from ..reports.card import card_report


def _fight() -> Snapshot:
    hero: dict[str, Any] = {"level": 5, "disposition": "friendly", "owners": ["player"]}
    ghoul: dict[str, Any] = {"name": "Ghoul", "cr": 1, "disposition": "hostile"}
    tokens = [
        {"name": "Mira", "speeds": {"walk": 25}, "statuses": ["frightened"], **hero},
        {"name": "Tor", **hero},
        {"name": "Isha", "speeds": {"walk": 40}, **hero},
        {"name": "Corvin", **hero},
        *[ghoul] * 6,
    ]
    order = [f"token{number}" for number in range(len(tokens))]
    plain = {"hp": 22, "max_hp": 22, "speeds": {"walk": 30}}
    creatures = [
        CreatureFacts.model_validate({"key": id_, "combatant": id_, "actor": id_} | plain | token)
        for id_, token in zip(order, tokens, strict=True)
    ]
    return Snapshot(combat="crypt", round=2, turn=0, order=order, creatures=creatures)


async def _play(folder: Path) -> Card:
    fight = _fight()
    async with (
        running(Config(host="127.0.0.1", port=0, data_dir=folder)) as (pairing, url),
        link(url, "demo", code=pairing.new_code()) as gm,
    ):
        print(f"A temporary service is at {url}, and a GM has paired with it.")
        await gm.send(WorldMessage(type="world", world=WorldFacts(combats=(fight.combat,))))
        view = await gm.act(fight, Open(do="open"))
        window = view["window"]
        assert window and window["contest"]
        print("Four heroes face six ghouls, and Mira is frightened. The GM clicks Retreat.")
        print(f"  Chance to escape: {word(window['contest']['escape']['percent'])}")
        for hint in (
            each for prompt in view["prompts"] if prompt.get("look") == "hint" for each in prompt["choices"]
        ):
            print(f"  {word(hint['label'])}: {word(hint['figure'])}")

        print("The GM clicks Roll, and everyone gets this card:\n")
        view = await gm.act(fight, Answer(do="answer", prompt=view["prompts"][-1]["id"], choice="roll"))
        while due := view["due"]:
            dice = Dice(faces=[random.randint(1, 20) for _ in range(due["count"])])
            view = await gm.act(fight, Answer(do="answer", prompt=due["prompt"], choice="roll", dice=dice))
        order: CommandMessage = await gm.receive("command")
        await gm.send(Ack(type="ack", command=order["id"], epoch=order["epoch"], status="applied"))
        await gm.receive("view")
        return PutCard.model_validate(order["command"]).card


def demo() -> None:
    with TemporaryDirectory() as folder:
        card = asyncio.run(_play(Path(folder)))
    show(card_report(card))
