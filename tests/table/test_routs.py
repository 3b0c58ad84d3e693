"""Who runs in a rout, who opposes it, and what becomes of the Forces afterwards."""

import pytest

from fight_or_flight.text.words import word
from tests.faults.foundry import character, creature
from tests.table.test_sides import FLEE, PURSUE, new_force, opponents, tokens


def runners(table):
    return [key for key, member in table.retreat.scene.members.items() if member.role == "runs"]


@pytest.mark.parametrize(
    ("change", "fight_die", "expected"),
    [("add", 12, ("mira", "tor", "kesh")), ("remove", 5, ("mira",)), ("merge", 12, ("mira", "tor", "kesh"))],
)
def test_those_who_tied_are_those_who_try_again(sit, change, fight_die, expected):
    table = sit(character("kesh", "bob"))
    table.do("open")
    table.do("move", creatures=tokens("mira", "kesh"), to="rout")
    split = table.window["setup"]["fleeing"]
    if change == "merge":
        table.do("merge", force="party", into=split)
    elif change == "add":
        table.do("move", creatures=tokens("tor"), to=split)
    else:
        table.do("move", creatures=tokens("kesh"), to="party")
    table.roll(10, fight_die)
    table.choose("again", "again")
    assert len(table.foundry.messages) == 2
    assert runners(table) == tokens(*expected)


@pytest.mark.parametrize(
    ("who", "captors", "name", "told"),
    [("ghoul", "party", "Party", PURSUE), ("tor", "enemies", "Enemies", FLEE)],
)
def test_a_prisoner_who_bolts_is_opposed_by_its_captors_and_takes_nothing_of_theirs(
    table, who, captors, name, told
):
    table.do("open")
    table.set("force", "adjustment", 4, captors)
    table.do("move", creatures=tokens(who), to=captors)
    table.do("move", creatures=tokens(who), to="rout")
    assert opponents(table) == [name]
    assert table.force(who.title())["adjustment"] == 0
    table.choose("main", "ask")
    assert told in table.told("bob")[0]


@pytest.mark.parametrize("ending", ["cancelled", "stopped"])
def test_one_who_came_back_from_a_rout_still_follows_its_disposition(sit, ending):
    table = sit(creature("guide", disposition="friendly"))
    table.do("open")
    table.do("move", creatures=tokens("guide"), to="rout")
    if ending == "cancelled":
        table.choose("main", "cancel")
    else:
        table.roll(5, 12)
    table.foundry.tokens["guide"]["disposition"] = "hostile"
    table.do("open")
    assert "Guide" in [row["name"] for row in table.force("Enemies")["creatures"]]


def test_a_hero_who_has_got_away_is_not_asked_to_stop_anyone(table):
    table.do("open")
    table.do("move", creatures=tokens("mira"), to="rout")
    table.roll(20, 1)
    table.next_turn()
    table.do("open")
    table.choose("main", "ask")
    assert [prompt["audience"] for prompt in table.prompts() if ":vote" in prompt["id"]] == [["bob"]]


def test_a_charmed_hero_does_not_vote_for_its_masters(table):
    table.do("open")
    table.do("move", creatures=tokens("tor"), to="enemies")
    table.do("move", creatures=tokens("ghoul"), to="rout")
    table.choose("main", "ask")
    assert [prompt["audience"] for prompt in table.prompts() if ":vote" in prompt["id"]] == [["ann"]]


def test_a_split_that_escapes_by_a_contest_stays_away_whatever_is_made_of_its_failed_group_check(table):
    table.do("open")
    table.set("retreat", "procedure", "group_check")
    table.do("move", creatures=tokens("mira"), to="rout")
    table.choose("main", "declare")
    table.choose("main", "keep_all")
    table.choose("check0", "typed", total=1)
    table.do("open")
    table.do("move", creatures=tokens("mira"), to="rout")
    table.roll(20, 1)
    table.next_turn()
    table.do("open")
    table.choose("decision", "fight_on")
    assert opponents(table) == ["Party"]
    assert [row["name"] for row in table.force("Party")["creatures"]] == ["Tor"]


@pytest.fixture
def wolf_gone(sit):
    table = sit(creature("wolf"))
    table.do("open")
    table.set("retreat", "fleeing", new_force(table, "wolf"))
    table.roll(20, 1, 1)
    table.do("open")
    return table


def test_a_whole_force_that_has_got_away_opposes_nobody_until_that_is_undone(wolf_gone):
    assert opponents(wolf_gone) == ["Enemies"]
    wolf_gone.choose("undo", "undo")
    assert opponents(wolf_gone) == ["Enemies", "Wolf"]


def test_a_side_that_is_merged_into_those_who_got_away_still_opposes(wolf_gone):
    wolf_gone.do("merge", force="enemies", into=wolf_gone.force("Wolf")["id"])
    assert opponents(wolf_gone) == ["Wolf"]


def test_tries_and_criticals_belong_to_those_who_ran(sit):
    table = sit(creature("wight"), creature("wraith"))
    for _ in range(2):
        table.do("open")
        table.do("move", creatures=tokens("ghoul", "ghast"), to="rout")
        table.roll(1, 20)
    table.do("open")
    table.do("move", creatures=tokens("wight", "wraith"), to="rout")
    assert table.window["contest"]["disadvantage"] is None
    table.do("move", creatures=tokens("ghoul", "wight"), to="rout")
    assert word(table.window["status"]).startswith("After too many Fight criticals")


def test_a_routs_card_lists_who_fled_and_no_empty_force_remains(sit):
    table = sit(creature("wight"))
    table.do("open")
    table.do("move", creatures=tokens("ghoul", "ghast"), to="rout")
    table.roll(20, 1)
    assert word(table.card["story"]) == "Ghoul and Ghast got away from Mira and Tor."
    table.choose("tracker", "take_out")
    table.do("open")
    assert [word(force["name"]) for force in table.window["setup"]["forces"]] == ["Party", "Enemies"]
