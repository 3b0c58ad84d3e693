"""The self-test passes on a sound Foundry, leaves nothing behind, and names what is broken."""

import re
from pathlib import Path

import pytest

from tests.standin import PLAYER_ONE, SECOND_GM, Switches, World

RUN_ALL = "async () => [...await fof.runReadChecks(), ...await fof.runWriteChecks()]"


def named(results, *statuses) -> dict[str, str]:
    return {result["name"]: result["detail"] for result in results if result["status"] in statuses}


def test_the_read_checks_pass_and_write_nothing(table):
    before, sent = table.stored(), len(table.foundry.sent_to(table.gm.user))
    results = table.js("fof.runReadChecks()")
    assert len(table.foundry.sent_to(table.gm.user)) == sent
    assert table.stored() == before
    assert named(results, "fail", "note") == {}
    assert named(results, "pass")["Creatures in combats"].startswith("8 read")


def test_the_write_checks_pass_and_leave_nothing(table):
    before = table.stored()
    results = table.js("fof.runWriteChecks()")
    assert named(results, "fail", "note") == {}
    assert len(results) > 20
    assert table.stored() == before


# Stops a run once its combat and its card exist, for good.
HALT = """() => new Promise((halted) => {
  ChatMessage.prototype.renderHTML = () => new Promise(() => halted());
  fof.runWriteChecks();
})"""


def test_what_a_reload_left_is_cleared_by_a_gm_once_no_tab_is_using_it(start):
    table = start()
    before = table.stored()
    table.js("fof.clearLeftovers()")
    table.js(HALT)
    other, player = table.open(SECOND_GM), table.open(PLAYER_ONE)
    other.evaluate("fof.clearLeftovers()")
    assert named(other.evaluate("fof.runWriteChecks()"), "fail") == {
        "Create scratch documents": "Another tab is running these checks. Let it finish."
    }
    table.gm.reload()
    player.evaluate("fof.clearLeftovers()")
    assert len(table.foundry.documents()["scenes"]) == len(before["scenes"]) + 1
    table.js("fof.clearLeftovers()")
    assert table.stored() == before
    table.check_errors()


def test_the_report_has_versions_and_findings(table):
    results = [
        {"name": "A", "status": "pass", "detail": ""},
        {"name": "B", "status": "fail", "detail": "Why."},
    ]
    report = table.js("results => fof.reportText(results)", results)
    assert report.startswith(f"Fight or Flight 0.0.1 self-test\nFoundry {table.foundry.generation}.")
    assert f"dnd5e {table.foundry.state.system['version']}" in report
    assert report.endswith("Passed: 1. Failed: 1. Notes: 0.\n\nPASS  A\nFAIL  B: Why.")


def test_the_table_of_assumptions_names_real_checks(table):
    page = (Path(__file__).parents[2] / "docs" / "reference" / "assumptions.md").read_text(encoding="utf-8")
    cited = set(re.findall(r"\*\*(.+?)\*\*", page))
    assert cited == {result["name"] for result in table.js(RUN_ALL)}


def test_another_system_is_named_and_nothing_is_written(start):
    table = start(World(), system="pf2e")
    before = table.stored()
    failed = named(table.js(RUN_ALL), "fail")
    assert failed.keys() == {"Versions", "Create scratch documents"}
    assert "pf2e" in failed["Versions"]
    assert table.stored() == before


@pytest.mark.parametrize("generation", [13, 14])
def test_every_unconfirmed_fact_may_be_wrong(start, generation):
    """The switches do not mask one another, so one run flips all that bear on a write or a read."""
    flipped = Switches(
        repeated_id="overwrite",
        chat_sanitised=False,
        chat_enriched=False,
        actor_delta_hook=True,
        dead_is_defeated=False,
        group_is_document=False,
        default_movement_action=False,
        changes_ordered_by_mode=False,
        legacy_changes_on_v14=False,
        clone_replaces_embedded=False,
        flag_scope_checked=False,
    )
    table = start(generation=generation, switches=flipped)
    assert named(table.js(RUN_ALL), "fail") == {}
    table.gm.set_status("Ghoul 1", "dead")
    assert table.facts("Ghoul 1")["defeated"]
    table.check_errors()


# `wrap(owner, key, replace)` swaps a member until the test ends.
BREAKAGES = {
    "no DialogV2.wait": (
        "wrap(foundry.applications.api.DialogV2, 'wait', () => undefined)",
        "Windows",
        "wait",
    ),
    "no rollSkill": ("wrap(Actor5e.prototype, 'rollSkill', () => undefined)", "dnd5e's members", "rollSkill"),
    "resistance is ignored": (
        "wrap(Actor5e.prototype, 'calculateDamage', () => (parts) => parts)",
        "Deal damage",
        "resists",
    ),
    "a table gives nothing": (
        "wrap(CONFIG.RollTable.documentClass.prototype, 'roll', () => async () => ({results: []}))",
        "Draw from a roll table",
        "The draw",
    ),
    "a rebuilt roll forgets its faces": (
        "wrap(Roll, 'fromData', (old) => (data) => {"
        " data.terms[0].results = []; return old.call(Roll, data); })",
        "Recorded dice",
        "faces",
    ),
    "a new message vanishes": (
        "wrap(ChatMessage, 'create', (old) => function (data, options) {"
        " return old.call(this, data, options).then((made) => made.delete()); })",
        "Post and update a card",
        "put_card",
    ),
    "an item's flags are dropped": (
        "wrap(Item.prototype, 'update', (old) => function (changes) {"
        " return old.call(this,"
        " Object.fromEntries(Object.entries(changes).filter(([k]) => !/^flags/.test(k)))); })",
        "Spend an item's use",
        "spend",
    ),
    "the turn does not advance": (
        "wrap(Combat.prototype, 'nextTurn', () => async () => {})",
        "End a turn and go back",
        "end_turn",
    ),
    "a restored combatant gets a new id": (
        "wrap(Combat.prototype, 'createEmbeddedDocuments', (old) => function (kind, data) {"
        " return old.call(this, kind, data); })",
        "Remove and restore a combatant",
        "restore_combatants",
    ),
    "tokens do not know their Regions": (
        "wrap(TokenDocument, '_consequences', () => () => ({}))",
        "Stand in a costly Region",
        "inside it",
    ),
    "the attack hook is renamed": (
        "wrap(Hooks, 'call', (old) => (name, ...rest) =>"
        " name.endsWith('AttackV2') || old.call(Hooks, name, ...rest))",
        "Hinder an attack",
        "advantage",
    ),
    "a field of dnd5e's is renamed": (
        "wrap(standin.token('Tor').actor.system.attributes.hp, 'effectiveMax', () => undefined)",
        "Actors' data",
        "of Tor: hp",
    ),
    "a scene cannot be created": (
        "wrap(Scene, 'create', () => async () => { throw new Error('No room'); })",
        "Create scratch documents",
        "No room",
    ),
}

BROKEN_RUN = """async () => {
  const Actor5e = CONFIG.Actor.documentClass;
  let mend;
  function wrap(owner, key, replace) {
    const [own, old] = [Object.hasOwn(owner, key), owner[key]];
    owner[key] = replace(old);
    mend = () => (own ? (owner[key] = old) : delete owner[key]);
  }
  BREAKAGE;
  try { return await (RUN_ALL)(); } finally { mend(); }
}""".replace("RUN_ALL", RUN_ALL)


@pytest.fixture(scope="module")
def breakable(start):
    return start(generation=14)


@pytest.mark.parametrize(("breakage", "check", "words"), BREAKAGES.values(), ids=BREAKAGES)
def test_a_fault_is_named_and_cleaned_up_after(breakable, breakage, check, words):
    before = breakable.stored()
    failed = named(breakable.js(BROKEN_RUN.replace("BREAKAGE", breakage)), "fail")
    assert words in failed.get(check, ""), failed
    assert len(failed) <= 5
    assert breakable.stored() == before
