"""The reader. Every snapshot here has passed the service's models."""

import pytest

from fight_or_flight.protocol.facts import WorldFacts
from fight_or_flight.protocol.snapshot import CreatureFacts, Unreadable
from tests.standin import ASSISTANT, PLAYER_ONE, PLAYER_TWO, World, sample_fight, samples

WALK = "system.attributes.movement.walk"
ALL_WAYS = ["walk", "fly", "swim", "climb", "burrow"]
MULTIPLY, ADD, OVERRIDE = 1, 2, 5


@pytest.fixture(scope="module")
def world():
    world = sample_fight(combat=False)
    world.set_setting("fight-or-flight.trackerNames", False)
    add = world.add_token
    add(world.actor("Dragon"), hidden=True, displayName=20)
    add(world.actor("Mage Hand"))
    add(world.actor("Wagon"))
    add(world.actor("The Company"))
    add(None, name="Nobody")
    add(samples.npc("Metric", cr=0, hp=5, walk=9, units="m"))
    add(samples.npc("Furlongs", cr=0, hp=5, walk=1, units="fur"))
    add(samples.npc("Huge", cr=1e30, hp=2.5e12, walk=1e99, size="titanic" * 99), name="x" * 199 + "😀😀")
    add(samples.npc("Unnamed", cr=1, hp=7.5, walk="nonsense"), name=" ")
    bear = samples.npc("Bear", cr=1, hp=34, walk=40)
    add(bear | {"flags": {"dnd5e": {"isPolymorphed": True, "originalActor": world.actor("Mira")["_id"]}}})
    add(samples.npc("Spider", cr=1, hp=9, walk=30, ignoredDifficultTerrain=["nonmagical"]))
    world.add_region("Current", "modifyMovementCost", difficulties={"walk": 2, "fly": 1, "swim": None})
    world.add_region("Thorns", magical=True)
    world.add_combat([*world.scene["tokens"], world.actor("Ogre"), world.token("Ghoul 4")])
    return world


@pytest.fixture
def affect(table):
    """Adds effects, and takes every effect off those tokens afterwards."""
    touched = set()

    def affect(token, *effects):
        touched.add(token)
        for effect in effects:
            if isinstance(effect, str):
                table.gm.set_status(token, effect)
            elif isinstance(effect, int):
                table.gm.update_actor(token, {"system.attributes.exhaustion": effect})
            else:
                table.gm.add_effect(token, effect)
        table.gm.sync()
        return table.facts(token)

    yield affect
    for token in touched:
        table.gm.update_actor(token, {"system.attributes.exhaustion": 0})
        table.gm.sync()
        table.js(
            "async name => { for (const e of [...standin.token(name).actor.effects]) await e.delete(); }",
            token,
        )


def test_a_plain_monster_has_no_default_fields(table, world):
    token = f"Scene.{world.scene['_id']}.Token.{world.token('Ghoul 1')['_id']}"
    assert table.facts("Ghoul 1") == {
        "immunities": ["charmed", "exhaustion", "poisoned"],
        "key": token,
        "name": "Ghoul 1",
        "combatant": table.snapshot()["order"][4],
        "actor": f"{token}.Actor.{world.actor('Ghoul')['_id']}",
        "kind": world.actor("Ghoul")["_id"],
        "kind_name": "Ghoul",
        "strength": 13,
        "intelligence": 7,
        "xp": 200,
        "hp": 22,
        "max_hp": 22,
        "speeds": {"walk": 30},
        "cr": 1,
        "disposition": "hostile",
    }


def test_a_character_has_prepared_values(table, world):
    mira = table.facts("Mira")
    assert (mira["level"], mira["max_hp"], mira["speeds"], mira["size"]) == (5, 32, {"walk": 25}, "sm")
    assert mira["owners"] == [world.user_id(PLAYER_ONE)]
    assert mira["checks"]["abilities"]["int"] == {"check": 4, "with_skill": 4}
    assert mira["checks"]["skills"]["arc"] == {"ability": "int", "check": 7}


def test_creatures_come_in_turn_order_and_a_token_with_two_turns_once(table):
    snapshot = table.snapshot()
    listed = [creature["combatant"] for creature in snapshot["creatures"]]
    assert listed == [one for one in snapshot["order"][:-1] if one in listed]
    assert (snapshot["round"], snapshot["turn"]) == (1, 0)
    last = len(snapshot["order"]) - 1
    table.js("turn => game.combat.update({turn}).then(() => {})", last)
    assert table.facts("Ghoul 4")["combatant"] == snapshot["order"][last]
    table.js("game.combat.update({turn: 0}).then(() => {})")
    assert table.snapshot() == snapshot


def test_secrets_legends_and_summons(table):
    dragon, hand = table.facts("Dragon"), table.facts("Mage Hand")
    assert (dragon["hidden"], dragon["name_hidden"]) == (True, True)
    assert (dragon["legendary_actions"], dragon["legendary_resistances"]) == (3, 3)
    assert hand["summon"] and "cr" not in hand


def test_what_cannot_be_read_is_listed_with_its_cause(table):
    causes = {entry["name"]: entry["cause"] for entry in table.snapshot()["unreadable"]}
    assert causes == {
        "Wagon": "vehicle",
        "The Company": "group",
        "Nobody": "no_actor",
    }


def test_odd_values_are_brought_within_bounds(table):
    huge, unnamed = table.facts("x" * 199 + "\ufffd"), table.facts("?")
    assert huge["hp"] == huge["cr"] == huge["speeds"]["walk"] == 1_000_000
    assert (unnamed["hp"], unnamed["speeds"]) == (7, {})


def test_metres_are_not_converted(table, affect):
    metric = affect("Metric", 1)
    assert (metric["units"], metric["speeds"], metric["normal_speeds"]) == ("m", {"walk": 7.5}, {"walk": 9})


def test_a_combatant_with_no_token_is_read_from_its_actor(table):
    ogre = table.facts("Ogre")
    assert ogre["key"].endswith(f".Combatant.{ogre['combatant']}")
    assert (ogre["speeds"], "name_hidden" in ogre) == ({"walk": 40}, False)


def test_a_polymorphed_creature_keeps_its_level(table):
    bear = table.facts("Bear")
    assert (bear["level"], "checks" in bear) == (5, True)


def test_slow_on_a_monk(table, affect):
    assert "normal_speeds" not in table.facts("Kesh")
    kesh = affect("Kesh", samples.slow())
    assert (kesh["speeds"], kesh["normal_speeds"]) == ({"walk": 25}, {"walk": 40})
    assert kesh["movement_changes"] == [{"ways": ALL_WAYS, "multiplier": 0.5}, {"ways": ["walk"]}]
    assert "estimated" not in kesh


def test_fear_that_slows(affect):
    fear = samples.effect("Dread", {WALK: (MULTIPLY, "0.5")}, statuses=["frightened"])
    tor = affect("Tor", fear, samples.effect("Frost", {WALK: (ADD, "-10")}))
    assert [tor[key]["walk"] for key in ("speeds", "unafraid_speeds", "normal_speeds")] == [5, 20, 30]
    assert tor["movement_changes"][0]["statuses"] == ["frightened"]


@pytest.mark.parametrize(
    ("effects", "speeds", "normal"),
    [
        (["grappled"], {}, {"walk": 40, "fly": 80, "climb": 40}),
        (["prone"], {"walk": 40}, {"walk": 40, "fly": 80, "climb": 40}),
        (["heavilyEncumbered"], {"walk": 20, "fly": 60, "climb": 20}, {"walk": 40, "fly": 80, "climb": 40}),
        (["frightened"], {"walk": 40, "fly": 80, "climb": 40}, None),
        (
            [samples.effect("Boots", {WALK: (OVERRIDE, "60")}), "restrained"],
            {},
            {"walk": 60, "fly": 80, "climb": 40},
        ),
        (
            [samples.effect("Mire", {WALK: (OVERRIDE, "floor(11 / 2)")})],
            {"walk": 5, "fly": 80, "climb": 40},
            {"walk": 40, "fly": 80, "climb": 40},
        ),
        ([samples.slow() | {"disabled": True}], {"walk": 40, "fly": 80, "climb": 40}, None),
    ],
    ids=["grappled", "prone", "burdened", "only afraid", "raised and held", "overridden", "disabled"],
)
def test_normal_speeds(affect, effects, speeds, normal):
    dragon = affect("Dragon", *effects)
    assert (dragon["speeds"], dragon.get("normal_speeds")) == (speeds, normal)


def test_a_copy_that_cannot_be_prepared_gives_an_estimate(table, affect):
    table.js("""() => {
      const { prototype } = CONFIG.Actor.documentClass, { prepareData } = prototype;
      prototype.prepareData = function () { if (!this.id) throw new Error("No"); prepareData.call(this); };
      globalThis.mend = () => { prototype.prepareData = prepareData; };
    }""")
    vex = affect("Vex", "petrified")
    table.js("mend()")
    assert (vex["normal_speeds"], vex["estimated"]) == ({"walk": 30}, True)


def test_unlinked_copies_have_their_own_conditions(table, affect):
    assert affect("Ghoul 2", "blinded")["statuses"] == ["blinded"]
    assert "statuses" not in table.facts("Ghoul 3")


def test_check_bonuses_are_those_of_the_real_roll(table, affect):
    lucky = samples.effect("Luck", {"system.bonuses.abilities.check": (ADD, "1")})
    checks = affect("Tor", 2, lucky)["checks"]
    assert checks["abilities"]["str"] == {"check": 1, "with_skill": 5}
    table.gm.queue_faces(10)
    script = "actor => fof.rollCheck({actor, skill: 'ath', ability: 'str'}, {configure: false})"
    assert table.js(script, table.actor("Tor"))["total"] - 10 == checks["skills"]["ath"]["check"] == 4


def test_the_flat_part_of_a_bonus_with_dice_counts(affect):
    guided = samples.effect("Guided", {"system.bonuses.abilities.skill": (ADD, "1d4 + @prof - 1")})
    assert affect("Mira", guided)["checks"]["skills"]["arc"]["check"] == 7 + 3 - 1


@pytest.mark.parametrize(
    ("token", "region", "ways"),
    [
        ("Tor", "Rubble", ALL_WAYS),
        ("Tor", "Current", ["walk", "swim", "climb"]),
        ("Spider", "Rubble", None),
        ("Spider", "Thorns", ALL_WAYS),
    ],
)
def test_regions(table, token, region, ways):
    table.gm.move(token, region)
    inside = table.facts(token)
    table.gm.move(token, None)
    assert inside.get("costly_ways") == ways
    assert inside.get("ignores_difficult_terrain", False) == (token == "Spider")
    assert "costly_ways" not in table.facts(token)


@pytest.mark.parametrize(
    ("action", "way"), [("fly", "fly"), ("crawl", "walk"), ("blink", None), (None, None)]
)
def test_only_a_chosen_way_of_moving_is_reported(table, action, way):
    table.gm.update_token("Dragon", {"movementAction": action})
    assert table.facts("Dragon").get("moving") == way


def test_guests(table, world):
    uuid = f"Actor.{world.actor('Shark')['_id']}"
    shark = CreatureFacts.model_validate(table.js("uuid => fof.readGuest(uuid)", uuid))
    assert (shark.key, shark.name, shark.speeds) == (uuid, "Shark", {"swim": 40})
    assert Unreadable.model_validate(table.js("fof.readGuest('Actor.missing')")).cause == "no_actor"
    assert table.js("fof.readSnapshot('missing')") is None


def test_the_world(table, world):
    read = table.js("fof.readWorld()")
    facts = WorldFacts.model_validate(read)
    assert facts.combats == (table.snapshot()["combat"],)
    assert facts.players[world.user_id(PLAYER_TWO)].name == PLAYER_TWO
    assert world.user_id(ASSISTANT) not in facts.players
    assert (facts.edition, facts.units, facts.labels["prc"], read["dcVisible"]) == (
        2024,
        "ft",
        "Perception",
        False,
    )
    assert table.js("fof.worldIdentity()") == {"folder": world.id, "title": world.title}
    assert table.js("ids => ids.map(fof.isGM)", [world.user_id(ASSISTANT), "nobody"]) == [True, False]


def test_dnd5e_settings_are_followed(start):
    world = sample_fight()
    settings = {"rulesVersion": "legacy", "metricLengthUnits": True, "challengeVisibility": "all"}
    for key, value in (settings | {"movementAutomation": "none"}).items():
        world.set_setting(f"dnd5e.{key}", value)
    table = start(world)
    read = table.js("fof.readWorld()")
    assert (read["edition"], read["units"], read["dcVisible"]) == (2014, "m", True)
    table.gm.update_actor("Tor", {"system.attributes.exhaustion": 2})
    table.gm.move("Tor", "Rubble")
    table.gm.sync()
    tor = table.facts("Tor")
    assert (tor["speeds"], tor["normal_speeds"]) == ({"walk": 15}, {"walk": 30})
    assert tor["checks"]["skills"]["ath"]["check"] == 7
    assert "costly_ways" not in tor


def test_a_slowed_horde_needs_one_copy_and_a_wound_none(start):
    world = World()
    base = world.add_actor(samples.goblin() | {"effects": [samples.slow()]})
    for number in range(200):
        world.add_token(base, name=f"Goblin {number}")
    world.add_combat()
    table = start(world)
    table.js("""() => {
      const { prototype } = CONFIG.Actor.documentClass, { prepareData } = prototype;
      globalThis.copies = 0;
      prototype.prepareData = function () { if (!this.id) copies++; prepareData.call(this); };
    }""")
    assert [creature["normal_speeds"] for creature in table.snapshot()["creatures"]] == [{"walk": 30}] * 200
    table.gm.set_hp("Goblin 7", 6)
    assert table.facts("Goblin 7")["hp"] == 6
    assert table.js("copies") == 1
