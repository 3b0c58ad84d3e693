"""The sealed history as GMs meet it: on other computers, from backups, damaged, and from release 0.2.0."""

import json
from copy import deepcopy
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.standin import ASSISTANT, GM, SECOND_GM, Switches

from ..table import click
from ..test_setup import open_setup, setup_of

#: What release 0.2.0 saved of nine retreats, and a file of two that it offered for download. Its older bank
#: has six of them, its current whole save seven, and the changes since then the last two.
RELEASED = json.loads((Path(__file__).parents[2] / "fixtures" / "history-0.2.0.json").read_bytes())
PACK = "world.fight-or-flight-history"
full = pytest.mark.full


@pytest.fixture
def generation():
    return 14


def log_of(gm):
    gm.evaluate("game.modules.get('fight-or-flight').api.openLog()")
    return gm.page.locator("#fof-log")


def expect_log(gm, count):
    log = log_of(gm)
    expect(log.locator(".fof-entry")).to_have_count(count)
    if not count:
        expect(log).to_contain_text("No retreat has been played")
    click(log, "Close Window")


def tie(gm):
    cards = gm.cards.count()
    gm.retreat()
    gm.roll(7, 7, 7)
    expect(gm.cards).to_have_count(cards + 1)
    expect(gm.panel).to_contain_text("Undo")


def old_settings(table):
    keys = (each["key"] for each in table.foundry.documents()["settings"])
    return [key for key in keys if key.endswith(("Whole", "Changes"))]


def test_the_last_releases_history_is_sealed_and_then_exported_deleted_and_imported(start, tmp_path):
    table = start(settings=RELEASED["settings"])
    gm = table.gm
    log = log_of(gm)
    expect(log.locator(".fof-entry")).to_have_count(9)
    expect(log).to_contain_text("SECRET note")
    assert old_settings(table) == []
    assert not [
        each
        for each in RELEASED["settings"].values()
        if "text" in each and each["text"] in str(table.foundry.documents())
    ]

    with gm.page.expect_download() as download:
        click(log, "Export")
    log.get_by_label("Retreats before").fill("2040-01-01")
    gm.picture("log-upkeep", log)
    click(log, "Delete…")
    expect(gm.page.locator(".dialog")).to_contain_text("Retreats to delete: 8.")
    gm.confirm()
    expect(log.locator(".fof-entry")).to_have_count(1)

    file, exported = log.locator("[type=file]"), download.value.path().read_bytes()
    # Every record still parses, and claims to be the newer copy.
    damaged = exported.replace(b'"changed": ', b'"changed": 1')
    for content, notice, count in [
        (b"[" * 5_000, "not an export of retreats", 1),
        (damaged, "brought up to date: 0.", 1),
        (exported.replace(b'"columns": {', b'"columns": {"stray": 1,'), "brought up to date: 0.", 1),
        (json.dumps(RELEASED["download"]).encode(), "brought up to date: 2.", 3),
        (b"\xef\xbb\xbf" + exported.replace(b"\n", b"\r\n"), "brought up to date: 8.", 9),
    ]:
        expect(log.get_by_role("button", name="Export")).to_be_enabled()
        file.set_input_files({"name": "retreats.json", "mimeType": "application/json", "buffer": content})
        gm.expect_notice(notice)
        expect(log.locator(".fof-entry")).to_have_count(count)

    # A backup of the world, on another server, opened by another GM who types nothing.
    backup = table.foundry.backup()
    gm.page.close()
    table.foundry.restore(backup, privacy=False)
    expect_log(table.sit(ASSISTANT), 9)
    assert len(table.foundry.state.files.private) == 1


def spoil(text):
    return text[:40] + ("B" if text[40] == "A" else "A") + text[41:]


@pytest.mark.parametrize(
    ("key", "damage", "left"),
    [
        pytest.param("evenWhole", lambda slot: slot | {"text": ""}, 8, id="emptied"),
        pytest.param(
            "evenChanges", lambda slot: slot | {"text": spoil(slot["text"])}, 7, id="one wrong", marks=full
        ),
        pytest.param("evenChanges", lambda slot: None, 7, id="null", marks=full),
    ],
)
def test_damage_to_the_last_releases_history_costs_only_that_part(start, key, damage, left):
    gm = start(settings=RELEASED["settings"] | {key: damage(RELEASED["settings"][key])}).gm
    gm.expect_notice("Damaged records: 1.")
    expect_log(gm, left)


def test_a_damaged_entry_costs_only_its_record_is_reported_and_is_kept(start):
    table = start(settings=RELEASED["settings"])
    tie(table.gm)
    backup = table.foundry.backup()
    table.gm.page.close()
    volumes = [each["flags"]["fight-or-flight"] for each in backup.packs[PACK].documents]
    listed, journal = sorted(volumes, key=lambda each: "journal" in each["cover"])
    # The cover, one of nine retreats in the archive, and the largest piece in the journal: the tie's scene.
    listed["cover"]["contents"] = spoil(listed["cover"]["contents"])
    slot = sorted(listed["entries"], key=lambda slot: len(listed["entries"][slot]))[-4]
    pieces = [(entry, name) for entry in journal["entries"].values() for name in entry]
    spoiled = []
    for holder, name in ((listed["entries"], slot), max(pieces, key=lambda each: len(each[0][each[1]]))):
        holder[name] = spoil(holder[name])
        spoiled.append(holder[name])
    table.foundry.restore(deepcopy(backup))

    gm = table.sit(GM)
    gm.expect_notice("Damaged records: 2.")
    gm.next_turn()
    tie(gm)
    expect(open_setup(gm)).to_contain_text("Damaged records: 2.")
    gm.picture("setup-damaged", setup_of(gm))
    gm.reload()
    gm.wait_until_linked()
    expect(log_of(gm)).to_contain_text("SECRET note")
    assert all(each in str(table.foundry.documents()[PACK]) for each in spoiled)


def test_deleted_retreats_are_told_of_once_whether_or_not_a_gm_was_there(start):
    # A reminder of loose ends would keep the old retreats in memory for a second, and so might save them.
    table = start(settings=RELEASED["settings"] | {"remind": False})
    gm = table.gm
    tie(gm)
    with gm.page.expect_download() as download:
        log = log_of(gm)
        log.get_by_text("Export, import or delete").click()
        click(log, "Export")
    file = download.value.path().read_bytes()
    gm.reload()  # which moves them from the journal into the archive
    gm.wait_until_linked()
    gm.next_turn()
    tie(gm)
    told = "standin.notifications.flatMap(({message}) => message.match(/Retreats missing: .*/) ?? [])"
    # The running combat is put back from memory, so only the nine older retreats are lost.
    gm.evaluate("async pack => { await game.packs.get(pack).deleteCompendium() }", PACK)
    gm.next_turn()
    tie(gm)
    gm.expect_notice("Retreats missing")
    log_of(gm).locator("[type=file]").set_input_files(
        {"name": "retreats.json", "mimeType": "application/json", "buffer": file}
    )
    gm.expect_notice("brought up to date: 9.")
    before = gm.evaluate(told)
    gm.reload()
    expect_log(gm, 12)
    assert (before, gm.evaluate(told)) == (["Retreats missing: 9."], [])

    backup = table.foundry.backup()
    gm.page.close()
    del backup.packs[PACK]
    table.foundry.restore(backup)
    assert table.sit(GM).evaluate(told) == ["Retreats missing: 12."]


@pytest.mark.parametrize(
    "host",
    [{"on_the_forge": True}, pytest.param({"uploads_refused": True}, marks=full)],
    ids=["forge", "no uploads"],
)
def test_where_the_world_cannot_keep_the_key_a_code_or_another_gm_opens_the_history(start, host):
    table = start(switches=Switches(**host))
    gm = table.gm
    asked = gm.page.locator("#fof-recovery")
    code = asked.locator("code").text_content()
    gm.picture("recovery-code", asked)
    click(asked, "I have kept it")
    expect(asked).to_have_count(0)
    tie(gm)
    gm.page.close()

    # Another computer has no key. The game goes on, and nothing is written over.
    elsewhere = table.sit(SECOND_GM)
    elsewhere.expect_notice("needs a key that this browser lacks")
    click(elsewhere.page.locator("#fof-recovery"), "I have kept it")
    expect_log(elsewhere, 0)
    tie(elsewhere)
    field = open_setup(elsewhere).get_by_label("Recovery code")
    field.fill(code[::-1])
    field.press("Enter")
    expect(setup_of(elsewhere)).to_contain_text("not a recovery code of this world")
    elsewhere.picture("setup-locked", setup_of(elsewhere))
    field.fill(f" {code.lower().replace('-', ' ').replace('0', 'o')} ")
    field.press("Enter")
    expect(field).to_have_count(0)
    click(setup_of(elsewhere), "Close")
    expect_log(elsewhere, 2)

    # A third is handed the keys by that tab, types nothing, and carries on alone.
    third = table.sit(ASSISTANT)
    third.page.wait_for_function("Object.keys(game.settings.get('fight-or-flight', 'keys')).length === 2")
    with third.page.expect_worker():
        elsewhere.page.close()
    expect_log(third, 2)
    expect(third.page.locator("#fof-recovery")).to_have_count(0)
