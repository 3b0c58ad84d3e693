"""Compendium packs, the data folder and backups."""

from dataclasses import replace

import pytest
from playwright.sync_api import Error

from tests.standin import PLAYER_ONE, SECOND_GM, TRUSTED, TRUSTED_ROLE, Switches, sample_fight

ID, FOLDER = "record0000000001", "worlds/standin/ours"
NAMES = f"""
  const id = "{ID}", folder = "{FOLDER}", into = {{pack: "world.ours", keepId: true}};
  const pack = game.packs.get(into.pack), picker = foundry.applications.apps.FilePicker.implementation;
  const write = (flags) => JournalEntry.updateDocuments([{{_id: id, flags: {{world: flags}}}}], into);
  const upload = (name) => picker.upload("data", folder, new File(["Words"], name));
"""
NEW_PACK = """
  const {CompendiumCollection} = foundry.documents.collections;
  await CompendiumCollection.createCompendium({type: "JournalEntry", name: "ours", label: "Ours"});
  await JournalEntry.createDocuments([{_id: id, name: "One", flags: {world: {a: 1, b: 2}}}], into);
"""


def run(tab, script):
    return tab.evaluate(f"async () => {{ {NAMES} {script} }}")


def refused(tab, script, reason):
    with pytest.raises(Error, match=reason):
        run(tab, script)


def flip(foundry, **switches):
    foundry.state.switches = replace(foundry.state.switches, **switches)


def test_a_pack_is_read_by_all_written_by_gms_and_cached(foundry, browser):
    gm, player = foundry.open(browser), foundry.open(browser, PLAYER_ONE)
    run(gm, NEW_PACK)
    refused(gm, NEW_PACK, "already exists")
    run(gm, "await pack.configure({ownership: {PLAYER: 'NONE'}})")
    player.reload()
    assert run(player, "return [pack.index.get(id).name, pack.size]") == ["One", 0]
    indexed = "return (await pack.getIndex({fields: ['flags.world.a']})).get(id).flags.world"
    assert run(player, indexed) == {"a": 1}

    deletion = "b: _del" if foundry.generation >= 14 else "'-=b': null"
    run(gm, f"pack.clear(); await write({{a: 3, c: 4, {deletion}}})")
    assert foundry.documents()["world.ours"][0]["flags"] == {"world": {"a": 3, "c": 4}}
    assert run(player, indexed) == {"a": 1}
    assert any(b'"c":4' in each for each in foundry.bytes_to(PLAYER_ONE))
    fresh = "{...into, index: true, indexFields: ['flags.world.a'], query: {_id__in: [id]}}"
    assert run(player, f"return JournalEntry.database.get(JournalEntry, {fresh})") == [
        {"_id": ID, "flags": {"world": {"a": 3}}}
    ]
    assert run(player, "return (await pack.getDocument(id)).flags.world") == {"a": 3, "c": 4}
    refused(player, "await write({a: 5})", "lacks permission")

    run(gm, "await pack.configure({locked: true})")
    refused(gm, "await write({a: 5})", "locked")
    run(gm, "await pack.configure({locked: false})")
    backup = foundry.backup()
    run(gm, "await JournalEntry.deleteDocuments([id], into)")
    refused(gm, "await write({a: 5})", "does not exist")

    foundry.restore(backup)
    flip(foundry, pack_writes_fetch=False)
    gm.reload()
    refused(gm, "await write({a: 5})", "does not exist")
    run(gm, "await pack.getDocuments({_id__in: [id]}); await write({a: 5})")
    assert foundry.documents()["world.ours"][0]["flags"] == {"world": {"a": 5, "c": 4}}


def test_only_a_private_folders_listing_is_kept_from_a_trusted_player(start, browser):
    world = sample_fight()
    world.add_user(TRUSTED, TRUSTED_ROLE)
    foundry = start(world)
    gm, trusted, player = (foundry.open(browser, *user) for user in ([], [TRUSTED], [PLAYER_ONE]))
    listing = "return (await picker.browse('data', folder)).dirs"
    refused(gm, "await picker.createDirectory('data', `${folder}/Key`)", "ENOENT")
    run(gm, "for (const path of [folder, `${folder}/Key`]) await picker.createDirectory('data', path)")
    refused(gm, "await picker.createDirectory('data', folder)", "EEXIST")
    assert run(trusted, listing) == [f"{FOLDER}/Key"]
    refused(player, listing, "permission to browse")
    assert run(trusted, "return [game.user.can('FILES_UPLOAD'), await upload('a.txt')]") == [False, False]

    assert run(gm, "return picker.configurePath('data', folder, {private: true})") == {"private": True}
    assert run(gm, "return [(await upload('A.txt')).path, await upload('a.exe')]") == [
        f"{FOLDER}/A.txt",
        False,
    ]
    assert run(player, "return (await fetch(`${folder}/A.txt`)).text()") == "Words"
    assert foundry.served_to(PLAYER_ONE)[-1] == (f"/{FOLDER}/A.txt", b"Words")
    assert "/game" in dict(foundry.served_to(PLAYER_ONE))
    refused(trusted, listing, "not accessible")

    backup = foundry.backup()
    foundry.restore(backup, privacy=True)
    trusted.reload()
    refused(trusted, listing, "not accessible")
    flip(foundry, privacy_honoured=False)
    assert run(trusted, listing) == [f"{FOLDER}/Key"]
    flip(foundry, privacy_honoured=True, names_lower_cased=True)
    foundry.restore(backup)
    trusted.reload()
    assert run(trusted, listing) == [f"{FOLDER}/Key"]

    gm.reload()
    assert run(gm, "return (await upload('B.txt')).path") == f"{FOLDER}/b.txt"
    flip(foundry, uploads_refused=True)
    assert run(gm, "return upload('c.txt')") is False
    refused(gm, "await picker.createDirectory('data', `${folder}/more`)", "permission to upload")


def test_on_the_forge_a_folder_reaches_neither_another_gm_nor_a_backup(start, browser):
    foundry = start(switches=Switches(on_the_forge=True))
    gm, second = foundry.open(browser), foundry.open(browser, SECOND_GM)
    run(gm, "await picker.createDirectory('data', `${folder}/key`)")
    listing = "const {dirs, private: hidden} = await picker.browse('data', folder); return [dirs, hidden]"
    assert run(gm, listing) == [[f"{FOLDER}/key"], True]
    assert run(gm, "return (await fetch((await upload('a.txt')).path)).text()") == "Words"
    refused(second, listing, "does not exist")
    assert FOLDER not in foundry.backup().data.folders
    assert gm.evaluate("ForgeVTT.usingTheForge")
