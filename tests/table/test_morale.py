"""The cue that foes might break: when it comes, whom it is about, and the save that helps to decide."""

import re
from contextlib import ExitStack

import pytest

from fight_or_flight.text.words import word
from tests.faults.foundry import Foundry, character, creature
from tests.table.conftest import Table

SKELETON = {"creature_type": "undead", "intelligence": 6, "cr": 0.25}
LICH = {"creature_type": "undead", "intelligence": 20, "cr": 21, "immunities": ["frightened"], "max_hp": 135}
LEADER, HALF = "Their leader, Boss, is down.", "Half of the foes are down."


@pytest.fixture
def face(tmp_path):
    """Mira and Tor against these, with the cue on."""
    with ExitStack() as stack:

        def face(*foes, **settings):
            foundry = Foundry([character("mira", "ann"), character("tor", "bob"), *foes])
            foundry.settings = {"cue": True, **settings}
            return stack.enter_context(Table(tmp_path, gms=("gm",), foundry=foundry))

        yield face


def band(**facts):
    return [creature("boss", cr=4), *(creature(name, **facts) for name in ("snik", "grub", "mog"))]


def hurt(table, **hit_points):
    for name, hp in hit_points.items():
        table.foundry.tokens[name]["hp"] = hp
    table.settle()


def cue(table):
    return next((each for each in table.prompts() if each.get("look") == "cue"), {"text": [], "choices": []})


def said(table):
    """Without the odds, which come after the reasons."""
    lines = [re.sub(r" ?If they flee: \d+%\.", "", word(line)) for line in cue(table)["text"]]
    return [line for line in lines if line]


def fleeing(table):
    setup = table.window["setup"]
    force = next(each for each in setup["forces"] if each["id"] == setup["fleeing"])
    return [each["name"] for each in force["creatures"] if each["counted"]]


@pytest.mark.parametrize(
    ("hit_points", "expected"),
    [
        ({"snik": 0, "grub": 1, "boss": 11}, []),
        ({"boss": 10}, ["Boss is badly hurt."]),
        ({"boss": 0}, [LEADER]),
        ({"snik": 0, "grub": 0}, [HALF]),
        ({"boss": 0, "snik": 0}, [LEADER, HALF]),
        ({"boss": 0, "snik": 0, "grub": 0, "mog": 0}, []),
    ],
)
def test_the_cue_comes_when_the_leader_is_hurt_or_down_or_half_are_down(face, hit_points, expected):
    table = face(*band())
    hurt(table, **hit_points)
    assert said(table) == expected
    assert not any(each["urgent"] for each in table.prompts())
    assert table.writer.players == {}


@pytest.mark.parametrize(
    ("foes", "expected"),
    [
        ([creature("lich", **LICH, hp=30)], ["Lich is badly hurt."]),
        (
            [creature("vampire", creature_type="undead", intelligence=17, max_hp=144)],
            ["Vampire is badly hurt."],
        ),
        ([creature(f"bones{n}", **SKELETON, hp=20 * (n > 2)) for n in range(4)], []),
        (
            [
                creature(
                    "guardian", creature_type="construct", intelligence=7, immunities=["frightened"], hp=1
                )
            ],
            [],
        ),
        ([creature("lich", **LICH, hp=0), creature("bones", **SKELETON)], []),
        (
            [creature("lich", **LICH, hp=30), creature("bones", **SKELETON)],
            ["Lich is badly hurt.", "Only Lich would break."],
        ),
        ([creature("snik", hp=1), creature("grub")], []),
        ([creature("snik"), creature("grub"), creature("wolf", cr=1, intelligence=3, hp=0)], []),
        ([creature("wolf", cr=1, intelligence=3, hp=5)], ["Wolf is badly hurt."]),
        ([creature("blur", hp=1, max_hp=10, unknown=["hp"])], []),
    ],
)
def test_who_can_break_and_who_leads(face, foes, expected):
    assert said(face(*foes)) == expected


@pytest.mark.parametrize(
    ("fallen", "name", "counted", "cued"),
    [
        (["boss"], "boss", True, ["Boss is badly hurt."]),
        ([], "boss", False, []),
        (["boss"], "boss", False, [LEADER]),
    ],
)
def test_one_whom_the_gm_counts_has_not_fallen_nor_one_who_is_only_left_out(
    face, fallen, name, counted, cued
):
    table = face(*band())
    table.do("open")
    table.set("creature", "counted", counted, f"Token.{name}")
    table.choose("main", "cancel")
    hurt(table, **dict.fromkeys(fallen, 0))
    assert said(table) == cued


def test_each_trigger_speaks_once_and_all_can_be_turned_off(face):
    table = face(*band(), cue=False)
    hurt(table, boss=5)
    assert said(table) == []
    table.foundry.settings["cue"] = True
    heard = []
    for change in ({}, {"boss": 20}, {"boss": 3}, {"boss": 0}, {"snik": 0}, {"grub": 0}):
        hurt(table, **change)
        if lines := said(table):
            heard += lines
            table.choose("cue", "dismiss")
    assert heard == ["Boss is badly hurt.", LEADER, HALF]


def test_they_flee_opens_the_window_on_those_who_break_with_the_odds_that_were_told(face):
    table = face(creature("lich", **LICH, hp=30), creature("bones", **SKELETON, speeds={"walk": 5}))
    told = word(cue(table)["text"][-1])
    table.choose("cue", "they_flee")
    assert fleeing(table) == ["Lich"]
    assert told.endswith(f"If they flee: {table.chance}.")
    table.choose("main", "cancel")
    assert said(table) == []


@pytest.mark.parametrize(
    ("rules", "face_", "verdict", "advised"),
    [
        ({}, 9, "Snik holds firm: 10 against DC 10.", "dismiss"),
        ({}, 8, "Snik breaks: 9 against DC 10.", "they_flee"),
        ({"morale": {"dc": 15}}, 9, "Snik breaks: 10 against DC 15.", "they_flee"),
    ],
)
def test_whoever_now_leads_makes_one_private_save(face, rules, face_, verdict, advised):
    table = face(creature("grub"), creature("snik", cr=1), creature("boss", cr=4, hp=0), rules=rules)
    assert table.find("cue", "save")[1]["roll"] == {"kind": "save", "actor": "Actor.snik", "ability": "wis"}
    table.dice = {"save": face_}
    table.choose("cue", "save")
    table.reload(table.tabs[0])
    table.settle()
    assert said(table) == [LEADER, verdict]
    choices = {each["id"]: each["primary"] for each in cue(table)["choices"]}
    assert choices == {id_: id_ == advised for id_ in ("dismiss", "they_flee", "they_surrender")}
    assert (table.foundry.messages, table.writer.players) == ({}, {})
    hurt(table, grub=0)
    assert said(table) == [LEADER, HALF]
    assert table.find("cue", "save")


def test_how_badly_hurt_is_a_house_rule(face):
    table = face(creature("ogre", hp=6), rules={"morale": {"badly_hurt": "1/4"}})
    assert said(table) == []
    hurt(table, ogre=5)
    assert said(table) == ["Ogre is badly hurt."]


@pytest.mark.parametrize(
    ("flees", "not_yet", "now", "line"),
    [
        ({"hp": 7}, {"snik": 8}, {"snik": 7}, "Snik should flee at 7 HP or less."),
        ({"ally": "grub"}, {"mog": 0}, {"grub": 0}, "Snik should flee now that grub is down."),
        ({"ally": "Mog", "hp": 2}, {"grub": 0}, {"mog": 0}, "Snik should flee now that Mog is down."),
        ({"down": 2}, {"mog": 0}, {"grub": 0}, "Snik should flee with 2 of their side down."),
    ],
)
def test_flees_when_speaks_once_for_its_own_creature_even_a_mindless_one(face, flees, not_yet, now, line):
    others = creature("grub", flees={}), creature("mog", name="Mog the Grub-eater", flees={})
    table = face(creature("snik", **SKELETON, flees=flees), *others, creature("boss", flees={}))
    hurt(table, **not_yet)
    assert said(table) == []
    hurt(table, **now)
    assert said(table) == [line, "Only Snik would break."]
    table.choose("cue", "dismiss")
    assert said(table) == []


def test_at_once_waits_for_the_combat_to_start_and_never_is_never(face):
    table = face(creature("boss", cr=4, hp=1, flees={}), *band(flees={"at_once": True})[1:])
    assert said(table)[0] == "Snik, Grub, Mog should flee at once."
    table.foundry.combat["round"] = 0
    table.settle()
    assert said(table) == []
    table.foundry.combat["round"] = 1
    table.settle()
    table.choose("cue", "they_flee")
    assert fleeing(table) == ["Snik", "Grub", "Mog"]


def test_a_second_force_of_foes_has_its_own_cue(face):
    table = face(*band(), creature("ogre", cr=2))
    table.do("open")
    table.do("move", creatures=["Token.ogre"], to="new")
    table.choose("main", "cancel")
    hurt(table, ogre=4)
    table.choose("cue", "they_flee")
    assert fleeing(table) == ["Ogre"]


@pytest.mark.parametrize(("who", "faces"), [("enemies", (20, 1)), ("enemies", (1, 20)), ("party", (20, 1))])
def test_no_cue_comes_once_the_foes_have_just_tried_or_the_party_has_gone(face, who, faces):
    table = face(*band())
    hurt(table, boss=0)
    table.do("open")
    table.set("retreat", "fleeing", who)
    table.roll(*faces)
    assert said(table) == []


def test_foes_who_were_stopped_may_break_again_in_a_later_round(face):
    table = face(*band())
    hurt(table, boss=0)
    table.choose("cue", "they_flee")
    table.roll(5, 9)
    table.foundry.combat["round"] = 2
    hurt(table, snik=0)
    table.choose("cue", "they_surrender")
    assert table.retreat.aftermath.fates == {"Token.grub": "captured", "Token.mog": "captured"}
    assert said(table) == []
