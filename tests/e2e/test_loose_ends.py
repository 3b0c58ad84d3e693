"""A hero is captured and a dragon gets away. Next time, on another computer, both are waiting."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.standin import GM, PLAYER_ONE, sample_fight, samples

from .table import choose, click

CAPTURED = "standin.token('Tor').actor.effects.some(effect => effect.name === 'Captured')"
ADD_OLD_RED = """async () => {
  const {id: tokenId, actorId, parent} = standin.token("Old Red");
  const combat = game.combat ?? await Combat.create({scene: parent.id, active: true});
  await combat.createEmbeddedDocuments("Combatant", [{tokenId, actorId, sceneId: parent.id, initiative: 0}]);
}"""
NOTE = "SECRET <b>tower</b> [x](y)"


@pytest.mark.both_links
@pytest.mark.built_in
def test_loose_ends_are_waiting_next_time(start):
    world = sample_fight()
    world.add_token(samples.dragon(), name="Old Red", hidden=True)
    table = start(world)
    gm = table.gm

    gm.retreat()
    gm.roll(13, 10)
    choose(gm.panel.locator("[name=cost]"), "Some are")
    choose(gm.panel.get_by_role("combobox", name="Tor", include_hidden=True), "Captured")
    click(gm.panel, "Apply the cost")
    table.one.page.wait_for_function(CAPTURED)
    expect(gm.panel.locator(".fof-ends")).to_contain_text("Tor (Captive)")
    gm.picture("ends-card", gm.page.locator("#chat .chat-message").last)
    gm.evaluate(ADD_OLD_RED)
    gm.next_turn()
    gm.retreat()
    gm.roll(20, 1)
    expect(gm.panel.locator(".fof-ends")).to_contain_text("Old Red (At large)")
    click(gm.panel, "End the combat")
    expect(gm.page.locator(".fof-ends-bar")).to_have_text("Loose ends: 2")
    assert not any("Loose ends" in each["message"] for each in gm.evaluate("standin.notifications"))

    gm.page.close()
    gm = table.sit(GM, theme="dark")
    gm.expect_notice("Loose ends: Old Red (At large), Tor (Captive).")
    gm.page.locator(".fof-ends-bar button").press("Enter")
    log = gm.page.locator("#fof-log")
    expect(log.locator("article > header strong")).to_have_text(["Old Red", "Tor"])
    red, tor = log.locator("article").all()
    red.get_by_label("Private note").fill(NOTE)
    for key in ("Tab", "Enter"):
        gm.page.keyboard.press(key)
    gm.expect_notice("The note is saved.")
    gm.picture("ends-list", log)
    click(tor, "Crypt")
    gm.page.wait_for_function("standin.viewedScenes.join() === 'Crypt'")
    click(tor, "Tor")
    sheet = gm.page.locator(".sheet")
    expect(sheet).to_contain_text("Captured")
    click(sheet, "Close Window")

    gm.evaluate(ADD_OLD_RED)
    bar = gm.page.locator(".fof-ends-bar")
    expect(bar).to_contain_text("Old Red got away before.")
    expect(bar).to_contain_text(NOTE)
    gm.picture("ends-tracker", gm.page.locator("#combat"))
    expect(table.one.page.locator(".fof-ends-bar")).to_have_count(0)

    tor.get_by_role("button", name="Mark as settled").press("Enter")
    table.one.page.wait_for_function(f"!({CAPTURED})")
    expect(log.locator("article")).to_have_count(1)
    expect(log.locator(":focus")).to_have_count(1)
    click(log, "All retreats")
    expect(log.locator("article").last).to_contain_text("Tor was captured.")
    gm.picture("ends-log", log)

    with gm.page.expect_download() as download:
        click(log, "Download as Markdown")
    text = Path(download.value.path()).read_text(encoding="utf-8")
    assert (
        text.index("## Escape, at a cost") < text.index("- [x] Tor (Captive)") < text.index("## Clean escape")
    )
    assert "- [ ] Old Red (At large)\n  - Private: SECRET \\<b\\>tower\\</b\\> \\[x\\](y)" in text

    click(log, "Write a recap")
    expect(sheet).to_contain_text("Tor was captured.")
    gm.picture("ends-recap", sheet)
    table.one.page.wait_for_function("game.journal.getName('Retreat recaps')?.pages.size === 1")
    assert table.one.evaluate("game.journal.getName('Retreat recaps').visible")
    recap = json.dumps(table.foundry.documents()["journal"])
    assert [secret for secret in ("Old Red", "Crypt") if secret in recap] == []
    assert "SECRET" not in json.dumps(table.foundry.sent_to(PLAYER_ONE))

    gm.evaluate("game.settings.set('fight-or-flight', 'remind', false).then(() => {})")
    gm.reload()
    expect(bar).to_contain_text("Loose ends: 1")
    assert not any("Loose ends" in each["message"] for each in gm.evaluate("standin.notifications"))
