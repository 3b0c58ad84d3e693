import logging
import os
import stat

import pytest

from fight_or_flight.hub import limits
from fight_or_flight.hub.storage.database import Database
from fight_or_flight.hub.storage.file import FILE_NAME
from fight_or_flight.protocol import VERSION
from fight_or_flight.table import machine
from fight_or_flight.text.words import word
from tests.faults.plays import group_check, play
from tests.service.caller import Caller, click, seated


def test_a_code_works_once_and_its_token_from_then_on(game):
    code = game.hub.admission.new_code()
    token = Caller(game.hub).hello("new", code=code)["token"]
    assert Caller(game.hub).hello("other", code=code)["code"] == "bad_code"
    assert Caller(game.hub).hello("new", token=token)["type"] == "welcome"


@pytest.mark.parametrize(("late", "reply"), [(0, "welcome"), (1, "error")])
def test_a_code_expires(game, late, reply):
    code = game.hub.admission.new_code()
    game.clock.seconds += limits.CODE_SECONDS + late
    assert Caller(game.hub).hello("new", code=code)["type"] == reply


@pytest.mark.parametrize(
    "typed",
    [str.lower, lambda code: f" {code.replace('-', ' ')}\n", lambda code: code.translate({48: "o", 49: "l"})],
)
def test_a_code_works_as_people_type_it(game, typed):
    assert Caller(game.hub).hello("new", code=typed(game.hub.admission.new_code()))["type"] == "welcome"


def test_wrong_guesses_close_only_their_own_sockets_and_cancel_nothing(game):
    code, waiting = game.hub.admission.new_code(), Caller(game.hub)
    for guess in range(200):
        guesser = Caller(game.hub)
        assert guesser.hello("new", code=f"{guess:010}")["code"] == "bad_code"
        assert guesser.closed
        assert guesser.hello("new", code=code) is None
    assert waiting.hello("new", code=code)["type"] == "welcome"
    game.do("open")


def test_a_token_opens_no_other_world(game):
    token = Caller(game.hub).hello("new", code=game.hub.admission.new_code())["token"]
    assert Caller(game.hub).hello(game.world, token=token)["code"] == "not_paired"


def test_a_code_opens_only_the_world_that_it_was_made_for(game):
    for_new, for_ours = game.hub.admission.new_code(), game.hub.admission.new_code(game.world)
    assert Caller(game.hub).hello(game.world, code=for_new)["code"] == "world_taken"
    assert Caller(game.hub).hello("new", code=for_ours)["code"] == "bad_code"
    assert Caller(game.hub).hello(game.world, code=for_ours)["type"] == "welcome"


def test_another_world_reads_nothing_of_ours(game):
    play(game, group_check, 10)
    other = Caller(game.hub)
    other.hello("new", code=game.hub.admission.new_code())
    other.say({"type": "world", "world": game.foundry.world()})
    assert other.say({"type": "ask_panel", "id": "a", "retreat": game.retreat.id})["code"] == "not_found"
    assert other.say({"type": "ask_log", "id": "b"})["entries"] == []
    undo = {"do": "answer", "prompt": f"{game.retreat.id}:undo:0", "choice": "undo"}
    assert other.say(click(undo))["code"] == "already"


@pytest.mark.parametrize("message", [{"type": "ask_log", "id": "a"}, click({"do": "open"}), {"type": "beat"}])
def test_nothing_is_read_or_done_before_a_hello(game, message):
    caller = Caller(game.hub)
    assert caller.say(message)["code"] == "not_paired"
    assert caller.closed


@pytest.mark.parametrize(
    ("hello", "advice"),
    [
        ({"protocol": 99}, "Update the service"),
        ({"protocol": VERSION, "version": "10.0.0"}, "Update the service"),
        ({"protocol": VERSION, "version": "0.1.10"}, "Update the module"),
        ({"protocol": 2}, "Update the module"),
        ({"protocol": 1}, "Update the module"),
    ],
)
def test_another_version_is_told_which_to_update_whatever_its_hello(game, hello, advice):
    caller = Caller(game.hub)
    assert advice in word(caller.say({"type": "greeting", **hello})["reason"])
    assert caller.closed


def test_a_browser_that_another_process_unpairs_is_cut_off_at_once(game):
    caller, other = seated(game), Database(game.folder)
    other.query("DELETE FROM browsers")
    other.close()
    assert caller.say({"type": "ask_log", "id": "a"})["code"] == "not_paired"
    assert caller.closed


def test_neither_the_files_nor_the_log_hold_a_code_or_a_token(game, caplog):
    caplog.set_level(logging.DEBUG)
    used, unused = game.hub.admission.new_code(), game.hub.admission.new_code()
    token = Caller(game.hub).hello("new", code=used)["token"]
    Caller(game.hub).hello("wrong", token=token)
    Caller(game.hub).hello("not an id", token=token, code=unused)
    game.do("open")
    written = b"".join(file.read_bytes() for file in game.folder.iterdir()) + caplog.text.encode()
    assert b"fight" in written
    for secret in (token, game.token, used, unused, used.replace("-", ""), unused.replace("-", "")):
        assert secret.encode() not in written


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_only_their_owner_can_read_the_files(game):
    files = list(game.folder.glob(f"{FILE_NAME}*"))
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 3
    for file in files:
        file.chmod(0o644)
    Database(game.folder).close()
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 3


def test_a_name_inside_a_bug_sends_no_escape_code_to_the_log(game, caplog, monkeypatch):
    def buggy(*_):
        raise ValueError("\x1b[2J\x9b\u202eGhoul")

    monkeypatch.setattr(machine, "advance", buggy)
    assert seated(game).say(click({"do": "open"}))["code"] == "internal"
    [record] = caplog.records
    assert r"\x1b[2J\x9b\u202eGhoul" in record.getMessage()
    assert record.getMessage().replace("\n", "").isprintable()
    assert not record.exc_info
