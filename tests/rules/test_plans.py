"""The planner against a twin that plays every possible plan as a file of its own."""

import copy
import random
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fight_or_flight import EncounterError, odds
from fight_or_flight.encounter_file.plans import plan
from tests.sampling import sample

from .build import escape, fight, one, read

ILLS = ["grappled", "frightened", "incapacitated"]
_targets = st.sampled_from(["0", "1/10", "1/2", "1/2", "4/5", "1"]).map(Fraction)
_options = st.fixed_dictionaries(
    {"kind": st.just("spell"), "level": st.integers(0, 9)}
) | st.fixed_dictionaries(
    {"kind": st.just("other"), "bonus": st.integers(-2, 14), "cost": st.sampled_from([0, 0.5, 1, 2, 3])}
)
_mends = st.fixed_dictionaries(
    {"creature": st.sampled_from(["C0", "C1", "C1"])},
    optional={
        "revives": st.booleans(),
        "ends": st.lists(st.sampled_from(ILLS), max_size=3),
    },
)
_extras = st.fixed_dictionaries(
    {}, optional={"mends": _mends, "leaves": st.booleans(), "once": st.sampled_from(["fog", "fog", "web"])}
)
_members = st.fixed_dictionaries(
    {"cr": st.sampled_from([0.5, 1, 3, 17]), "options": st.lists(_options, max_size=2)},
    optional={"level": st.integers(1, 12)},
)
_quirks = st.sampled_from(
    [{}] * 4
    + [
        {"count": 2, "options": []},
        {"conditions": ["incapacitated"]},
        {"hp": 0},
        {"hp": 0, "stays_behind": True, "speeds": {"walk": 5}},
        {"hp": 0, "size": "large"},
        {"conditions": ["grappled"]},
        {"conditions": ["frightened", "grappled"], "hp": 9},
        {"contribution": {"kind": "other", "bonus": 0, "mends": {"creature": "C1", "revives": True}}},
        {"stays_behind": True},
        {"contribution": {"kind": "spell", "level": 1}},
    ]
)


def spell(level, **fields):
    return {"name": f"Level {level}", "kind": "spell", "level": level, **fields}


def planned(data, target="1/2"):
    return plan(read(data), Fraction(target)).as_json()


def subsets(items):
    return [chosen for size in range(len(items) + 1) for chosen in combinations(items, size)]


@st.composite
def contests(draw):
    party = [one(f"C{place}", **draw(_members) | draw(_quirks)) for place in range(draw(st.integers(2, 4)))]
    for creature in party[:2]:  # these can be mended
        creature.pop("count", None)
    party[0] |= {"hp": 1, "stays_behind": False}
    for creature in party:
        creature["options"] = [
            each | draw(_extras) | {"name": f"O{n}"} for n, each in enumerate(creature.get("options", []))
        ]
    ours = {
        "adjustment": draw(st.integers(-32, 18)),
        "attempts_this_round": draw(st.integers(0, 1)),
        "overrides": draw(st.sampled_from([{}] * 6 + [{"special": 1}, {"sacrifice": 1}])),
    }
    foes = draw(st.sampled_from([[[one(count=3)]], [[one(count=3)], [one()]]]))
    settings = draw(
        st.sampled_from([{}, {"special_per_spell_level": 1.5, "sacrifice": {"per_level": "2/3"}}])
    )
    return fight(party, *foes, ours=ours, settings=settings)


def every_plan(data):
    party = [each for each in data["forces"][0]["creatures"] if each.get("hp", 1)]
    free = [each for each in party if "contribution" not in each]
    single = [each["name"] for each in party if "count" not in each and not each.get("stays_behind")]
    staying = {each["name"] for each in party if each.get("stays_behind")}
    for picks, stayers in product(product(*([None, *each["options"]] for each in free)), subsets(single)):
        picked = {each["name"]: pick for each, pick in zip(free, picks, strict=True) if pick}
        onces = [pick["once"] for pick in picked.values() if "once" in pick]
        leavers = {name for name, pick in picked.items() if pick.get("leaves")}
        if len(set(onces)) < len(onces) or leavers & {*stayers, *staying}:
            continue
        played = copy.deepcopy(data)
        for creature in played["forces"][0]["creatures"]:
            if pick := picked.get(creature["name"]):
                creature["contribution"] = {
                    key: pick[key] for key in pick.keys() - {"name", "cost", "leaves", "once"}
                }
            if creature["name"] in stayers:
                creature["stays_behind"] = True
        try:
            chance = escape(played)
        except EncounterError as error:
            assert "someone must leave" in str(error)
            continue
        yield {
            "contributions": {name: pick["name"] for name, pick in picked.items()},
            "stays_behind": sorted(stayers),
            "cost": sum(pick.get("cost", pick.get("level")) for pick in picked.values()),
            "escape": chance,
        }


def assert_among_the_best(found, candidates, rank):
    if not candidates:
        assert found is None
        return
    found = found | {"escape": Fraction(found["escape"]), "stays_behind": sorted(found["stays_behind"])}
    assert found in candidates
    best = min((rank(each), len(each["contributions"])) for each in candidates)
    assert (rank(found), len(found["contributions"])) == best


@given(contests(), _targets)
def test_contest_plans_match_brute_force(data, target):
    assert_true_best(data, target)


@pytest.mark.parametrize("seed", sample(range(400), 12))
def test_plans_for_a_party_in_trouble_match_brute_force(seed):
    """Here nearly every option mends, leaves or clashes, and nearly everyone has something to mend."""
    rng, names = random.Random(seed), ["A", "B", "C", "D"]

    def option(name):
        mends = {"creature": rng.choice(names), "revives": True, "ends": rng.sample(ILLS, 2)}
        extras = [
            {"mends": mends},
            {"also_mends": [mends, mends | {"creature": "B"}]},
            {"leaves": True},
            {"once": "fog"},
            {"once": "web"},
        ]
        first, second = rng.sample(extras, 2)
        return (
            {"name": name, "kind": "other", "bonus": rng.randint(-1, 5), "cost": rng.randint(0, 3)}
            | first
            | second
        )

    def hero(name):
        body = {"size": rng.choice(["tiny", "medium", "huge"]), "speeds": {"walk": rng.choice([5, 30, 90])}}
        hp = 0 if name != "A" and rng.random() < 0.3 else rng.randint(1, 3)
        state = {"hp": hp, "conditions": rng.sample(ILLS, rng.randint(0, 1)), "cr": rng.randint(1, 9)}
        return one(name, options=[option("O1"), option("O2")], **body, **state)

    foes = [[one(count=rng.randint(2, 8))], [one(speeds={"walk": 50})]][: rng.randint(1, 2)]
    data = fight([hero(name) for name in names], *foes, ours={"adjustment": rng.randint(-8, 8)})
    assert_true_best(data, Fraction(rng.choice([1, 2, 3]), 4))


def assert_true_best(data, target):
    found, every = planned(data, target), list(every_plan(data))
    all_run = [each for each in every if not each["stays_behind"]]
    reaching = [each for each in all_run if each["escape"] >= target]
    staying = [] if reaching else [each for each in every if each["escape"] >= target]
    plans = found["plans"]
    assert_among_the_best(plans["best"], all_run, lambda p: (-p["escape"], p["cost"]))
    assert_among_the_best(plans["cheapest"], reaching, lambda p: (p["cost"], -p["escape"]))
    assert_among_the_best(
        plans["sacrifice"], staying, lambda p: (len(p["stays_behind"]), -p["escape"], p["cost"])
    )
    assert Fraction(found["escape"]) == escape(data)

    def best_with(bonus):
        helped = copy.deepcopy(data)
        helped["forces"][0]["adjustment"] += bonus
        return Fraction(planned(helped)["plans"]["best"]["escape"])

    assert best_with(found["missing"]) >= target
    assert not found["missing"] or best_with(found["missing"] - 1) < target


def test_a_sacrifice_is_rounded_once_with_those_who_already_stay():
    party = [one("Runner"), one("Old", cr=1, stays_behind=True), one("New", cr=1)]
    found = planned(fight(party, [one(count=3)]))
    assert (found["missing"], found["plans"]["sacrifice"]["stays_behind"]) == (1, ["New"])


def test_a_horde_spends_only_its_cheapest():
    party = [one(f"Kobold {n}", options=[spell(1, cost=300 - n)]) for n in range(300)]
    plans = planned(fight(party, [one(count=300)], ours={"adjustment": -2}))["plans"]
    assert list(plans["cheapest"]["contributions"]) == ["Kobold 297", "Kobold 298", "Kobold 299"]
    assert (plans["best"]["cost"], plans["best"]["escape"]) == (sum(range(1, 23)), "1")


def test_a_hero_who_gets_a_friend_up_may_then_stay_behind():
    heal = spell(1, mends={"creature": "Tor", "revives": True})
    party = [one("Mira", level=9, options=[heal]), one("Tor", level=9, hp=0)]
    found = planned(fight(party, [one(count=4)]))["plans"]["sacrifice"]
    assert (found["contributions"], found["stays_behind"]) == ({"Mira": "Level 1"}, ["Mira"])


def test_of_equals_the_likeliest_to_live_stays():
    party = [one(name, level=5, hp=hp) for name, hp in (("Mage", 20), ("Knight", 44), ("Thief", 30))]
    assert planned(fight(party))["plans"]["sacrifice"] is None
    assert planned(fight(party, [one(count=5)]))["plans"]["sacrifice"]["stays_behind"] == ["Knight"]


@pytest.mark.parametrize(
    ("friends", "message"),
    [
        ([], "no creature in this Force is named 'Tor'"),
        ([one("Tor"), one("Tor")], "more than one creature in this Force is named 'Tor'"),
        ([one("Tor", count=2)], "'Tor' needs a count of 1"),
    ],
)
def test_one_who_is_mended_must_be_one_of_a_kind(friends, message):
    gives = {"kind": "spell", "level": 1, "mends": {"creature": "Tor"}}
    with pytest.raises(EncounterError, match=rf"creatures\[0\].contribution.mends.creature: {message}"):
        read(fight([one("Mira", contribution=gives), *friends], [one("Tor")]))
    data = fight([one("Mira", options=[gives | {"name": "Heal"}]), *friends])
    assert odds(read(data)).odds
    with pytest.raises(EncounterError, match=rf"options\[0\].mends.creature \('Heal'\): {message}"):
        planned(data)


def test_too_many_ways_to_mend_are_refused():
    def calmer(name):
        calm = spell(1, mends={"creature": name, "ends": ["frightened"]})
        return one(name, conditions=["frightened"], options=[calm])

    with pytest.raises(EncounterError, match="past the limit of 4,096 ways to mend"):
        planned(fight([calmer(f"C{n}") for n in range(13)]))


def test_a_maneuver_costs_its_focus():
    trip = {"name": "Trip", "kind": "Maneuver", "degree": 2, "focus": 1}
    best = planned(fight([one("Tor", options=[trip])]))["plans"]["best"]
    assert best == {"contributions": {"Tor": "Trip"}, "stays_behind": [], "cost": 1, "escape": "247/400"}


@pytest.mark.parametrize(
    ("party", "message"),
    [
        ([one("Zo\xeb", options=[spell(1)]), one("Zoe\u0308")], "a name of its own"),
        ([one(count=2, options=[spell(1)])], "a count of 1"),
    ],
)
def test_a_creature_with_options_must_be_one_of_a_kind_but_only_in_a_plan(party, message):
    with pytest.raises(EncounterError, match=rf"forces\[0\].creatures\[0\].options .*{message}"):
        planned(fight(party))
    assert odds(read(fight(party))) == odds(read(fight([each | {"options": []} for each in party])))


def test_a_search_past_the_limit_is_refused():
    def options(base):
        return [{"name": "Wish", "kind": "other", "bonus": base * n, "cost": base * n} for n in range(1, 201)]

    party = [one(f"C{base}", options=options(base)) for base in (1, 201, 7)]
    with pytest.raises(EncounterError, match="past the limit of 1,000,000 combinations"):
        planned(fight(party, ours={"adjustment": -1_000_000}))


@pytest.mark.parametrize("data", [fight(theirs={"opposes": False}), fight(ours={"fight_criticals": 2})])
def test_with_nothing_to_roll_a_plan_says_what_odds_does(data):
    assert planned(data) == odds(read(data)).as_json()


_characters = st.fixed_dictionaries(
    {"check_bonus": st.integers(-8, 14)},
    optional={
        "skills": st.dictionaries(st.sampled_from(["Athletics", "Stealth"]), st.integers(-8, 14)),
        "forgoes_defence": st.booleans(),
        "count": st.integers(1, 2),
    },
)


@given(st.lists(_characters, min_size=1, max_size=4), st.sampled_from(["half", "more_than_half"]), _targets)
def test_group_check_plans_match_brute_force(characters, threshold, target):
    party = [one(f"C{place}", level=1, **each) for place, each in enumerate(characters)]
    fields = {"procedure": "group_check", "dc": 15, "settings": {"group_threshold": threshold}}

    def played(forgoers, bonus):
        changed = [
            each
            | {"check_bonus": bonus(each)}
            | ({"forgoes_defence": True} if each["name"] in forgoers else {})
            for each in party
        ]
        heads = sum(each.get("count", 1) for each in party if each["name"] in forgoers)
        return heads, odds(read(fight(changed, **fields))).odds["retreat"]

    def highest(each):
        return max([each["check_bonus"], *each.get("skills", {}).values()])

    def followed(found):
        skills = found["skills"]
        heads, chance = played(
            found["forgoes_defence"],
            lambda each: (
                each["skills"][skills[each["name"]]] if each["name"] in skills else each["check_bonus"]
            ),
        )
        assert chance == Fraction(found["escape"])
        return heads, chance

    found, names = planned(fight(party, **fields), target), [each["name"] for each in party]
    every = [played(forgoers, highest) for forgoers in subsets(names)]
    assert followed(found["plans"]["best"]) == min(every, key=lambda each: (-each[1], each[0]))
    if reaching := [each for each in every if each[1] >= target]:
        assert followed(found["plans"]["fewest"]) == min(reaching, key=lambda each: (each[0], -each[1]))
        assert (found["missing"], found["proven"]) == (0, True)
    else:
        assert found["plans"]["fewest"] is None
        short, enough = (played(names, lambda c, n=n: highest(c) + found["missing"] + n)[1] for n in (-1, 0))
        assert short < target <= enough


def test_a_large_party_gets_a_plan_that_works_but_is_not_proven_the_fewest():
    party = [one(f"C{n}", level=1, check_bonus=n % 7) for n in range(40)]
    found = planned(fight(party, procedure="group_check", dc=16))
    forgoers = found["plans"]["fewest"]["forgoes_defence"]
    played = [each | {"forgoes_defence": each["name"] in forgoers} for each in party]
    assert odds(read(fight(played, procedure="group_check", dc=16))).odds["retreat"] >= Fraction(1, 2)
    assert (0 < len(forgoers) < 40, found["proven"]) == (True, False)


def test_a_group_check_past_the_limit_is_refused():
    with pytest.raises(EncounterError, match="past the limit of 500 characters"):
        planned(fight([one(level=1, count=501)], procedure="group_check"))
