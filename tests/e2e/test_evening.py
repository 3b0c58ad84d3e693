"""An evening from a release's zip: three fights, both procedures, a rout, a plan, a house rule, an undo."""

import pytest
from playwright.sync_api import expect

from tests.standin import PLAYER_ONE, sample_fight, samples

from .snooping import ask_for_everything, secrets_read_by
from .table import click, reveal
from .test_group_check import type_in

HEROES = ["Mira", "Tor", "Kesh", "Vex"]
_FIGHT = """async names => {
    const combat = await CONFIG.Combat.documentClass.create({scene: canvas.scene.id, active: true});
    await combat.createEmbeddedDocuments("Combatant", names.map((name, index) => {
        const {id, actorId} = standin.token(name);
        return {tokenId: id, actorId, sceneId: canvas.scene.id, initiative: 30 - index};
    }));
    await combat.startCombat();
}"""


def fight(gm, foes):
    gm.evaluate(_FIGHT, HEROES + foes)
    expect(gm.tracker).to_contain_text("Party escapes")


def end_it(gm):
    click(gm.panel, "End the combat")
    expect(gm.page.locator("#combat .combatant")).to_have_count(0)


@pytest.mark.full
@pytest.mark.parametrize("link", ["built_in", "direct"])
def test_an_evening(start, released_module, link):
    world = sample_fight(combat=False)
    goblin, ogre = world.add_actor(samples.goblin()), world.add_actor(samples.ogre())
    goblins, ogres = [f"Goblin {n}" for n in range(1, 7)], ["Ogre 1", "Ogre 2", "Ogre 3"]
    for name in goblins + ogres:
        world.add_token(goblin if name in goblins else ogre, name=name)
    table = start(world, module=released_module)
    gm, one = table.gm, table.one

    fight(gm, goblins)
    for name in goblins[:3]:
        gm.set_hp(name, 0)
    expect(gm.tracker).to_contain_text("Half of the foes are down")
    gm.picture(f"evening-{link}-1-cue")
    click(gm.tracker, "They flee")
    gm.force("Enemies").locator(".fof-stack > .fof-face").click()
    gm.tick("Goblin 4", "Goblin 5")
    gm.force("Enemies").get_by_role("button", name="These flee").click()
    expect(gm.force("Two goblins")).to_be_visible()
    gm.picture(f"evening-{link}-2-rout")
    gm.roll(20, 1)
    expect(one.card).to_contain_text("got away from Mira, Tor")
    click(gm.panel, "Take them out and hide their tokens")
    expect(gm.page.locator("#combat .combatant")).to_have_count(8)
    gm.picture(f"evening-{link}-3-routed")
    end_it(gm)

    rules = gm.open_menu("House rules", "rules")
    gm.fill(rules.get_by_label("Critical margin"), "5")
    click(rules, "Save")
    expect(rules.get_by_role("status")).to_be_empty()
    click(rules, "Close Window")

    fight(gm, ogres)
    before = table.documents()
    ways_out = gm.retreat().locator(".fof-ways-out")
    click(ways_out, "Best plan")
    expect(one.prompt("Mira")).to_contain_text("The plan asks you for")
    one.picture(f"evening-{link}-4-asked")
    click(one.prompt("Mira"), "Do that")
    expect(ways_out).not_to_contain_text("Waiting for Mira")
    gm.picture(f"evening-{link}-5-plan")
    click(ways_out, "Accept for them")
    expect(ways_out).not_to_contain_text("Waiting for")
    gm.roll(10, 9)
    expect(one.card).to_contain_text("Mira used")
    expect(one.card).to_contain_text("Clean escape")
    assert table.documents() != before
    gm.picture(f"evening-{link}-6-away")
    gm.undo()
    table.expect_documents(before)
    gm.evaluate("async () => { await game.combat.delete() }")

    fight(gm, ["Ghoul 1", "Ghoul 2", "Ghoul 3", "Ghoul 4"])
    gm.retreat().get_by_role("button", name="Group check").click()
    click(gm.window, "Declare the retreat")
    click(gm.window, "The rest keep their defence")
    type_in(gm, Mira=3, Tor=17, Kesh=4, Vex=5)
    click(one.prompts, "Accept a campaign loss")
    reveal(gm.panel.get_by_label("What is lost")).fill("The map")
    gm.panel.get_by_label("Hint for the players").fill("Smoke rises to the north.")
    gm.picture(f"evening-{link}-7-loss")
    click(gm.panel, "Post the hint")
    expect(one.card).to_contain_text("Smoke rises to the north.")

    gm.reload()
    gm.wait_until_linked()
    log = gm.open_menu("Retreat log", "log")
    expect(log.locator("article")).to_have_count(3)
    expect(log).to_contain_text("Unsettled loss: The map")
    gm.picture(f"evening-{link}-8-log")

    ask_for_everything(one)
    assert secrets_read_by(table, PLAYER_ONE, ["The map", "Smoke rises"]) == ["Smoke rises"]
