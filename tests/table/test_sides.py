"""Who is on whose side, who opposes, and what the card gives away."""

import pytest

from fight_or_flight.text.words import word
from tests.faults.foundry import CHECKS, COMBAT, character, creature

FLEE, PURSUE = "You are running from", "trying to get away."


def opponents(table):
    return [word(pairing["fight"]["name"]) for pairing in table.window["contest"]["pairings"]]


def test_a_prisoner_does_not_make_the_party_the_other_side_or_give_away_its_cr(table):
    table.do("open")
    table.do("move", creatures=["Token.ghoul"], to="party")
    table.do("take_part", creature="Token.ghoul", choice="stay")
    table.set("creature", "frightened", True, "Token.tor")
    table.set("retreat", "roller", "ann")
    table.choose("main", "ask")
    assert table.told("ann")[0].startswith(FLEE)
    table.roll(3, 9)
    table.player("ann", "die0", "roll")
    rows = table.card["pairings"][0]["flight"]["rows"]
    assert [(word(row["label"]), row["value"]) for row in rows] == [("Frightened", "-2"), ("Sacrifice", "?")]
    assert table.card["pairings"][0]["flight"]["total"] is None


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
    assert opponents(table) == ["Party", "Guard"]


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
    assert any("Dragon is hidden, but counts" in word(each) for each in table.window["warnings"])
    table.roll(10, 2, 19)
    assert table.retreat.outcome == "fight_success"
    assert [word(pairing["fight"]["name"]) for pairing in table.card["pairings"]] == ["Enemies"]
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


@pytest.mark.parametrize("to", ["enemies", "new"])
def test_charmed_heroes_do_not_open_their_masters_book(sit, to):
    table = sit(character("kesh", "bob"), character("vex", "ann"))
    table.foundry.settings = {"secrets": {"enemy_modifiers": "none"}}
    table.do("open")
    table.set("creature", "frightened", True, "Token.ghoul")
    table.do("move", creatures=["Token.ghoul", "Token.tor", "Token.kesh", "Token.vex"], to=to)
    if to == "new":
        table.do("move", creatures=["Token.ghast"], to="aside")
        table.set("force", "opposes", True, f"{table.force('New Force')['id']}>party")
    table.roll(10, 9)
    fight = table.card["pairings"][0]["fight"]
    assert (fight["rows"], fight["modifier"], fight["total"]) == ([], None, None)


@pytest.mark.parametrize("rout", [False, True])
def test_traitors_among_the_enemies_are_the_other_side(sit, rout):
    table = sit(*(creature(name, disposition="friendly", cr=8) for name in ("spy", "guard", "cook")))
    traitors = ["Token.spy", "Token.guard", "Token.cook"]
    table.next_turn()
    table.do("open")
    table.do("move", creatures=traitors, to="enemies")
    if rout:
        table.do("move", creatures=traitors, to="rout")
    table.choose("main", "ask")
    assert PURSUE in table.told("ann")[0]
    table.do("take_part", creature="Token.guard", choice="stay")
    table.roll(10, 9)
    assert table.card["pairings"][0]["flight"]["rows"] == []


@pytest.mark.parametrize(("who", "told"), [(["ghoul", "mira"], FLEE), (["ghoul"], PURSUE)])
def test_a_split_of_the_party_is_the_players_unless_it_is_all_prisoners(table, who, told):
    table.do("open")
    table.do("move", creatures=["Token.ghoul"], to="party")
    table.do("move", creatures=[f"Token.{name}" for name in who], to="rout")
    table.choose("main", "ask")
    assert told in table.told("ann")[0]


def test_a_rout_that_was_never_rolled_changes_neither_the_tracker_nor_a_players_call(table):
    table.do("open")
    odds = table.tabs[0].view["party_escape"]
    table.do("move", creatures=["Token.ghoul"], to="rout")
    table.do("leave")
    assert table.tabs[0].view["party_escape"] == odds
    table.insist("ann", lambda: table.relay("ann", {"do": "call"}))
    table.choose("call", "accept")
    assert table.told("ann")[0].startswith(FLEE)
    assert opponents(table) == ["Enemies"]


def test_a_call_keeps_a_rout_from_the_callers_own_force(table):
    table.do("open")
    table.do("move", creatures=["Token.mira"], to="rout")
    table.insist("bob", lambda: table.relay("bob", {"do": "call"}))
    table.choose("call", "accept")
    assert table.window["setup"]["fleeing"] == table.force("Mira")["id"]


def test_a_split_whose_group_check_failed_opposes_until_it_accepts_the_loss(table):
    table.do("open")
    table.set("retreat", "procedure", "group_check")
    table.do("move", creatures=["Token.mira"], to="rout")
    table.choose("main", "declare")
    table.choose("main", "keep_all")
    table.choose("check0", "typed", total=1)
    table.next_turn()
    table.do("open")
    assert [row["name"] for row in table.force("Party")["creatures"]] == ["Mira", "Tor"]
    table.player("ann", "decision", "loss")
    assert [row["name"] for row in table.force("Party")["creatures"]] == ["Tor"]
    assert opponents(table) == ["Party"]


def test_the_party_sees_its_own_roll_against_foes_who_are_all_hidden(table):
    for name in ("ghoul", "ghast"):
        table.foundry.tokens[name]["hidden"] = True
    table.do("open")
    table.set("creature", "frightened", True, "Token.mira")
    table.roll(15, 9)
    [pairing] = table.card["pairings"]
    assert (pairing["flight"]["dice"], pairing["flight"]["total"], pairing["fight"]) == ([15], 10, None)
    assert table.card["rolls"] == [{"faces": [15], "keep": "lowest", "bonus": -5}]


def tokens(*names):
    return [f"Token.{name}" for name in names]


def new_force(table, *names):
    table.do("move", creatures=tokens(*names), to="new")
    return table.window["setup"]["forces"][-1]["id"]


def test_a_rout_from_a_force_of_traitors_is_the_other_side(sit):
    table = sit(*(creature(name, disposition="friendly", cr=8) for name in ("spy", "guard", "cook")))
    table.do("open")
    table.set("force", "side", "foes", new_force(table, "spy", "guard", "cook"))
    table.do("move", creatures=tokens("spy", "guard"), to="rout")
    assert "Party" in opponents(table)
    table.do("take_part", creature="Token.guard", choice="stay")
    table.roll(10, 9, 9)
    assert table.card["pairings"][0]["flight"]["rows"] == []


def test_a_rout_of_mostly_charmed_heroes_goes_with_the_force_it_left(sit):
    table = sit(character("kesh", "bob"), creature("wight"))
    table.do("open")
    new_force(table, "kesh", "tor", "ghoul", "ghast", "wight")
    table.do("move", creatures=tokens("kesh", "tor", "ghoul"), to="rout")
    table.choose("main", "ask")
    assert PURSUE in table.told("ann")[0]


def test_a_neutral_who_runs_from_the_party_is_one_of_them(sit):
    table = sit(creature("guide", disposition="neutral"))
    table.do("open")
    table.do("move", creatures=tokens("guide"), to="party")
    table.do("move", creatures=tokens("guide"), to="rout")
    table.choose("main", "ask")
    assert not table.offered("vote")


@pytest.mark.parametrize("runner", ["ghoul", "mira"])
def test_allies_who_tried_to_stop_one_runner_stay_allies(sit, runner):
    table = sit(creature("guard", disposition="friendly"))
    table.do("open")
    guards = new_force(table, "guard")
    table.do("move", creatures=tokens("ghoul"), to="party")
    table.do("move", creatures=tokens(runner), to="rout")
    table.set("force", "opposes", True, f"{guards}>{table.window['setup']['fleeing']}")
    table.roll(20, 1, 1)
    assert table.retreat.escaped
    table.do("open")
    table.set("retreat", "fleeing", "party")
    assert opponents(table) == ["Enemies"]


def test_trying_a_rout_again_keeps_what_the_gm_set_for_it(sit):
    table = sit(creature("guard", disposition="friendly"))
    table.do("open")
    guards = new_force(table, "guard")
    table.do("move", creatures=tokens("mira"), to="rout")
    split = table.window["setup"]["fleeing"]
    table.set("force", "opposes", True, f"{guards}>{split}")
    table.set("force", "opposes", False, f"enemies>{split}")
    table.set("force", "adjustment", 3, split)
    table.set("force", "name", "Deserter", split)
    table.roll(10, 13)
    assert table.retreat.outcome == "tie"
    table.choose("again", "again")
    [pairing] = table.card["pairings"]
    flight = pairing["flight"]
    assert (flight["name"], flight["modifier"], word(pairing["fight"]["name"])) == ("Deserter", "+3", "Guard")


def test_those_who_opposed_the_party_still_do_after_it_is_merged_away(sit):
    table = sit(creature("spy", disposition="friendly"))
    table.do("open")
    table.set("force", "opposes", True, f"{new_force(table, 'spy')}>party")
    table.do("move", creatures=tokens("tor"), to="new")
    table.do("merge", force="party", into=table.force("Tor")["id"])
    assert opponents(table) == ["Enemies", "Spy"]


def test_those_who_let_the_party_go_still_do_after_it_is_merged_away(sit):
    table = sit(creature("wolf"))
    table.do("open")
    table.set("force", "opposes", False, f"{new_force(table, 'wolf')}>party")
    table.do("move", creatures=tokens("tor"), to="new")
    table.do("merge", force="party", into=table.force("Tor")["id"])
    assert opponents(table) == ["Enemies"]


@pytest.mark.parametrize("disposition", ["neutral", "secret"])
def test_a_hostage_does_not_make_a_third_faction_the_players(sit, disposition):
    table = sit(
        *[creature(id_, disposition=disposition) for id_ in "ab"], creature("c", disposition="friendly")
    )
    table.do("open")
    kidnappers = new_force(table, "a", "b", "c")
    table.set("retreat", "fleeing", kidnappers)
    table.set("force", "adjustment", 4, kidnappers)
    assert "Party" in opponents(table)
    table.roll(10, 9, 9)
    assert table.card["pairings"][0]["flight"]["rows"] == []


@pytest.mark.parametrize(("shown", "total", "bonuses"), [("none", None, []), ("total", 13, [3])])
def test_an_enemys_check_shows_its_total_only_as_its_modifiers_would(sit, shown, total, bonuses):
    table = sit(creature("rival", level=5, checks=CHECKS))
    table.foundry.settings = {"secrets": {"enemy_modifiers": shown}}
    table.do("open")
    table.set("retreat", "procedure", "group_check")
    table.set("retreat", "fleeing", "enemies")
    table.choose("main", "declare")
    table.choose("main", "keep_all")
    table.choose("check0", "roll")
    assert [(each["state"], each["total"]) for each in table.card["checks"]] == [("passed", total)]
    assert [roll["bonus"] for roll in table.card["rolls"]] == bonuses


def test_a_hidden_carrier_is_not_on_the_card(sit):
    table = sit(creature("spy", disposition="friendly", hidden=True), character("pip", "bob", hp=0))
    table.do("open")
    table.set("creature", "carrier", "Token.spy", "Token.pip")
    table.roll(20, 1)
    assert table.story.endswith("Pip was carried out.")


def test_a_side_is_guessed_once_and_then_only_the_gm_changes_it(sit):
    table = sit(creature("guard", disposition="friendly"))
    table.do("open")
    guards = new_force(table, "guard")
    table.do("move", creatures=tokens("ghoul"), to=guards)
    table.foundry.tokens["guard"]["disposition"] = "hostile"
    table.settle()
    assert (table.force("Guard")["side"], opponents(table)) == ("party", ["Enemies"])
    table.set("force", "side", "third", guards)
    assert (table.force("Guard")["side"], opponents(table)) == ("third", ["Enemies", "Guard"])


def test_a_kind_moves_in_one_click_and_gives_the_force_its_name(sit):
    gnoll = {"kind": "gnoll", "kind_name": "Gnoll", "name_hidden": True}
    table = sit(*(creature(f"g{n}", name=f"SECRET {n}", **gnoll) for n in range(8)))
    table.do("open")
    new_force(table, *(f"g{n}" for n in range(8)))
    assert len(table.force("Gnoll group")["creatures"]) == 8


def test_ticking_opposes_and_cancelling_does_not_stop_the_players_being_asked_later(table):
    table.next_turn()
    table.do("open")
    for said in (False, True):
        table.set("force", "opposes", said, "party>enemies")
    table.choose("main", "cancel")
    table.do("open")
    table.choose("main", "ask")
    assert table.offered("vote")


def test_a_vote_on_one_force_does_not_count_against_another(table):
    table.next_turn()
    table.do("open")
    table.choose("main", "ask")
    table.player("ann", "vote", "stop")
    table.do("move", creatures=tokens("tor"), to="rout")
    assert opponents(table) == ["Enemies"]


def test_a_tie_is_not_tried_again_once_its_force_has_been_merged_away(table):
    table.do("open")
    ghouls = new_force(table, "ghoul")
    table.set("retreat", "fleeing", ghouls)
    table.roll(15, 10)
    assert table.offered("again")
    table.do("open")
    table.do("merge", force=ghouls, into="enemies")
    table.choose("main", "cancel")
    assert not table.offered("again")


@pytest.mark.parametrize(
    ("moved", "side", "is_open"),
    [
        (["tor"], "party", True),
        (["tor", "ghast"], "party", False),
        (["tor", "ghast", "ghoul"], "foes", False),
    ],
)
def test_a_force_from_a_released_database_gets_its_side_before_any_click(table, moved, side, is_open):
    table.do("open")
    id_ = new_force(table, *moved)
    table.choose("main", "cancel")
    table.database.query(
        "UPDATE combats SET state = json_set(state, ?, json('true'), ?, 'third')",
        f"$.forces.{id_}.blank",
        f"$.forces.{id_}.side",
    )
    table.kill()
    table.settle()
    assert table.store.combat(COMBAT).forces[id_].side == side
    table.do("open")
    assert table.window["setup"]["forces"][-1]["open"] == is_open
