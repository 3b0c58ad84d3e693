"""The card's story can be read aloud, and accounts for every creature."""

import pytest

from fight_or_flight.rules.phrase import say
from fight_or_flight.text.crowds import crowd, mention, unnumbered
from fight_or_flight.text.words import word
from tests.faults.foundry import character, creature

NARROWLY, CLEANLY, NOT = (20, 14), (20, 1), (3, 10)


def adjusted(table, total=0):
    """Open the window, and bring Flight's lead over Fight to `total`."""
    table.do("open")
    pairing = table.window["contest"]["pairings"][0]
    table.set("force", "adjustment", total + pairing["fight"]["total"] - pairing["flight"]["total"], "party")


def writes(table, op):
    return [each for each in table.foundry.journal if each["op"] == op]


@pytest.mark.parametrize(
    ("kind", "one", "three"),
    [
        ("Ghoul", "a ghoul", "three ghouls"),
        ("Ogre", "an ogre", "three ogres"),
        ("Dire Wolf", "a dire wolf", "three dire wolves"),
        ("Mummy", "a mummy", "three mummies"),
        ("Lich", "a lich", "three liches"),
        ("Shaman", "a shaman", "three shamans"),
        ("Lizardfolk", "a lizardfolk", "three lizardfolk"),
        ("Cultist of Orcus", "a cultist of Orcus", "three cultists of Orcus"),
        ("Unicorn", "a unicorn", "three unicorns"),
    ],
)
def test_a_kind_is_a_common_noun(kind, one, three):
    assert word(crowd([mention(f"{kind} 2", kind)])) == one
    assert word(crowd(mention(f"{kind} ({n})", kind) for n in range(3))) == three


def test_a_crowd_leaves_nobody_out_and_takes_the_right_verb():
    assert word(crowd(map(mention, "ABCDEFGHIJ"))) == "A, B, C, D, E, F, G, H, I and J"
    assert word(say("card.killed", names=crowd([mention("Vex")]))) == "Vex was killed."
    assert word(say("card.killed", names=crowd([mention("Rat", "Rat", 12)]))) == "12 rats were killed."


def test_one_who_stays_is_not_said_to_have_got_away(table):
    table.do("open")
    table.do("take_part", creature="Token.tor", choice="stay")
    adjusted(table)
    table.roll(*NARROWLY)
    told = "Mira got away from Ghoul and Ghast. Tor stayed behind to cover the escape."
    assert table.story == told
    assert "Only those who ran get away" in word(table.card["lines"][0])
    table.choose("fates", "apply", fate0="captured")
    assert table.story == f"{told} Tor was captured."


def test_a_failure_names_the_volunteer_and_the_fallen(sit):
    table = sit(character("pip", "bob", hp=0))
    table.do("open")
    table.do("take_part", creature="Token.tor", choice="stay")
    adjusted(table)
    table.roll(*NOT)
    assert table.story == (
        "Mira could not shake off Ghoul and Ghast. "
        "Tor stood ready to cover the escape. Pip was in no state to run."
    )


def test_the_story_says_what_helped(table):
    table.foundry.kits = {"Actor.mira": [{"id": "web", "name": "Web", "spell_level": 1, "needs_slot": True}]}
    adjusted(table)
    table.choose("main", "ask")
    table.player("ann", "partToken.mira", "use0")
    table.roll(*CLEANLY)
    assert table.story == "Mira and Tor got away from Ghoul and Ghast, thanks to Mira’s Web."


@pytest.mark.parametrize("facts", [{"hp": 0}, {"statuses": ["paralyzed"]}, {"statuses": ["petrified"]}])
def test_one_who_cannot_run_is_carried_or_left_and_carries_nobody(sit, facts):
    table = sit(character("pip", "bob", **facts), character("vex", "ann", statuses=["stunned"], strength=20))
    adjusted(table)
    setup = table.window["setup"]
    assert [each["name"] for each in setup["bearers"]] == ["Mira", "Tor"]
    assert setup["down"] == [{"key": "Token.pip", "name": "Pip", "carrier": "Token.mira"}]
    table.set("creature", "carrier", "Token.vex", "Token.pip")
    table.roll(*CLEANLY)
    assert table.story == "Mira, Tor and Vex got away from Ghoul and Ghast. Mira carried Pip out."
    table.choose("undo", "undo")
    table.do("open")
    table.set("creature", "carrier", "", "Token.pip")
    table.roll(*CLEANLY)
    assert table.story.endswith("Ghast. Pip was left behind.")
    assert table.offered("fates")


def test_a_group_check_names_the_paralysed_before_and_after_the_gm_says_who_carries(sit):
    table = sit(character("pip", "bob", statuses=["paralyzed"]))
    table.declare()
    table.choose("main", "keep_all")
    table.choose("check0", "typed", total=20)
    table.choose("check1", "typed", total=20)
    assert table.story == "Mira and Tor got away from Ghoul and Ghast. Pip was in no state to run."
    options = table.prompt("down")["fields"][0]["options"]
    assert [each["value"] for each in options] == ["", "Token.mira", "Token.tor"]
    table.choose("down", "apply", carrier0="Token.tor")
    assert table.story.endswith("Ghast. Tor carried Pip out.")


def test_one_who_is_grappled_breaks_free_on_the_sheet_and_undo_puts_it_back(sit):
    table = sit(character("zanna", "ann", statuses=["grappled"]))
    adjusted(table)
    table.roll(*NARROWLY)
    assert table.story == "Mira and Tor got away from Ghoul and Ghast. Zanna was still held fast."
    assert not (table.offered("cost") or table.offered("tracker"))
    table.choose("held", "apply", held0="free")
    assert table.story == "Mira, Tor and Zanna got away from Ghoul and Ghast. Zanna broke free."
    assert table.foundry.tokens["zanna"]["statuses"] == []
    table.choose("undo", "undo")
    assert table.foundry.tokens["zanna"]["statuses"] == ["grappled"]


def test_one_who_is_left_in_a_grapple_pays_nothing_and_its_load_shares_its_fate(sit):
    table = sit(character("zanna", "ann", statuses=["restrained"]), character("pip", "bob", hp=0))
    adjusted(table)
    table.set("creature", "carrier", "Token.zanna", "Token.pip")
    table.roll(*NARROWLY)
    table.choose("held", "apply", held0="left")
    table.choose("fates", "apply", fate0="captured")
    table.choose("cost", "apply", cost="hit_dice", hit_dice=1)
    assert table.story == (
        "Mira and Tor got away from Ghoul and Ghast. Zanna and Pip were left behind. "
        "Zanna and Pip were captured. It cost Mira and Tor 1 hit die each."
    )
    assert {each["actor"] for each in writes(table, "spend")} == {"Actor.mira", "Actor.tor"}
    table.choose("tracker", "take_out")
    assert table.foundry.order == ["ghoul", "ghast", "zanna", "pip"]


def test_the_card_says_how_many_hit_dice_were_really_taken(sit):
    squire = creature("squire", disposition="friendly")
    table = sit(character("vex", "ann"), squire)
    for name, left in {"mira": 3, "tor": 1, "vex": 0, "squire": 1}.items():
        table.foundry.actors[f"Actor.{name}"]["pools"]["d8"]["left"] = left
    adjusted(table)
    table.roll(*NARROWLY)
    table.choose("cost", "apply", cost="hit_dice", hit_dice=3)
    assert [word(each) for each in table.card["account"]] == [
        "It cost Mira and Squire 3 hit dice each.",  # What the GM's squire had is a secret.
        "It cost Tor 1 hit die.",
        "Vex had no hit dice left to lose.",
    ]


def stayers(table):
    forces = table.window["setup"]["forces"]
    return [each["name"] for force in forces for each in force["creatures"] if each["stays"]]


def test_one_click_lets_a_villain_flee_while_the_rest_cover_it(sit):
    table = sit(creature("lich", cr=21), creature("corpse", hp=0, defeated=True))
    table.do("open")
    table.set("retreat", "procedure", "group_check")
    table.do("move", creatures=["Token.ghast"], to="rout")
    table.do("cover", creatures=["Token.lich"])
    setup = table.window["setup"]
    assert (table.window["procedure"], setup["fleeing"], setup["giver"]) == (
        "contest",
        "enemies",
        "Token.lich",
    )
    assert stayers(table) == ["Ghoul", "Ghast"]
    table.do("cover", creatures=["Token.ghoul", "Token.ghast"])
    assert stayers(table) == ["Lich"]
    table.roll(5, 10)
    assert (
        table.story == "Ghoul and Ghast got away from Mira and Tor. Lich stayed behind to cover the escape."
    )


@pytest.mark.parametrize("facts", [{"hp": 0}, {"statuses": ["paralyzed"]}])
def test_nobody_stays_to_cover_a_villain_who_cannot_run(sit, facts):
    table = sit(creature("lich", cr=21, **facts))
    table.do("open")
    with pytest.raises(AssertionError, match=r"error\.cannot_run"):
        table.do("cover", creatures=["Token.lich"])
    assert (table.window["setup"]["fleeing"], stayers(table)) == ("party", [])
    table.do("cover", creatures=["Token.lich", "Token.ghast"])
    assert (table.window["setup"]["giver"], stayers(table)) == ("Token.ghast", ["Ghoul"])


def rat(number, **facts):
    return creature(f"rat{number}", name=f"Rat {number}", kind_name="Rat", **facts)


def test_alike_creatures_with_different_lots_are_told_apart(sit):
    table = sit(rat(1), rat(2), rat(3), rat(4, hp=0))
    table.do("open")
    table.do("cover", creatures=["Token.rat1", "Token.ghoul", "Token.ghast"])
    table.set("force", "adjustment", 30, "enemies")
    table.roll(20, 1, 1, 20)
    assert table.story.startswith("Ghoul, Ghast and a rat got away from Mira and Tor. Two more rats ")
    assert table.story.endswith("Another rat was left behind.")


def test_a_hidden_creature_makes_no_other_a_further_one(sit):
    table = sit(rat(1, hidden=True), rat(2, hp=0))
    table.do("open")
    table.set("retreat", "fleeing", "enemies")
    table.choose("surrender", "surrender")
    assert table.story == "Ghoul and Ghast surrendered to Mira and Tor. Rat was in no state to resist."


def test_the_fallen_are_not_taken_for_those_who_surrendered(sit):
    table = sit(rat(1), rat(2, hp=0))
    table.do("open")
    table.set("retreat", "fleeing", "enemies")
    table.choose("surrender", "surrender")
    table.choose("fates", "apply")
    assert table.story == "Ghoul, Ghast and a rat surrendered to Mira and Tor. Another rat was killed."


def test_several_are_told_at_once_to_stay_or_to_run(sit):
    table = sit(character("vex", "ann"))
    table.do("open")
    table.do("stay", creatures=["Token.tor", "Token.vex", "Token.ghoul"], stays=True)
    assert stayers(table) == ["Tor", "Vex"]
    table.do("stay", creatures=["Token.vex"], stays=False)
    assert stayers(table) == ["Tor"]


def test_a_rout_is_named_for_those_in_it_whom_players_can_see(sit):
    rats = (creature(f"rat{n}", name=f"Rat {n}", kind_name="Rat", hidden=n == 0) for n in range(4))
    table = sit(*rats)
    table.do("open")
    table.do("move", creatures=["Token.rat0", "Token.rat1", "Token.rat2"], to="rout")
    table.do("move", creatures=["Token.rat3", "Token.ghast"], to=table.force("Two rats")["id"])
    table.roll(*CLEANLY)
    assert word(table.card["title"]) == "Retreat: Three rats and Ghast"


def test_only_a_number_that_tells_tokens_apart_is_dropped():
    assert {unnumbered(name) for name in ("Ghoul 12", "Ghoul (2)", "Ghoul #3", "Ghoul4")} == {"Ghoul"}
    assert [unnumbered(name) for name in ("K9", "T-800", "47")] == ["K9", "T-800", "47"]
