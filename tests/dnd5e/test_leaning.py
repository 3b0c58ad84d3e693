import pytest

from fight_or_flight.systems.dnd5e.leaning import leaning

from .build import facts


@pytest.mark.parametrize(
    ("disposition", "expected"),
    [("friendly", "party"), ("hostile", "enemies"), ("neutral", "neutral"), ("secret", "secret")],
)
def test_disposition_gives_the_side_unless_a_player_owns_the_token(disposition, expected):
    assert leaning(facts(disposition=disposition)) == expected
    assert leaning(facts(disposition=disposition, owners=["player"])) == "party"


def test_only_a_summon_with_no_cr_stands_aside():
    assert leaning(facts(summon=True, owners=["player"])) == "summon"
    assert leaning(facts(summon=True, owners=["player"], cr=0)) == "party"
    assert leaning(facts(summon=True, cr=2)) == "enemies"
