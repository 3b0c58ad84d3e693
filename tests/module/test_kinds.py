"""What a creature is called, and who is on the map but not in the tracker."""

import pytest

from tests.standin import PLAYER_ONE, World, samples


def monster(name, **prototype) -> dict:
    source = samples.npc(name, cr=1, hp=9, walk=30)
    source["system"]["details"]["type"] = {"value": "fey"}
    return source | {"prototypeToken": {"displayName": 0} | prototype}


@pytest.fixture(scope="module")
def world():
    world = World()
    add = world.add_token
    hag, boss = world.add_actor(monster("Hag")), monster("Boss")
    boss["system"]["traits"]["important"] = True
    add(hag, name="Angry Hag 2")
    add(hag, name="Old Woman")
    add(hag, name="Secret Hag", disposition=-2)
    add(hag, name="Linked Hag", actorLink=True)
    add(hag, name="Hag in a shape", delta={"flags": {"dnd5e": {"isPolymorphed": True}}})
    add(monster("Person", actorLink=True), actorLink=False)
    add(monster("Masked", displayName=30), displayName=0)
    add(boss)
    add(samples.mira(), actorLink=False)
    world.add_combat()

    for number in range(40):
        add(monster("Villager"), name=f"Villager {number}", disposition=1)
    add(monster("Warhorse"))
    add(monster("Mule (Legacy)"))
    add(monster("骆驼 Camel"))
    add(monster("Maultier") | {"flags": {"babele": {"originalName": "Mule"}}})
    add(monster("Warhorse Skeleton"))
    source = {"compendiumSource": "Compendium.dnd5e.actors24.Actor.mmPony0000000000"}
    add(monster("Bill") | {"_stats": source})
    add(monster("Owl"), owner=PLAYER_ONE)
    add(hag, name="Conjured", delta={"flags": {"dnd5e": {"summon": {"level": 6}}}})
    add(hag, name="Next room")
    add(samples.npc("Light", cr=None, hp=0) | {"flags": {"dnd5e": {"summon": {"level": 0}}}})
    add(samples.tor(), owner=PLAYER_ONE)
    add(samples.vehicle(), disposition=1)
    add(None, disposition=1)
    return world


def test_only_one_of_many_that_looks_as_it_is_has_a_kind_name(table, world):
    creatures = table.snapshot()["creatures"]
    assert {each["name"]: each["kind_name"] for each in creatures if "kind_name" in each} == {
        "Angry Hag 2": "Hag"
    }
    assert {(each["kind"], each["creature_type"]) for each in creatures[:5]} == {
        (world.actor("Hag")["_id"], "fey")
    }


def test_familiars_summons_and_mounts_come_before_a_crowd_that_is_cut(table):
    snapshot = table.snapshot()
    villagers = [f"Villager {number}" for number in range(16)]
    assert [each["name"] for each in snapshot["nearby"]] == [
        "Owl",
        "Conjured",
        "Warhorse",
        "Mule (Legacy)",
        "骆驼 Camel",
        "Maultier",
        "Bill",
        *villagers,
    ]
    assert snapshot["scene"] == "Crypt"
