"""The only outcomes of any message are a result or our own error, and an error changes nothing."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.faults import guards
from tests.faults.foundry import COMBAT, usual_cast
from tests.faults.game import Game
from tests.faults.plays import contest, play
from tests.service.caller import Caller, click, refusal, seated
from tests.service.generating import FEWER, SCHEMA, generated


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("", "bad_message"),
        ("{", "bad_message"),
        (b"\xff\xfe", "bad_message"),
        ('"\ud800"', "bad_message"),
        ('{"type": "ask_log", "id": "\\ud800"}', "bad_message"),
        ("[]", "bad_message"),
        ({"type": "dance"}, "bad_message"),
        ({"type": "ack"}, "bad_message"),
        ({"type": "hello", "protocol": 3, "world": "w", "tab": "t", "user": "u"}, "bad_message"),
        (click({"do": "dance"}), "bad_message"),
        (click({"do": "open"}, snapshot={"combat": "other", "order": [], "creatures": []}), "bad_message"),
        (click({"do": "open"}, combat="other"), "not_found"),
        (click({"do": "open"}, player="ann"), "forbidden"),
        (click({"do": "call"}, player="eve"), "forbidden"),
        (click({"do": "answer", "prompt": "none", "choice": "roll"}), "already"),
        (click({"do": "move", "creatures": [], "to": "new"}), "stale"),
        (click({"do": "merge", "force": "party", "into": "party"}), "invalid"),
        (click({"do": "set", "on": "retreat", "field": "dc", "value": "high"}), "invalid"),
        ({"type": "claim", "id": "a", "command": "b", "epoch": "c"}, "already"),
        ({"type": "ask_panel", "id": "a", "retreat": "none"}, "not_found"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_message_gets_its_code_and_disturbs_no_table(game, message, code):
    play(game, contest, 4)
    caller, other = seated(game), Caller(game.hub)
    other.hello("other", code=game.hub.admission.new_code())
    before, other.heard = list(game.database.connection.iterdump()), []

    reply = caller.say(message)
    guards.check(reply)
    assert reply["code"] == code
    assert reply["id"] == (message.get("id") if isinstance(message, dict) else None)
    assert list(game.database.connection.iterdump()) == before
    assert not (other.heard or other.closed or caller.closed)
    game.hub.disconnect(caller)
    game.hub.disconnect(other)
    game.choose("main", "roll")


@pytest.mark.parametrize(
    ("on", "target", "field", "value", "words"),
    [
        ("retreat", "", "dc", "high", "DC must be a whole number from -1,000,000 to 1,000,000."),
        ("force", "party", "attempts", -1, "Tries this round must be a whole number from 0"),
        ("force", "party", "name", "x" * 201, "must be text of at most 200 characters"),
        ("creature", "Token.tor", "speed", -5, "Speed (ft) must be a number from 0"),
        ("creature", "Token.tor", "size", "vast", "Pick one of the choices for: Size."),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_override_that_does_not_fit_is_refused_in_the_gms_words(game, on, target, field, value, words):
    game.do("open")
    reply = seated(game).say(click({"do": "set", "on": on, "target": target, "field": field, "value": value}))
    assert words in refusal(reply)[1]


def survive(game, caller, message):
    before = game.store.combat(COMBAT)
    reply = caller.say(message)
    for each in caller.heard:
        guards.check(each)
    if reply and reply["type"] == "error":
        assert game.store.combat(COMBAT) == before


@pytest.mark.parametrize("name", [each["$ref"].rpartition("/")[2] for each in SCHEMA["oneOf"]])
def test_any_message_that_the_schema_allows(game, name):
    play(game, contest, 4)
    caller = seated(game)

    @FEWER
    @given(generated(name), st.booleans())
    def send(message, ours):
        if ours and name == "Act":
            message |= {"combat": COMBAT, "snapshot": None, "player": None}
        game.clock.seconds += 1
        survive(game, caller, message)

    send()
    assert not caller.closed


@FEWER
@given(st.lists(generated("CreatureFacts"), min_size=1, max_size=3), st.sampled_from(["roll", "declare"]))
def test_any_creatures_that_the_schema_allows_can_flee_or_be_fled_from(creatures, choice):
    with tempfile.TemporaryDirectory() as folder, Game(Path(folder), gms=("gm",)) as game:
        caller = seated(game)
        game.foundry.settings["procedure"] = "contest" if choice == "roll" else "group_check"
        caller.say({"type": "world", "world": game.foundry.world()})
        snapshot = game.foundry.snapshot() | {"creatures": usual_cast() + creatures}
        survive(game, caller, click({"do": "open"}, snapshot=snapshot))
        if combat := game.store.combat(COMBAT).current:
            action = {"do": "answer", "prompt": f"{combat}:main:0", "choice": choice}
            survive(game, caller, click(action, "next", revision=1))
            assert game.retreat.stage != "draft"


@pytest.mark.parametrize("time", ["0001-01-01T00:00:00+00:01", "9999-12-31T23:59:00-00:01"])
@pytest.mark.parametrize(("kind", "field"), [("ask_recap", "since"), ("delete_history", "before")])
def test_a_time_off_the_end_of_the_calendar_is_refused(game, kind, field, time):
    assert seated(game).say({"type": kind, "id": "a", field: time})["code"] == "bad_message"
