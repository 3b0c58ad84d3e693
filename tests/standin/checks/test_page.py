import pytest
from playwright.sync_api import Error, expect

from tests.standin import GM, PLAYER_ONE, PLAYER_TWO, Switches, sample_fight, samples


def prepared(tab, token, path):
    return tab.evaluate(f"name => standin.token(name).actor.{path}", token)


def test_actors_are_prepared_and_unlinked_copies_differ(foundry, browser):
    gm, player = foundry.open(browser), foundry.open(browser, PLAYER_ONE)
    gm.set_status("Ghoul 1", "unconscious")
    gm.set_status("Ghoul 2", "poisoned")
    gm.set_hp("Ghoul 3", 0)
    gm.add_effect("Kesh", samples.slow())
    gm.update_actor("Tor", {"system.attributes.exhaustion": 2})
    gm.move("Vex", "Rubble")
    gm.evaluate(
        "standin.token('Ghoul 4').actor.items.getName('Claws').update({name: 'Nails'}).then(() => {})"
    )
    gm.evaluate("standin.token('Ghoul 3').actor.items.getName('Claws').delete().then(() => {})")
    gm.sync()
    player.sync()
    gm.reload()
    for tab in (gm, player):
        ghouls = [
            tab.evaluate(
                """name => {
                    const {statuses, items} = standin.token(name).actor;
                    return [[...statuses].sort(), items.map(item => item.name)];
                }""",
                f"Ghoul {n}",
            )
            for n in range(1, 5)
        ]
        assert ghouls == [
            [["incapacitated", "prone", "unconscious"], ["Claws"]],
            [[], ["Claws"]],
            [["bloodied"], []],
            [[], ["Nails"]],
        ]
        walks = [
            prepared(tab, name, "system.attributes.movement.walk")
            for name in ("Mira", "Tor", "Kesh", "Ghoul 1")
        ]
        assert walks == [25, 20, 25, 0]
        assert tab.evaluate("[...standin.token('Vex').regions].map(r => r.name)") == ["Rubble"]
    assert prepared(gm, "Mira", "system.attributes.hp.max") == 32
    assert prepared(gm, "Mira", "toObject().system.attributes.hp.max") is None
    assert prepared(gm, "Mira", "items.getName('Web').system.linkedActivity.item.system.uses.value") == 7
    assert prepared(gm, "Kesh", "clone({effects: []}).system.attributes.movement.walk") == 40
    assert prepared(gm, "Ghoul 1", "clone({effects: []}).system.attributes.movement.walk") == 30
    assert prepared(gm, "Kesh", "items.getName('Ki').system.uses.value") == 5
    assert prepared(gm, "Vex", "system.spells.pact").items() >= {"level": 3, "max": 2}.items()
    assert ("changes" in prepared(gm, "Kesh", "effects.contents[0].toObject()")) == (foundry.generation == 13)


def test_some_hooks_and_messages_reach_only_some_pages(foundry, browser):
    gm, one, two = (foundry.open(browser, user) for user in (GM, PLAYER_ONE, PLAYER_TWO))
    one.evaluate("game.combat.nextTurn().then(() => {})")
    one.set_hp("Mira", 30)
    one.evaluate("game.socket.emit('module.probe', 'psst', {recipients: [game.users.activeGM.id]}) && 0")
    one.sync()
    gm.evaluate("game.settings.set('probe', 'shared', 2)")
    two.sync()
    assert one.evaluate("heard")[2:6] == ["combatTurn", "combatTurnChange", "preUpdateActor", "updateActor"]
    assert gm.evaluate("heard")[2:] == ["combatTurnChange", "updateActor", ["psst", PLAYER_ONE], 2]
    assert two.evaluate("heard")[2:] == ["combatTurnChange", "updateActor", 2]
    for forbidden in (
        "game.settings.set('probe', 'shared', 3)",
        "standin.token('Mira').actor.update({name: 'X'})",
        "standin.token('Ghoul 1').actor.toggleStatusEffect('prone')",
        "game.combat.nextTurn()",
        "ChatMessage.create({author: game.users.activeGM.id})",
    ):
        with pytest.raises(Error, match="lacks permission"):
            two.evaluate(forbidden)


def test_chat_is_filtered_enriched_and_sent_to_everyone(foundry, browser):
    gm, player = foundry.open(browser), foundry.open(browser, PLAYER_ONE)
    gm.queue_faces(17, 4)
    gm.evaluate("""async () => {
        await ChatMessage.create({content: '<p onclick="x">[[/r 1d20]]<svg></svg></p>'});
        const rolls = [await new Roll('2d20kl + 3').evaluate()];
        await ChatMessage.create({content: 'marker', rolls, whisper: [game.user.id]});
    }""")
    expect(gm.page.locator(".dice-total")).to_have_text("7")
    expect(player.page.locator(".dice-total")).to_have_text("?")
    expect(player.page.locator(".message-content .inline-roll")).to_have_count(1)
    assert foundry.documents()["messages"][0]["content"] == "<p>[[/r 1d20]]</p>"
    assert "marker" in str(foundry.sent_to(PLAYER_ONE))
    gm.say("/flee")
    expect(gm.page.locator(".notification.error")).to_contain_text("not a valid")
    assert gm.evaluate("heard.at(-1)") == ("/flee" if foundry.generation == 13 else "<p>/flee</p>")


def test_flags_merge_and_delete(foundry, browser):
    flags = foundry.open(browser).evaluate("""async () => {
        await game.combat.setFlag('probe', 'kept', {a: 1, b: 2});
        await game.combat.setFlag('probe', 'kept', {'c.d': 3});
        await game.combat.setFlag('probe', 'kept', game.release.generation < 14 ? {'-=a': null} : {a: _del});
        return game.combat.flags;
    }""")
    assert flags == foundry.documents()["combats"][0]["flags"] == {"probe": {"kept": {"b": 2, "c": {"d": 3}}}}


def test_unmodelled_members_throw_and_absent_ones_do_not(start, browser):
    gm = start().open(browser, sabotage="delete Combat.prototype.nextTurn")
    for read in (
        "game.playlists",
        "foundry.utils.nothing",
        "game.combat.nextTurn",
        "standin.token('Tor').actor.system.attributes.ac",
    ):
        with pytest.raises(Error, match="does not model"):
            gm.evaluate(read)
    assert (
        gm.evaluate("[game.dice3d, ChatMessage.applyMode, standin.token('Tor').actor.system.details.cr]")
        == [None] * 3
    )


def test_windows_settings_keys_and_macros(start, browser):
    world = sample_fight()
    world.set_client_setting(GM, "probe.private", "preset")
    gm = start(world, prefix="vtt").open(browser)
    page = gm.page
    page.keyboard.press("Shift+F")
    page.get_by_role("button", name="Game Settings").click()
    expect(page.get_by_label("Private")).to_have_value("preset")
    page.get_by_role("button", name="Open Probe").click()
    expect(page.get_by_text("Hello, Gamemaster")).to_have_css("color", "rgb(1, 2, 3)")
    page.get_by_role("button", name="Count").click()
    page.locator(".probe [data-action=close]").click()
    page.get_by_label("Shared").fill("5")
    page.get_by_role("button", name="Save Changes").click()
    expect(page.locator("#settings-config")).to_have_count(0)
    gm.evaluate("""async () => {
        const macro = await Macro.create({name: 'Go', type: 'script', command: 'heard.push("go")'});
        await game.user.assignHotbarMacro(macro);
    }""")
    page.locator("#hotbar").get_by_role("button", name="Go").click()
    assert gm.evaluate("heard") == ["init", "ready", "key", "click", 5, "go"]
    window = "new (game.modules.get('probe').api.ProbeWindow)()"
    assert gm.evaluate(f"{window}.render().then(app => app.rendered)") is False
    with pytest.raises(Error, match="single HTML element"):
        gm.evaluate(f"{window}.render({{force: true, twoRoots: true}})")


def test_the_token_list_and_tracker_edit_the_fight(start, browser):
    gm = start().open(browser)
    row = gm.page.locator("#board tr", has_text="Ghoul 2")
    row.get_by_label("Toggle a condition").focus()
    row.get_by_label("Toggle a condition").select_option("frightened")
    expect(row).to_contain_text("frightened")
    gm.page.locator("#actors").get_by_text("Ogre").drag_to(gm.page.locator("#board"))
    expect(gm.page.locator(".combatant")).to_have_count(9)
    gm.page.get_by_label("Next Turn").click()
    expect(gm.page.locator(".combatant.active")).to_contain_text("Ghoul 1")
    gm.page.locator(".combatant", has_text="Mira").get_by_label("Remove Combatant").click()
    expect(gm.page.locator(".combatant")).to_have_count(8)
    expect(gm.page.locator(".combatant.active")).to_contain_text("Ghoul 1")


def test_dnd5e_rolls(start, browser):
    player = start(dice_so_nice=True).open(browser, PLAYER_ONE)
    page = player.page
    check = "() => { window.check = standin.token('Tor').actor.rollSkill({skill: 'ath', target: 15}) }"
    player.evaluate(check)
    page.locator(".roll-configuration [data-action=close]").click()
    assert player.evaluate("window.check") is None

    player.use_manual_dice()
    player.evaluate("standin.dice3d.hold = true")
    player.evaluate(check)
    page.get_by_role("button", name="Advantage", exact=True).click()
    page.get_by_label("Die 1").fill("3")
    page.get_by_label("Die 2").fill("9")
    page.get_by_role("button", name="Submit Rolls").click()
    assert player.evaluate("window.check.then(([roll]) => [roll.total, roll.isSuccess])") == [16, True]
    expect(page.locator(".chat-message.dsn-hide")).to_have_count(1)
    player.evaluate("standin.dice3d.land()")
    expect(page.locator(".dice-total")).to_be_visible()

    player.add_effect("Tor", samples.effect("Wary", {"system.abilities.dex.save.roll.mode": (2, "1")}))
    player.target("Ghoul 1")
    modes = player.evaluate("""async () => {
        await game.settings.set('core', 'diceConfiguration', {});
        Hooks.on('dnd5e.preRollAttackV2', config => { config.disadvantage = game.user.targets.size > 0 });
        const {actor} = standin.token('Tor');
        const [attack] = actor.items.getName('Longsword').system.activities;
        const rolls = [await actor.rollSavingThrow({ability: 'dex'}, {configure: false}),
                       await attack.rollAttack({}, {configure: false})];
        return rolls.map(([roll]) => roll.options.advantageMode);
    }""")
    assert modes == [1, -1]


def test_a_restart_keeps_documents(start, browser):
    foundry = start()
    gm = foundry.open(browser)
    gm.set_hp("Tor", 40)
    foundry.restart()
    assert prepared(foundry.open(browser, beside=gm), "Tor", "system.attributes.hp.value") == 40
    gm.reload()


def test_another_system_with_the_module_off(start, browser):
    gm = start(system="a5e", module_enabled=False).open(browser)
    assert gm.evaluate("[game.system.id, CONFIG.DND5E, window.heard]") == ["a5e", None, None]


@pytest.mark.parametrize("flipped", [False, True], ids=["defaults", "flipped"])
def test_switches_change_what_a_page_sees(start, browser, flipped):
    names = (
        "dead_is_defeated",
        "default_movement_action",
        "changes_ordered_by_mode",
        "legacy_changes_on_v14",
        "clone_replaces_embedded",
        "turn_follows_combatant",
        "chat_sanitised",
    )
    world = sample_fight()
    world.actor("Kesh")["effects"] = [
        samples.effect("Boost", {"system.attributes.movement.walk": (2, "10")}),
        samples.slow(),
    ]
    gm = start(world, generation=14, switches=Switches(**dict.fromkeys(names, not flipped))).open(browser)
    gm.set_status("Ghoul 1", "dead")
    seen = gm.evaluate("""async () => {
        const {actor, movementAction} = standin.token('Kesh');
        await game.combat.nextTurn();
        await game.combat.turns[0].delete();
        return [
            standin.token('Ghoul 1').combatant.isDefeated,
            movementAction === 'walk',
            actor.system.attributes.movement.walk === 35,
            Array.isArray(actor.effects.contents[0].changes),
            actor.clone({effects: []}).effects.size === 0,
            game.combat.combatant.name === 'Ghoul 1',
            (await ChatMessage.create({content: '<svg></svg>'})).content === '',
        ];
    }""")
    assert dict(zip(names, seen, strict=True)) == dict.fromkeys(names, not flipped)
