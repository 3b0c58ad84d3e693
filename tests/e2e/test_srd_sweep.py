"""Every SRD actor, through the stand-in, the module's reader and the service, into the GM's window."""

import json
import os
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fight_or_flight.protocol.facts import Resources
from fight_or_flight.protocol.snapshot import Snapshot
from fight_or_flight.rules.settings import Settings
from fight_or_flight.systems.dnd5e.means import kit_of
from fight_or_flight.table.contest.menu import search_fields
from fight_or_flight.text.words import word
from tests.sampling import sample
from tests.standin import PLAYER_ONE, World, read_actors

from .table import reveal

SRD = Path(os.environ.get("FOF_SRD_DIR", ""))
pytestmark = pytest.mark.skipif(not os.environ.get("FOF_SRD_DIR"), reason="FOF_SRD_DIR is not set")

# Maximum HP, level, speeds and the way of moving, worked out from each file's source data. A character has a
# whole hit die at level 1, the average after it, and its Constitution modifier at each; its species walks.
BY_THE_RULES = {
    "adult-red-dragon-2014": (256, 0, {"walk": 40, "climb": 40, "fly": 80}, "fly"),
    "bulette-2014": (94, 0, {"walk": 40, "burrow": 40}, "walk"),
    "ghoul-2014": (22, 0, {"walk": 30}, "walk"),
    "goblin-2014": (7, 0, {"walk": 30}, "walk"),
    "perrin-monk-5-2024": (8 + 4 * 5 + 5 * 2, 5, {"walk": 30 + 10}, "walk"),  # Unarmored Movement
    "reef-shark-2024": (22, 0, {"walk": 5, "swim": 30}, "swim"),
    "sefris-warlock-5-2024": (8 + 4 * 5 + 5 * 3, 5, {"walk": 30}, "walk"),
    "swarm-of-rats-2014": (24, 0, {"walk": 30}, "walk"),
    "tarrasque-2024": (697, 0, {"walk": 60, "burrow": 40, "climb": 60}, "walk"),
    "will-o-wisp-2024": (27, 0, {"walk": 5, "fly": 50}, "fly"),
    "wolf-2024": (11, 0, {"walk": 40}, "walk"),
    "zanna-wizard-2014": (6 + 2, 1, {"walk": 25}, "walk"),
}

# As text, which Playwright passes far faster than many small objects.
READ = """async () => {
    const folder = "/modules/fight-or-flight/scripts/foundry";
    const {readSnapshot} = await import(`${folder}/snapshot.mjs`);
    const {carryOut} = await import(`${folder}/commands.mjs`);
    const snapshot = readSnapshot(game.combat.id);
    const actors = snapshot.creatures.map(creature => creature.actor);
    return JSON.stringify([snapshot, await carryOut({op: "read_resources", actors}, {})]);
}"""
ROWS = "rows => Object.fromEntries(rows.map(row => [row.dataset.key, row.textContent.trim()]))"


def origin(source):
    return source["_stats"]["exportSource"]["uuid"]


def kind(source):
    summoned = source["flags"].get("dnd5e", {}).get("summon") and source["system"]["details"]["cr"] is None
    return "summon" if summoned else source["type"]


def cast():
    """Those worked out above, and a sample of each kind from each pack. A full run takes all."""
    packs = [
        read_actors(SRD / f"{name}.jsonl.gz") for name in ("monsters-2014", "heroes-2014", "actors-2024")
    ]
    kinds = Counter(kind(source) for pack in packs for source in pack)
    assert (kinds.total() - kinds["vehicle"], kinds["vehicle"]) == (618, 6)
    chosen = {origin(*read_actors(SRD / "actors" / f"{name}.json")) for name in BY_THE_RULES}
    for pack, wanted in product(packs, kinds):
        alike = [origin(source) for source in pack if kind(source) == wanted]
        chosen.update(sample(alike, 8 if wanted == "npc" else 2))
    return [source for pack in packs for source in pack if origin(source) in chosen]


@pytest.fixture(scope="module")
def everyone():
    """The world, and each actor's source by its token's UUID. They are in one combat, and none is neutral."""
    world, sources = World(), {}
    for source in cast():
        hero = source["type"] == "character"
        token = world.add_token(source, owner=PLAYER_ONE if hero else None, disposition=1 if hero else -1)
        sources[f"Scene.{world.scene['_id']}.Token.{token['_id']}"] = source
    world.add_combat()
    return world, sources


def uses_on_offer(resources):
    """Each choice in the list of contributions, worded and then looked up."""
    kit = kit_of(resources)
    *options, _something_else = search_fields(kit, Settings(), gm=True)[0]["options"]
    assert all(word(option["label"]) for option in options)
    return [kit.use(option["value"]) for option in options]


def test_every_actor_reaches_the_window(start, everyone):
    world, sources = everyone
    vehicles = {key for key, source in sources.items() if source["type"] == "vehicle"}
    summons = {key for key, source in sources.items() if kind(source) == "summon"}
    assert vehicles and summons

    gm = start(world).gm
    # Not by role, which takes Playwright seconds in a page of this size.
    gm.tracker.locator("button", has_text="Retreat").click(timeout=60_000)
    window = gm.window
    expect(window.locator(".fof-odds")).to_be_visible(timeout=60_000)
    rows = window.locator(".fof-creature").evaluate_all(ROWS)
    aside = window.locator(".fof-aside li").evaluate_all(ROWS)
    assert rows.keys() == sources.keys() - vehicles - summons
    assert aside.keys() == vehicles | summons
    for key, text in aside.items():
        why = "left out: it is a vehicle" if key in vehicles else "a summon with no CR"
        assert text.startswith(f"{sources[key]['name']} {why}")
    assert not any(doubt in window.text_content() for doubt in ("faulty effect", "estimated", "unknown size"))

    read, outcome = json.loads(gm.evaluate(READ))
    creatures = {facts.key: facts for facts in Snapshot.model_validate(read).creatures}
    assert creatures.keys() == sources.keys() - vehicles
    for key, facts in creatures.items():
        assert key in summons or rows[key].startswith(sources[key]["name"])
        assert bool(facts.level) == bool(facts.checks) == (sources[key]["type"] == "character"), facts.name

    keys = {origin(source): key for key, source in sources.items()}
    assert {path.stem for path in (SRD / "actors").glob("*.json")} == BY_THE_RULES.keys()
    for name, (hp, level, speeds, way) in BY_THE_RULES.items():
        key = keys[origin(*read_actors(SRD / "actors" / f"{name}.json"))]
        facts = creatures[key]
        assert (facts.hp, facts.max_hp, facts.level, facts.speeds) == (hp, hp, level, speeds), name
        reveal(window.locator(f'.fof-creature[data-key="{key}"] .fof-face')).click()
        expect(gm.drawer).to_contain_text(f"{way} {speeds[way]} ft")

    assert outcome["status"] == "applied", outcome
    paid_for = {}
    for key, facts in creatures.items():
        resources = Resources.model_validate_json(json.dumps(outcome["resources"][facts.actor]), strict=True)
        costs = [(use, cost) for use in uses_on_offer(resources) for cost in use.costs]
        assert all(resources.pools[cost.pool].left >= cost.amount for _, cost in costs), facts.name
        spells = [(use, cost) for use, cost in costs if use.feature.spell_level is not None]
        paid_for[key] = [(resources.pools[cost.pool].kind, use.level) for use, cost in spells]
    # A fifth-level warlock casts every spell with a third-level slot.
    sefris = keys[origin(*read_actors(SRD / "actors" / "sefris-warlock-5-2024.json"))]
    assert {level for kind, level in paid_for[sefris] if kind == "pact"} == {3}
