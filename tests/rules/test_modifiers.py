"""The edges of each modifier that the worked cases leave out."""

import pytest

from fight_or_flight.rules.contest import Contest

from .build import fight, modifiers, one, read

COLOSSAL = one("Titan", size="colossal")
FLYER = one("Roc", speeds={"fly": 30})


@pytest.mark.parametrize(
    "out", [{"hp": 0}, {"hp": -3}, {"excluded": True}, {"conditions": ["Sleeping"]}, {"conditions": ["dead"]}]
)
def test_an_uncounted_creature_changes_nothing(out):
    giant = one(size="huge", level=9, stays_behind=True, contribution={"kind": "other", "bonus": 4}, **out)
    for side in ("flight", "fight"):
        assert modifiers(fight([one(), giant]), side) == modifiers(fight(), side)


@pytest.mark.parametrize(("foes", "value"), [(14, 0), (15, -2), (19, -2), (20, -5), (99, -5), (100, -10)])
def test_outnumbered_steps(foes, value):
    assert modifiers(fight([one(count=10)], [one(count=foes)]))["outnumbered"] == value


@pytest.mark.parametrize(("size", "worth"), [("sm", 1), ("MED", 1), ("lg", 2), ("Huge", 4), ("grg", 8)])
def test_force_size_by_creature_size(size, worth):
    party = [one(size=size)]
    assert modifiers(fight(party, [one(size="tiny", count=3 * worth)]))["outnumbered"] == -2
    assert modifiers(fight(party, [one(size="tiny", count=3 * worth - 1)]))["outnumbered"] == 0


def test_a_force_with_a_colossal_is_never_outnumbered():
    assert modifiers(fight([COLOSSAL], [COLOSSAL, one(count=50)]))["outnumbered"] == 0


def test_only_the_fleeing_force_pays_for_facing_a_colossal():
    assert modifiers(fight([COLOSSAL]), "fight")["outnumbered"] == 0


def test_being_surrounded_is_worse_than_facing_a_colossal():
    assert modifiers(fight([one()], [COLOSSAL, one(count=10)]))["outnumbered"] == -10


def test_a_colossal_at_half_with_no_resistance_costs_nothing():
    assert modifiers(fight([one()], [COLOSSAL | {"hp": 5, "max_hp": 10}]))["outnumbered"] == 0


@pytest.mark.parametrize(
    ("creature", "value"),
    [
        (one(), -10),
        (one(ignores_difficult_terrain=True), 0),
        (one(impeded=False), 0),
        (one(speeds={"walk": 30, "fly": 30}), 0),
        (one(speeds={"walk": 30, "fly": 29}), -10),
        (one(speeds={"walk": 30, "climb": 10}, moving="climb"), 0),
        (one(moving="fly"), -10),
        (FLYER | {"conditions": ["grappled"]}, -10),
        (COLOSSAL, 0),
    ],
)
def test_difficult_terrain_impedes_those_who_walk(creature, value):
    assert modifiers(fight([creature], difficult_terrain=True))["terrain"] == value


def test_one_creature_can_be_impeded_on_open_ground():
    assert modifiers(fight([one(impeded=True), one(count=2)]))["terrain"] == -2


def test_a_colossal_is_no_head_for_terrain():
    assert modifiers(fight([one(impeded=True), COLOSSAL]))["terrain"] == -10


def test_exactly_half_a_force_is_not_using_a_type():
    assert modifiers(fight([one()], [FLYER, one()]))["terrain"] == 0


def test_an_empty_list_of_types_is_not_detection():
    assert modifiers(fight([one()], [FLYER], theirs={"using": []}))["terrain"] == 0


@pytest.mark.parametrize(
    ("fields", "units", "way", "land_way"),
    [
        ({"speeds": {"walk": 10, "swim": 11}}, "ft", "swim", "walk"),
        ({"speeds": {"walk": 10, "swim": 10}}, "ft", "walk", None),
        ({"speeds": {"walk": 11, "swim": 40}}, "ft", "walk", None),
        ({"speeds": {"walk": 3, "swim": 12}}, "m", "swim", "walk"),
        ({"speeds": {"walk": 9, "swim": 12}}, "m", "walk", None),
        ({"speeds": {"fly": 10, "swim": 40}}, "ft", "swim", "fly"),
        ({"speeds": {"swim": 40}}, "ft", "swim", None),
        ({"speeds": {"climb": 40, "swim": 30}}, "ft", "swim", None),
        ({"speeds": {"walk": 5, "swim": 40}, "moving": "swim"}, "ft", "swim", None),
        ({"speeds": {"walk": 10, "swim": 20}, "normal_speeds": {"walk": 20, "swim": 40}}, "ft", "walk", None),
        ({"speeds": {"walk": 5}, "normal_speeds": {"walk": 5, "swim": 40}}, "ft", "walk", None),
    ],
)
def test_who_is_assumed_to_swim(fields, units, way, land_way):
    (member,) = Contest(read(fight([one(**fields)], units=units))).fleeing.members
    assert (member.way, member.land_way, member.assumed_swimming) == (way, land_way, bool(land_way))


@pytest.mark.parametrize(
    ("others", "value"), [([], -10), ([COLOSSAL], -10), ([COLOSSAL] * 2, 0), ([one()], 0)]
)
def test_only_a_force_of_nothing_but_colossals_goes_by_heads(others, value):
    foes = [FLYER | {"size": "colossal", "count": 2}, *others]
    assert modifiers(fight([one()], foes))["terrain"] == value


def test_a_pinned_flyer_still_has_fly():
    assert modifiers(fight([FLYER | {"conditions": ["restrained"]}], [FLYER]))["terrain"] == 0


@pytest.mark.parametrize(("climb", "value"), [(30, 0), (31, -10)])
def test_swim_wins_a_tie_with_climb(climb, value):
    foe = one(speeds={"climb": climb, "swim": 30}, normal_speeds={"walk": 30})
    data = fight([one(speeds={"swim": 30})], [foe])
    assert modifiers(data)["terrain"] == value


@pytest.mark.parametrize(("afraid", "calm", "value"), [(1, 1, -1), (1, 0, -2)])
def test_a_calm_colossal_is_a_head_and_halves_fear_toward_zero(afraid, calm, value):
    party = [COLOSSAL, one(count=afraid, conditions=["frightened"]), *[one()] * calm]
    assert modifiers(fight(party))["frightened"] == value


def test_a_frightened_colossal_doubles_fear():
    assert modifiers(fight([COLOSSAL | {"conditions": ["frightened"]}]))["frightened"] == -20


@pytest.mark.parametrize(
    ("fields", "value"),
    [
        ({"speeds": {"walk": 15}, "normal_speeds": {"walk": 30}}, -10),
        ({"speeds": {"walk": 15.01}, "normal_speeds": {"walk": 30}}, 0),
        ({"speeds": {"walk": 30}, "normal_speeds": {"walk": 30, "fly": 80}}, 0),
        ({"speeds": {}}, 0),
        ({"speeds": {}, "normal_speeds": {"swim": 5}}, -10),
        ({"slowed": True}, -10),
        ({"conditions": ["grappled"], "slowed": False}, 0),
        ({"conditions": ["stunned"]}, -10),
        ({"conditions": ["blinded"], "slowed": False}, -10),
        ({"conditions": ["prone", "hexed"]}, 0),
    ],
)
def test_who_is_inhibited(fields, value):
    assert modifiers(fight([one(**fields)]))["inhibited"] == value


def test_a_blind_colossal_that_can_move_still_halves_inhibition():
    assert modifiers(fight([COLOSSAL | {"conditions": ["blinded"]}]))["inhibited"] == -5


@pytest.mark.parametrize(("walk", "value"), [(39.99, 0), (40, 2), (59, 2), (60, 5), (89, 5), (90, 10)])
def test_speed_steps(walk, value):
    assert modifiers(fight([one(speeds={"walk": walk})]))["speed"] == value


def test_speed_is_compared_exactly_where_floats_fall_short():
    assert 4.1 - 1.1 < 3
    data = fight([one(speeds={"walk": 4.1})], [one(speeds={"walk": 1.1})], units="m")
    assert modifiers(data)["speed"] == 2


def test_a_legendary_creature_doubles_its_speed_but_is_one_head():
    assert modifiers(fight([one(legendary_actions=True), one(count=2)]))["speed"] == 2


def test_two_monstrous_creatures_double_the_average_once():
    assert modifiers(fight([one(monstrous=True), one(monstrous=True)]))["speed"] == 5


def test_a_level_comes_before_cr_in_a_sacrifice():
    assert modifiers(fight([one(), one(level=3, cr=20, count=2, stays_behind=True)]))["sacrifice"] == 6


def test_pursuers_make_no_sacrifice():
    assert modifiers(fight([one()], [one(level=3, stays_behind=True)]), "fight")["sacrifice"] == 0


def test_each_of_a_count_contributes():
    assert modifiers(fight([one(count=3, contribution={"kind": "Spell", "level": 2})]))["special"] == 6
