"""Things that come at a bad moment, one to a test."""

from fight_or_flight.table import acknowledgements
from tests.faults.foundry import COMBAT, FULL, Foundry, character, usual_cast
from tests.faults.game import Game
from tests.faults.plays import contest, group_check, play


def writing(op):
    return lambda step: step.kind == "write" and step.message["command"]["op"] == op


def test_undo_before_two_spends_of_one_pool_have_landed_gives_both_back(tmp_path):
    twin = character("twin", "ann", actor="Actor.mira")
    with Game(tmp_path, foundry=Foundry([twin, *usual_cast()])) as game:
        game.do("open")
        for key in ("Token.twin", "Token.mira"):
            game.do("take_part", creature=key, choice="contribute")
            game.choose(key, "pick")
        game.tabs[0].answer(*game.find("main", "roll"))
        game.run(until=writing("spend"))
        game.choose("undo", "undo")
        assert [each["op"] for each in game.foundry.journal].count("refund") == 2
        assert game.foundry.actors["Actor.mira"]["pools"]["spell1"]["left"] == FULL
        assert game.prompts() == []


def test_a_spend_that_fails_after_its_undo_is_not_asked_for_by_hand(tmp_path):
    with Game(tmp_path) as game:
        play(game, contest, 5)
        game.tabs[0].answer(*game.find("main", "roll"))
        game.run(
            until=lambda step: step.message["type"] == "command" and step.message["command"]["op"] == "spend"
        )
        game.foundry.actors["Actor.mira"]["pools"]["spell1"]["left"] = 0
        game.choose("undo", "undo")
        assert [write.status for write in game.retreat.writes.values()] == ["stale"]
        assert game.retreat.notes == []


def test_a_tab_that_has_not_heard_of_the_combat_does_not_end_its_retreat(tmp_path):
    with Game(tmp_path) as game:
        play(game, group_check, 4)
        sleeper = game.tabs[1]
        sleeper.wire.cut()
        sleeper.connect()
        game.run(until=lambda step: step.message["type"] == "world")
        sleeper.wire.up.clear()
        sleeper.send({"type": "world", "world": game.foundry.world() | {"combats": []}})
        game.settle()
        assert game.retreat.stage == "under_way"


def test_a_deleted_combat_ends_its_retreat_though_a_frozen_tab_still_lists_it(tmp_path):
    with Game(tmp_path) as game:
        play(game, group_check, 4)
        game.tabs[1].frozen = True
        game.foundry.combat = None
        game.run()
        assert game.retreat.void
        assert game.foundry.actors["Actor.mira"]["effects"] == {}


def test_a_failed_group_check_is_not_decided_while_other_dice_are_awaited(tmp_path):
    with Game(tmp_path) as game:
        game.do("open")
        game.do("move", creatures=["Token.tor"], to="rout")
        game.do("set", on="retreat", field="procedure", value="group_check")
        for what, choice in (("main", "declare"), ("runner0", "keep")):
            game.choose(what, choice)
        game.choose("check0", "typed", total=1)
        game.do("open")
        game.do("move", creatures=["Token.tor"], to="rout")
        game.do("set", on="retreat", field="roller", value="bob")
        game.choose("main", "roll")
        assert not any(":decision:" in prompt["id"] for prompt in game.prompts())
        game.player("bob", "die0", "roll")
        assert game.retreat.outcome
        game.choose("decision", "fight_on")
        assert list(game.store.combat(COMBAT).forces) == ["party", "enemies"]


def test_a_bug_that_one_acknowledgement_meets_does_not_hold_up_the_card(tmp_path, monkeypatch):
    real, errors = acknowledgements.acknowledge, []

    def buggy(table, retreat, command, ack):
        assert command.op != "spend"
        real(table, retreat, command, ack)

    monkeypatch.setattr(acknowledgements, "acknowledge", buggy)
    with Game(tmp_path) as game:
        game.inspect = lambda message: errors.append(message.get("code"))
        play(game, contest, 6)
        assert errors.count("internal") == 1
        assert game.retreat.id in game.foundry.messages


def test_a_deleted_card_stays_deleted(tmp_path):
    with Game(tmp_path) as game:
        rest = play(game, contest, 6)
        game.foundry.messages.clear()
        list(rest)
        assert game.retreat.void
        assert game.foundry.messages == {}
