"""Exhaustion, damage and a roll table as the cost of an escape, and dnd5e's award of XP."""

import pytest
from playwright.sync_api import expect

from tests.standin import sample_fight

from .table import choose, click

EXHAUSTION, HP = "system.attributes.exhaustion", "system.attributes.hp"


def escape_at(gm, cost):
    gm.retreat()
    gm.roll(13, 10)
    choose(gm.panel.locator("[name=cost]"), cost)


# dnd5e 6 needs Foundry 14.
@pytest.mark.parametrize(
    ("generation", "system"),
    [pytest.param(13, "5", marks=pytest.mark.full), (14, "5"), pytest.param(14, "6", marks=pytest.mark.full)],
)
def test_each_cost_is_paid_and_undone_and_routed_foes_give_xp(start, generation, system):
    world = sample_fight()
    world.add_table(
        "Woes",
        "Nothing",
        '<p>@UUID[Item.map]{The map} is lost.</p><section class="secret">Vex has it.</section>',
        replacement=False,
    )
    world.actor("Tor")["system"].setdefault("traits", {})["dr"] = {"value": ["fire"]}
    table = start(world, system_version=system)
    gm = table.gm
    gm.update_actor("Mira", {f"{HP}.temp": 3, EXHAUSTION: 2})
    gm.expect_value("Mira", EXHAUSTION, 2)
    # As after a click on the token, which changes the effect and not the stored number.
    level = "system.level" if system >= "6" else "flags.dnd5e.exhaustionLevel"
    gm.evaluate(
        "path => void standin.token('Mira').actor.effects.get('dnd5eexhaustion0').update({[path]: 1})", level
    )
    gm.expect_value("Mira", EXHAUSTION, 1)
    hp = {name: gm.value(name, f"{HP}.value") for name in ("Mira", "Tor", "Kesh")}

    escape_at(gm, "A level of exhaustion")
    click(gm.panel, "Apply the cost")
    for name, wanted in (("Mira", 2), ("Tor", 1), ("Kesh", 1), ("Vex", 1)):
        gm.expect_value(name, EXHAUSTION, wanted)
    gm.undo()
    for name, wanted in (("Mira", 1), ("Tor", 0), ("Kesh", 0), ("Vex", 0)):
        gm.expect_value(name, EXHAUSTION, wanted)

    escape_at(gm, "Damage")
    gm.panel.get_by_label("Damage to each").fill("a lot")
    click(gm.panel, "Apply the cost")
    gm.expect_notice("such as 2d6+3")
    gm.panel.get_by_label("Damage to each").fill("2d6 + 1")
    choose(gm.panel.get_by_label("Type of damage"), "Fire")
    gm.picture("cost-damage", gm.page.locator("#chat"))
    gm.queue_faces(2, 4)
    gm.panel.get_by_label("Damage to each").press("Enter")
    expect(gm.card).to_contain_text("Everyone who ran took 7 damage (2d6+1, Fire)")
    for name, lost in (("Mira", 4), ("Tor", 3), ("Kesh", 7)):
        gm.expect_value(name, f"{HP}.value", hp[name] - lost)
    gm.undo()
    for name in hp:
        gm.expect_value(name, f"{HP}.value", hp[name])
    gm.expect_value("Mira", f"{HP}.temp", 3)

    drawn = "game.tables.getName('Woes').results.filter(result => result.drawn).length"
    escape_at(gm, "A draw from")
    gm.queue_faces(2)
    click(gm.panel, "Apply the cost")
    expect(gm.panel).to_contain_text("Drawn from Woes: The map is lost.")
    gm.page.wait_for_function(f"{drawn} === 1")
    expect(gm.card).not_to_contain_text("The map")
    gm.picture("cost-draw", gm.page.locator("#chat"))
    click(gm.panel, "Put it on the card")
    expect(gm.card).to_contain_text("The cost: The map is lost.")
    expect(gm.card).not_to_contain_text("Vex has it")
    gm.undo()
    gm.page.wait_for_function(f"{drawn} === 0")

    gm.next_turn()
    gm.retreat()
    gm.roll(20, 1)
    expect(gm.panel).to_contain_text("800 XP for overcoming four ghouls.")
    gm.picture("wrap-up-xp", gm.page.locator("#chat"))
    click(gm.panel, "Award XP…")
    expect(gm.page.locator(".award").get_by_label("XP")).to_have_value("800")
