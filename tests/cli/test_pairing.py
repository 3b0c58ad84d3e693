"""`pair`, `worlds` and `unpair`."""

import asyncio
import re

import pytest

from fight_or_flight.protocol.refusal import Refusal
from fight_or_flight.server.direct.client import link
from tests.cli.playing import Gm, gm_at


def code(done):
    return done.out.split()[2]


def hello(service, world, **proof):
    """The token, or else the code of the refusal."""

    async def attempt():
        try:
            async with link(f"http://{service.address}", world, **proof) as client:
                return client.token
        except Refusal as refusal:
            return refusal.code

    return asyncio.run(attempt())


def test_codes_work_once_and_only_for_what_they_say(run, service):
    run("pair", "--world").refused("No world is paired")
    first = code(run("pair"))
    token = hello(service, "one", code=first.lower())
    assert hello(service, "one", token=token) == token
    assert hello(service, "two", code=first) == "bad_code"
    assert hello(service, "one", code=code(run("pair"))) == "world_taken"

    joining = code(run("pair", "--world"))
    assert hello(service, "two", code=joining) == "bad_code"
    assert len(hello(service, "one", code=joining)) == len(token)

    spare = code(run("pair", "--world"))
    assert run("unpair", "one").status == 0
    assert hello(service, "one", token=token) == "not_paired"
    assert hello(service, "one", code=spare) == "bad_code"
    assert hello(service, "one", code=code(run("pair"))) == "world_taken"
    assert len(hello(service, "one", code=code(run("pair", "--world", "one")))) == len(token)


def test_a_running_service_drops_an_idle_link_by_itself(run, service):
    async def linked():
        async with link(f"http://{service.address}", "one", code=service.code) as client:
            assert run("unpair", "--browser", "1").status == 0
            with pytest.raises(Refusal) as refused:
                await client.receive("view")
            await client.socket.wait_closed()
            return refused.value.code

    assert asyncio.run(linked()) == "not_paired"


def test_pair_warns_of_a_folder_that_no_service_has_used(run):
    assert "No service has used" in run("pair").err
    assert run("worlds").out.startswith("No world is paired")


def test_unpairing_takes_only_what_is_named_and_keeps_the_history(run, data_dir):
    with gm_at(data_dir) as chrome:
        retreat, hub = chrome.contest(20, 1), chrome.hub
        firefox = Gm(hub, "crypt", "The Crypt", "Firefox\x1b[2J", {})
        sea = Gm(hub, "sea", "Open Sea", "Edge", {})
        assert re.sub(r", paired \d{4}-\d\d-\d\d \d\d:\d\d", "", run("worlds").out).splitlines() == [
            "The Crypt  (id crypt)",
            "  Browser 1: Chrome",
            r"  Browser 2: Firefox\x1b[2J",
            "Open Sea  (id sea)",
            "  Browser 3: Edge",
        ]
        run("pair", "--world").refused("Say which world", "Open Sea (sea)")
        assert "joins Open Sea" in run("pair", "--world", "open sea").out
        assert "joins Open Sea" in run("pair", "--world=open sea").out

        run("unpair").misused("Name a world")
        run("unpair", " ").misused("Name a world")
        run("unpair", "Moon").refused("No world is called")
        run("unpair", "--browser", "9").refused("no browser 9")
        run("unpair", "sea", "--browser", "1").refused("no browser 1 in that world")

        for arguments, closed in [(["--browser", "2"], [0, 1, 0]), (["the crypt"], [1, 1, 0])]:
            assert "history is kept" in run("unpair", *arguments).out
            hub.tick()
            assert [tab.closed for tab in (chrome, firefox, sea)] == closed
    assert "No browser is paired" in run("worlds").out
    assert retreat in run("history", "--json").out
