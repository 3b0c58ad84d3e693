"""A GM changes the table's rules on their page."""

import json

import pytest
from playwright.sync_api import expect

from tests.standin import SECOND_GM

from .table import click
from .test_screens import inspect


def stored(gm, key):
    return gm.evaluate("key => game.settings.get('fight-or-flight', key)", key)


def test_a_gm_changes_and_saves_house_rules(start):
    gm = start(settings={"critical": "either", "criticalMargin": 8}).gm
    page = gm.open_menu("House rules", "rules")
    margin, some = page.get_by_label("Critical margin"), page.get_by_label("Fewer than half are affected")
    escape = page.locator(".fof-samples tbody tr").first.locator("td")
    expect(margin).to_have_value("8")
    expect(escape).to_have_text(["38%", "38%"])

    gm.fill(some, "-4")
    expect(escape).to_have_text(["38%", "30%"])
    gm.picture("rules", page)
    gm.fill(margin, "-3")
    click(page, "Save")
    expect(page.get_by_role("alert")).to_have_text(
        "“Critical margin” (Criticals) must be a whole number from 1 to 1,000,000."
    )
    expect(margin).to_be_focused()
    assert stored(gm, "rules") == {"critical": "either", "critical_margin": 8}
    assert (stored(gm, "critical"), stored(gm, "criticalMargin")) == ("margin", 10)
    inspect(gm, "rules-wrong", page)
    gm.fill(margin, "6")

    page.get_by_role("button", name="Add a modifier").press("Enter")
    row = page.get_by_role("region", name="Modifiers of your own").get_by_role("group")
    expect(row.get_by_label("Name")).to_be_focused()
    for text in ("<b>Queasy</b>", "-1"):
        gm.page.keyboard.type(text)
        gm.page.keyboard.press("Tab")
    row.get_by_label("When").select_option(label="Poisoned")
    expect(escape).to_have_text(["38%", "26%"])
    page.get_by_role("button", name="Add an entry").click()
    gm.fill(page.get_by_role("textbox", name="Spell, feature or item"), "Smoke bomb")
    inspect(gm, "rules-own", page)

    click(page, "Close Window")
    page = gm.open_menu("House rules", "rules")
    expect(page.get_by_role("status")).to_have_text("Not saved yet")
    click(page, "Save")
    expect(escape).to_have_text(["26%", "26%"])
    expect(page.get_by_role("status")).to_be_empty()
    assert stored(gm, "rules")["critical_margin"] == 6
    assert stored(gm, "rules").keys() == {"critical", "critical_margin", "share", "house_modifiers", "helps"}
    click(page, "Close Window")

    gm.set_status("Mira", "frightened")
    gm.set_status("Tor", "poisoned")
    gm.retreat()
    expect(gm.chips("Party")).to_have_text(
        ["Frightened \N{MINUS SIGN}4: Mira", "<b>Queasy</b> \N{MINUS SIGN}1: Tor"]
    )
    expect(gm.chips("Party").last).to_have_attribute("title", "1 of 4 poisoned; it applies when anyone is")


@pytest.mark.both_links
def test_rules_are_exported_reset_and_imported(start, tmp_path):
    rules = {"speed": [{"lead": 15, "modifier": 3}], "from_a_later_version": 1}
    gm = start(settings={"rules": rules, "dnd5e.metricLengthUnits": True}).gm
    gm.expect_notice("from_a_later_version is not a house rule")
    page = gm.open_menu("House rules", "rules")
    leads = page.get_by_label("Faster by at least (m)")
    expect(leads).to_have_value("4.5")
    with gm.page.expect_download() as download:
        click(page, "Export")
    download.value.save_as(file := tmp_path / "rules.json")
    assert json.loads(file.read_bytes())["speed"] == rules["speed"]

    click(page, "Reset all")
    expect(leads).to_have_count(3)
    click(page, "Save")
    gm.expect_notice("The house rules are saved")
    assert stored(gm, "rules") == {}

    def pick(text):
        file.write_text(text, "utf-16")
        with gm.page.expect_file_chooser() as chooser:
            click(page, "Import…")
        chooser.value.set_files(file)

    exported = file.read_text("utf-8")
    gm.fill(leads.first, "2")
    expect(page.get_by_role("status")).to_have_text("Not saved yet")
    pick('{"barred_after": 0}')
    expect(page.get_by_role("alert")).to_contain_text("rules.json was not imported. barred_after must be")
    expect(leads.first).to_have_value("2")
    pick(exported)
    expect(leads).to_have_count(1)
    expect(leads).to_have_value("4.5")
    click(page, "Discard changes")
    expect(leads.first).to_have_value("3")


def test_two_gms_who_change_different_rules_both_keep_their_change(table):
    edits = {
        table.gm: ("Fewer than half are affected", "-4", "Fog"),
        table.sit(SECOND_GM): ("Times, if a Colossal is frightened", "3", "Mud"),
    }
    pages = []
    for gm, (label, value, name) in edits.items():
        gm.wait_until_linked()
        pages.append(page := gm.open_menu("House rules", "rules"))
        gm.fill(page.get_by_label(label), value)
        page.get_by_role("button", name="Add a modifier").click()
        row = page.get_by_role("region", name="Modifiers of your own").get_by_role("group")
        gm.fill(row.get_by_label("Name"), name)
        gm.fill(row.get_by_label("Modifier"), "1")
    for page in pages:
        click(page, "Save")
        expect(page.get_by_role("status")).to_be_empty()
    rules = stored(gm, "rules")
    assert (rules["share"]["some"], rules["colossal_factors"]["affected"]) == (-4, 3)
    assert {each["name"] for each in rules["house_modifiers"]} == {"Fog", "Mud"}
