"""A villain's exit, as each reader's card tells it."""

from playwright.sync_api import expect

from tests.standin import PLAYER_ONE, PLAYER_TWO, sample_fight, samples

from .table import choose, click


def test_a_villain_flees_in_one_click_and_each_reader_is_told_the_story(start):
    world = sample_fight(combat=False)
    world.set_setting("fight-or-flight.trackerNames", False)
    dragon = samples.dragon() | {"name": "Ashmaw", "prototypeToken": {"displayName": 0, "disposition": -1}}
    dragon["system"]["details"]["type"] = {"value": "dragon"}
    world.add_token(dragon)
    world.add_combat()
    world.set_client_setting(PLAYER_ONE, "core.language", "de")
    world.set_client_setting(PLAYER_TWO, "core.language", "ja")
    table = start(world)
    gm = table.gm
    gm.retreat()
    gm.leave_out("Ghoul 4")
    expect(gm.chips("Party").filter(has_text="Terrain")).to_contain_text("can fly, and this one cannot")
    gm.tick("Ashmaw")
    gm.picture("story-ticked", gm.window)
    click(gm.force("Enemies"), "It flees, and the rest cover")
    gm.expect_modifier("sacrifice", 1)
    gm.picture("story-covered", gm.window)
    gm.roll(1, 11)
    expect(gm.card).to_contain_text(
        "A huge dragon got away from Mira, Tor, Kesh and Vex. Three ghouls stayed behind to cover the escape."
    )
    choose(gm.panel.get_by_role("combobox", name="Cost"), "Nothing")
    click(gm.panel, "Apply the cost")
    choose(gm.panel.get_by_role("combobox", name="Ghoul 1"), "Captured")
    click(gm.panel, "Record it")
    expect(gm.card).to_contain_text("A ghoul was captured. Two ghouls were killed.")
    expect(table.one.card).to_contain_text(
        "Ein riesiger Drache entkam, und Mira, Tor, Kesh und Vex hatten das"
    )
    expect(table.two.card).to_contain_text("超大型のドラゴン1体は")
    for code, seat in {"en": gm, "de": table.one, "ja": table.two}.items():
        seat.picture(f"story-card-{code}", seat.card)
