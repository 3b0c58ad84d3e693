"""The first release's own module, from the project's history, plays with today's service."""

import re
import subprocess
import zipfile

import pytest
from playwright.sync_api import expect

from tests.standin import sample_fight
from tests.standin.runner import MODULE

from .table import choose, click

FIRST_RELEASE = "bc17110"
SLOTS = "system.spells.spell3.value"


@pytest.fixture
def generation():
    return 13


@pytest.fixture(scope="module")
def old_module(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first-release")
    archive = ["git", "archive", "--output", folder / "module.zip", f"{FIRST_RELEASE}:{MODULE.name}"]
    if subprocess.call(archive, cwd=MODULE.parent):
        pytest.skip("needs a clone with the project's history")
    with zipfile.ZipFile(folder / "module.zip") as files:
        files.extractall(folder)
    return folder


def test_a_contest_with_a_contribution_its_undo_and_a_group_check(start, old_module):
    table = start(module=old_module)
    gm, one, before = table.gm, table.one, table.documents()
    click(gm.retreat(), "Ask the players")
    mira = one.prompt("Mira")
    click(mira, "Contribute…")
    choose(mira.get_by_label("With what"), "Fog Cloud (level 3 slot")
    click(mira, "Offer it")
    expect(gm.window.locator("[data-modifier=special] b").first).to_have_text("+3")
    gm.roll(10, 10)
    expect(one.card).to_contain_text("Escape, at a cost")
    expect(one.card).to_contain_text("Mira used Fog Cloud.")
    one.expect_value("Mira", SLOTS, 1)
    gm.undo()
    table.expect_documents(before)

    gm.retreat().get_by_role("button", name="Group check").click()
    click(gm.window, "Declare the retreat")
    click(gm.window, "The rest keep their defence")
    for name in ("Mira", "Tor", "Kesh", "Vex"):
        prompt = gm.window.locator(".fof-prompt", has_text=re.compile(rf"^\s*{name}\b"))
        prompt = prompt.filter(has_text="Or type the result")
        prompt.evaluate("prompt => { prompt.open = true }")
        prompt.get_by_label("Or type the result").fill("20")
        click(prompt, "Use the typed result")
        expect(prompt).to_have_count(0)
    expect(one.card).to_contain_text("The party retreats")
    table.expect_documents(before)


def test_its_card_reads_the_same_in_todays_module(start, old_module):
    old = start(module=old_module)
    old.gm.retreat()
    old.gm.roll(14, 10)
    expect(old.gm.card).to_contain_text("Escape, at a cost")
    world = sample_fight()
    world.documents["messages"] = old.foundry.documents()["messages"]
    expect(start(world).one.card).to_have_text(old.gm.card.text_content())
