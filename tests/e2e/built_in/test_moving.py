"""One setting takes the history, and any open retreat, between the service and the world."""

import pytest
from playwright.sync_api import expect

from tests.standin import GM, SECOND_GM, sample_fight

from ..table import click
from ..test_setup import open_setup, pair, setup_of, shows
from .test_history import RELEASED, log_of

MOVED = "history has moved"
WITHOUT_A_GHOUL = "Size 4 against 3"


@pytest.fixture
def generation():
    return 14


@pytest.fixture
def link():
    return "direct"


def volumes(table):
    return table.foundry.documents().get("world.fight-or-flight-history", [])


@pytest.mark.parametrize("link", ["direct", pytest.param("hosted", marks=pytest.mark.full)])
def test_a_paired_world_moves_in_and_back_with_its_log_and_its_open_retreat(start, released_module):
    table = start(module=released_module)
    gm, second = table.gm, table.sit(SECOND_GM)
    gm.retreat()
    gm.roll(7, 7)
    expect(gm.card).to_contain_text("Tie")
    gm.retreat()
    gm.leave_out("Ghoul 4")
    expect(gm.modifier("outnumbered")).to_contain_text(WITHOUT_A_GHOUL)
    assert (gm.page.workers, volumes(table)) == ([], [])

    second.page.close()
    click(open_setup(gm), "Built in")
    shows(gm, "Ready. There is nothing to set up.", "built-in")
    click(setup_of(gm), "Close")
    expect(gm.modifier("outnumbered")).to_contain_text(WITHOUT_A_GHOUL)
    gm.roll(12, 12, 9)
    expect(gm.cards).to_have_count(2)
    click(gm.panel, "Apply the cost")
    gm.page.wait_for_function("standin.token('Vex').actor.system.attributes.hd.value < 5")
    assert len(gm.page.workers) == 1

    second = table.sit(SECOND_GM)
    second.evaluate("game.settings.set('fight-or-flight', 'runs', 'service')")
    second.expect_notice(MOVED)
    second.wait_until_linked()
    gm.wait_until_linked()
    second.undo()
    assert second.value("Vex", "system.attributes.hd.value") == 5
    assert gm.page.workers == []
    second.evaluate("game.modules.get('fight-or-flight').api.openLog()")
    expect(second.page.locator("#fof-log .fof-entry")).to_have_count(2)


def test_a_paired_world_whose_service_is_down_starts_no_history_unasked(start, released_module):
    table = start(module=released_module)
    gm = table.gm
    gm.retreat().get_by_role("button", name="Group check").click()
    click(gm.window, "Declare the retreat")
    defended = "standin.token('Mira').actor.effects.some(effect => effect.name === 'Retreating')"
    gm.page.wait_for_function(defended)
    table.service.stop()
    gm.reload()
    expect(gm.tracker).to_contain_text("The service is away")
    click(gm.tracker, "Retreat")
    click(setup_of(gm), "Built in")
    shows(gm, "will move into this world once this browser is linked", "move-waits")
    assert (gm.page.workers, volumes(table)) == ([], [])

    click(setup_of(gm), "Do not move")
    expect(setup_of(gm).get_by_role("button", name="The service")).to_have_attribute("aria-pressed", "true")
    click(setup_of(gm), "Built in")
    with gm.page.expect_worker():
        click(setup_of(gm), "Go on without the history")
        gm.confirm()
    assert not gm.evaluate(defended)


@pytest.mark.full
def test_moving_a_restored_backup_keeps_the_newer_note(start, service, released_module):
    table = start(settings=RELEASED["settings"] | {"runs": "service"}, module=released_module)
    backup, gm = table.foundry.backup(), table.gm
    log = log_of(gm)
    gm.fill(log.get_by_label("Private note"), "The newer note")
    click(log, "Save the loss")
    expect(log).to_contain_text("The newer note")
    gm.page.close()
    table.foundry.restore(backup)
    expect(log_of(table.sit(GM))).to_contain_text("The newer note")


@pytest.mark.full
def test_a_world_that_began_built_in_pairs_and_takes_its_open_retreat_along(start, service, released_module):
    world = sample_fight()
    world.set_client_setting(GM, "fight-or-flight.address", service.address)
    table = start(world, paired=False, module=released_module)
    gm = table.gm
    gm.retreat()
    gm.leave_out("Ghoul 4")
    expect(gm.modifier("outnumbered")).to_contain_text(WITHOUT_A_GHOUL)
    gm.evaluate("game.settings.set('fight-or-flight', 'runs', 'service')")
    shows(gm, "will move to the service once this browser is linked", "move-pair")
    pair(setup_of(gm), service.new_code())
    expect(setup_of(gm)).to_contain_text("Paired and linked.")
    click(setup_of(gm), "Close")
    gm.roll(12, 9)
    expect(gm.card).to_contain_text("Escape")
    expect(gm.panel).to_contain_text(WITHOUT_A_GHOUL)
    assert gm.page.workers == []
    assert "Escape" in service.run(
        "history", "--world", gm.evaluate("game.settings.get('fight-or-flight', 'world').id")
    )


@pytest.mark.full
def test_two_gms_who_both_make_the_move_leave_one_copy_of_the_history(start, released_module):
    table = start(module=released_module)
    # Each write waits until both have been made, so both tabs believe that the setting is new.
    together = """
      const set = game.settings.set;
      game.settings.set = (module, key, value) => key !== "savedHere" || window.write
        ? set(module, key, value)
        : new Promise(done => { window.write = () => done(set(module, key, value)) });
      game.socket.on("module.fight-or-flight", message => message === "go" && write());
    """
    seats = [table.sit(user, sabotage=together) for user in (GM, SECOND_GM)]
    seats[0].evaluate("game.settings.set('fight-or-flight', 'runs', 'built_in')")
    for seat in seats:
        seat.page.wait_for_function("window.write !== undefined")
    table.one.evaluate("() => { game.socket.emit('module.fight-or-flight', 'go') }")
    for seat in seats:
        seat.expect_notice(MOVED)
        seat.wait_until_linked()
    keys = [each["key"] for each in table.foundry.documents()["settings"]]
    assert keys.count("fight-or-flight.savedHere") == 1


@pytest.mark.full
def test_a_page_that_slept_through_the_move_keeps_its_old_copy_from_the_service(start, released_module):
    table = start(module=released_module)
    gm = table.gm
    gm.evaluate("game.settings.set('fight-or-flight', 'runs', 'built_in')")
    gm.expect_notice(MOVED)
    gm.wait_until_linked()
    # Foundry's socket drops just as the GM asks for the service, so this page hears of nothing more.
    gm.evaluate(
        """async () => {
          await game.settings.set("fight-or-flight", "runs", "service");
          game.socket.disconnect();
        }"""
    )
    expect(open_setup(gm)).to_contain_text("may have missed changes. Reload it.")
    second = table.sit(SECOND_GM)
    second.retreat()
    second.roll(7, 7)
    expect(second.card).to_contain_text("Tie")
    table.service.stop()
    table.service.start()
    expect(setup_of(gm)).to_contain_text("may have missed changes. Reload it.")
    assert "Tie" in table.service.run("history")
