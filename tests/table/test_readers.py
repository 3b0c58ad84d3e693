"""What a player is told follows from where their own creature is."""

import pytest

from fight_or_flight.text.words import word
from tests.faults.foundry import character, creature
from tests.table.test_sides import new_force, opponents, tokens

NOBODY = {"secrets": {"enemy_modifiers": "none"}}


def chips(table, user):
    return [(word(row["label"]), row["value"]) for row in table.writer.players[user]["chips"]]


def oppose(table, force, said=True):
    table.set("force", "opposes", said, f"{force}>{table.window['setup']['fleeing']}")


@pytest.fixture
def bolting(sit):
    """A friendly guide bolts, and the Party alone stands in the way."""
    table = sit(creature("guide", disposition="friendly"))
    table.foundry.settings = NOBODY
    table.do("open")
    table.set("creature", "frightened", True, "Token.tor")
    table.do("move", creatures=tokens("guide"), to="rout")
    oppose(table, "party")
    oppose(table, "enemies", said=False)
    table.choose("main", "ask")
    return table


def test_players_who_oppose_a_friend_are_the_pursuers_and_keep_their_numbers(bolting):
    assert bolting.told("ann")[0] == "Guide is trying to get away."
    assert chips(bolting, "ann") == [("Frightened", "-5")]
    bolting.roll(10, 9)
    assert bolting.card["pairings"][0]["fight"]["total"] == 4


def test_they_vote_on_it_and_the_gm_has_the_last_word(bolting):
    for user in ("ann", "bob"):
        bolting.player(user, "vote", "let_go")
    assert not bolting.force("Party")["opposes"]
    oppose(bolting, "party")
    assert (opponents(bolting), bolting.offered("vote")) == (["Party"], False)


def test_when_one_hero_runs_from_another_each_player_has_their_own_part(table):
    table.do("open")
    table.set("creature", "frightened", True, "Token.tor")
    table.set("creature", "inhibited", True, "Token.mira")
    table.do("move", creatures=tokens("mira"), to="rout")
    oppose(table, "party")
    oppose(table, "enemies", said=False)
    table.set("retreat", "roller", "bob")
    table.choose("main", "ask")
    assert (table.told("ann")[0], chips(table, "ann")) == (
        "You are running from Tor.",
        [("Inhibited", "-10")],
    )
    assert table.told("bob")[0] == "Mira is trying to get away."
    assert chips(table, "bob") == [("Frightened", "-10")]
    table.roll(10, 9)
    assert word(table.prompt("die", "bob")["choices"][0]["label"]) == "Roll Fight"


def test_a_player_whose_heroes_are_all_down_has_no_vote(table):
    table.foundry.tokens["tor"]["hp"] = 0
    table.next_turn()
    table.do("open")
    table.choose("main", "ask")
    table.player("ann", "vote", "let_go")
    assert not table.force("Party")["opposes"]


def test_the_vote_of_a_player_whose_hero_has_dropped_since_no_longer_counts(table):
    table.next_turn()
    table.do("open")
    table.choose("main", "ask")
    table.player("bob", "vote", "stop")
    table.player("ann", "vote", "let_go")
    table.foundry.tokens["tor"]["hp"] = 0
    table.settle()
    assert not table.force("Party")["opposes"]


def hostage(table):
    force = new_force(table, "tor")
    table.do("move", creatures=tokens("boss"), to=force)
    table.set("retreat", "fleeing", force)


def escorted(table):
    table.do("move", creatures=tokens("boss"), to="party")
    table.do("move", creatures=tokens("boss", "tor"), to="rout")


def last_in_the_party(table):
    table.do("move", creatures=tokens("boss"), to="party")
    new_force(table, "mira", "tor")
    table.set("retreat", "fleeing", "party")


@pytest.mark.parametrize("arrange", [hostage, escorted, last_in_the_party])
def test_a_foe_who_flees_under_the_partys_colours_keeps_its_numbers(sit, arrange):
    table = sit(creature("boss", statuses=["frightened"]))
    table.foundry.settings = NOBODY
    table.do("open")
    arrange(table)
    table.choose("main", "ask")
    assert not any(view["chips"] for view in table.writer.players.values())
    table.roll(10, 9, 9)
    flight = table.card["pairings"][0]["flight"]
    assert (flight["rows"], flight["modifier"]) == ([], None)


def test_a_force_is_open_while_it_is_all_heroes_or_when_the_gm_says_so(table):
    table.do("open")
    force = new_force(table, "tor")
    assert table.force("Tor")["open"]
    table.do("move", creatures=tokens("ghoul"), to=force)
    assert not table.force("Tor")["open"]
    table.set("force", "open", True, force)
    assert (table.force("Tor")["open"], table.force("Tor")["overridden"]) == (True, ["open"])
    table.set("force", "open", None, force)
    assert not table.force("Tor")["open"]
    table.do("move", creatures=tokens("ghoul"), to="enemies")
    assert table.force("Tor")["open"]


def test_the_reason_for_the_partys_bonus_reaches_the_players_and_the_foes_does_not(table):
    table.foundry.settings = {"secrets": {"enemy_modifiers": "each"}}
    table.do("open")
    for force, why in (("party", "A head start"), ("enemies", "SECRET ambush")):
        table.set("force", "adjustment", 2, force)
        table.set("force", "adjustment_label", why, force)
    table.choose("main", "ask")
    assert [word(row["reason"]) for row in table.writer.players["ann"]["chips"]] == ["A head start"]
    table.roll(10, 9)
    assert word(table.card["pairings"][0]["flight"]["rows"][0]["reason"]) == "A head start"
    assert "SECRET" not in str(table.card)


def test_the_gms_card_tells_of_a_retreat_that_players_cannot_see(sit):
    table = sit(creature("dragon", hidden=True))
    table.do("open")
    table.set("retreat", "fleeing", new_force(table, "dragon"))
    table.roll(20, 1, 1)
    headline, story, *_ = map(word, table.panel["account"])
    assert (headline, story.startswith("Dragon got away")) == (word(table.panel["headline"]), True)
    assert "Dragon" not in str(table.card)


@pytest.mark.parametrize("hidden_friend", [False, True])
def test_players_are_told_when_the_last_runner_drops(sit, hidden_friend):
    table = sit(*[creature("spy", disposition="friendly", hidden=True)] * hidden_friend)
    table.do("open")
    table.choose("main", "ask")
    for name in ("mira", "tor"):
        table.foundry.tokens[name]["hp"] = 0
    table.settle()
    assert table.told("ann") == table.told("bob") == ["Nobody is left to run."]


def test_a_player_whose_hero_drops_is_told_why_they_are_no_longer_asked(table):
    table.do("open")
    table.choose("main", "ask")
    table.foundry.tokens["tor"]["hp"] = 0
    table.settle()
    assert table.told("bob")[-1] == "Down, and unable to act: Tor."


def test_the_table_is_told_when_a_group_check_loses_its_runners(table):
    table.declare()
    table.foundry.tokens["mira"]["hp"] = 0
    table.settle()
    assert table.told("ann")[-1] == "Down, and unable to act: Mira."
    table.foundry.tokens["tor"]["hp"] = 0
    table.settle()
    assert [word(line) for line in table.card["lines"]] == ["Nobody is left to run."]


def test_a_player_whose_slot_has_gone_is_asked_again_and_told_why(sit):
    table = sit(character("kesh", "bob"))
    table.foundry.kits = {"Actor.mira": [{"id": "web", "name": "Web", "spell_level": 1, "needs_slot": True}]}
    table.do("open")
    table.choose("main", "ask")
    table.player("ann", "partToken.mira", "use0")
    table.foundry.actors["Actor.mira"]["pools"]["spell1"]["left"] = 0
    table.roll(10, 9)
    assert table.told("ann")[-1] == "Web: what it costs is no longer there, so it is not counted."
    assert table.prompt("partToken.mira", "ann")["urgent"]


def test_a_check_that_was_called_off_leaves_nobody_to_roll(table):
    table.declare()
    table.choose("main", "cancel")
    for rows in (table.card["checks"], table.panel["group"]["characters"]):
        assert [(row["state"], word(row["how"])) for row in rows] == [("out", "Did not roll")] * 2


def die_label(table, user):
    return word(table.prompt("die", user)["choices"][0]["label"])


def test_a_foes_corpse_that_one_player_may_loot_is_not_theirs(table):
    table.do("open")
    table.foundry.tokens["ghoul"].update(hp=0, owners=["ann"])
    table.set("creature", "frightened", True, "Token.tor")
    table.set("retreat", "fleeing", "enemies")
    table.set("retreat", "roller", "ann")
    table.choose("main", "ask")
    assert chips(table, "ann") == [("Frightened", "-5")]
    table.roll(18, 3)
    assert die_label(table, "ann") == "Roll Fight"
    table.player("ann", "die", "roll")
    assert table.story == "Ghast got away from Mira and Tor. Ghoul was left behind."


def test_a_foe_that_has_been_tamed_is_still_its_players_when_it_falls(table):
    table.do("open")
    table.do("move", creatures=tokens("ghoul"), to="party")
    table.foundry.tokens["ghoul"].update(hp=0, owners=["ann"])
    table.settle()
    table.roll(18, 3)
    assert table.retreat.scene.members["Token.ghoul"].owners == ["ann"]


@pytest.mark.parametrize(
    ("fleeing", "told", "die"),
    [("party", "You are running from", "Roll Flight"), ("enemies", "Ghoul, Ghast", "Roll Fight")],
)
def test_a_player_whose_pet_is_with_the_foes_is_still_of_the_party(sit, fleeing, told, die):
    table = sit(creature("owl", owners=["ann"], disposition="friendly"))
    table.do("open")
    table.do("move", creatures=tokens("owl"), to="enemies")
    table.set("creature", "frightened", True, "Token.tor")
    table.set("retreat", "fleeing", fleeing)
    table.set("retreat", "roller", "ann")
    table.choose("main", "ask")
    assert table.told("ann")[0].startswith(told)
    assert chips(table, "ann") == chips(table, "bob") != []
    table.roll(10, 9)
    assert die_label(table, "ann") == die


def test_a_hidden_villain_is_not_given_away_by_those_who_cover_it(sit):
    table = sit(creature("lich", hidden=True))
    table.do("open")
    table.do("cover", creatures=tokens("lich"))
    table.set("retreat", "roller", "ann")
    table.choose("main", "ask")
    assert table.writer.players == {}
    table.roll(18, 3)
    assert (table.card["private"], table.card["pairings"]) == (True, [])
    assert word(table.panel["account"][1]).startswith("Lich got away")


@pytest.mark.parametrize("begin", [lambda table: table.choose("main", "ask"), lambda table: table.declare()])
def test_those_who_were_asked_are_told_of_a_cancel_until_the_turn_ends(table, begin):
    table.do("open")
    begin(table)
    table.choose("main", "cancel")
    assert table.told("ann") == table.told("bob") == ["The GM has called it off."]
    assert not table.prompt("idle", "ann")["urgent"]
    table.next_turn()
    assert table.writer.players == {}


def test_nobody_hears_of_a_cancelled_retreat_that_they_were_not_asked_about(table):
    table.do("open")
    table.choose("main", "ask")
    table.choose("main", "cancel")
    table.do("open")
    assert table.writer.players == {}
    table.choose("main", "cancel")
    assert table.writer.players == {}


def test_a_surrender_that_the_gm_takes_back_is_called_off_until_players_are_asked_again(table):
    table.do("open")
    table.choose("surrender", "surrender")
    table.choose("main", "back")
    table.set("force", "adjustment", 2, "party")
    assert table.told("ann") == ["The GM has called it off."]
    table.roll(10, 9)
    assert table.writer.players == {}
