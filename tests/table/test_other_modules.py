"""Sheets and tokens that other modules have a hand in."""

from fight_or_flight.text.words import word
from tests.faults.foundry import FULL, creature

WEB = {"id": "web", "name": "Web", "spell_level": 2, "needs_slot": True}


def test_a_rider_that_rideable_has_mounted_rides_until_it_dismounts_or_the_gm_says_otherwise(table):
    mira = table.foundry.tokens["mira"]
    table.foundry.nearby = [creature("horse", combatant=None, speeds={"walk": 90}, disposition="neutral")]
    mira["rides"], table.foundry.tokens["tor"]["rides"] = "Token.horse", "Token.ghoul"
    table.do("open")
    assert len(table.force("Party")["creatures"]) == 3
    mounted = table.chance
    mira["rides"] = None
    table.do("open")
    on_foot = table.chance
    assert on_foot != mounted
    mira["rides"] = "Token.horse"
    table.do("open")
    assert table.chance == mounted
    table.set("creature", "rides", None, "Token.mira")
    table.do("open")
    assert table.chance != mounted


def pledge_web(table, pool_id, pool):
    table.foundry.actors["Actor.mira"]["pools"][pool_id] = pool
    table.foundry.kits = {"Actor.mira": [WEB]}
    table.do("open")
    table.choose("main", "ask")
    return table.prompt("partToken.mira", "ann")


def test_spell_points_are_priced_and_taken_and_undo_says_what_no_longer_fits(table):
    points = {"kind": "points", "name": "Spell Points", "left": FULL, "level": 2, "price": 3}
    [web] = [
        each for each in pledge_web(table, "points:2", points)["choices"] if "Web" in word(each["label"])
    ]
    assert "3 of Spell Points, 4 left" in word(web["detail"])
    table.player("ann", "partToken.mira", web["id"])
    table.roll(1, 20)
    pool = table.foundry.actors["Actor.mira"]["pools"]["points:2"]
    assert pool["left"] == FULL - 3
    pool["left"] = FULL - 1
    table.choose("undo", "undo")
    table.choose("refund", "give_back")
    assert (pool["left"], table.notes) == (
        FULL,
        ["Mira did not get back 2 of what was spent, since it is full again."],
    )
