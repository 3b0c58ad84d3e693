"""The stand-in against results that the real dnd5e code produced, and against its actors."""

import gzip
import json
import os
from pathlib import Path

import pytest

from tests.sampling import sample
from tests.standin import World, read_actors

SRD = Path(os.environ.get("FOF_SRD_DIR", ""))
pytestmark = pytest.mark.skipif(not os.environ.get("FOF_SRD_DIR"), reason="FOF_SRD_DIR is not set")


def as_json(lines: list[bytes]) -> str:
    """Playwright passes one long string far faster than many small objects."""
    return json.dumps([json.loads(line) for line in lines])


def test_movement(start, browser):
    cases = sample(gzip.decompress((SRD / "prepared-movement.jsonl.gz").read_bytes()).splitlines(), 500)
    script = """async cases => {
        const wrong = [];
        let count = 0;
        for (const version of ['modern', 'legacy']) {
            await game.settings.set('dnd5e', 'rulesVersion', version);
            for (const given of JSON.parse(cases).filter(each => each.rules_version === version)) {
                const effects = [{name: 'Statuses', statuses: given.statuses}];
                const flags = {dnd5e: {exhaustionLevel: given.exhaustion}};
                if (given.exhaustion) effects.push({_id: 'dnd5eexhaustion0', name: 'Exhaustion', flags});
                const traits = {ci: {value: given.immunities}};
                const system = {attributes: {movement: given.movement}, traits};
                const actor = new Actor.implementation({type: given.actor_type, system, effects});
                const {movement} = actor.system.attributes;
                count += 1;
                if (Object.entries(given.expected).some(([type, speed]) => movement[type] !== speed)) {
                    wrong.push(JSON.stringify({given, movement}));
                }
            }
        }
        return [count, wrong.slice(0, 3)];
    }"""
    assert start(World()).open(browser).evaluate(script, as_json(cases)) == [len(cases), []]


def test_difficult_terrain(start, browser):
    cases = as_json((SRD / "difficult-terrain.jsonl").read_bytes().splitlines())
    script = """cases => JSON.parse(cases).map(({region, disposition, ignoredDifficultTerrain}) => {
        const system = {attributes: {movement: ignoredDifficultTerrain ? {ignoredDifficultTerrain} : {}}};
        const actor = new Actor.implementation({name: 'Case', type: 'npc', system});
        const behavior = new RegionBehavior.implementation({type: 'dnd5e.difficultTerrain', system: region});
        return behavior.system._getTerrainEffects({actor, disposition}).length > 0;
    })"""
    assert start(World()).open(browser).evaluate(script, cases) == [
        case["pays"] for case in json.loads(cases)
    ]


def test_every_actor_prepares(start, browser):
    world = World()
    packs = [
        read_actors(SRD / f"{name}.jsonl.gz") for name in ("monsters-2014", "heroes-2014", "actors-2024")
    ]
    assert sum(map(len, packs)) == 624
    added = [world.add_actor(source) for pack in packs for source in sample(pack, 20)]
    script = """() => [game.actors.size, game.actors.filter(({type, system: {attributes}, items}) => {
        const uses = items.contents.flatMap(item => item.system.uses?.value ?? []);
        const numbers = [attributes.hp.value, attributes.hp.max, attributes.movement.max, ...uses];
        return !numbers.every(Number.isFinite) || (type === 'character' && !attributes.movement.walk);
    }).map(actor => actor.name)]"""
    assert start(world).open(browser).evaluate(script) == [len(added), []]


def test_exported_characters_get_their_prepared_values(start, browser):
    world = World()
    for name in ("zanna-wizard-2014", "perrin-monk-5-2024", "sefris-warlock-5-2024"):
        world.add_actor(*read_actors(SRD / "actors" / f"{name}.json"))
    script = """game.actors.map(({system: {attributes: {hp, movement}, spells}}) =>
        [hp.max - hp.value, movement.walk, spells.spell1.max, spells.pact.level])"""
    assert start(world, generation=14).open(browser).evaluate(script) == [
        [0, 25, 2, 0],
        [0, 40, 0, 0],
        [0, 30, 0, 3],
    ]
