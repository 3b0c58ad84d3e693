"""Two GMs, an assistant and a second tab of one GM make the same click on the same view. It happens once."""

import re

import pytest

from tests.faults.foundry import COMBAT, creature
from tests.faults.game import Game
from tests.faults.plays import PLAYS, caught, contest, group_check, play
from tests.faults.tab import answer

GMS = ("gm", "gm2", "assistant", "gm")


class Crowd(Game):
    """Each click is made in every tab before any of them arrives, and each tab throws its own dice."""

    crowded = True

    def __init__(self, folder):
        super().__init__(folder, gms=GMS)

    def _together(self, click):
        requests = [click(tab) for tab in self.tabs[: None if self.crowded else 1]]
        self.settle()
        assert requests[0].code == "done"

    def do(self, do, **action):
        self.crowded, crowded = self.crowded and do != "open", self.crowded  # each opener is a watcher
        self._together(lambda tab: tab.click({"do": do, **action}))
        self.crowded = crowded

    def choose(self, what, choice, **values):
        prompt, choice = self.find(what, choice)

        def click(tab):
            action = answer(self, {}, prompt, choice, values)
            if "dice" in action and tab is not self.tabs[0]:
                action["dice"] = {"faces": [20] * len(action["dice"]["faces"]), "total": 23}
            return tab.click(action)

        self._together(click)

    def state(self):
        """Saying "she stays" four times is no more than once, though each moves her prompt's id on."""
        return {name: re.sub(r"'answers': \d+, 'stays'", "", part) for name, part in super().state().items()}


def tie(game):
    game.dice = {"die0": 10, "die1": 10}
    yield game.do("open")
    yield game.do("set", on="creature", target="Token.pip", field="counted", value=False)
    flight, fight = (
        game.tabs[0].view["window"]["contest"]["pairings"][0][s]["total"] for s in ("flight", "fight")
    )
    yield game.do("set", on="force", target="party", field="adjustment", value=fight - flight)
    yield game.choose("main", "roll")
    game.dice = {"die0": 20, "die1": 1}
    yield game.choose("again", "again")
    yield game.choose("tracker", "end_combat")


def arranging(game):
    yield game.do("open")
    yield game.do("move", creatures=[], to="new")
    yield game.do("move", creatures=["Token.ghoul"], to="new")
    yield game.do("merge", force=list(game.store.combat(COMBAT).forces)[-1], into="enemies")
    yield game.do("join", force="enemies", creature=creature("wolf"), count=3)
    yield game.do("move", creatures=["Token.lurker"], to="aside")
    yield game.do("move", creatures=["Token.tor"], to="rout")
    yield game.do("set", on="creature", target="Token.ghoul", field="colossal", value=True)
    yield game.do("set", on="force", target="enemies", field="adjustment", value=90)
    yield game.choose("main", "hopeless")
    yield game.choose("main", "cancel")
    yield game.do("open")
    yield game.do("leave")


def asking(game):
    for choice in ("decline", "accept"):
        game.insist("ann", lambda: game.relay("ann", {"do": "call"}))
        yield game.choose("call", choice)
    yield game.do("take_part", creature="Token.tor", choice="stay")
    for choice in ("run", "volunteer", "back", "volunteer", "stay"):
        yield game.choose("partToken.tor", choice)
    yield game.choose("partToken.mira", "nothing")
    yield game.choose("partToken.mira", "contribute")
    yield game.choose("partToken.mira", "pick")
    yield game.choose("partToken.mira", "refuse")
    yield game.do("set", on="retreat", field="fleeing", value="enemies")
    yield game.choose("vote", "let_go")
    yield game.do("set", on="retreat", field="roller", value="bob")
    yield game.choose("main", "roll")
    yield game.choose("die1", "roll")


def starting_late(game):
    game.next_turn()
    yield game.do("open")
    yield game.do("set", on="retreat", field="procedure", value="group_check")
    yield game.choose("main", "later")
    yield [game.next_turn() for _ in range(5)]
    yield game.choose("main", "keep_all")
    yield game.choose("check0", "change")
    yield game.choose("check0", "typed", total=1)
    yield game.choose("check1", "typed", total=1)
    yield game.choose("decision", "fight_on")


def a_loss(game):
    yield play(game, group_check, 10)
    yield game.choose("loss", "post")
    yield game.choose("hint", "settle")
    yield game.choose("hint", "reopen")
    yield game.choose("regroup", "nearby")


def after_a_rest(game):
    yield play(game, caught, 4)
    game.foundry.actors["Actor.mira"]["pools"]["spell1"]["left"] = 1
    yield game.choose("undo", "undo")
    yield game.choose("refund", "give_back")
    assert game.foundry.actors["Actor.mira"]["pools"]["spell1"]["left"] == 2


@pytest.mark.parametrize(
    "moves", [*PLAYS.values(), tie, arranging, asking, starting_late, a_loss, after_a_rest]
)
def test_four_tabs_do_what_one_would(tmp_path, moves):
    with Crowd(tmp_path / "one") as alone, Crowd(tmp_path / "four") as crowd:
        alone.crowded = False
        for move, _ in enumerate(zip(moves(alone), moves(crowd), strict=True)):
            assert crowd.state() == alone.state(), f"after move {move}"


def test_all_who_open_at_once_share_one_retreat(tmp_path):
    with Crowd(tmp_path) as game:
        for tab in game.tabs:
            tab.click({"do": "open"})
        game.settle()
        assert game.database.query("SELECT count(*) FROM retreats") == [(1,)]
        assert game.retreat.draft.watchers == ["gm", "gm2", "assistant"]


def test_roll_is_refused_if_another_gm_has_just_changed_the_numbers(tmp_path):
    with Game(tmp_path) as game:
        play(game, contest, 1)
        first, second = game.tabs
        first.click({"do": "set", "on": "force", "target": "party", "field": "adjustment", "value": 5})
        late = second.answer(*game.find("main", "roll"))
        game.settle()
        assert (late.code, game.retreat.stage) == ("stale", "draft")


def test_a_gms_own_change_does_not_make_their_roll_stale(tmp_path):
    with Game(tmp_path) as game:
        play(game, contest, 1)
        game.tabs[0].click({"do": "set", "on": "force", "target": "party", "field": "adjustment", "value": 5})
        game.choose("main", "roll")
        assert game.retreat.stage == "done"


def test_a_player_who_keeps_calling_cannot_make_roll_stale(tmp_path):
    with Game(tmp_path) as game:
        play(game, contest, 1)
        game.insist("ann", lambda: game.relay("ann", {"do": "call"}))
        game.tabs[0].relay("ann", "again", {"do": "call"})
        game.choose("main", "roll")
        assert game.retreat.stage == "done"
