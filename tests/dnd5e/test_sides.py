import pytest

from fight_or_flight.systems.dnd5e.sides import mostly_friends, side

from .build import facts

HERO = facts(disposition="friendly", owners=["player"])
ALLY = facts(disposition="friendly")


@pytest.mark.parametrize(
    ("disposition", "expected"),
    [("friendly", "party"), ("hostile", "enemies"), ("neutral", "neutral"), ("secret", "secret")],
)
def test_disposition_gives_the_side_unless_a_player_owns_the_token(disposition, expected):
    assert side(facts(disposition=disposition)) == expected
    assert side(facts(disposition=disposition, owners=["player"])) == "party"


def test_only_a_summon_with_no_cr_stands_aside():
    assert side(facts(summon=True, owners=["player"])) == "summon"
    assert side(facts(summon=True, owners=["player"], cr=0)) == "party"
    assert side(facts(summon=True, cr=2)) == "enemies"


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ([HERO], True),
        ([ALLY], True),
        ([HERO, ALLY, facts()], True),
        ([HERO, facts()], False),
        ([], False),
        ([ALLY, facts(disposition="neutral")], False),
        ([HERO, facts(summon=True), facts(summon=True)], True),
    ],
)
def test_friends_must_outnumber_all_others_but_summons(members, expected):
    assert mostly_friends(iter(members)) is expected
