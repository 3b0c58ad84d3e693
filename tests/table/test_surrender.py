"""A Force gives up: its card, its wrap-up and its undo, and the yes that each player must give."""

from fight_or_flight.text.words import word
from tests.faults.foundry import character, creature


def propose(table, force="party"):
    table.do("open")
    table.set("retreat", "fleeing", force)
    table.choose("surrender", "surrender")


def test_foes_surrender_without_dice_and_it_is_wrapped_up_and_undone(sit):
    table = sit(creature("wight", hp=0))
    before = table.foundry.documents()
    propose(table, "enemies")
    card = table.card
    assert [word(card[part]) for part in ("title", "headline", "story")] == [
        "Surrender: Enemies",
        "They surrender",
        "Ghoul and Ghast surrendered to Mira and Tor.",
    ]
    assert (card["rolls"], card["pairings"], table.window) == ([], [], None)
    assert word(table.panel["title"]) == "Enemies · Surrender · round 1"
    assert table.tabs[0].view["party_escape"] is None
    table.choose("fates", "apply")
    fates = {"Token.ghoul": "captured", "Token.ghast": "captured", "Token.wight": "killed"}
    assert (table.retreat.aftermath.fates, table.retreat.escaped) == (fates, False)
    assert [word(line) for line in table.card["account"]] == ["Wight was killed."]
    table.choose("tracker", "take_out")
    assert table.foundry.order == ["mira", "tor", "wight"]
    table.choose("tracker", "end_combat")
    table.choose("undo", "undo")
    assert (table.foundry.documents(), table.card["void"]) == (before, True)


def test_the_party_surrenders_only_with_every_players_yes(table):
    propose(table)
    assert table.told("ann")[0] == "Mira and Tor may surrender to Ghoul and Ghast."
    assert [each["id"] for each in table.prompt("main")["choices"]] == ["back", "cancel"]
    table.player("ann", "consent", "agree")
    table.player("bob", "consent", "resist")
    assert word(table.window["status"]).startswith("Bob would fight on.")
    assert not table.foundry.messages
    table.player("bob", "consent", "agree")
    assert table.retreat.aftermath.fates == {"Token.mira": "captured", "Token.tor": "captured"}
    assert (word(table.card["title"]), table.writer.players) == ("Surrender: Party", {})


def test_a_player_cannot_agree_for_another_but_the_gm_can_for_one_who_is_away(table):
    table.foundry.players["bob"]["online"] = False
    propose(table)
    table.player("ann", "consent", "agree")
    bobs = table.prompt("consentbob")
    (request,) = table.relay("ann", {"do": "answer", "prompt": bobs["id"], "choice": "agree"})
    table.settle()
    assert (request.code, bobs["urgent"], table.foundry.messages) == ("forbidden", True, {})
    table.choose("consentbob", "agree")
    assert table.retreat.surrendered


def test_the_owner_of_a_fallen_hero_is_asked_too(sit):
    table = sit(character("pip", "cat", hp=0))
    table.foundry.players["cat"] = {"name": "Cat", "online": True}
    propose(table)
    for user in ("ann", "bob", "cat"):
        assert not table.retreat.surrendered
        table.player(user, "consent", "agree")
    assert table.prompt("fates")["fields"][0]["value"] == "captured"


def test_the_willing_can_surrender_without_one_who_fights_on(table):
    propose(table)
    table.player("ann", "consent", "agree")
    table.player("bob", "consent", "resist")
    table.do("move", creatures=["Token.tor"], to="new")
    table.choose("main", "surrender")
    assert table.retreat.aftermath.fates == {"Token.mira": "captured"}


def test_going_back_or_changing_who_gives_up_forgets_the_answers(table):
    propose(table)
    table.player("ann", "consent", "agree")
    table.choose("main", "back")
    assert table.told("ann") == table.told("bob") == ["The GM has called it off."]
    table.choose("surrender", "surrender")
    table.player("bob", "consent", "agree")
    table.set("retreat", "fleeing", "enemies")
    assert (table.retreat.surrender, table.foundry.messages) == (None, {})
    assert table.told("ann") == table.told("bob") == ["The GM has called it off."]


def test_what_was_offered_for_a_flight_is_not_spent_and_nobody_stays(table):
    table.foundry.kits = {"Actor.mira": [{"id": "web", "name": "Web", "spell_level": 1, "needs_slot": True}]}
    table.do("open")
    table.choose("main", "ask")
    table.player("ann", "partToken.mira", "use0")
    table.do("take_part", creature="Token.tor", choice="stay")
    table.choose("surrender", "surrender")
    assert [":consent" in each["id"] for each in table.writer.players["ann"]["prompts"]] == [True]
    for user in ("ann", "bob"):
        table.player(user, "consent", "agree")
    assert "spend" not in [each["op"] for each in table.foundry.journal]
    assert table.retreat.scene.with_role("runs") == ["Token.mira", "Token.tor"]


def test_prisoners_stand_in_nobodys_way_until_the_surrender_is_undone(table):
    def opponents():
        table.do("open")
        table.set("retreat", "fleeing", "party")
        names = [each["creatures"] for each in table.window["setup"]["forces"] if each["opposes"]]
        table.choose("main", "cancel")
        return [each["name"] for force in names for each in force if each["name"].startswith("Gh")]

    table.do("open")
    table.set("retreat", "procedure", "group_check")
    table.do("move", creatures=["Token.ghast"], to="rout")
    table.choose("surrender", "surrender")
    assert opponents() == ["Ghoul"]
    table.choose("undo", "undo")
    assert opponents() == ["Ghoul", "Ghast"]
