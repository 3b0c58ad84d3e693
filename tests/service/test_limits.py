"""Past each limit, the refusal names it."""

import json
import re
import tracemalloc
from pathlib import Path

import pytest

from fight_or_flight.hub import limits
from fight_or_flight.protocol import base, incoming
from fight_or_flight.rules import limits as rules
from fight_or_flight.table import machine
from fight_or_flight.table.gm_view import view
from tests.faults import guards
from tests.faults.foundry import Foundry, character, creature
from tests.faults.game import Game
from tests.service.caller import Caller, click, refusal, seated

DOCS = Path(__file__).parents[2] / "docs" / "reference"


def names(message, number):
    code, words = refusal(message)
    return code == "limit" and str(number) in re.findall(r"\d+", words.replace(",", ""))


def snapshot(*creatures, combat="fight"):
    return {"type": "snapshot", "snapshot": {"combat": combat, "order": [], "creatures": creatures}}


@pytest.mark.parametrize(
    ("message", "limit"),
    [
        (" " * (limits.MESSAGE_BYTES + 1), limits.MESSAGE_BYTES // 1024),
        ("é" * (limits.MESSAGE_BYTES // 2 + 1), limits.MESSAGE_BYTES // 1024),
        ("[" * 100_000, limits.NESTING),
        (snapshot(*[creature("rat")] * (rules.CREATURES + 1)), rules.CREATURES),
        (snapshot(creature("rat", name="x" * (rules.NAME_LENGTH + 1))), rules.NAME_LENGTH),
        (snapshot(creature("rat", hp=rules.NUMBER + 1)), rules.NUMBER),
        (snapshot(creature("rat", hp=-rules.NUMBER - 1)), rules.NUMBER),
        (snapshot(creature("rat", owners=["ann"] * (base.USERS + 1))), base.USERS),
        (snapshot(creature("rat", statuses=["prone"] * 51)), rules.CONDITIONS // 2),
        (click({"do": "join", "force": "party", "creature": creature("rat"), "count": 1e9}), rules.CREATURES),
        (click({"do": "set", "on": "force", "field": "name", "value": "x" * 4001}), base.NOTE_LENGTH),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_a_message_past_a_limit(game, message, limit):
    caller = seated(game)
    assert names(caller.say(message), limit)
    assert not caller.closed


@pytest.mark.parametrize("number", ["NaN", "1e999", "-Infinity", '"1/0"'])
def test_what_is_no_number_is_refused_by_its_field(game, number):
    code, words = refusal(
        seated(game).say(json.dumps(snapshot(creature("rat", cr="?"))).replace('"?"', number))
    )
    assert code in ("bad_message", "limit")
    assert "creatures.0.cr" in words


@pytest.mark.parametrize(
    "message",
    [
        snapshot(*[creature("rat", owners=[0] * 100)] * 1000),
        {"type": "world", "world": {"players": dict.fromkeys(range(100_000), 0)}},
    ],
    ids=["lists", "object"],
)
def test_a_message_of_nothing_but_mistakes_is_refused_in_little_memory(game, message):
    caller, text = seated(game), json.dumps(message)
    tracemalloc.start()
    try:
        assert caller.say(text)["type"] == "error"
        assert tracemalloc.get_traced_memory()[1] < 10 * len(text)
    finally:
        tracemalloc.stop()


def test_the_size_of_a_hello(game):
    caller = Caller(game.hub)
    assert names(caller.say(" " * (limits.HELLO_BYTES + 1)), limits.HELLO_BYTES // 1024)
    assert caller.closed


def test_the_time_to_say_hello(game):
    caller = Caller(game.hub)
    game.wait(limits.HELLO_SECONDS - 1, every=1)
    assert not caller.closed
    game.wait(1, every=1)
    assert caller.closed
    assert names(caller.heard[-1], limits.HELLO_SECONDS)


def test_a_crowd_of_unpaired_sockets_does_not_keep_the_gm_out(game):
    crowd = [Caller(game.hub) for _ in range(limits.UNPAIRED_SOCKETS)]
    seated(game)
    assert [each.closed for each in crowd] == [True] + [False] * (limits.UNPAIRED_SOCKETS - 1)
    assert names(crowd[0].heard[-1], limits.UNPAIRED_SOCKETS)


def test_tabs(game):
    for _ in range(limits.TABS - 1):
        seated(game)
    assert names(Caller(game.hub).hello(token=game.token), limits.TABS)


def test_the_message_rate(game):
    caller = seated(game)
    game.clock.seconds += 1
    for count in (limits.MESSAGES_PER_SECOND * limits.BURST_SECONDS, limits.MESSAGES_PER_SECOND):
        game.clock.seconds += 1
        assert not any(caller.say({"type": "beat"}) for _ in range(count))
    assert names(caller.say({"type": "beat"}), limits.MESSAGES_PER_SECOND)
    assert caller.closed
    game.do("open")


def test_combats(game):
    caller = seated(game)
    for number in range(limits.COMBATS - 1):
        assert caller.say(snapshot(combat=f"c{number}"))["type"] == "view"
    assert names(caller.say(snapshot(combat="more")), limits.COMBATS)


def test_forces(game):
    game.do("open")
    for _ in range(rules.FORCES - 2):
        game.do("move", creatures=[], to="new")
    request = game.tabs[0].click({"do": "move", "creatures": [], "to": "new"})
    game.settle()
    assert names(request.reply, rules.FORCES)


def test_creatures_with_their_counts(game):
    game.do("open")
    game.do(
        "join", force="enemies", creature=creature("rat"), count=rules.CREATURES - len(game.foundry.order)
    )
    request = game.tabs[0].click({"do": "join", "force": "enemies", "creature": creature("rat"), "count": 1})
    game.settle()
    assert names(request.reply, rules.CREATURES)
    game.choose("main", "roll")
    assert game.retreat.outcome


def test_a_combatant_nested_too_deep_to_store_stays_in_the_tracker(game):
    game.dice = {"die0": 20, "die1": 1}
    game.do("open")
    game.choose("main", "roll")
    source = json.loads('{"a":' * (incoming.SOURCE_NESTING + 1) + "1" + "}" * (incoming.SOURCE_NESTING + 1))
    game.foundry._read_combatants = lambda **_: {
        "status": "applied",
        "combatants": [source | {"_id": "mira"}],
    }
    heard = []
    game.inspect = heard.append
    game.choose("tracker", "take_out")
    assert f"limit of {incoming.SOURCE_NESTING} levels" in str(heard)
    assert "mira" in game.foundry.order


def test_the_most_creatures_can_be_played(tmp_path):
    cast = [character("mira", "ann")] + [creature(f"rat{n}") for n in range(rules.CREATURES - 1)]
    with Game(tmp_path, gms=("gm",), foundry=Foundry(cast)) as game:
        game.do("open")
        game.choose("main", "roll")
        assert game.retreat.id in game.foundry.messages


def test_a_view_holds_only_so_many_prompts_and_the_rest_come_as_those_are_answered(tmp_path, monkeypatch):
    monkeypatch.setattr(view, "PROMPTS_SENT", 10)
    cast = [character(f"hero{n}", "ann") for n in range(30)] + [creature("rat")]

    with Game(tmp_path, gms=("gm",), foundry=Foundry(cast)) as game:
        game.inspect = guards.check
        game.do("open")
        game.do("set", on="retreat", field="procedure", value="group_check")
        game.choose("main", "declare")
        game.choose("main", "keep_all")
        assert len(game.prompts()) == 11
        game.choose("check0", "roll")
        game.choose("check10", "roll")
        game.choose("main", "cancel")

        monkeypatch.setattr(limits, "ANSWER_BYTES", 1024)
        request = game.tabs[0].request(lambda: {"type": "ask_log"})
        game.settle()
        assert names(request.reply, 1)


def test_the_page_gives_every_limit_its_number():
    listed = {}
    for number, unit, name in re.findall(
        r"^\|[^|]+\| ([\d,]+) ?(KiB|MiB)?[^|]*\|.*`(\w+\.[A-Z_]+)` \|$",
        (DOCS / "limits.md").read_text("utf-8"),
        re.M,
    ):
        listed[name] = int(number.replace(",", "")) * {"": 1, "KiB": 2**10, "MiB": 2**20}[unit]
    homes = {"hub": [limits], "rules": [rules], "protocol": [base, incoming], "table": [machine]}
    assert listed == {
        f"{home}.{name}": value
        for home, modules in homes.items()
        for module in modules
        for name, value in vars(module).items()
        if name.isupper() and name[0] != "_" and type(value) is int
    }
