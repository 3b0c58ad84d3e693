"""The first release's module plays whole retreats, and is sent only what it can draw and word."""

import json
from pathlib import Path

import pytest

from fight_or_flight.hub import protocol_1
from fight_or_flight.text.words import word
from tests.faults import guards, tab
from tests.faults.game import Game
from tests.faults.plays import contest, group_check, play

KNOWN = json.loads(Path(protocol_1.__file__).with_suffix(".json").read_bytes())
ARGUMENTS = {key: set(names.split()) for names, keys in KNOWN.items() for key in keys.split()}


@pytest.mark.parametrize("moves", [contest, group_check])
def test_every_message_fits_the_old_module(tmp_path, monkeypatch, moves):
    monkeypatch.setattr(tab, "VERSION", 1)
    heard = []
    with Game(tmp_path, gms=("gm",)) as game:
        game.inspect = heard.append
        play(game, moves)
        assert game.retreat.outcome
    for phrase in guards.phrases(heard):
        assert ARGUMENTS[phrase["key"]] <= phrase["args"].keys()
    window = next(
        each["view"]["window"] for each in heard if each["type"] == "view" and each["view"]["window"]
    )
    assert [force["name"] for force in window["setup"]["forces"]] == ["Party", "Enemies"]
    assert {hint["key"] for hint in window["hints"]} == {"hint.raises"}


def test_a_folded_prompt_has_the_title_that_it_needs_and_a_choice_shows_its_gain(tmp_path, monkeypatch):
    monkeypatch.setattr(tab, "VERSION", 1)
    with Game(tmp_path, gms=("gm",)) as game:
        play(game, group_check, 10)
        assert all(prompt["title"] for prompt in game.prompts() if prompt["place"] == "folded")
        game.do("open")
        game.do("take_part", creature="Token.mira", choice="contribute")
        [what, *_] = next(prompt["fields"] for prompt in game.prompts() if ":part" in prompt["id"])
        assert word(what["options"][0]["label"]) == "Fog Cloud (level 1 slot, 4 left) +1"
