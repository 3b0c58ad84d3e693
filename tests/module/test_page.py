"""Dice, the socket, change hooks, and the ways in."""

import pytest

from fight_or_flight.protocol.actions import Dice
from tests.standin import PLAYER_ONE, PLAYER_TWO, Switches, sample_fight

ROLL_CHECK = "check => { globalThis.rolled = fof.rollCheck(check); }"


def test_d20s_are_rolled_in_silence(table):
    table.gm.queue_faces(12, 17, 4)
    assert table.js("async () => [await fof.rollD20s(1), await fof.rollD20s(2)]") == [[12], [17, 4]]
    assert table.stored()["messages"] == []


def test_d20s_can_be_rolled_by_hand(table):
    table.gm.use_manual_dice()
    table.js("() => { globalThis.rolled = fof.rollD20s(1); }")
    table.gm.page.get_by_label("Die 1").fill("19")
    table.gm.page.get_by_role("button", name="Submit Rolls").click()
    assert table.js("rolled") == [19]
    table.js("game.settings.set('core', 'diceConfiguration', {})")


def test_a_check_reports_what_the_dialog_chose(table):
    table.gm.queue_faces(6, 15)
    table.js(ROLL_CHECK, {"actor": table.actor("Tor"), "skill": "itm", "ability": "cha", "advantage": True})
    dialog = table.gm.page.locator(".roll-configuration")
    dialog.get_by_label("Ability").select_option("str")
    dialog.get_by_role("button", name="Advantage", exact=True).click()
    assert Dice.model_validate(table.js("rolled")) == Dice(
        faces=[6, 15], keep="highest", total=22, ability="str"
    )
    assert table.stored()["messages"] == []


@pytest.mark.parametrize(
    ("results", "faces"),
    [
        ([{"result": 1, "active": False, "rerolled": True}, {"result": 9, "active": True}], [9]),
        ([{"result": 4, "active": True, "rerolled": True}], [4]),
    ],
    ids=["a die rolled again", "a die that counts though it is marked"],
)
def test_a_check_always_reports_the_die_that_counts(table, results, faces):
    script = """async ([check, results]) => {
      const actor = standin.token("Tor").actor;
      actor.rollSkill = async () => [{data: {}, options: {}, total: 17, dice: [{results}]}];
      return fof.rollCheck(check).finally(() => delete actor.rollSkill);
    }"""
    check = {"actor": table.actor("Tor"), "skill": "ath", "ability": "str", "advantage": False}
    assert Dice.model_validate(table.js(script, [check, results])).faces == faces


def test_a_cancelled_check_gives_null(table):
    table.js(ROLL_CHECK, {"actor": table.actor("Tor"), "skill": "", "ability": "dex", "advantage": False})
    table.gm.page.locator(".roll-configuration [data-action=close]").click()
    assert table.js("rolled") is None


@pytest.mark.parametrize("waits", [True, False])
def test_dice_so_nice_is_waited_for(start, waits):
    table = start(dice_so_nice=True, switches=Switches(dice_so_nice_waits=waits))
    table.js("standin.dice3d.hold = true")
    contents = {"text": "", "rolls": [{"faces": [8], "keep": "lowest", "bonus": 0}]}
    table.deliver("put_card", id="c" * 16, retreat="r", revision=1, create=True, card=contents)
    table.js(
        "id => { globalThis.settled = false; fof.diceSettled(id).then(() => (settled = true)); }", "c" * 16
    )
    table.gm.sync()
    assert table.js("[settled, standin.dice3d.shown]") == [False, [[8]]]
    table.js("standin.dice3d.land()")
    table.gm.sync()
    assert table.js("settled") is True


@pytest.mark.parametrize("honoured", [True, False])
def test_a_message_is_acted_on_by_its_recipients_alone(start, honoured):
    table = start(switches=Switches(recipients_honoured=honoured))
    player, users = table.open(PLAYER_ONE), [table.foundry.world.user_id(u) for u in (PLAYER_ONE, PLAYER_TWO)]
    player.evaluate("() => { globalThis.heard = []; fof.onSocket((...args) => heard.push(args)); }")
    table.js("([one, two]) => { fof.sendTo([one], 1); fof.sendTo([two], 2); fof.sendTo([], 3); }", users)
    table.js("() => { game.socket.emit('module.fight-or-flight', null); }")
    table.gm.sync()
    player.sync()
    assert player.evaluate("heard") == [[1, table.js("fof.me().id")]]
    table.check_errors()


def test_each_kind_of_change_is_noticed(table):
    table.js("() => { globalThis.changes = 0; fof.onAnyChange(() => changes++); }")
    for change in [
        "standin.token('Ghoul 1').actor.update({'system.attributes.hp.value': 21})",
        "standin.token('Ghoul 1').actor.toggleStatusEffect('dazed')",
        "standin.move(standin.token('Tor'), 'Rubble')",
        "canvas.scene.regions.getName('Rubble').behaviors.contents[0].update({disabled: true})",
        "game.actors.getName('Kesh').items.getName('Monk').update({'system.levels': 6})",
        "game.combat.nextTurn()",
        "game.settings.set('dnd5e', 'challengeVisibility', 'all')",
    ]:
        assert table.js(f"async () => {{ changes = 0; await {change}; return changes; }}") > 0, change
    assert table.facts("Ghoul 1")["statuses"] == ["dazed"]
    assert "costly_ways" not in table.facts("Tor")


@pytest.fixture(scope="module")
def player(shared_table):
    """In this page another module adds its own Dazed, late."""
    theirs = """{
      const [all, dazed] = [CONFIG.statusEffects, {id: "dazed", name: "Theirs", img: "x.svg"}];
      if (Array.isArray(all)) all.push(dazed);
      else all.dazed = dazed;
    }"""
    return shared_table.open(PLAYER_ONE, sabotage=theirs)


def test_another_modules_dazed_wins(player):
    listed = "Object.values(CONFIG.statusEffects).filter(({ id }) => id === 'dazed').map(({ name }) => name)"
    assert player.evaluate(listed) == ["Theirs"]
    player.evaluate("() => { CONFIG.DND5E.conditionTypes.dazed = {name: 'Early'}; fof.registerSystem(); }")
    assert player.evaluate("CONFIG.DND5E.conditionTypes.dazed.name") == "Early"


def test_a_player_cannot_run_the_write_checks(player):
    results = player.evaluate("fof.runWriteChecks()")
    assert [(result["status"], "need a GM" in result["detail"]) for result in results] == [("fail", True)]


def test_one_macro_serves_the_gm_and_a_player(table, player):
    for tab in (table.gm, player):
        tab.sync()
        tab.evaluate("fof.exposeApi({retreat() { globalThis.called = true; }})")
        assert tab.evaluate("fof.hasMacro()") is False
        assert tab.evaluate("Promise.all([fof.addMacro(), fof.addMacro()])") == [True, True]
        assert tab.evaluate("fof.addMacro()") is True
        assert list(tab.evaluate("game.user.hotbar")) == ["1"]
        assert tab.evaluate(
            "async () => { await game.macros.get(game.user.hotbar[1]).execute(); return called; }"
        )
    assert [macro["name"] for macro in table.stored()["macros"]] == ["Retreat"]


def test_the_chat_command_is_swallowed_and_other_text_is_not(table):
    table.js("() => { globalThis.calls = 0; fof.onChatCommand(() => calls++); }")
    table.gm.say("/Retreat ")
    table.gm.say("we /retreat")
    table.gm.page.locator("#chat .chat-message").wait_for()
    assert (table.js("calls"), len(table.stored()["messages"])) == (1, 1)
    table.js("game.messages.contents[0].delete().then(() => {})")


def test_the_tracker_holds_one_element_which_keeps_its_focus(table):
    table.js("""() => {
      fof.onTrackerDrawn((id) =>
        Object.assign(document.createElement('button'), {className: 'ours', textContent: id}));
      fof.redrawTracker();
      return ui.combat.render().then(() => {});
    }""")
    ours = table.gm.page.locator("#combat .ours")
    assert ours.all_text_contents() == [table.snapshot()["combat"]]
    ours.focus()
    table.js("fof.redrawTracker()")
    assert (ours.count(), table.js("document.activeElement.className")) == (1, "ours")


@pytest.mark.parametrize(
    ("dropped", "uuid"),
    [
        ('{"type": "Actor", "uuid": "Actor.a"}', "Actor.a"),
        ('{"type": "Item", "uuid": "Item.a"}', None),
        ("hi", None),
    ],
)
def test_only_a_dropped_actor_has_a_uuid(table, dropped, uuid):
    script = """(text) => { const dataTransfer = new DataTransfer(); dataTransfer.setData('text/plain', text);
      return fof.droppedActorUuid(new DragEvent('drop', {dataTransfer})); }"""
    assert table.js(script, dropped) == uuid


def test_a_combat_from_the_selection_and_a_full_hotbar(start):
    table = start(sample_fight(combat=False))
    assert table.js("async () => [fof.currentCombatId(), await fof.startCombatFromSelection()]") == [
        None,
        None,
    ]
    table.gm.select("Mira", "Ghoul 2")
    combat, snapshot = table.js("fof.startCombatFromSelection()"), table.snapshot()
    assert (snapshot["combat"], snapshot["round"]) == (combat, 1)
    assert {creature["key"] for creature in snapshot["creatures"]} == set(table.js("fof.selectedKeys()"))

    table.js("""async () => { const { id } = await Macro.create({name: 'Other'});
      const slots = Array.from({length: 50}, (_, index) => [index + 1, id]);
      await game.user.update({hotbar: Object.fromEntries(slots)}); }""")
    assert table.js("async () => [await fof.addMacro(), game.macros.size]") == [False, 1]
    table.check_errors()
