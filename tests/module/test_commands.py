"""Every command, delivered twice."""

import itertools
import json

import pytest

from tests.standin import PLAYER_ONE, SECOND_GM, Switches, sample_fight, samples
from tests.standin.samples import sample_id

FLAGS = "fight-or-flight"
KI = "game.actors.getName('Kesh').items.getName('Ki')"
_numbers = itertools.count()


def fresh_id() -> str:
    return f"id{next(_numbers):014}"


def feature(name, *targets, **fields) -> dict:
    listed = [{"type": kind, "target": target, "value": value} for kind, target, value in targets]
    activity = {"_id": sample_id(name), "type": "utility", "consumption": {"targets": listed}} | fields
    return {
        "_id": sample_id(name),
        "name": name,
        "type": "feat",
        "system": {"activities": {activity["_id"]: activity}},
    }


@pytest.fixture(scope="module")
def world():
    world = sample_fight(combat=False)
    scrolls = next(item for item in samples.mira()["items"] if item["type"] == "consumable")
    scrolls["system"]["quantity"] = 3
    items = [
        scrolls,
        feature("Resist", ("attribute", "resources.legres.value", "1")),
        feature("Wing Attack", activation={"type": "legendary", "value": 2}),
        feature("Breath", ("activityUses", "", "1"), uses={"max": "1", "spent": 0}),
        feature("Blood Price", ("hitDice", "largest", "1 + 1")),
        feature("Gamble", ("hitDice", "largest", "1d4")),
        feature("Borrowed", ("itemUses", "missing", "1")),
        feature("Wing Buffet", ("itemUses", "feat:stamina", "2")),
        {"name": "Stamina", "type": "feat", "system": {"uses": {"max": "3", "spent": 0}}},
        feature("Not Yet", visibility={"level": {"min": 9}}),
    ]
    world.add_token(samples.dragon() | {"items": items}, name="Dragon")
    world.add_combat([*world.scene["tokens"], world.actor("Ogre")])
    return world


def ways(table, token) -> dict:
    """Each feature's spell level and price."""
    listed = {}
    for one in table.resources(token).features:
        price = ["slot"] * one.needs_slot + [cost.amount for cost in one.costs] + ["by hand"] * one.by_hand
        listed[one.name] = (one.spell_level, *price)
    return listed


def pool_of(table, token, what) -> str:
    resources = table.resources(token)
    if what in resources.pools:
        return what
    return {one.name: one for one in resources.features}[what].costs[0].pool


def test_a_wizards_resources(table):
    assert ways(table, "Mira") == {
        "Ray of Frost": (0,),
        "Minor Illusion": (0,),
        "Fog Cloud": (1, "slot"),
        "Misty Step": (2, "slot"),
        "Slow": (3, "slot"),
        "Spell Scroll: Darkness": (2, 1),
        "Wand of Web": (2, 1),
    }
    pools = [(pool.kind, pool.level, pool.left) for pool in table.resources("Mira").pools.values()]
    assert pools == [
        ("slot", 1, 4),
        ("slot", 2, 3),
        ("slot", 3, 2),
        ("hit_dice", 6, 5),
        ("uses", 0, 1),
        ("uses", 0, 7),
    ]


def test_pact_slots_innate_spells_and_shared_pools(table):
    assert ways(table, "Vex") == {
        "Eldritch Blast": (0,),
        "Hex": (1, "slot"),
        "Fear": (3, "slot"),
        "Darkness": (2, 1),
    }
    pact = table.resources("Vex").pools["slot:pact"]
    assert (pact.kind, pact.level, pact.left) == ("pact", 3, 2)
    assert pool_of(table, "Kesh", "Step of the Wind") == pool_of(table, "Kesh", "Ki")
    assert "Longsword" not in ways(table, "Tor")


def test_a_monsters_features(table):
    assert ways(table, "Dragon") == {
        "Spell Scroll: Darkness": (2, 1),
        "Resist": (None, 1),
        "Wing Attack": (None, 2),
        "Breath": (None, 1),
        "Blood Price": (None, 2),
        "Gamble": (None, "by hand"),
        "Borrowed": (None, "by hand"),
        "Wing Buffet": (None, 2),
        "Stamina": (None, 1),
    }


@pytest.mark.parametrize(
    ("token", "what", "full"),
    [
        ("Mira", "slot:spell2", 3),
        ("Mira", "Spell Scroll: Darkness", 1),
        ("Mira", "Wand of Web", 7),
        ("Vex", "slot:pact", 2),
        ("Tor", "Trip Attack", 4),
        ("Tor", f"hd:{sample_id('Fighter')}", 5),
        ("Ghoul 1", "hd:npc", 5),
        ("Dragon", "Spell Scroll: Darkness", 3),
        ("Dragon", "Resist", 3),
        ("Dragon", "Breath", 1),
    ],
)
def test_a_spend_and_its_refund_each_happen_once(table, token, what, full):
    source = """(name) => {
      const { system, items } = standin.token(name).actor.toObject();
      return [system, items.map((item) => item.system)];
    }"""
    before = table.js(source, token)
    payment = {
        "actor": table.actor(token),
        "pool": pool_of(table, token, what),
        "amount": 1,
        "receipt": fresh_id(),
    }
    assert table.deliver_twice("spend", **payment)["left"] == full - 1
    assert table.deliver_twice("refund", **payment, left=full - 1)["left"] == full
    assert table.deliver("spend", **payment) == {"status": "already", "left": full}
    assert table.js(source, token) == before


@pytest.fixture
def ki(table):
    """A payment from Kesh's five Ki points, which are full again afterwards."""
    yield {
        "actor": table.actor("Kesh"),
        "pool": f"uses:{sample_id('Ki')}",
        "amount": 2,
        "receipt": f"a.{fresh_id()}",
    }
    set_ki_spent(table, 0)


def set_ki_spent(table, spent):
    table.js(
        f"async spent => {{ await {KI}.update({{'system.uses.spent': spent}}); }}",
        spent,
    )


def test_a_spend_takes_all_or_nothing(table, ki):
    set_ki_spent(table, 4)
    assert table.deliver("spend", **ki) == {"status": "stale", "left": 1}
    set_ki_spent(table, 5)
    assert "Step of the Wind" not in ways(table, "Kesh")


def test_two_deliveries_at_once_spend_once(table, ki):
    outcomes = table.js(
        "command => Promise.all([fof.deliver(command), fof.deliver(command)])", {"op": "spend", **ki}
    )
    assert outcomes == [{"status": "applied", "left": 3}, {"status": "already", "left": 3}]


def test_a_refund_before_its_spend_makes_the_spend_harmless(table, ki):
    set_ki_spent(table, 1)
    assert table.deliver("refund", **ki, left=2) == {"status": "already", "left": 4}
    assert table.deliver("spend", **ki) == {"status": "already", "left": 4}


def test_a_refund_after_a_rest_is_stale_until_forced_and_then_gives_what_fits(table, ki):
    table.deliver("spend", **ki)
    set_ki_spent(table, 1)
    assert table.deliver("refund", **ki, left=3) == {"status": "stale", "left": 4}
    assert table.deliver_twice("refund", **ki, left=None)["left"] == 5


def test_receipts_hold_only_a_time_and_old_ones_are_pruned(table, ki):
    table.js(f"""async () => {{ const day = 86400000, now = Date.now();
      const receipts = {{old: {{at: now - 91 * day}}, recent: {{at: now - 89 * day}}}};
      await {KI}.update({{'flags.{FLAGS}.receipts': receipts}}); }}""")
    table.deliver("spend", **ki)
    receipts = table.js(f"{KI}.flags['{FLAGS}'].receipts")
    assert "recent" in receipts and "old" not in receipts
    assert {key for receipt in receipts.values() for key in receipt} <= {"at", "refunded", "short"}


def card(card_id, revision, *rolls, create=False) -> dict:
    contents = {"text": f"Revision {revision}", "rolls": list(rolls)}
    return {"id": card_id, "retreat": "r1", "revision": revision, "create": create, "card": contents}


def test_a_card_is_created_once_updated_in_place_and_not_brought_back(table):
    card_id = fresh_id()
    first, second = (
        {"faces": [17, 4], "keep": "lowest", "bonus": -2},
        {"faces": [3, 9], "keep": "highest", "bonus": 5},
    )
    table.gm.select("Dragon")
    table.gm.queue_faces(11)
    table.deliver_twice("put_card", **card(card_id, 0, first, create=True))
    table.deliver_twice("put_card", **card(card_id, 3, first, second))
    assert table.deliver("put_card", **card(card_id, 2))["status"] == "already"

    [stored] = [message for message in table.stored()["messages"] if message["_id"] == card_id]
    assert stored["content"] == "<p>Revision 3</p>"
    assert json.loads(stored["flags"][FLAGS].pop("card")) == card(card_id, 3, first, second)["card"]
    assert stored["flags"] == {FLAGS: {"retreat": "r1", "revision": 3}}
    assert {key: value for key, value in stored["speaker"].items() if value} == {"alias": "Retreat"}
    rolls = table.js(
        "id => game.messages.get(id).rolls.map((r) => [r.formula, r.dice[0].total, r.total])", card_id
    )
    assert rolls == [["2d20kl - 2", 4, 2], ["2d20kh + 5", 9, 14]]
    assert table.js("standin.faces.splice(0)") == [11], "no die was thrown"

    table.js("id => game.messages.get(id).delete().then(() => {})", card_id)
    assert table.deliver("put_card", **card(card_id, 4)) == {"status": "gone"}


def test_a_write_that_never_settles_does_not_block_the_next_for_ever(start):
    table = start()
    table.gm.page.clock.install()
    table.js("() => { fof.carryOut({op: 'put_card'}, {renderCard: () => new Promise(() => {})}); }")
    table.js("() => { globalThis.next = fof.deliver({op: 'end_combat', combat: 'missing'}); }")
    table.gm.page.clock.fast_forward(30_000)
    assert table.js("next") == {"status": "already"}


def test_a_players_message_is_never_taken_for_a_card_and_cannot_block_one(table):
    card_id, player = fresh_id(), table.open(PLAYER_ONE)
    table.js(
        "() => { globalThis.drawn = [];"
        " fof.onCardDrawn((element, {retreat}) => drawn.push([element.dataset.messageId, retreat])); }"
    )
    forged = {"_id": card_id, "content": "Forged", "flavor": "Forged", "speaker": {"alias": "Forged"}}
    forged["flags"] = {FLAGS: {"retreat": "r1", "revision": 99}}
    player.evaluate("data => ChatMessage.create(data, {keepId: true}).then(() => {})", forged)
    table.gm.sync()
    assert table.js("drawn") == []
    table.deliver_twice("put_card", **card(card_id, 1))
    [stored] = table.stored()["messages"]
    assert (stored["author"], stored["flavor"]) == (table.js("game.user.id"), "")
    assert "Forged" not in str(stored)
    assert table.js("drawn") == [[card_id, "r1"]]


def test_an_author_that_cannot_be_changed_and_a_result_that_comes_up_again(start):
    world = sample_fight()
    mishaps = world.add_table("Mishaps", "A lost boot", replacement=False)
    table = start(world, switches=Switches(author_changeable=False, drawn_results_skipped=False))
    card_id, player = fresh_id(), table.open(PLAYER_ONE)
    player.evaluate(
        "_id => ChatMessage.create({_id, content: 'Mine'}, {keepId: true}).then(() => {})", card_id
    )
    table.gm.sync()
    assert table.deliver("put_card", **card(card_id, 1))["status"] == "refused"

    first = table.js("id => fof.rollOnTable(id)", mishaps["_id"])
    assert table.deliver("mark_drawn", results=first["used_up"], drawn=True)["status"] == "applied"
    assert table.js("id => fof.rollOnTable(id)", mishaps["_id"]) == first
    assert table.deliver("mark_drawn", results=first["used_up"], drawn=True)["status"] == "already"


def test_dead_is_added_once_and_only_ours_is_cleared(table):
    ours, theirs = ({"actor": table.actor(name), "receipt": "fate"} for name in ("Ghoul 2", "Ghoul 3"))
    table.gm.set_status("Ghoul 3", "dead")
    table.deliver_twice("add_dead", **ours)
    assert table.deliver("add_dead", **theirs) == {"status": "stale"}
    assert table.facts("Ghoul 2")["defeated"]
    table.deliver_twice("clear_effects", receipt="fate")
    assert [table.facts(name).get("statuses") for name in ("Ghoul 2", "Ghoul 3")] == [None, ["dead"]]
    table.gm.set_status("Ghoul 3", "dead", False)


def test_the_defence_guards_and_leaves_a_real_dodge(table):
    attack = """async () => {
      const [attack] = standin.token('Ghoul 1').actor.items.getName('Claws').system.activities;
      return (await attack.rollAttack({}, {configure: false}, {create: false}))[0].options.advantageMode; }"""
    table.gm.set_status("Tor", "dodging")
    table.deliver_twice("add_defence", actor=table.actor("Tor"), id=fresh_id(), receipt="guard")
    assert table.js("game.actors.getName('Tor').system.abilities.dex.save.roll.mode") == 1
    assert table.js("game.actors.getName('Tor').flags['midi-qol'].magicResistance.all")
    for targets, mode in [(["Tor"], -1), (["Kesh"], 0), (["Tor", "Kesh"], 0), ([], 0)]:
        table.gm.target(*targets)
        assert table.js(attack) == mode
    assert table.js("async () => [fof.hasDefences(), await fof.clearDefences(), fof.hasDefences()]") == [
        True,
        1,
        False,
    ]
    assert table.facts("Tor")["statuses"] == ["dodging"]


def test_effects_are_cleared_wherever_polymorph_copied_them(table):
    for token in ("Vex", "Ghoul 4"):
        table.deliver("add_defence", actor=table.actor(token), id=fresh_id(), receipt="copied")
    table.js("""async () => {
      await Actor.create({...game.actors.getName('Vex').toObject(), name: 'Vex (Bear)'});
      const token = standin.token('Ghoul 4');
      await token.update({'flags.dnd5e.previousActorData': token.delta.toObject()});
    }""")
    assert str(table.stored()).count("'copied'") == 4
    table.deliver_twice("clear_effects", receipt="copied")
    assert "'copied'" not in str(table.stored())


def test_a_tag_reaches_every_token_of_the_actor(table):
    tag = {"actor": table.actor("Ghoul 1"), "tag": "monstrous"}
    table.deliver_twice("tag_actor", **tag, value=True)
    assert table.facts("Ghoul 2")["monstrous"]
    table.deliver_twice("tag_actor", **tag, value=False)
    assert "monstrous" not in table.facts("Ghoul 2")


def test_a_turn_ends_once_and_can_be_given_back(table):
    combat, order = (table.snapshot()[key] for key in ("combat", "order"))
    first, last, next_round = ({"round": r, "combatant": order[t]} for r, t in [(1, 0), (1, -1), (2, 0)])
    table.deliver_twice("set_turn", combat=combat, expected=first, to=last)
    assert table.deliver_twice("end_turn", combat=combat, expected=last)["position"] == next_round
    assert table.deliver("set_turn", combat=combat, expected=last, to=first)["status"] == "stale"
    nobody = {"round": 1, "combatant": "missing"}
    assert table.deliver("set_turn", combat=combat, expected=next_round, to=nobody)["status"] == "gone"
    assert table.deliver_twice("set_turn", combat=combat, expected=next_round, to=first)["position"] == first


def test_a_turn_that_ends_while_our_write_is_held_up_does_not_end_again(start):
    table = start()
    combat, order = (table.snapshot()[key] for key in ("combat", "order"))
    table.js("""() => {
      const {nextTurn} = Combat.prototype;
      Combat.prototype.nextTurn = async function () {
        await new Promise(resume => (window.resume = resume));
        return nextTurn.call(this);
      };
    }""")
    command = {"op": "end_turn", "combat": combat, "expected": {"round": 1, "combatant": order[0]}}
    table.js("command => { window.outcome = fof.deliver(command) }", command)
    table.open(SECOND_GM).evaluate("async () => { await game.combat.nextTurn() }")
    table.gm.sync()
    outcome = table.js("() => { resume(); return outcome }")
    assert outcome == {"status": "already", "position": {"round": 1, "combatant": order[1]}}
    assert table.stored()["combats"][0]["turn"] == 1


def test_combatants_are_removed_and_restored_as_they_were(table):
    before = table.snapshot()
    combat, ids = before["combat"], [before["order"][2], before["order"][-1]]
    sources = table.deliver("read_combatants", combat=combat, ids=[*ids, "missing"])["combatants"]
    table.deliver_twice("remove_combatants", combat=combat, ids=ids)
    assert len(table.snapshot()["order"]) == len(before["order"]) - 2
    table.deliver_twice("restore_combatants", combat=combat, combatants=sources)
    assert table.snapshot() == before

    rejoined, orphan = (
        sources[0] | {"_id": fresh_id()},
        sources[0] | {"_id": fresh_id(), "tokenId": fresh_id()},
    )
    outcome = table.deliver("restore_combatants", combat=combat, combatants=[rejoined, orphan])
    assert (outcome["status"], outcome["missing"]) == ("already", [orphan["_id"]])
    assert table.snapshot() == before


def test_ending_a_combat_deletes_nothing_else(table):
    before = table.stored()
    table.deliver_twice("end_combat", combat=table.js("Combat.create({}).then(({ id }) => id)"))
    assert table.stored() == before


def test_tokens_are_hidden_and_shown_again_and_a_missing_one_is_skipped(table):
    before, keys = table.stored(), [table.facts(name)["key"] for name in ("Ghoul 1", "Ghoul 2")]
    table.deliver_twice("hide_tokens", tokens=[*keys, f"{keys[0]}missing", "Actor.missing"], hidden=True)
    assert [each["key"] for each in table.snapshot()["creatures"] if each.get("hidden")] == keys
    table.deliver_twice("hide_tokens", tokens=keys, hidden=False)
    assert not any(each.get("hidden") for each in table.snapshot()["creatures"])
    assert table.stored()["combats"] == before["combats"]


def test_a_combat_comes_back_as_it_was_less_those_whose_token_has_gone(start):
    table = start()
    table.js("game.combat.update({turn: 2}).then(() => {})")
    before = table.snapshot()
    [source] = table.deliver("read_combat", combat=before["combat"])["combatants"]
    table.deliver("end_combat", combat=before["combat"])
    assert table.deliver("read_combat", combat=before["combat"]) == {"status": "gone"}
    assert table.deliver_twice("restore_combat", source=source)["missing"] == []
    assert table.snapshot() == before

    table.deliver("end_combat", combat=before["combat"])
    table.js("standin.token('Ghoul 1').delete().then(() => {})")
    assert table.deliver_twice("restore_combat", source=source)["missing"] == [before["order"][1]]
    assert table.js("[game.combat.combatant.name, game.combat.turns.length]") == ["Tor", 7]
    table.check_errors()


def every_write(table) -> list[dict]:
    combat, order = (table.snapshot()[key] for key in ("combat", "order"))
    here, actor = {"round": 1, "combatant": order[0]}, table.actor("Mira")
    payment = {"actor": actor, "pool": "slot:spell1", "amount": 1, "receipt": fresh_id()}
    return [
        {"op": "spend", **payment},
        {"op": "refund", **payment, "left": None},
        {"op": "add_dead", "actor": actor, "receipt": "r"},
        {"op": "add_defence", "actor": actor, "id": fresh_id(), "receipt": "r"},
        {"op": "add_injury", "actor": actor, "injury": "leg", "id": fresh_id(), "receipt": "r"},
        {"op": "tag_actor", "actor": actor, "tag": "colossal", "value": True},
        {"op": "end_turn", "combat": combat, "expected": here},
        {"op": "set_turn", "combat": combat, "expected": here, "to": here | {"round": 2}},
        {"op": "remove_combatants", "combat": combat, "ids": order[:1]},
        {"op": "restore_combatants", "combat": combat, "combatants": [{"_id": fresh_id()}]},
    ]


def test_a_write_that_another_module_cancels_is_refused(table):
    commands = [*every_write(table), {"op": "put_card", **card(fresh_id(), 1, create=True)}]
    commands.append({"op": "end_combat", "combat": table.snapshot()["combat"]})
    commands.append({"op": "hide_tokens", "tokens": [table.facts("Mira")["key"]], "hidden": True})
    commands.append({"op": "restore_combat", "source": {"_id": fresh_id(), "turn": None, "combatants": []}})
    before = table.stored()
    outcomes = table.js(
        """async (commands) => {
          const hooks = ['Actor', 'ActiveEffect', 'Combat', 'Combatant', 'ChatMessage', 'Token']
            .flatMap((kind) => ['Create', 'Update', 'Delete'].map((verb) => `pre${verb}${kind}`))
            .map((name) => [name, Hooks.on(name, () => false)]);
          const outcomes = await Promise.all(commands.map(fof.deliver));
          for (const hook of hooks) Hooks.off(...hook);
          return outcomes;
        }""",
        commands,
    )
    assert {(outcome["status"], "Another module" in outcome["detail"]) for outcome in outcomes} == {
        ("refused", True)
    }
    assert table.stored() == before


def test_a_missing_document_is_gone(table):
    commands = [command | {"actor": "Actor.missing", "combat": "missing"} for command in every_write(table)]
    commands += [every_write(table)[0] | {"pool": pool} for pool in ("uses:missing", "constructor:x", "")]
    assert [table.deliver(**command) for command in commands] == [{"status": "gone"}] * len(commands)
    assert table.deliver("read_resources", actors=["Actor.missing"])["resources"] == {}


@pytest.mark.parametrize("command", [{"op": "constructor"}, {"op": "put_card"}, {"op": "spend"}])
def test_a_command_that_makes_no_sense_is_refused(table, command):
    outcome = table.deliver(**command)
    assert outcome["status"] == "refused" and outcome["detail"]
