from fight_or_flight.text.words import word
from tests.faults.foundry import CHECKS, character


def defended(table):
    return [name for name in ("mira", "tor") if table.foundry.actors[f"Actor.{name}"]["effects"]]


def play(table, mira, tor):
    table.declare()
    table.choose("main", "keep_all")
    table.choose("check0", "typed", total=mira)
    table.choose("check1", "typed", total=tor)


def test_the_defence_starts_at_the_declaration_and_is_kept_once_an_enemy_has_acted(table):
    table.declare()
    assert defended(table) == ["mira", "tor"]
    table.player("ann", "runner0", "forgo")
    assert defended(table) == ["tor"]
    table.next_turn()
    assert table.offered("runner1")
    table.next_turn()
    assert not table.offered("runner1")
    assert table.find("check1", "roll")[1]["roll"]["advantage"] is False


def test_a_result_can_be_corrected_until_something_follows_from_it(table):
    play(table, 1, 2)
    assert word(table.card["headline"]) == "The retreat fails"
    table.choose("correct", "correct", who="0", corrected=21)
    assert word(table.card["headline"]) == "The party retreats"
    assert table.told("ann") == []
    table.choose("regroup", "here")
    assert not table.offered("correct")


def test_the_players_keep_their_decision_while_the_gm_looks_at_the_contest(table):
    play(table, 1, 2)
    table.do("open")
    table.choose("main", "cancel")
    table.player("bob", "decision", "loss")
    assert word(table.card["headline"]) == "Away, at a price"


def test_the_players_are_told_of_one_that_starts_next_round(table):
    table.next_turn()
    table.do("open")
    table.set("retreat", "procedure", "group_check")
    table.choose("main", "later")
    assert table.told("ann") == ["The group check starts at the top of round 2."]


def test_one_who_joined_leaves_the_tracker_with_the_rest(table):
    table.declare()
    table.foundry.add(character("late", "bob"))
    table.choose("main", "keep_all")
    for index in range(2):
        table.choose(f"check{index}", "typed", total=20)
    table.choose("tracker", "take_out")
    assert table.foundry.order == ["ghoul", "ghast"]


def test_it_is_called_off_if_everyone_drops_first(table):
    table.declare()
    for name in ("mira", "tor"):
        table.foundry.tokens[name]["hp"] = 0
    table.settle()
    assert (word(table.card["headline"]), table.card["void"], defended(table)) == ("Called off", True, [])


def test_a_new_round_alone_does_not_end_the_choice_of_defence(table):
    table.foundry.add(character("kesh", "bob"))
    for _ in range(4):
        table.next_turn()
    table.declare()
    table.next_turn()
    table.next_turn()
    assert table.offered("runner0")
    table.next_turn()
    assert not table.offered("runner0")


def test_the_loss_cannot_be_accepted_while_a_later_contest_is_rolled(table):
    play(table, 1, 2)
    table.do("open")
    table.set("retreat", "roller", "ann")
    assert table.told("bob")
    table.roll(1, 20)
    assert table.told("bob") == []
    assert not table.offered("decision")


def test_removing_whoever_was_on_turn_does_not_end_the_choice_of_defence(table):
    for name in ("kesh", "vex"):
        table.foundry.add(character(name, "bob"))
    for _ in range(4):
        table.next_turn()
    table.declare()
    table.foundry.remove(["kesh"])
    table.settle()
    assert table.offered("runner0")


def test_the_frozen_encounter_keeps_each_characters_best_fitting_skill(sit):
    skills = {"arc": {"ability": "dex", "check": 9}, "ste": {"ability": "dex", "check": 7}}
    table = sit(character("wren", "ann", checks=CHECKS | {"skills": skills}))
    table.do("open")
    assert "+7" in word(table.window["group"]["characters"][-1]["how"])
    table.declare()
    assert table.retreat.scene.encounter.fleeing_force.creatures[-1].check_bonus == 7


def test_any_ability_that_a_snapshot_names_can_be_rolled(sit, monkeypatch):
    abilities = {"é x": {"check": 1, "with_skill": 1}}
    table = sit(character("wren", "ann", checks={"abilities": abilities, "skills": {}}))
    table.foundry.settings = {"labels": {"é x": "Sanity"}}
    monkeypatch.setattr(table, "throw", lambda *_: {"faces": [9], "total": 10, "ability": "é x"})
    table.declare()
    table.choose("main", "keep_all")
    table.choose("check2", "roll")
    assert word(table.card["checks"][2]["how"]) == "Sanity check"
