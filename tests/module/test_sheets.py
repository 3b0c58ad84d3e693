"""Characters as people really have them."""

import pytest

from fight_or_flight.systems.dnd5e.means import kit_of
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


def renamed(actor: dict, name: str) -> dict:
    return actor | {"name": name}


def fey_touched() -> dict:
    """Misty Step names its one free use and a slot. Her third-level slots are over their maximum."""
    mira = renamed(samples.mira(), "Fey")
    for name in ("Misty Step", "Grease"):
        spell = item_of(mira, name)["system"]
        spell["uses"]["max"] = "1"
        [activity] = spell["activities"].values()
        activity["consumption"]["targets"] = [{"type": "itemUses", "target": "", "value": "1"}]
    item_of(mira, "Misty Step")["system"]["prepared"] = 2
    mira["system"]["spells"]["spell3"]["value"] = 3
    return mira


def sorcerer_cleric() -> dict:
    actor = renamed(samples.mira(), "Two classes")
    sorcerer, cleric = (
        samples.character_class("Sorcerer", "d6", "full"),
        samples.character_class("Cleric", "d8", "full"),
    )
    spells = {"Bless": "cleric", "Command": "cleric", "Web": "sorcerer", "Hold Person": ""}
    actor["items"] = [sorcerer, cleric]
    for name, source in spells.items():
        actor["items"].append(samples.spell(name, 1, prepared=int(name == "Bless")))
        actor["items"][-1]["system"]["sourceClass"] = source
    return actor


def with_points() -> dict:
    mira = renamed(samples.mira(), "Points")
    mira["items"].append(samples.feature("Spell Points", uses=27))
    return mira | {"flags": {"dnd5espellpoints": {"item": sample_id("Spell Points")}}}


def imported() -> dict:
    """ddb-importer writes no `uses.max` where there is no limit, and gives activities ids of its own."""
    kesh = renamed(samples.kesh(), "Imported")
    cunning = samples.feature("Cunning Action", activation={"type": "bonus"})
    del cunning["system"]["uses"]["max"]
    ki = item_of(kesh, "Ki")["system"]
    [use] = ki["activities"].values()
    ki["activities"] = {
        sample_id(name): use | {"_id": sample_id(name), "name": name}
        for name in ("Flurry of Blows", "Step of the Wind")
    }
    typed = [samples.spell(name, 1, "innate") for name in ("Fog Cloud", "Grease")]
    for spell in typed:
        spell["system"]["identifier"] = "new-spell"
    cape = samples.feature("Cape", uses=1) | {"type": "equipment"}
    kesh["items"] = [item for item in kesh["items"] if item["name"] != "Step of the Wind"]
    kesh["items"] += [cunning, *typed, cape, samples.spell("Dimension Door (Cape)", 4, "atwill")]
    return kesh


def translated() -> dict:
    """Only a compendium knows what one spell is, and what effect a feature applies."""
    spell = samples.spell("Nebelwolke", 1, "innate") | {
        "_stats": {"compendiumSource": "Compendium.a.b.Item.fog"}
    }
    trick = samples.feature("Fesseln", uses=1)
    [use] = trick["system"]["activities"].values()
    use["effects"] = [{"_id": sample_id("Held"), "uuid": "Compendium.a.b.ActiveEffect.held"}]
    step = samples.spell("Passo Nebuloso", 2, "innate") | {
        "flags": {"plutonium": {"hash": "misty%20step_phb"}}
    }
    return renamed(samples.goblin(), "Translated") | {"items": [spell, trick, step]}


def careless() -> dict:
    """Limited uses that no activity names."""
    actor = renamed(samples.mira(), "Careless")
    [cast] = item_of(actor, "Wand of Web")["system"]["activities"].values()
    cast["consumption"]["targets"] = []
    for name, spent in (("Indomitable", 0), ("Used up", 1)):
        actor["items"].append(samples.feature(name, uses=1, activation={"type": "special"}))
        actor["items"][-1]["system"]["uses"]["spent"] = spent
    cittern = samples.feature("Cittern") | {"type": "equipment"}
    actor["items"] += [cittern, samples.spell("Fly (Cittern)", 3, "atwill")]
    return actor


def monster_mage() -> dict:
    """A trait casts the spell, as the 2024 monsters' do."""
    items = [each for each in samples.mira()["items"] if "Web" in each["name"]]
    item_of({"items": items}, "Wand of Web").update(name="Spellcasting", type="feat")
    return renamed(samples.goblin(), "Mage") | {"items": items}


@pytest.fixture(scope="module")
def world():
    world = World()
    for make in (fey_touched, sorcerer_cleric, with_points, imported, translated, careless, monster_mage):
        world.add_token(make())
    world.add_token(careful_mira(), owner=PLAYER_ONE)
    world.add_token(samples.ghoul())
    riders = {"Rider": {}, "Prey": {"GrappledFlag": True}, "Owl": {"FamiliarRidingFlag": True}}
    on_it = [
        world.add_token(samples.goblin(), name=name, flags={"Rideable": {"RidingFlag": True} | flags})["_id"]
        for name, flags in riders.items()
    ]
    world.add_combat()
    world.add_token(samples.ogre(), name="Steed", flags={"Rideable": {"RidersFlag": on_it}})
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


def prices(table, token: str, name: str) -> list[dict[str, int]]:
    """Each way to pay for it that a player is offered."""
    kit = kit_of(table.resources(token))
    uses = [use for means in kit.helpful + kit.rest if means.name == name for use in means.uses]
    return [{cost.pool: cost.amount for cost in use.costs} for use in uses]


def payment(table, token: str, pool: str, amount: int = 1) -> dict:
    return {"actor": table.actor(token), "pool": pool, "amount": amount, "receipt": f"{token} {pool}"}


def test_a_free_casting_costs_its_use_or_a_slot_and_needs_no_preparing(table):
    use, slots = f"uses:{sample_id('Misty Step')}", [{"slot:spell2": 1}, {"slot:spell3": 1}]
    assert sorted(prices(table, "Fey", "Misty Step"), key=str) == [*slots, {use: 1}]
    table.deliver("spend", **payment(table, "Fey", use))
    assert prices(table, "Fey", "Misty Step") == slots
    assert prices(table, "Fey", "Grease") == [{f"uses:{sample_id('Grease')}": 1}]


def test_a_slot_over_the_maximum_comes_back_and_one_that_no_longer_fits_is_reported(table):
    paid = payment(table, "Fey", "slot:spell3")
    assert table.deliver("spend", **paid)["left"] == 2
    assert table.deliver_twice("refund", **paid, left=2)["left"] == 3
    paid = payment(table, "Fey", "slot:spell1")
    assert table.deliver("spend", **paid)["left"] == 3
    table.gm.update_actor("Fey", {"system.spells.spell1.value": 4})
    assert table.deliver("refund", **paid, left=None) == {"status": "applied", "left": 4, "short": 1}


def test_a_class_that_knows_its_spells_has_them_ready_beside_one_that_prepares(table):
    assert features(table, "Two classes").keys() == {"Bless", "Web", "Hold Person"}


def test_spell_points_are_taken_in_place_of_a_slot(table):
    assert prices(table, "Points", "Misty Step") == [{"points:2": 3}, {"points:3": 5}]
    before = table.js("standin.token('Points').actor.toObject().system")
    assert table.deliver_twice("spend", **payment(table, "Points", "points:3", 5))["left"] == 22
    assert table.js("standin.token('Points').actor.toObject().system") == before
    table.js(
        """async () => {
          const item = standin.token('Points').actor.items.getName('Spell Points');
          const config = {spellPointsCosts: {2: "2 + 2", 3: 23}};
          await item.update({"flags.spellpoints": {override: true, config}});
        }"""
    )
    assert prices(table, "Points", "Misty Step") == [{"points:2": 4}]
    table.js("() => void game.modules.set('dnd5e-spellpoints', {active: false})")
    assert prices(table, "Points", "Slow") == [{"slot:spell3": 1}]


def test_an_imported_or_hand_typed_sheet_is_understood(table):
    assert [name for name, one in features(table, "Imported").items() if one.by_hand] == []
    helpful = {
        use.feature.name for means in kit_of(table.resources("Imported")).helpful for use in means.uses
    }
    assert helpful == {
        "Cunning Action",
        "Ki: Step of the Wind",
        "Fog Cloud",
        "Grease",
        "Dimension Door (Cape)",
    }
    assert prices(table, "Imported", "Dimension Door (Cape)") == [{f"uses:{sample_id('Cape')}": 1}]


def test_uses_that_no_activity_names_are_not_free(table):
    listed = features(table, "Careless")
    assert (listed["Indomitable"].by_hand, listed["Indomitable"].costs, "Used up" in listed) == (
        True,
        (),
        False,
    )
    assert prices(table, "Careless", "Wand of Web") == [{f"uses:{sample_id('Wand of Web')}": 1}]
    assert listed["Fly (Cittern)"].by_hand


def test_a_monsters_spell_is_not_named_for_the_trait_that_lists_it(table):
    cast = [each for each in table.resources("Mage").features if each.id.startswith(sample_id("Wand of Web"))]
    assert [each.name for each in cast] == ["Web"]


def test_rideable_pairs_a_rider_with_its_mount_even_off_the_tracker(table):
    snapshot = table.snapshot()
    [steed] = snapshot["nearby"]
    assert {one["name"]: one["rides"] for one in snapshot["creatures"] if "rides" in one} == {
        "Rider": steed["key"]
    }


# The stand-in's UUIDs do not reach into packs. Foundry gives an index entry at once, and a document later.
COMPENDIUM = """() => {
  const [atOnce, later] = [fromUuidSync, fromUuid];
  const held = new ActiveEffect.implementation({name: "Held", statuses: ["restrained"]});
  globalThis.fromUuidSync = (uuid) => (uuid.endsWith(".fog") ? {name: "Fog Cloud"} : atOnce(uuid));
  globalThis.fromUuid = async (uuid) => (uuid.endsWith(".held") ? held : later(uuid));
}"""


def test_a_compendium_or_an_importer_says_what_a_renamed_spell_is_and_what_a_linked_effect_does(table):
    table.js(COMPENDIUM)
    helps = {means.name: means.help.how for means in kit_of(table.resources("Translated")).helpful}
    assert helps == {"Nebelwolke": "hides", "Fesseln": "hinders", "Passo Nebuloso": "teleports"}
