"""The benchmarks' own players still get through a preview and a retreat. Nothing here is timed."""

import pytest

from benchmarks import cue, run, servers
from benchmarks.fight import Fight
from benchmarks.figure import Figure
from benchmarks.gm import seated


@pytest.mark.asyncio
async def test_the_benchmarks_gm_plays_a_retreat_to_its_card():
    with servers.service() as service:
        async with seated(service, "world", Fight()) as gm:
            await gm.roll()
            await gm.open()
            await gm.client.socket.send(gm.fight.changed(), text=True)
            gm.check_preview(await gm.client.receive("view"))
            assert gm.retreats == 1


@pytest.mark.asyncio
async def test_the_benchmarks_cue_shows_in_one_world_and_not_in_the_other():
    assert (await cue.measure(rounds=3, warm_up=0))["cue_ms"].detail.keys() == {"with_cue_ms", "without_ms"}


@pytest.mark.parametrize(
    ("name", "value", "status"),
    [
        ("tables_held", 50, 0),
        ("tables_held", 25, 1),
        ("preview_vs_echo", 15.1, 1),
        ("idle_rss_vs_echo", 1.81, 1),
        ("idle_rss_mib", 65.1, 1),
        ("plan_ms", 1000, 0),
    ],
)
def test_a_broken_guard_fails_the_run_and_a_missed_target_does_not(monkeypatch, name, value, status):
    monkeypatch.setattr(run, "BENCHMARKS", [(lambda: {name: Figure(value, {})}, {name: run.TARGETS[name]})])
    monkeypatch.setattr("sys.argv", ["run.py"])
    assert run.main() == status
