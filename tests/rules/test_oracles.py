"""The fast odds against two slow ways to get them. Neither shares any code with the rules."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fight_or_flight import odds, resolve
from tests.sampling import sample

from .build import CRITICALS, fight, one, read

WORST_FIRST = ["fight_critical", "fight_success", "tie", "flight_success", "flight_critical"]
FACES = range(1, 21)


def rank(flight, fights, leads, critical, margin):
    def against(die, lead):
        by = flight + lead - die
        wide, natural = abs(by) >= margin, (flight if by > 0 else die) == 20
        step = 2 if {"margin": wide, "natural_20": natural, "either": wide or natural}[critical] else 1
        return 2 if by == 0 else 2 + step if by > 0 else 2 - step

    return min(map(against, fights, leads))


def contest(leads, sacrifice, disadvantage, critical, margin, **fields):
    """Even sides, with adjustments that give these leads. The leads include the Sacrifice."""
    party = [one(), one(level=sacrifice, stays_behind=True)]
    data = fight(party, *[[one(count=2)]] * len(leads), ours={"attempts_this_round": int(disadvantage)})
    for force, lead in zip(data["forces"][1:], leads, strict=True):
        force["adjustment"] = sacrifice - lead
    return read(data | {"settings": {"critical": critical, "critical_margin": margin}} | fields)


@pytest.mark.parametrize("critical", CRITICALS)
@given(
    leads=st.lists(st.integers(-32, 32), min_size=1, max_size=2),
    sacrifice=st.integers(0, 12),
    disadvantage=st.booleans(),
    margin=st.integers(1, 25),
)
@example(leads=[9, 14], sacrifice=3, disadvantage=True, margin=10)
def test_contest_odds_match_brute_force(critical, leads, sacrifice, disadvantage, margin):
    kept = Counter(map(min, product(FACES, repeat=1 + disadvantage)))
    without = [lead - sacrifice for lead in leads]
    ways = dict.fromkeys([*WORST_FIRST, "stayers_escape"], 0)
    saved = 0
    for fights in product(FACES, repeat=len(leads)):
        again = sum(n for face, n in kept.items() if rank(face, fights, without, critical, margin) == 4)
        for face, n in kept.items():
            place = rank(face, fights, leads, critical, margin)
            ways[WORST_FIRST[place]] += n
            saved += n * again * (place == 4)
    total = sum(ways.values())
    expected = {name: Fraction(n, total) for name, n in ways.items()}
    expected["stayers_escape"] = Fraction(saved, total * kept.total())
    assert odds(contest(leads, sacrifice, disadvantage, critical, margin)).odds == expected


@pytest.mark.parametrize("critical", CRITICALS)
@pytest.mark.parametrize(
    ("disadvantage", "leads"), sample(product([False, True], [[0], [-7], [12, 8, 21]]), 2)
)
def test_contest_odds_match_icepool(critical, disadvantage, leads):
    flight = icepool.d20.lowest(2) if disadvantage else icepool.d20

    def against_all(ranked):
        return icepool.lowest([icepool.d20.map(lambda die, lead=lead: ranked(die, lead)) for lead in leads])

    def once(face):
        return against_all(lambda die, lead: rank(face, [die], [lead], critical, 10))

    def twice(first, second):
        return against_all(
            lambda die, lead: min(
                rank(first, [die], [lead], critical, 10), rank(second, [die], [lead - 4], critical, 10)
            )
        )

    outcomes = flight.map(once)
    expected = {name: outcomes.probability(place) for place, name in enumerate(WORST_FIRST)}
    expected["stayers_escape"] = icepool.map(twice, flight, flight).probability(4)
    assert odds(contest(leads, 4, disadvantage, critical, 10)).odds == expected


@pytest.mark.parametrize("critical", CRITICALS)
def test_every_pair_of_dice_resolves_as_the_twin_says(critical):
    for first, die in product(FACES, FACES):
        result = resolve(contest([3], 2, False, critical, 10, dice=[first, die, 20]))
        place = rank(first, [die], [3], critical, 10)
        saved = place == 4 and rank(20, [die], [1], critical, 10) == 4
        assert result.outcome == WORST_FIRST[place]
        assert result.stayers == ("escape" if saved else "lost" if place > 2 else None)


@given(
    characters=st.lists(st.tuples(st.integers(-12, 12), st.booleans()), min_size=1, max_size=6),
    threshold=st.sampled_from(["half", "more_than_half"]),
)
def test_group_check_odds_match_brute_force_and_icepool(characters, threshold):
    def enough(passed):
        return 2 * passed >= len(characters) if threshold == "half" else 2 * passed > len(characters)

    ways = Counter()
    rolls = [
        Counter(max(dice) + bonus >= 10 for dice in product(FACES, repeat=1 + advantage))
        for bonus, advantage in characters
    ]
    for passes in product([False, True], repeat=len(rolls)):
        weight = 1
        for roll, passed in zip(rolls, passes, strict=True):
            weight *= roll[passed]
        ways[enough(sum(passes))] += weight
    pool = sum(icepool.d20.highest(1 + advantage) + bonus >= 10 for bonus, advantage in characters)

    party = [one(level=1, check_bonus=bonus, forgoes_defence=advantage) for bonus, advantage in characters]
    result = odds(read(fight(party, procedure="group_check", settings={"group_threshold": threshold})))
    assert result.odds["retreat"] == Fraction(ways[True], ways.total()) == pool.map(enough).probability(True)
