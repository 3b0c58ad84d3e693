"""Who is on whose side, who opposes, and what the card gives away."""

from fight_or_flight.words import word
from tests.faults.foundry import character, creature


def opponents(table):
    return [pairing["fight"]["name"] for pairing in table.window["contest"]["pairings"]]


def test_a_prisoner_does_not_make_the_party_the_other_side_or_give_away_its_cr(table):
    table.do("open")
    table.do("move", creatures=["Token.ghoul"], to="party")
    table.do("take_part", creature="Token.ghoul", choice="stay")
    table.set("creature", "frightened", True, "Token.tor")
    table.set("retreat", "roller", "ann")
    table.choose("main", "ask")
    assert table.told("ann")[0] == "The party is trying to get away."
    table.roll(3, 9)
    table.player("ann", "die0", "roll")
    rows = table.card["pairings"][0]["flight"]["rows"]
    assert [(word(row["label"]), row["value"]) for row in rows] == [("Frightened", "-2"), ("Other", "+2")]


def test_allies_and_those_who_have_got_away_do_not_oppose(sit):
    table = sit(creature("guard", disposition="friendly"), creature("wight"))
    table.do("open")
    table.do("move", creatures=["Token.guard"], to="new")
    assert opponents(table) == ["Enemies"]
    table.do("move", creatures=["Token.ghoul"], to="rout")
    table.roll(20, 1, 1)
    assert table.retreat.escaped
    table.do("open")
    assert opponents(table) == ["Enemies"]
    table.do("move", creatures=["Token.ghast"], to="rout")
    assert opponents(table) == ["Party", "New Force"]


def test_the_gms_word_on_opposing_beats_the_players(table):
    table.next_turn()
    table.do("open")
    table.choose("main", "ask")
    table.player("ann", "vote", "stop")
    table.set("force", "opposes", False, "party>enemies")
    assert not table.force("Party")["opposes"]
    assert not table.offered("vote")


def test_a_hidden_force_is_counted_but_is_not_on_the_card(sit):
    table = sit(creature("dragon", hidden=True))
    table.do("open")
    table.do("move", creatures=["Token.dragon"], to="new")
    assert any("Hidden, but counted: Dragon" in word(each) for each in table.window["warnings"])
    table.roll(10, 2, 19)
    assert table.retreat.outcome == "fight_success"
    assert [pairing["fight"]["name"] for pairing in table.card["pairings"]] == ["Enemies"]
    assert [roll["faces"] for roll in table.card["rolls"]] == [[10], [2]]


def test_a_hidden_character_has_no_row_and_an_unowned_one_has_its_name(sit):
    table = sit(character("spy", "bob", hidden=True), character("squire", "bob", owners=[], name_hidden=True))
    table.declare()
    assert [check["name"] for check in table.card["checks"]] == ["Mira", "Tor", "Squire"]
    assert not any("of 4" in word(line) for line in table.card["lines"])


def test_the_callers_creature_gives_the_order(table):
    table.next_turn()
    table.insist("bob", lambda: table.relay("bob", {"do": "call"}))
    table.choose("call", "accept")
    assert (table.window["setup"]["fleeing"], table.window["setup"]["giver"]) == ("party", "Token.tor")
