"""Every fault at every step of a whole retreat: after each move, all is as in the run with no fault."""

from collections import defaultdict
from functools import cache
from itertools import count, product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from tests.faults.game import Game
from tests.faults.plays import PLAYS, contest, play
from tests.faults.wires import TRANSPORTS
from tests.sampling import FULL


def dropped_before(game, step):
    step.wire.cut()


def dropped_after(game, step):
    step.take()
    step.wire.cut()


def died_silently(game, step):
    step.wire.dead = True


def delivered_twice(game, step):
    step.take(times=2)


def reloaded(game, step):
    """At a `written` step, this closes the writing tab between its write and its acknowledgement."""
    game.reload(step.tab)


def stalled(game, step):
    game.stall(step.tab, 25)


def killed(game, step):
    game.kill()


ON_A_WIRE = ("up", "down")
FAULTS = {
    dropped_before: ON_A_WIRE,
    dropped_after: ON_A_WIRE,
    died_silently: ON_A_WIRE,
    delivered_twice: ON_A_WIRE,
    reloaded: (*ON_A_WIRE, "write", "written"),
    stalled: ("down", "written"),  # a stall before `write` is the exception, tested below
    killed: (*ON_A_WIRE, "write", "written"),
}


class Run:
    """Names each step by its move and what it carries, so that a name survives the recovery from a fault."""

    def __init__(self, transport, moves, fault=None, at=(), *, game=Game):
        self.fault, self.at, self.met, self.struck = fault, set(at), {}, []
        self.states, self._subjects, self._claims = [], defaultdict(dict), {}
        with TemporaryDirectory() as folder, game(Path(folder), transport) as self.game:
            self.game.meddle = self._meddle
            for _ in moves(self.game):
                self.states.append(self.game.state())

    def _name(self, step):
        message, move = step.message, len(self.states)
        kind = message["type"]
        if kind == "claim":
            self._claims[message["id"]] = message["command"]
        family, subject = kind, None
        if kind in ("command", "claim", "granted", "ack"):
            family = "command"
            subject = self._claims.get(message.get("id")) or message.get("id") or message["command"]
        elif kind == "act":
            subject = message["action"].get("prompt")
        elif kind == "done":
            subject = message["after"]
        elif kind == "view":
            subject = message["view"]["revision"]
        subjects = self._subjects[move, family]
        if kind == "ack" and subject not in subjects:
            return None  # an old one, sent again on a new link
        return move, step.kind, kind, subjects.setdefault(subject, len(subjects))

    def _meddle(self, step):
        name = self._name(step)
        if name is None or name in self.met:
            return False
        self.met[name] = None
        if name not in self.at or any(tab.frozen for tab in self.game.tabs):
            return False
        self.struck.append(name)
        self.fault(self.game, step)
        return True


def cases():
    """CI gives each fault every play, on transports that take turns."""
    for turn, (fault, name) in enumerate(product(FAULTS, PLAYS)):
        for transport in TRANSPORTS if FULL else [list(TRANSPORTS)[turn % len(TRANSPORTS)]]:
            yield pytest.param(transport, name, fault, id=f"{transport}-{name}-{fault.__name__}")


@cache
def faultless(transport, name):
    return Run(transport, PLAYS[name])


@pytest.mark.parametrize(
    "apart", [pytest.param(3, id="crowded"), pytest.param(10**6, id="alone", marks=pytest.mark.full)]
)
@pytest.mark.parametrize(("transport", "name", "fault"), list(cases()))
def test_a_fault_at_any_step_changes_nothing(record_property, transport, name, fault, apart):
    """One run meets many faults, `apart` steps apart. CI makes one run, from a seeded first step."""
    wanted = faultless(transport, name)
    todo = [point for point in wanted.met if point[1] in FAULTS[fault]]
    record_property("steps", len(todo))
    assert len(todo) > 20
    if not FULL:
        todo = todo[Random(f"{name} {fault.__name__}").randrange(apart) :]
    for runs in count():
        run = Run(transport, PLAYS[name], fault, todo[:: max(1, apart - runs)])
        for move, (state, expected) in enumerate(zip(run.states, wanted.states, strict=True)):
            assert state == expected, f"after move {move}, with faults at {run.struck}"
        # A step that an earlier fault did away with gets its turn in a later run.
        assert todo[0] in run.struck
        todo = [point for point in todo if point not in run.struck]
        if not (FULL and todo):
            break


@pytest.mark.parametrize(
    ("name", "outcome", "writes"),
    [
        ("contest", "flight_success", {"spend": 3, "refund": 3, "add_dead": 1, "restore_combatants": 1}),
        ("group_check", "failure", {"add_defence": 2, "add_dead": 1, "clear_effects": 3, "set_turn": 1}),
        (
            "caught",
            "fight_success",
            {"spend": 1, "refund": 1, "mend": 1, "unmend": 1, "end_turn": 1, "set_turn": 1}
            | {"end_concentration": 1, "use_feature": 1, "withdraw_feature": 1, "resume_concentration": 1},
        ),
    ],
)
def test_the_faultless_run_does_it_all_once_and_undoes_it(tmp_path, name, outcome, writes):
    with Game(tmp_path) as game:
        before = game.foundry.documents()
        documents = [game.foundry.documents() for _ in PLAYS[name](game)]
        if name == "group_check":
            before["combat"]["combatant"] = "tor"  # the GM moved the tracker on, not we
        assert documents[-2] != before == documents[-1]
        made = [each["op"] for each in game.foundry.journal]
        assert {op: made.count(op) for op in writes} == writes
        [message] = game.foundry.messages.values()
        assert message["card"]["void"]
        left = ["consequences"] * writes.get("use_feature", 0)
        assert (game.retreat.outcome, [note.kind for note in game.retreat.notes]) == (outcome, left)


@pytest.mark.parametrize("seconds", [25, 120], ids=["link kept", "link closed meanwhile"])
@pytest.mark.parametrize("transport", TRANSPORTS)
def test_a_stall_between_check_and_write_is_reported_once(tmp_path, transport, seconds):
    with Game(tmp_path, transport) as game:
        play(game, contest, 5)
        game.tabs[0].answer(*game.find("main", "roll"))
        step = game.run(until=lambda step: step.kind == "write" and step.message["command"]["op"] == "spend")
        game.stall(step.tab, seconds)
        game.settle()
        step.tab.wire.cut()
        game.settle()

        assert [each["op"] for each in game.foundry.journal].count("spend") == 2
        assert [note.phrase["key"] for note in game.retreat.notes] == ["note.raced"]
        for tab in game.tabs:
            assert tab.notices == ["note.raced"]
            assert tab.panels[game.retreat.id]["notes"] == [note.phrase for note in game.retreat.notes]


def test_a_late_write_is_reported_though_its_successor_wrote_nothing(tmp_path):
    with Game(tmp_path) as game:
        play(game, contest, 5)
        game.tabs[0].answer(*game.find("main", "roll"))
        step = game.run(until=lambda step: step.kind == "write" and step.message["command"]["op"] == "spend")
        game.foundry.actors["Actor.mira"]["pools"]["spell1"]["left"] = 0
        game.stall(step.tab, 25)
        game.settle()
        assert [note.phrase["key"] for note in game.retreat.notes] == ["note.failed.special", "note.raced"]


def test_a_card_that_a_stalled_tab_put_back_is_sent_again(tmp_path):
    with Game(tmp_path) as game:
        play(game, contest, 6)
        game.tabs[0].answer(*game.find("cost", "apply"))
        step = game.run(
            until=lambda step: step.kind == "write" and step.message["command"]["op"] == "put_card"
        )
        step.tab.frozen = True
        game.wait(25)
        [other] = game.awake
        other.answer(*game.find("undo", "undo", game.prompts(other)))
        game.run()
        step.tab.frozen = False
        game.settle()
        assert game.foundry.messages[game.retreat.id]["card"]["void"]
