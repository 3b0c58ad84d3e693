"""Both procedures, from the click to the card, on each Foundry and dnd5e that go together."""

import pytest
from playwright.sync_api import expect

from .table import click
from .test_group_check import expect_defended, roll, row, type_in


@pytest.mark.parametrize(
    ("generation", "system"),
    [pytest.param(13, "5", marks=pytest.mark.full), pytest.param(14, "5", marks=pytest.mark.full), (14, "6")],
)
def test_a_contest_and_a_group_check(start, generation, system):
    table = start(system_version=system)
    gm = table.gm
    assert gm.evaluate("game.system.version").startswith(system)
    gm.set_status("Ghoul 1", "restrained")
    gm.retreat()
    gm.expect_modifier("inhibited", -2, "fight")
    gm.set_status("Ghoul 1", "restrained", False)
    gm.expect_modifier("inhibited", 0, "fight")
    before = table.documents()
    click(gm.window, "Cheapest plan")
    click(gm.window, "Accept for them")
    expect(gm.window).not_to_contain_text("Waiting for")
    gm.roll(12, 10)
    expect(gm.card).to_contain_text("Escape, at a cost")
    click(gm.panel, "Apply the cost")
    gm.expect_value("Tor", "system.attributes.hd.value", 2)
    gm.undo()
    table.expect_documents(before)

    gm.retreat().get_by_role("button", name="Group check").click()
    expect(gm.window).to_contain_text("slowest character 25 ft: DC 15")
    click(gm.window, "Declare the retreat")
    click(gm.window, "The rest keep their defence")
    expect_defended(gm, Mira=1)
    roll(gm, "Mira", "Athletics, Strength", 18)
    expect(row(gm, "Mira")).to_contain_text("passed")
    type_in(gm, Tor=20, Kesh=3, Vex=4)
    expect(gm.card).to_contain_text("They get away")
    expect_defended(gm, Mira=0)
