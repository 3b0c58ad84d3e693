"""What the cue adds to a token's change, while it is showing and no retreat is open."""

from statistics import median
from typing import Any

from pydantic_core import from_json

from fight_or_flight.protocol.facts import WorldFacts
from fight_or_flight.protocol.incoming import WorldMessage
from fight_or_flight.server.direct.client import Client, link

from . import servers
from .fight import Fight
from .figure import Figure, require
from .preview import round_trip

WARM_UP = 100


def _breaking() -> Fight:
    """The dearest cue: only one foe would break, so its odds need a second lineup."""
    fight = Fight()
    foes = [each for each in fight.creatures if each["disposition"] == "hostile"]
    for foe in foes:
        foe["flees"] = {"ally": "somebody else", "down": len(foes)}
    foes[0]["flees"] = {"at_once": True}
    return fight


async def _change(client: Client, fight: Fight) -> tuple[float, list[Any]]:
    took, reply = await round_trip(client.socket, fight.changed())
    while (parsed := from_json(reply))["type"] != "view":
        reply = await client.socket.recv(decode=False)
        took = float("inf")  # not timed to its end, so it counts against the service
    return took, [each for each in parsed["view"]["prompts"] if each.get("look") == "cue"]


async def measure(rounds: int = 1_000, warm_up: int = WARM_UP) -> dict[str, Figure]:
    """Two worlds get the same changes in turn, one with the cue turned off."""
    times: dict[bool, list[float]] = {True: [], False: []}
    with servers.service() as service:
        address = f"http://{service.address}"
        async with (
            link(address, "cued", code=service.new_code()) as cued,
            link(address, "quiet", code=service.new_code()) as quiet,
        ):
            tables = [(True, cued, _breaking()), (False, quiet, _breaking())]
            for on, client, fight in tables:
                world = WorldFacts.model_validate(fight.world | {"cue": on})
                await client.send(WorldMessage(type="world", world=world))
            for _ in range(warm_up + rounds):
                for on, client, fight in tables:
                    took, cues = await _change(client, fight)
                    require(len(cues) == on, "the cue does not follow its setting")
                    times[on].append(took)
    with_cue, without = (1000 * median(times[on][warm_up:]) for on in (True, False))
    return {"cue_ms": Figure(with_cue - without, {"with_cue_ms": with_cue, "without_ms": without})}
