"""The module in the stand-in, in real Chromium. `python -m benchmarks.browser` records `fight.json` anew."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from statistics import median
from typing import Any

from playwright.sync_api import WebSocket

from tests.standin import GM, PLAYER_ONE, PLAYER_TWO, StandIn, Tab, World, chromium, samples

from . import servers
from .fight import RECORDING
from .figure import Figure, require

WATCHED_MS = 3_000  # three times the longest that the module holds a change back

_READ = """async count => {
    const {readSnapshot} = await import("/modules/fight-or-flight/scripts/foundry/snapshot.mjs");
    return Array.from({length: count}, () => {
        const start = performance.now();
        const {creatures} = readSnapshot(game.combat.id);
        return [performance.now() - start, creatures.length, creatures.filter(c => c.normal_speeds).length];
    });
}"""
# In one call, so that this read comes before the module's own and pays for the unsaved copies.
_SLOW_AND_READ = f"""async ([names, effect]) => {{
    const actors = names.map(name => standin.token(name).actor);
    await Promise.all(actors.map(actor => actor.createEmbeddedDocuments("ActiveEffect", [effect])));
    return ({_READ})(51);
}}"""
_HIDE = """async names => {
    const tokens = names.map(name => standin.token(name));
    await tokens[0].parent.updateEmbeddedDocuments("Token", tokens.map(({id}) => ({_id: id, hidden: true})));
}"""
_WOUND = """async names => {
    const start = performance.now();
    await Promise.all(names.map(name => standin.token(name).actor.update({"system.attributes.hp.value": 1})));
    return performance.now() - start;
}"""


@dataclass
class Watched:
    tab: Tab
    sent: list[dict[str, Any]]

    def snapshots_since(self, mark: int) -> list[dict[str, Any]]:
        """That nothing more is sent can only be seen by watching for a while."""
        self.tab.page.wait_for_timeout(WATCHED_MS)
        return [message["snapshot"] for message in self.sent[mark:] if message["type"] == "snapshot"]


def sample_world(monsters: int) -> World:
    world = World()
    samples.add_party(world)
    world.add_token(samples.tor() | {"name": "Brannoch"}, owner=PLAYER_ONE)
    world.add_token(samples.mira() | {"name": "Ysolde"}, owner=PLAYER_TWO)
    world.add_token(samples.kesh() | {"name": "Odo"}, owner=PLAYER_TWO)
    world.add_token(samples.vex() | {"name": "Sable"}, owner=PLAYER_ONE)
    kinds = [world.add_actor(make()) for make in (samples.ghoul, samples.goblin, samples.ogre)]
    for number, kind in enumerate(islice(cycle(kinds), monsters), 1):
        world.add_token(kind, name=f"{kind['name']} {number}")
    world.add_region("Rubble", types=["rocks"])
    world.add_combat()
    return world


@contextmanager
def linked_gm(world: World) -> Iterator[Watched]:
    sent: list[dict[str, Any]] = []

    def watch(socket: WebSocket) -> None:
        if service.address in socket.url:
            socket.on("framesent", lambda text: sent.append(json.loads(text)))

    with servers.service() as service, chromium() as browser:
        service.pair(world, [GM])
        with StandIn(world) as foundry:
            tab = foundry.open(browser, GM)
            tab.page.on("websocket", watch)
            tab.reload()
            tab.page.wait_for_function("game.modules.get('fight-or-flight').api.isLinked()")
            yield Watched(tab, sent)
            require(not foundry.errors, f"the page had errors: {foundry.errors}")


def measure() -> dict[str, Figure]:
    world = sample_world(192)
    names = [token["name"] for token in world.scene["tokens"]]
    with linked_gm(world) as gm:
        require(gm.snapshots_since(0), "no snapshot was seen at all")
        idle = gm.snapshots_since(len(gm.sent))

        mark = len(gm.sent)
        gm.tab.evaluate(_HIDE, names[-50:])
        at_once = gm.snapshots_since(mark)
        hidden = at_once and sum("hidden" in each for each in at_once[-1]["creatures"])
        require(hidden == 50, "the last snapshot lacks some of the 50 changes")

        mark = len(gm.sent)
        writing_ms = gm.tab.evaluate(_WOUND, names[-50:])
        one_by_one = gm.snapshots_since(mark)
        wounded = one_by_one and sum(each["hp"] == 1 for each in one_by_one[-1]["creatures"])
        require(wounded == 50, "the last snapshot lacks some of the 50 wounds")

        plain = gm.tab.evaluate(_READ, 51)
        slowed = gm.tab.evaluate(_SLOW_AND_READ, [names[:20], samples.slow()])
        require(all(read[1:] == [200, 20] for read in slowed), "not 200 tokens with 20 of them slowed")
    detail: dict[str, float] = {
        "none_slowed_ms": median(read[0] for read in plain),
        "first_read_after_slowing_ms": slowed[0][0],
    }
    return {
        "read_200_tokens_ms": Figure(median(read[0] for read in slowed), detail),
        "snapshots_for_50_changes": Figure(
            len(at_once), {"for_50_separate_writes": len(one_by_one), "those_writes_ms": writing_ms}
        ),
        "snapshots_when_idle": Figure(len(idle), {"watched_s": WATCHED_MS / 1000}),
    }


def record() -> None:
    with linked_gm(sample_world(12)) as gm:
        for name, status in (("Mira", "frightened"), ("Vex", "blinded"), ("Goblin 2", "prone")):
            gm.tab.set_status(name, status)
        for name in ("Tor", "Ghoul 4"):
            gm.tab.add_effect(name, samples.slow())
        for name in ("Ysolde", "Ogre 3"):
            gm.tab.move(name, "Rubble")
        snapshot = gm.snapshots_since(0)[-1]
        world = [message["world"] for message in gm.sent if message["type"] == "world"][-1]
    RECORDING.write_text(json.dumps({"world": world, "snapshot": snapshot}, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    record()
