"""Characters as people really have them."""

import pytest

from tests.standin import PLAYER_ONE, World, samples
from tests.standin.samples import sample_id


def item_of(actor: dict, name: str) -> dict:
    return next(item for item in actor["items"] if item["name"] == name)


def careful_mira() -> dict:
    mira = samples.mira()
    item_of(mira, "Slow")["system"]["properties"] = ["concentration"]
    item_of(mira, "Web")["system"]["properties"] = ["concentration"]
    item_of(mira, "Wand of Web")["system"]["uses"]["recovery"] = [{"period": "dawn", "type": "formula"}]
    item_of(mira, "Misty Step").update(name="Blip", flags={"ddbimporter": {"originalName": "Misty Step"}})
    mira["system"]["attributes"]["senses"] = {"darkvision": 60, "truesight": 0}
    flags = {"dnd5e": {"item": {"id": sample_id("Fog Cloud")}}}
    return mira | {"effects": [samples.effect("Concentrating", statuses=["concentrating"], flags=flags)]}


@pytest.fixture(scope="module")
def world():
    world = World()
    world.add_token(careful_mira(), owner=PLAYER_ONE)
    world.add_token(samples.ghoul())
    world.add_combat()
    return world


def features(table, token) -> dict:
    return {one.name: one for one in table.resources(token).features}


def test_a_creature_reports_its_concentration_senses_and_immunities(table):
    mira, ghoul = table.facts("Mira"), table.facts("Ghoul")
    assert (mira["concentration"], mira["senses"]) == ("Fog Cloud", ["darkvision"])
    assert ghoul["immunities"] == ["charmed", "exhaustion", "poisoned"]
    assert not {"concentration", "senses"} & ghoul.keys()


def test_a_feature_reports_its_names_its_concentration_and_how_its_cost_comes_back(table):
    mira, pools = features(table, "Mira"), table.resources("Mira").pools
    assert {name for name, one in mira.items() if one.concentration} == {"Slow", "Wand of Web"}
    assert {name for name, one in mira.items() if one.consumable} == {"Spell Scroll: Darkness"}
    assert {name: one.other_names for name, one in mira.items() if one.other_names} == {
        "Blip": ("Misty Step",),
        "Spell Scroll: Darkness": ("Darkness",),
        "Wand of Web": ("Web",),
    }
    assert {name: pools[one.costs[0].pool].recovery for name, one in mira.items() if one.costs} == {
        "Spell Scroll: Darkness": "never",
        "Wand of Web": "day",
    }
    assert pools["slot:spell1"].recovery == "long_rest"
