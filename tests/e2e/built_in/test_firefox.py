"""A retreat from the release's zip, with the GM and a player in Firefox."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.standin import GM, PLAYER_ONE, StandIn, sample_fight
from tests.standin.firefox import PROGRAM, firefox

PATIENCE_S = 180


async def play(released_module, profile):
    with StandIn(sample_fight(), generation=14, module=released_module) as foundry:
        async with firefox(profile) as browser:
            gm = await browser.open(foundry.url_for(GM, spread=False))
            one = await browser.open(foundry.url_for(PLAYER_ONE))
            await gm.click("#sidebar-tabs [data-tab=combat]")
            await gm.click(".fof-tracker button", "Retreat")
            await gm.find(".fof-retreat .fof-chance", "48%")
            await gm.click(".fof-retreat button", "Ask the players")
            await one.click("#fof-prompts [aria-label=Mira] .fof-option button", "Slow")
            await gm.find(".fof-retreat .fof-chip", "Special")
            if folder := os.environ.get("FOF_SCREENSHOTS"):
                Path(folder, "firefox.png").write_bytes(await gm.screenshot())

            await gm.evaluate("standin.faces.push(9, 9)")
            await gm.click(".fof-retreat [data-choice=roll]")
            await one.find("#chat .fof-card", "Escape, at a cost")
            await gm.click("#fof-prompts button", "Apply the cost")
            await one.find("#chat .fof-card", "hit dice")
            slots = await one.evaluate("standin.token('Mira').actor.system.spells.spell3.value")
            assert (slots["value"], browser.errors) == (1, [])


@pytest.mark.full
@pytest.mark.skipif(not PROGRAM, reason="Firefox is not on PATH")
def test_a_retreat_is_played_to_its_cost_in_firefox(released_module, tmp_path):
    with ThreadPoolExecutor(1) as pool:  # Playwright's loop may hold this thread.
        pool.submit(asyncio.run, asyncio.wait_for(play(released_module, tmp_path), PATIENCE_S)).result()
