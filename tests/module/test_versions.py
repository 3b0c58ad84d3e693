"""One shape comes out of every version of dnd5e, and what cannot be read is never taken for 0."""

import json

import pytest

from fight_or_flight.protocol.actions import Dice
from tests.standin import PLAYER_ONE, sample_fight, samples
from tests.standin.runner import MODULE
from tests.standin.samples import sample_id

MOVEMENT = "system.attributes.movement"
MULTIPLY, ADD, DOWNGRADE, UPGRADE, OVERRIDE = 1, 2, 3, 4, 5
MANIFEST = json.loads((MODULE / "module.json").read_text(encoding="utf-8"))
OLDEST = MANIFEST["relationships"]["systems"][0]["compatibility"]["minimum"]


@pytest.fixture(scope="module")
def world():
    world = sample_fight(combat=False)
    plate = {"equipped": True, "type": {"value": "heavy"}, "strength": 15}
    world.actor("Vex")["items"].append({"name": "Plate", "type": "equipment", "system": plate})
    world.actor("Kesh")["flags"] = {"dnd5e": {"halflingLucky": True}}
    world.actor("Tor")["system"] |= {"bonuses": {"abilities": {"check": "1d4 + 1", "skill": "2"}}}
    actions = [
        samples.feature(kind.title(), activation={"type": kind, "value": 2})
        for kind in ("legendary", "mythic")
    ]
    dragon = samples.dragon()
    dragon["system"]["resources"]["legres"]["spent"] = 1
    world.add_token(dragon | {"items": actions})
    outside = samples.feature("Linked", uses=1)
    [use] = outside["system"]["activities"].values()
    holder = world.add_actor(
        samples.goblin() | {"effects": [samples.effect("Held", statuses=["restrained"], _id="h" * 16)]}
    )
    use["effects"] = [{"_id": "l" * 16, "uuid": f"Actor.{holder['_id']}.ActiveEffect.{'h' * 16}"}]
    world.actor("Tor")["items"].append(outside)
    world.add_combat()
    return world


@pytest.fixture(scope="module")
def tables(start, world):
    started = {}

    def table_of(version):
        if version not in started:
            started[version] = start(world, generation=13 if version < "6" else 14, system_version=version)
        return started[version]

    return table_of


@pytest.fixture
def table(tables, version):
    yield tables(version)
    tables(version).check_errors()


def on(*versions):
    return pytest.mark.parametrize("version", versions)


every_version = on(OLDEST, "5.1.10", "5", "6")


def prices(table, token) -> dict:
    return {
        one.name: ["slot"] * one.needs_slot + [cost.amount for cost in one.costs] + ["by hand"] * one.by_hand
        for one in table.resources(token).features
    }


def under(table, token, effect, read):
    table.gm.add_effect(token, effect)
    try:
        return read(table, token)
    finally:
        table.js(
            "([token, name]) => standin.token(token).actor.effects.getName(name).delete().then(() => {})",
            [token, effect["name"]],
        )


def facts(table, token) -> dict:
    return table.facts(token)


@every_version
def test_creatures_and_spells_read_the_same(table):
    assert [one["name"] for one in table.snapshot()["creatures"] if "unknown" in one] == []
    assert table.facts("Kesh")["speeds"] == {"walk": 40}
    dragon = table.facts("Dragon")
    assert (dragon["legendary_actions"], dragon["legendary_resistances"]) == (3, 2)
    mira = prices(table, "Mira")
    assert (mira["Fog Cloud"], mira["Ray of Frost"], "Grease" in mira) == (["slot"], [], False)
    assert (prices(table, "Vex")["Hex"], prices(table, "Vex")["Darkness"]) == (["slot"], [1])


@every_version
def test_exhaustion_and_bonuses_count_once(table):
    table.gm.update_actor("Tor", {"system.attributes.exhaustion": 2})
    table.gm.sync()
    tor = table.facts("Tor")
    assert (tor["speeds"], tor["normal_speeds"]) == ({"walk": 20}, {"walk": 30})
    assert tor["checks"]["abilities"]["str"] == {"check": 4 + 1 - 4, "with_skill": 4 + 1}
    assert tor["checks"]["skills"]["ath"]["check"] == 4 + 3 + 1 + 2 - 4


@every_version
def test_legendary_actions_are_charged_as_dnd5e_does_and_return_when_the_combat_ends(table, version):
    assert prices(table, "Dragon") == {"Legendary": [2], "Mythic": [2] if version in ("5", "6") else []}
    pool = "attribute:resources.legact.value"
    table.deliver_twice("spend", actor=table.actor("Dragon"), pool=pool, amount=2, receipt="wing")
    assert prices(table, "Dragon").get("Legendary") is None
    table.js(
        """async () => {
          const combat = await Combat.create({scene: canvas.scene.id});
          await TokenDocument.createCombatants([standin.token("Dragon")], {combat});
          await fof.finishCombat(combat);
        }"""
    )
    assert table.resources("Dragon").pools[pool].left == 3


@on(OLDEST, "5.1.10")
def test_the_self_test_passes_on_older_versions(table, version):
    results = table.js("async () => [...await fof.runReadChecks(), ...await fof.runWriteChecks()]")
    others = {result["name"]: result["status"] for result in results if result["status"] != "pass"}
    assert others == ({"Stand in difficult terrain": "note"} if version == OLDEST else {})


@on("5.1.10")
def test_terrain_follows_the_older_setting(table):
    table.gm.move("Ghoul 2", "Rubble")
    assert len(table.facts("Ghoul 2")["costly_ways"]) == 5
    table.js("game.settings.set('dnd5e', 'disableMovementAutomation', true)")
    assert "costly_ways" not in table.facts("Ghoul 2")


@on("5", "6")
@pytest.mark.parametrize(
    ("key", "mode", "value", "ways"),
    [
        ("speeds.walk", MULTIPLY, "0.5", 1),
        ("multiplier", MULTIPLY, "0.5", 5),
        ("multiplier", OVERRIDE, "0.5", 5),
        ("multiplier", DOWNGRADE, "0.5", 5),
        ("multiplier", ADD, "-0.5", 5),
    ],
)
def test_the_new_keys_halve_a_speed_from_6_on(table, version, key, mode, value, ways):
    ghoul = under(table, "Ghoul 1", samples.effect("Mire", {f"{MOVEMENT}.{key}": (mode, value)}), facts)
    if version == "5":
        assert (ghoul["speeds"], "movement_changes" in ghoul) == ({"walk": 30}, False)
    else:
        assert (ghoul["speeds"], ghoul["normal_speeds"]) == ({"walk": 15}, {"walk": 30})
        assert [(len(one["ways"]), one["multiplier"]) for one in ghoul["movement_changes"]] == [(ways, 0.5)]


@on("6")
def test_armour_that_is_too_heavy_is_part_of_the_normal_speed(table):
    vex = under(table, "Vex", samples.slow(), facts)
    assert (vex["speeds"], vex["normal_speeds"]) == ({"walk": 5}, {"walk": 20})


@on("6")
@pytest.mark.parametrize(("size", "speed", "changes"), [("med", 15, 1), ("huge", 30, 0)])
def test_a_change_counts_only_while_its_condition_holds(table, size, speed, changes):
    change = {"key": f"{MOVEMENT}.speeds.walk", "type": "multiply", "value": "0.5"}
    change["conditions"] = json.dumps({"k": "traits.size", "v": size})
    ghoul = under(table, "Ghoul 1", {"name": "Net", "system": {"changes": [change]}}, facts)
    assert (ghoul["speeds"]["walk"], len(ghoul.get("movement_changes", []))) == (speed, changes)


@on("6")
@pytest.mark.parametrize("name", ["Fog Cloud", "Wand of Web"])
def test_an_item_that_an_effect_hides_is_not_offered(table, name):
    hiding = samples.effect("Forgotten", {"items.hidden": (ADD, sample_id(name))})
    assert prices(table, "Mira").keys() - under(table, "Mira", hiding, prices).keys() == {name}


@on("5")
@pytest.mark.parametrize(
    ("mode", "thrown", "faces"),
    [
        ("disadvantage", [1, 8, 15], [15]),
        ("disadvantage", [1, 8, 3], [8, 3]),
        ("advantage", [1, 1, 9], [1, 9]),
    ],
)
def test_a_halflings_reroll_is_the_die_that_counts(table, mode, thrown, faces):
    table.gm.queue_faces(*thrown)
    dice = table.js(
        """([actor, mode]) => {
          Hooks.once("dnd5e.preRollSkillV2", (config) => void (config[mode] = true));
          return fof.rollCheck({actor, skill: "acr", ability: "", advantage: false}, {configure: false});
        }""",
        [table.actor("Kesh"), mode],
    )
    assert (dice["faces"], dice["total"]) == (faces, thrown[-1] + 7)


def without(table, token, path, read):
    """As if dnd5e had moved that field of the prepared actor."""
    table.js(f"name => {{ standin.token(name).actor.{path} = undefined; }}", token)
    try:
        return read(table, token)
    finally:
        table.js("name => standin.token(name).actor.reset()", token)


@on("6")
def test_a_field_that_has_moved_is_named_and_costs_no_other(table):
    moved = {
        ("Dragon", "system.attributes.hp.value"): "hp",
        ("Dragon", "system.attributes.hp.effectiveMax"): "hp",
        ("Dragon", "system.attributes.movement.speeds"): "speed",
        ("Dragon", "system.attributes.movement.speeds.fly"): "speed",
        ("Dragon", "system.attributes.movement.units"): "speed",
        ("Dragon", "system.traits.size"): "size",
        ("Dragon", "system.details.cr"): "cr",
        ("Dragon", "system.resources.legact.max"): "legendary_actions",
        ("Dragon", "system.resources.legres"): "legendary_resistances",
        ("Dragon", "system.attributes.movement.ignoredDifficultTerrain"): "terrain",
        ("Mira", "system.details.level"): "level",
        ("Mira", "system.skills.ath.total"): "checks",
        ("Mira", "system.abilities.dex.check.bonus"): "checks",
    }
    found = {place: without(table, *place, facts).get("unknown") for place in moved}
    assert found == {place: [part] for place, part in moved.items()}
    rename = (
        "([from, to]) => { const all = CONFIG.DND5E.conditionTypes; all[to] = all[from]; delete all[from]; }"
    )
    table.js(rename, ["frightened", "afraid"])
    unknown = table.facts("Dragon").get("unknown")
    table.js(rename, ["afraid", "frightened"])
    assert unknown == ["statuses"]


@on("6")
def test_a_pool_that_cannot_be_read_is_deducted_by_hand(table):
    assert without(table, "Mira", "system.spells.spell1.value", prices)["Fog Cloud"] == ["by hand"]
    assert without(table, "Vex", "system.spells.pact.level", prices)["Hex"] == ["by hand"]
    for field in ("uses.value", "uses.spent", "uses"):
        ki = f"items.getName('Ki').system.{field}"
        assert without(table, "Kesh", ki, prices)["Step of the Wind"] == ["by hand"]
    assert without(table, "Dragon", "system.resources.legact", prices)["Legendary"] == ["by hand"]

    def dice_unknown(table, token):
        return table.resources(token).hit_dice_unknown

    assert without(table, "Tor", "items.getName('Fighter').system.hd.spent", dice_unknown)
    assert without(table, "Dragon", "system.attributes.hd", dice_unknown)
    assert not dice_unknown(table, "Tor")


@on("7.0.0")
def test_a_newer_major_version_gives_the_gm_one_notice_and_plays_on(table, tables):
    player = table.open(PLAYER_ONE)
    for tab in (table.gm, table.gm, player, tables("6").gm):
        tab.evaluate("fof.noticeNewerVersions()")
    assert len(table.gm.notifications()) == 1
    assert "dnd5e 7, not 6" in str(table.gm.notifications())
    assert player.notifications() == tables("6").gm.notifications() == []
    assert table.facts("Kesh")["speeds"] == {"walk": 40}


@on("5", "6")
def test_each_injury_does_what_it_says_until_it_is_cleared(table, version):
    kesh = table.facts("Kesh")
    for injury in ("leg", "arm", "head"):
        table.deliver_twice(
            "add_injury", actor=kesh["actor"], injury=injury, id=injury.ljust(16, "0"), receipt="hurt"
        )
    hurt = table.facts("Kesh")
    assert (hurt["speeds"], hurt["normal_speeds"]) == ({"walk": 20}, {"walk": 40})
    assert hurt["checks"]["skills"]["acr"]["check"] == kesh["checks"]["skills"]["acr"]["check"] - 2
    path = "rolls.attack.{}.bonus" if version == "6" else "bonuses.{}.attack"
    read = "paths => paths.map(path => foundry.utils.getProperty(standin.token('Kesh').actor.system, path))"
    assert table.js(read, [path.format(kind) for kind in ("mwak", "rwak", "msak", "rsak")]) == ["-2"] * 4
    table.deliver_twice("clear_effects", receipt="hurt")
    assert table.facts("Kesh") == kesh


@on("5", "6")
def test_a_leg_injury_halves_a_speed_that_follows_walking_and_a_bonus_to_every_speed(table):
    changes = {f"{MOVEMENT}.climb": (UPGRADE, "@attributes.movement.speed"), f"{MOVEMENT}.bonus": (ADD, "10")}

    def lamed(table, token):
        assert table.facts(token)["speeds"] == {"walk": 40, "climb": 40}
        table.deliver(
            "add_injury", actor=table.actor(token), injury="leg", id="leg".ljust(16, "0"), receipt="leg"
        )
        return table.facts(token)["speeds"]

    assert under(table, "Ghoul 3", samples.effect("Spells", changes), lamed) == {"walk": 20, "climb": 20}


@on("6")
def test_an_effect_that_lies_outside_its_item_says_what_the_item_does(table):
    assert {one.name: one.statuses for one in table.resources("Tor").features}["Linked"] == ("restrained",)


@on("6")
def test_undo_brings_back_the_effects_that_leaving_a_combat_ended(table):
    table.gm.add_effect("Ghoul 4", {"name": "Chilled", "duration": {"expiry": "sourceStart"}})
    combat, ids = table.snapshot()["combat"], [table.facts("Ghoul 4")["combatant"]]

    def effects():
        table.gm.sync()
        return table.js("standin.token('Ghoul 4').actor.effects.map(({name}) => name)")

    stored = table.deliver("read_combatants", combat=combat, ids=ids)["combatants"]
    table.deliver("remove_combatants", combat=combat, ids=ids)
    assert effects() == []
    table.deliver_twice("restore_combatants", combat=combat, combatants=stored)
    assert effects() == ["Chilled"]
    [whole] = table.deliver("read_combat", combat=combat)["combatants"]
    table.deliver("end_combat", combat=combat)
    assert effects() == []
    table.deliver_twice("restore_combat", source=whole)
    assert effects() == ["Chilled"]


SAVE = """async ([item, ability]) => {
  const flags = {dnd5e: {item: {uuid: standin.token("Mira").actor.items.getName(item).uuid}}};
  const card = await ChatMessage.create({content: "<button>Save</button>", flags});
  const event = {target: (await card.renderHTML()).querySelector("button")};
  const {actor} = standin.token("Vex");
  const [roll] = await actor.rollSavingThrow({ability, event}, {configure: false}, {create: false});
  return roll.options.advantageMode;
}"""


@on(OLDEST, "5", "6")
def test_the_defence_helps_dexterity_saves_and_those_against_magic(table, version):
    def saves(*_):
        asked = [("Slow", "wis"), ("Wand of Web", "wis"), ("Gnome", "wis"), ("Gnome", "dex"), ("Slow", "dex")]
        return [table.js(SAVE, each) for each in asked]

    assert saves() == [0, 0, 0, 0, 0]
    table.deliver("add_defence", actor=table.actor("Vex"), id="defence".ljust(16, "0"), receipt="defence")
    assert saves() == [1, 1, 0, 1, 1]
    if version != OLDEST:
        assert under(table, "Vex", samples.effect("Net", statuses=["restrained"]), saves) == [1, 1, 0, 0, 0]
    table.deliver("clear_effects", receipt="defence")


@on("5")
def test_a_check_that_midi_qol_takes_over(table):
    """It may fail a check with no dice, and it shows dice itself."""
    script = """async (actor) => {
      const own = standin.token("Tor").actor, throwing = {blind: false, users: null};
      let given;
      own.rollSkill = async (config) => {
        given = config;
        Hooks.callAll("diceSoNiceRollStart", null, throwing);
        return [await new Roll("0").evaluate()];
      };
      const dice = await fof.rollCheck({actor, skill: "acr", ability: "", advantage: true});
      delete own.rollSkill;
      return [dice, given, throwing.blind, throwing.users.length];
    }"""
    dice, given, blind, watchers = table.js(script, table.actor("Tor"))
    assert (Dice.model_validate(dice).faces, dice["total"]) == ([], 0)
    assert (given, blind, watchers) == ({"skill": "acr"}, True, 1)
