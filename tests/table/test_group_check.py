from fight_or_flight.rules import limits
from fight_or_flight.text.words import word
from tests.faults.foundry import CHECKS, COMBAT, Foundry, character, creature
from tests.table.conftest import Table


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
    assert word(table.card["headline"]) == "They get away"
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
    assert table.told("ann")[1:] == ["The group check starts at the top of round 2."]


def test_one_who_joined_leaves_the_tracker_with_the_rest(table):
    table.declare()
    table.foundry.add(character("late", "bob"))
    table.choose("main", "keep_all")
    for index in range(2):
        table.choose(f"check{index}", "typed", total=20)
    table.choose("tracker", "take_out")
    assert table.foundry.order == ["ghoul", "ghast"]


def test_each_head_of_a_guest_makes_a_check_of_its_own(table):
    table.do("open")
    table.do("join", force="party", creature=character("squire", "ann"), count=2)
    table.declare()
    table.player("ann", "runner3", "forgo")
    assert [runner.keeps_defence for runner in table.retreat.group_check.runners] == [None, None, None, False]
    ids = [prompt["id"] for prompt in table.prompts()]
    assert len(set(ids)) == len(ids)


def test_it_is_called_off_if_everyone_drops_first(table):
    table.declare()
    for name in ("mira", "tor"):
        table.foundry.tokens[name]["hp"] = 0
    table.settle()
    card = table.foundry.messages[table.retreat.id]["card"]
    assert (word(card["headline"]), card["void"], defended(table)) == ("Called off", True, [])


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


def test_a_typed_check_names_no_skill(table):
    play(table, 12, 13)
    assert [word(check["how"]) for check in table.card["checks"]] == ["a check", "a check"]


def test_its_words_do_not_call_fleeing_foes_the_party(sit):
    table = sit(creature("rival", level=5, checks=CHECKS))
    table.do("open")
    table.set("retreat", "procedure", "group_check")
    table.set("retreat", "fleeing", "enemies")
    table.choose("main", "declare")
    said = [table.card["headline"], *table.card["lines"]]
    table.choose("main", "keep_all")
    table.choose("check0", "typed", total=1)
    said += [table.card["headline"], *table.card["lines"], *table.prompts()[0]["text"]]
    table.choose("decision", "loss")
    said += [table.card["headline"], *table.card["lines"]]
    assert [line for line in map(word, said) if "party" in line.lower()] == []


def test_a_defence_that_was_cleared_while_the_service_was_away_comes_back(table):
    table.declare()
    table.kill()
    for actor in table.foundry.actors.values():
        actor["effects"].clear()
    table.settle()
    assert [len(table.foundry.actors[f"Actor.{name}"]["effects"]) for name in ("mira", "tor")] == [1, 1]


def test_an_undone_loss_is_no_longer_unsettled(table):
    play(table, 1, 2)
    table.choose("decision", "loss")
    table.choose("loss", "save", loss_title="The map")
    assert len(table.store.log(unsettled=True)) == 1
    table.choose("undo", "undo")
    assert table.store.log(unsettled=True) == []
    assert [word(line) for line in table.panel["loss"]] == ["Undone loss: The map"]


def test_posting_the_hint_sends_what_is_in_the_box_and_marks_it(table):
    play(table, 1, 2)
    table.choose("decision", "loss")
    table.choose("loss", "save", loss_title="The map", loss_hint="Old")
    table.choose("loss", "post", loss_hint="Smoke rises.\nTo the north.")
    assert [word(line) for line in table.card["lines"]] == ["Smoke rises.\nTo the north."]
    assert word(table.panel["loss"][1]) == "Hint (posted): Smoke rises.\nTo the north."


def test_a_player_is_told_when_the_gm_rolls_in_their_place(table):
    table.declare()
    table.choose("main", "keep_all")
    table.choose("check0", "roll")
    assert table.card["checks"][0]["by_gm"]
    assert table.told("ann")[-1] == "The GM has rolled Mira’s check in your place."
    table.player("ann", "told0", "ok")
    assert table.told("ann") == []


def test_the_state_is_stored_no_more_often_for_many_characters_than_for_few(tmp_path):
    def events(characters):
        (folder := tmp_path / str(characters)).mkdir()
        cast = [*(character(f"c{n}", "ann") for n in range(characters)), creature("ghoul")]
        with Table(folder, gms=("gm",), foundry=Foundry(cast)) as table:
            table.declare()
            assert len(table.foundry.journal) == characters + 1
            return table.store.combat(COMBAT).events

    assert events(40) == events(2)


def test_past_the_limit_of_characters_it_cannot_be_declared(sit):
    table = sit(*(character(f"c{n}", "ann") for n in range(limits.CHARACTERS - 1)))
    table.do("open")
    table.set("retreat", "procedure", "group_check")
    assert word(table.window["status"]) == "A group check can have at most 500 characters."
    assert [each["id"] for each in table.prompts()[-1]["choices"]] == ["cancel"]
