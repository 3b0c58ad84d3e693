"""Reads and writes when a part is missing, shared, repeated or replaced (docs/reference/reliability.md)."""

import pytest

from tests.standin import PLAYER_ONE, Switches, sample_fight, samples
from tests.standin.rearranging import add_turn, go_to_turn, position, teleport

LINKED = {"actorLink": True}


@pytest.fixture(scope="module")
def world():
    """Each odd creature has a name of its own in the tracker."""
    world = sample_fight(combat=False)
    members = {token["name"]: token for token in world.scene["tokens"]}

    def actor(name, make=samples.ogre, **prototype):
        return world.add_actor(make() | {"name": name, "prototypeToken": prototype})

    def place(actor, name, **fields):
        members[name] = world.add_token(actor, name=name, **fields)

    members["Tokenless ghoul"] = world.actor("Ghoul")
    members["Tokenless goblin"] = world.actor("Goblin")
    members["Tokenless villain"] = actor("Villain", **LINKED)
    members["Tokenless hero"] = actor("Hero", samples.tor)
    place(actor("Boss", **LINKED), "Boss")
    guard = actor("Guard", **LINKED)
    place(guard, "Guard 1")
    place(guard, "Guard 2")
    sentry = actor("Sentry", **LINKED)
    place(sentry, "Sentry with a twin on the map")
    world.add_token(sentry)
    bandit = actor("Bandit")
    place(bandit, "Linked to a template", **LINKED)
    world.add_token(bandit)
    wizard = actor("Wizard", samples.mira)
    place(wizard, "Wizard")
    place(wizard, "Simulacrum", actorLink=False)
    world.add_token(world.actor("Vex"), name="Vex upstairs")
    world.add_token(world.actor("Vex"), name="Statue of Vex", actorLink=False)
    for name, base in {
        "Deleted monster": actor("Wight"),
        "Deleted hero": actor("Ranger", samples.tor, **LINKED),
        "Deleted copy of a hero": actor("Bard", samples.tor),
    }.items():
        place(base, name)
        world.scene["tokens"].pop()
    place(None, "No actor")

    combat = world.add_combat(list(members.values()))
    for combatant, name in zip(combat["combatants"], members, strict=True):
        combatant["name"] = name
    return world


def turns_of(table, name):
    return table.js("name => game.combat.turns.filter(one => one.name === name).map(one => one.id)", name)


def take_out(table, *names):
    """As the service does it. Gives what undo needs."""
    combat, ids = table.snapshot()["combat"], [table.facts(name)["combatant"] for name in names]
    read = table.deliver("read_combatants", combat=combat, ids=ids)
    ids = [source["_id"] for source in read["combatants"]]
    table.deliver_twice("remove_combatants", combat=combat, ids=ids)
    return read


def put_back(table, read):
    combat = table.snapshot()["combat"]
    now = table.deliver_twice("restore_combatants", combat=combat, combatants=read["combatants"])["position"]
    table.deliver("set_turn", combat=combat, expected=now, to=read["position"])


def test_whose_actor_is_shared(table):
    snapshot = table.snapshot()
    shared = {creature["name"] for creature in snapshot["creatures"] if creature.get("shared")}
    assert shared == {
        *("Tokenless ghoul", "Tokenless goblin"),
        *("Guard 1", "Guard 2", "Sentry with a twin on the map", "Linked to a template"),
        "Wizard",
        *("Deleted monster", "Deleted copy of a hero"),
    }
    assert {creature["name"] for creature in snapshot["creatures"]} - shared == {
        *("Mira", "Tor", "Kesh", "Vex", "Ghoul 1", "Ghoul 2", "Ghoul 3", "Ghoul 4"),
        *("Tokenless villain", "Tokenless hero", "Boss", "Simulacrum", "Deleted hero"),
    }
    assert [(each["name"], each["cause"]) for each in snapshot["unreadable"]] == [("No actor", "no_actor")]


def test_a_guest_is_shared_if_its_actor_stands_for_many(table):
    script = "async name => (await fof.readGuest(game.actors.getName(name).uuid)).shared ?? false"
    wanted = {"Ghoul": True, "Shark": True, "Guard": True, "Villain": False, "Hero": False}
    assert {name: table.js(script, name) for name in wanted} == wanted


def test_with_no_token_the_sidebars_actor_is_read_under_the_combatants_key(table, world):
    for name, actor in (("Tokenless ghoul", "Ghoul"), ("Deleted monster", "Wight")):
        facts = table.facts(name)
        assert facts["key"].endswith(f".Combatant.{facts['combatant']}")
        assert facts["actor"] == f"Actor.{world.actor(actor)['_id']}"


def test_a_write_to_an_actor_that_is_not_shared_reaches_that_creature_alone(table):
    for creature in table.snapshot()["creatures"]:
        if creature.get("shared"):
            continue
        assert table.deliver("add_dead", actor=creature["actor"], receipt="r")["status"] == "applied"
        dead = [each["name"] for each in table.snapshot()["creatures"] if each.get("defeated")]
        table.deliver("clear_effects", receipt="r")
        assert dead == [creature["name"]]


@pytest.mark.parametrize("name", ["Ghoul 1", "Boss", "Kesh"])
def test_a_token_on_another_scene_keeps_its_combatant_and_its_wounds(table, name):
    table.gm.set_hp(name, 3)
    table.gm.page.wait_for_function("name => standin.token(name).actor.statuses.has('bloodied')", arg=name)
    before = table.facts(name)
    token = teleport(table.gm, name)
    after = table.facts(name)
    assert after == before | {"key": token, "actor": after["actor"]}
    assert token != before["key"]
    assert table.js("game.combat.scene") is None
    if name == "Ghoul 1":
        assert after["actor"].startswith(token)
        assert table.deliver("add_dead", actor=before["actor"], receipt="r") == {"status": "gone"}
    else:
        assert after["actor"] == before["actor"]


def test_a_token_that_is_given_another_actor_keeps_its_key(table, world):
    before, dragon = table.facts("Tor"), world.actor("Dragon")["_id"]
    table.gm.update_token("Tor", {"actorId": dragon})
    after = table.facts("Tor")
    table.gm.update_token("Tor", {"actorId": world.actor("Tor")["_id"]})
    assert (after["key"], after["combatant"]) == (before["key"], before["combatant"])
    assert (after["actor"], after["hp"], after.get("shared")) == (f"Actor.{dragon}", 256, None)


def test_a_token_with_two_turns_is_one_creature_and_leaves_with_both(table):
    first = table.facts("Mira")
    second = add_turn(table.gm, "Mira", hidden=True)
    assert table.facts("Mira") == first
    go_to_turn(table.gm, -1)
    assert table.facts("Mira") == first | {"combatant": second}
    go_to_turn(table.gm, 1)
    before = table.snapshot()
    read = take_out(table, "Mira")
    assert turns_of(table, "Mira") == []
    put_back(table, read)
    assert table.snapshot() == before


def test_a_token_that_is_deleted_leaves_the_combat_and_cannot_be_put_back(table):
    add_turn(table.gm, "Ghoul 3")
    read = take_out(table, "Ghoul 4")
    table.js("async () => { for (const name of ['Ghoul 3', 'Ghoul 4']) await standin.token(name).delete() }")
    outcome = table.deliver(
        "restore_combatants", combat=table.snapshot()["combat"], combatants=read["combatants"]
    )
    assert outcome["missing"] == [read["combatants"][0]["_id"]]
    assert turns_of(table, "Ghoul 3") == turns_of(table, "Ghoul 4") == []


def test_our_defence_is_reported_for_characters_even_when_switched_off(table):
    assert (table.facts("Vex")["defended"], "defended" in table.facts("Ghoul 2")) == (False, False)
    table.deliver("add_defence", actor=table.actor("Vex"), id="defence000000000", receipt="r")
    assert table.facts("Vex")["defended"] is True
    table.js("async () => { await standin.token('Vex').actor.effects.contents[0].update({disabled: true}) }")
    assert table.facts("Vex")["defended"] is True
    table.js("fof.clearDefences()")
    assert table.facts("Vex")["defended"] is False


@pytest.mark.parametrize("follows", [True, False], ids=["turn follows", "index stays"])
def test_taking_out_the_last_in_a_round_starts_the_next(start, follows):
    table = start(generation=14 if follows else 13, switches=Switches(turn_follows_combatant=follows))
    everyone = [creature["name"] for creature in table.snapshot()["creatures"]]
    for turn, leaving, wanted in [
        (-1, ["Ghoul 4"], [2, "Mira"]),
        (-2, ["Vex", "Ghoul 4"], [2, "Mira"]),
        (-1, ["Mira", "Ghoul 4"], [2, "Ghoul 1"]),
        (-2, ["Vex"], [1, "Ghoul 4"]),
        (0, ["Ghoul 4"], [1, "Mira"]),
        (-1, everyone, [1, None]),
    ]:
        go_to_turn(table.gm, turn)
        before = table.snapshot()
        read = take_out(table, *leaving)
        assert position(table.gm) == wanted, leaving
        put_back(table, read)
        assert table.snapshot() == before
    table.check_errors()


def test_a_player_calls_in_a_combat_that_they_are_in(start):
    world = sample_fight(combat=False)
    waiting, others, miras, tors = (
        world.add_combat([world.token(name)], started=index > 0)
        for index, name in enumerate(["Mira", "Kesh", "Mira", "Tor"])
    )
    for combat in (waiting, miras, tors):
        combat["active"] = False
    table = start(world)
    one = table.open(PLAYER_ONE)

    def chosen(clicked=None):
        return one.evaluate("id => fof.ownCombatId(id)", clicked and clicked["_id"])

    assert chosen() == chosen(others) == miras["_id"]
    one.select("Tor")
    assert chosen() == tors["_id"]
    assert chosen(waiting) == waiting["_id"]
    table.js("async ids => { await Combat.deleteDocuments(ids) }", [c["_id"] for c in (waiting, miras, tors)])
    one.sync()
    assert chosen() == others["_id"]  # where the service tells them that they have no creature
    table.check_errors()
