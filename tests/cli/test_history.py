import json

import pytest

from fight_or_flight.hub.storage.store import Store
from tests.cli.playing import files_in, gm_at


def listed(run, *flags):
    return [json.loads(line) for line in run("history", "--json", *flags).out.splitlines()]


def replayed(run, retreat):
    assert run("history", retreat, "--output", "past.json").status == 0
    return json.loads(run("resolve", "past.json", "--json").out)


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ((20, 1), "flight_critical"),
        ((18, 10), "flight_success"),
        ((12, 10), "tie"),
        ((10, 10), "fight_success"),
        ((1, 20), "fight_critical"),
    ],
)
def test_a_contest_replays_to_its_outcome(run, data_dir, faces, outcome):
    with gm_at(data_dir) as gm:
        retreat = gm.contest(*faces)
    result = replayed(run, retreat)
    assert (result["outcome"], result["dice"]) == (outcome, list(faces))
    assert listed(run)[0]["outcome"] == outcome


def test_a_sacrifice_and_an_override_replay_too(run, data_dir):
    with gm_at(data_dir) as gm:
        gm.open()
        gm.act("take_part", creature="isha", choice="stay")
        gm.act("set", on="creature", target="mira", field="frightened", value=False)
        retreat = gm.roll(20, 1, 2)
        [stored] = Store(gm.hub.database, "crypt").log()
    result = replayed(run, retreat)
    flight = result["contests"][0]["flight"]
    assert (flight["sacrifice"], flight["frightened"]) == (5, 0)
    assert (result["outcome"], result["stayers"]) == (stored.outcome, stored.aftermath.stayers)
    assert "Isha stayed behind to cover the escape." in run("history", retreat).out


@pytest.mark.parametrize(
    ("totals", "outcome", "passed"), [((25, 6, 31), "retreat", 2), ((7, 24, -1), "failure", 1)]
)
def test_a_group_check_replays_to_its_outcome(run, data_dir, totals, outcome, passed):
    with gm_at(data_dir) as gm:
        retreat = gm.group_check(*totals)
    result = replayed(run, retreat)
    assert (result["outcome"], result["passed"]) == (outcome, passed)
    assert listed(run)[0]["outcome"] == outcome


def test_a_contest_shows_its_reasons_dice_and_cost(run, data_dir):
    with gm_at(data_dir, dice="blind", enemy_modifiers="none") as gm:
        retreat = gm.contest(18, 10)
        gm.choose("apply", cost="members", fate1="captured", cost_note="[red]the map\x1b[2J")
    shown = run("history", retreat[:6].upper()).out
    for words in (
        "1 of 3 is frightened",
        "18 - 2 = 16",
        "Tor was captured.",
        r"The cost: [red]the map\x1b[2J",
    ):
        assert words in shown


def test_a_group_check_shows_what_players_did_not_see_and_its_loss(run, data_dir):
    with gm_at(data_dir, dice="blind") as gm:
        retreat = gm.group_check(7, 24, 3)
        gm.choose("loss")
        assert "yet to be written" in run("history", retreat).out
        gm.choose("save", loss_title="The bell", loss_hint="Smoke", loss_note="First\nSecond")
        gm.choose("nearby")
    shown = run("history", retreat).out
    [tor] = [line.split() for line in shown.splitlines() if line.startswith("Tor")]
    assert tor == ["Tor", "Athletics", "(STR)", "19", "24", "passed"]
    for words in ("typed", "regroup nearby", "Unsettled loss: The bell", "Private: First\nSecond"):
        assert words in shown
    assert "Unsettled loss" in run("history").out
    [one] = listed(run, retreat)
    assert one["loss"] == {"title": "The bell", "hint": "Smoke", "note": "First\nSecond", "settled": False}
    assert one["escaped"]
    assert one["encounter"]["procedure"] == "group_check"


def test_an_unfinished_group_check_is_shown_but_cannot_be_replayed(run, data_dir, tmp_path):
    with gm_at(data_dir) as gm:
        retreat = gm.group_check(20)
    assert "to roll" in run("history", retreat).out
    run("history", retreat, "--output", "past.json").refused("nothing to replay")
    assert not (tmp_path / "past.json").exists()


def test_the_list_is_newest_first_marks_the_void_and_changes_nothing(run, data_dir):
    with gm_at(data_dir) as gm:
        assert run("history").out == "No retreat has been played yet.\n"
        assert listed(run) == []
        first = gm.contest(1, 20)
        gm.choose("undo")
    with gm_at(data_dir, "sea", "Open Sea") as gm:
        second = gm.contest(20, 1)
    before = files_in(data_dir)
    assert [(each["id"], each["void"]) for each in listed(run)] == [(second, False), (first, True)]
    assert [each["id"] for each in listed(run, "--world", "the crypt ")] == [first]
    rows = run("history").out.splitlines()[2:4]
    assert rows[0].startswith(second[:8])
    assert "Open Sea" in rows[0]
    assert "Cut off (void)" in rows[1]
    assert files_in(data_dir) == before

    run("history", "--world", "Moon").refused("Moon", "The Crypt (crypt)")
    run("history", "zz").refused("No retreat has")
    run("history", "").refused("Type more", first, second)
    run("history", first, "--world", "sea").refused("No retreat has")
    run("history", "--output", "x.json").misused("needs a retreat")
    run("history", first, "--output", data_dir / "fight-or-flight.sqlite3").refused("already exists")
    run("history", first, "--output", "nowhere/x.json").refused("cannot be written")
    assert files_in(data_dir) == before


@pytest.mark.parametrize("command", ["history", "worlds", "unpair crypt", "backup copy", "pair --world"])
def test_a_mistyped_folder_gets_no_database(run, tmp_path, command):
    (tmp_path / "empty").mkdir()
    for folder in ("typo", "empty"):
        run(*command.split(), "--data-dir", folder).refused("no database in", tmp_path / folder)
    assert not (tmp_path / "typo").exists()
    assert files_in(tmp_path) == {}
