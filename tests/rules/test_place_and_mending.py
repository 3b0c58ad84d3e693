"""The place, and mending, on the creatures that make each ruling matter."""

from fractions import Fraction

import pytest

from fight_or_flight import EncounterError, odds
from fight_or_flight.rules.contest import Contest

from .build import fight, modifiers, one, read


@pytest.mark.parametrize(
    ("place", "creature", "way", "speed", "slowed"),
    [
        ("enclosed", {"size": "large", "speeds": {"walk": 20, "fly": 80}}, "walk", 20, False),
        ("enclosed", {"size": "large", "speeds": {"walk": 10, "fly": 80}}, "walk", 80, False),
        ("enclosed", {"speeds": {"walk": 20, "fly": 80}, "moving": "fly"}, "walk", 80, False),
        ("enclosed", {"speeds": {"fly": 20}, "normal_speeds": {"fly": 40}}, "walk", 20, True),
        ("underwater", {"speeds": {"walk": 25}}, "walk", Fraction(25, 2), False),
        ("underwater", {"speeds": {"walk": 10, "fly": 60}}, "walk", 30, False),
        ("underwater", {"speeds": {"walk": 60, "swim": 20}}, "swim", 20, False),
        ("underwater", {"speeds": {"walk": 30}, "normal_speeds": {"walk": 30, "swim": 30}}, "walk", 0, True),
        ("underwater", {"speeds": {"walk": 30}, "ignores_place": True}, "walk", 30, False),
    ],
)
def test_the_place_changes_both_speeds_alike(place, creature, way, speed, slowed):
    (member,) = Contest(read(fight([one(**creature)], place=place))).fleeing.members
    assert (member.way, member.speed, member.slowed) == (way, speed, slowed)


def test_underwater_no_swimmer_pays_for_not_walking():
    assert modifiers(fight([one()], [one(speeds={"swim": 40})], place="underwater"), "fight")["terrain"] == 0


def mender(name="Mira", **mends):
    return one(name, contribution={"kind": "spell", "level": 2, "mends": {"creature": "Tor", **mends}})


@pytest.mark.parametrize(
    ("friend", "heads"),
    [
        ({"hp": 0, "conditions": ["unconscious"]}, 2),
        ({"hp": 0, "conditions": ["dead"]}, 1),
        ({"hp": 0, "excluded": True}, 1),
        ({"hp": 5, "conditions": ["unconscious"]}, 1),
    ],
)
def test_healing_revives_only_one_who_is_at_0_hit_points_and_alive(friend, heads):
    assert Contest(read(fight([mender(revives=True), one("Tor", **friend)]))).fleeing.heads == heads


def test_one_who_was_helpless_gives_no_bonus_and_mends_nothing():
    tor = mender("Tor", creature="Odo", revives=True) | {"conditions": "paralyzed", "level": 5}
    data = fight([mender(ends=["paralyzed"]), tor | {"stays_behind": True}, one("Odo", hp=0)])
    found = modifiers(data)
    assert (found["special"], found["sacrifice"], found["inhibited"]) == (2, 0, 0)
    assert Contest(read(data)).fleeing.heads == 2


def test_pursuers_mend_their_own_too():
    assert modifiers(fight([one()], [mender(revives=True), one("Tor", hp=0)]))["outnumbered"] == -5


def test_a_group_check_mends_nobody_and_needs_one_who_can_act():
    party = [mender(ends=["stunned"]) | {"level": 1}, one("Tor", level=1, conditions=["stunned"])]
    assert odds(read(fight(party, procedure="group_check"))).odds["retreat"] == Fraction(11, 20)
    with pytest.raises(EncounterError, match="all are helpless"):
        read(fight(party[1:], procedure="group_check"))
