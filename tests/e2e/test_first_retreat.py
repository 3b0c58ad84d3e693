"""From an unpaired world to a card in everyone's chat."""

from playwright.sync_api import expect

from .table import click


def test_pair_add_the_macro_and_roll(start, service):
    table = start(paired=False)
    gm, player = table.gm, table.one
    setup = gm.page.locator("#fof-setup")
    setup.get_by_label("Address").fill(f"http://{service.address}/module/module.json")
    click(setup, "Look again")
    expect(setup).to_contain_text("The service is there.")
    gm.picture("setup", setup)
    setup.get_by_label("Pairing code").fill(f" {service.new_code().lower()} ")
    click(setup, "Pair")
    expect(setup).to_contain_text("Paired and linked.")
    click(setup, "Put Retreat on my hotbar")
    click(setup, "Close")

    gm.page.locator("#hotbar").get_by_role("button", name="Retreat").click()
    gm.expect_creatures("Party", 4)
    gm.expect_creatures("Enemies", 4)
    expect(gm.window.get_by_label("Who gives the order").locator("option:checked")).to_have_text("Mira")
    expect(gm.window.get_by_role("button", name="Contest")).to_contain_text("48%")
    expect(gm.modifier("speed")).to_contain_text("31 ft against 30 ft on average")
    gm.picture("window")

    gm.roll(15, 9)
    for seat in (gm, player):
        expect(seat.card).to_contain_text("Escape, at a cost")
        expect(seat.cards).to_have_count(1)
    expect(gm.window).to_be_hidden()
    assert player.evaluate("game.messages.contents.at(-1).rolls.map(roll => roll.total)") == [15, 9]
    expect(gm.panel).to_contain_text("What does it cost?")
    expect(player.panel).to_have_count(0)
    assert player.card.evaluate("card => card.scrollWidth <= card.clientWidth && card.clientWidth <= 300")
    gm.picture("card")
