"""Plans and hints that a good player would agree with, and mending that reaches the sheet."""

import pytest

from fight_or_flight.text.words import word
from tests.faults.foundry import Foundry, character, creature
from tests.table.conftest import Table
from tests.table.test_plans import first_choices, plans, spell

DOWN = {"hp": 0, "statuses": ["unconscious"], "speeds": {}, "normal_speeds": {"walk": 30}}
GRAPPLED = {"statuses": ["grappled"], "speeds": {}, "normal_speeds": {"walk": 30}}
DRAGON = {"size": "huge", "speeds": {"walk": 40, "fly": 80}, "creature_type": "dragon"}
RAISED = "the higher slot only adds to the roll"


def goblins(count, **facts):
    return [creature(f"goblin{n}", kind="goblin", kind_name="Goblin", **facts) for n in range(count)]


def item(name, **more):
    return {"id": name, "name": name, **more}


@pytest.fixture
def fight(tmp_path):
    """Each hero is a name, what is on its sheet, and its facts. All have slots of levels 1 to 3."""
    tables = []

    def fight(heroes, foes):
        foundry = Foundry([*(character(name, "ann", **facts) for name, _, facts in heroes), *foes])
        foundry.kits = {uuid: [] for uuid in foundry.actors} | {
            f"Actor.{name}": kit for name, kit, _ in heroes
        }
        for actor in foundry.actors.values():
            actor["pools"] |= {f"spell{n}": {"kind": "slot", "left": 2, "level": n} for n in (2, 3)}
        tables.append(Table(tmp_path, gms=("gm",), foundry=foundry))
        tables[0].do("open")
        return tables[0]

    yield fight
    tables[0].__exit__()


def hints(table):
    choices = table.prompt("hints")["choices"] if table.offered("hints") else []
    return {each["id"]: word([each["label"], *filter(None, [each.get("detail")])]) for each in choices}


def follow(table, plan):
    table.choose("plans", plan)
    table.choose("proposed", "accept_all")


@pytest.fixture
def one_down(fight):
    heroes = [("akra", [spell("Healing Word", 1)], {}), ("tor", [], DOWN), ("kesh", [], {}), ("vex", [], {})]
    return fight(heroes, goblins(6))


def test_a_plan_heals_the_fallen_on_the_sheet_and_undo_puts_them_down_again(one_down):
    table, tor = one_down, one_down.foundry.tokens["tor"]
    assert (table.chance, plans(table)) == (
        "26%",
        {"best": "Akra Healing Word at level 3 (gets Tor back up): 53%"},
    )
    table.choose("plans", "best")
    assert "The plan asks you for Healing Word (gets Tor back up): +3." in table.told("ann")
    table.choose("proposed", "accept_all")
    assert (table.chance, table.window["setup"]["down"], tor["hp"]) == ("53%", [], 0)
    assert not table.offered("partToken.tor")
    table.roll(20, 1)
    assert (tor["hp"], tor["statuses"], table.retreat.scene.members["Token.tor"].role) == (1, [], "runs")
    assert table.card["pairings"][0]["flight"]["modifier"] == "+1"
    table.choose("undo", "undo")
    assert (tor["hp"], tor["statuses"]) == (0, ["unconscious"])
    assert [each["op"] for each in table.foundry.journal if "mend" in each["op"]] == ["mend", "unmend"]


def test_undo_leaves_alone_one_who_has_been_healed_further_and_says_so(one_down):
    follow(one_down, "best")
    one_down.roll(1, 20)
    one_down.foundry.tokens["tor"]["hp"] = 9
    one_down.choose("undo", "undo")
    assert one_down.foundry.tokens["tor"]["hp"] == 9
    assert (
        "Tor’s earlier hit points and conditions could not be put back. Set them by hand." in one_down.notes
    )


def test_a_shared_actor_is_mended_by_hand(one_down):
    one_down.foundry.tokens["tor"]["shared"] = True
    one_down.settle()
    follow(one_down, "best")
    one_down.roll(1, 20)
    assert one_down.foundry.tokens["tor"]["hp"] == 0
    assert one_down.notes == [
        "Tor counted as healed or freed, but the sheet could not be changed. Do it by hand."
    ]


def test_healing_for_one_who_has_left_the_force_still_rolls_and_mends_nobody(one_down):
    follow(one_down, "best")
    one_down.do("move", creatures=["Token.tor"], to="aside")
    one_down.roll(10, 10)
    assert (one_down.retreat.outcome, one_down.foundry.tokens["tor"]["hp"]) == ("fight_success", 0)


def test_a_group_check_counts_neither_the_mended_nor_the_helpless(one_down):
    follow(one_down, "best")
    one_down.foundry.tokens["kesh"]["statuses"] = ["paralyzed"]
    one_down.set("retreat", "procedure", "group_check")
    one_down.choose("main", "declare")
    assert [each["name"] for each in one_down.window["group"]["characters"]] == ["Akra", "Vex"]


def test_a_mass_cure_gets_everyone_up_and_nobody_is_healed_twice(fight):
    heroes = [("akra", [spell("Mass Healing Word", 3)], {}), ("odo", [spell("Cure Wounds", 1)], {})]
    table = fight([*heroes, ("tor", [], DOWN), ("vex", [], DOWN)], goblins(6))
    assert plans(table)["best"] == "Akra Mass Healing Word (gets Tor, Vex back up): 53%"
    follow(table, "best")
    table.roll(10, 10)
    assert [table.foundry.tokens[name]["hp"] for name in ("tor", "vex")] == [1, 1]


def test_of_two_cures_that_give_as_much_the_one_that_gets_more_up_is_taken(fight):
    cleric = ("akra", [spell("Mass Healing Word", 2), spell("Heal", 3)], {})
    table = fight([cleric, ("tor", [], DOWN), ("vex", [], DOWN)], goblins(1))
    assert plans(table)["best"] == "Akra Mass Healing Word at level 3 (gets Tor, Vex back up): 81%"


def test_even_the_cheapest_plan_leaves_nobody_held_who_could_slip_free(fight):
    heroes = [("zanna", [spell("Misty Step", 2)], GRAPPLED), ("tor", [item("Bead of Force")], {})]
    table = fight([*heroes, ("kesh", [spell("Slow", 3)], {})], goblins(3))
    assert plans(table)["cheapest"] == "Zanna Misty Step (slips free); Tor Bead of Force: 70%"


def test_a_grappled_mage_steps_out_and_does_not_also_stay_behind(fight):
    mage = ("zanna", [spell("Fly", 3), spell("Misty Step", 2)], GRAPPLED | {"level": 9})
    table = fight([mage, ("tor", [], {"level": 6, "hp": 9}), ("kesh", [], {"level": 6})], goblins(9))
    assert hints(table)["free"] == "Break the grapple on Zanna, Zanna has Misty Step"
    table.choose("main", "ask")
    assert first_choices(table, "zanna") == ["Misty Step"]
    follow(table, "best")
    assert plans(table) == {"last_resort": "Kesh staying behind: 66%"}
    table.roll(10, 10)
    assert table.foundry.tokens["zanna"]["statuses"] == []


def test_no_plan_asks_twice_for_one_effect_or_for_what_is_only_offered_by_hand(fight):
    dust = [item("Dust of Disappearance"), item("Dust of Sneezing and Choking")]
    mage = [spell("Invisibility", 2), item("Wish", spell_level=9)]
    table = fight([("mira", dust, {}), ("tor", dust, {}), ("zanna", mage, {})], goblins(3))
    assert plans(table)["best"] in ("Mira Dust of Disappearance: 62%", "Tor Dust of Disappearance: 62%")
    follow(table, "best")
    assert plans(table) == {}
    table.player("ann", "partToken.zanna", "contribute")
    table.player("ann", "partToken.zanna", "pick", what="Wish|")
    assert table.chance == "91%"


@pytest.mark.parametrize(
    ("others", "plan"),
    [
        ([spell("Grease", 1)], f"Mira Grease at level 3 ({RAISED}): 62%"),
        ([], "Mira Slow (ends concentration on Bless): 62%"),
    ],
)
def test_a_caster_keeps_its_concentration_if_it_can(fight, others, plan):
    table = fight(
        [("mira", [spell("Slow", 3, concentration=True), *others], {"concentration": "Bless"})], goblins(1)
    )
    assert plans(table)["best"] == plan


def test_a_plan_knows_immunities_that_the_players_list_does_not(fight):
    kit = [spell("Fear", 3), spell("Web", 2)]
    table = fight([("mira", kit, {})], goblins(1, immunities=["frightened", "restrained"]))
    assert (plans(table), hints(table)) == ({}, {})
    table.choose("main", "ask")
    assert first_choices(table) == ["Fear", "Web"]


@pytest.mark.parametrize(
    ("foe", "found"),
    [
        ({}, {"frighten": "Frighten Goblin0, Mira has Fear", "restrain": "Restrain Goblin0, Mira has Web"}),
        ({"immunities": ["frightened"]}, {"restrain": "Restrain Goblin0, Mira has Web"}),
        ({"legendary_resistances": 1}, {}),
    ],
)
def test_a_hint_names_who_could_do_it_and_only_if_it_would_work(fight, foe, found):
    assert hints(fight([("mira", [spell("Fear", 3), spell("Web", 2)], {})], goblins(1, **foe))) == found


def test_what_a_foe_may_see_through_is_passed_over_or_else_marked(fight):
    table = fight(
        [("mira", [spell("Invisibility", 2), spell("Haste", 3)], {})], goblins(1, senses=["truesight"])
    )
    assert plans(table)["best"] == "Mira Haste: 62%"
    table.foundry.kits["Actor.mira"] = [spell("Invisibility", 2)]
    table.settle()
    assert (
        plans(table)["best"] == "Mira Invisibility at level 3 (the foe\u2019s senses may not be fooled): 62%"
    )


def test_turn_undead_comes_first_against_ghouls_and_counterspell_against_one_who_flees(fight):
    kit = [*(spell(name, 3) for name in ("Slow", "Haste", "Fear", "Counterspell")), item("Turn Undead")]
    table = fight([("mira", kit, {})], goblins(2, creature_type="undead"))
    table.choose("main", "ask")
    assert first_choices(table) == ["Turn Undead", "Slow", "Fear"]
    table.set("retreat", "fleeing", "enemies")
    assert first_choices(table)[0] == "Counterspell"


def test_one_who_is_asked_to_stay_is_told_the_odds_of_the_whole_plan(fight):
    heroes = [("mira", [spell("Slow", 3)], {}), ("tor", [], {"level": 9}), ("kesh", [spell("Fear", 3)], {})]
    table = fight(heroes, goblins(3))
    table.set("force", "adjustment", 13, "enemies")
    assert plans(table)["last_resort"] == "Mira Slow; Kesh Fear; Tor staying behind: 57%"
    table.choose("plans", "last_resort")
    assert "If everyone follows the plan, the party's chance to escape goes from 5% to 57%." in table.told(
        "ann"
    )


def test_a_leader_never_stays_for_its_minions(fight):
    table = fight([(name, [], {}) for name in "abcdefgh"], [creature("lich", cr=21), *goblins(2, cr=0.25)])
    table.set("retreat", "fleeing", "enemies")
    assert (table.chance, plans(table), hints(table)) == ("26%", {}, {})


def test_nothing_is_spent_for_a_point_or_two_and_even_odds_need_no_cheapest_plan(fight):
    table = fight([("mira", [spell("Slow", 3)], {}), ("tor", [item("Cunning Action")], {})], goblins(1))
    assert (table.chance, list(plans(table))) == ("70%", ["best"])
    table.set("force", "adjustment", 11, "party")
    assert (table.chance, plans(table)) == ("98%", {"best": "Tor Cunning Action: 99%"})


def test_alike_monsters_share_a_line(fight):
    table = fight([(name, [], {}) for name in "abc"], goblins(3))
    table.foundry.kits |= {f"Actor.goblin{n}": [item("Nimble Escape")] for n in range(3)}
    table.set("retreat", "fleeing", "enemies")
    assert plans(table) == {"best": "Goblin \xd73 Nimble Escape: 62%"}


def test_the_place_changes_the_odds_and_the_plans_and_the_scene_remembers_it(fight):
    kit = [spell("Fly", 3), spell("Grease", 1), spell("Slow", 3)]
    table = fight(
        [("mira", kit[:2], {}), ("tor", kit[:1], {}), ("kesh", [], {})], [creature("red", **DRAGON)]
    )
    assert (table.chance, hints(table)["cover"]) == ("3%", "Get under cover, where nothing can fly")
    assert "Grease" not in str(plans(table))
    table.choose("hints", "cover")
    assert (table.chance, plans(table), table.foundry.ground) == (
        "38%",
        {"best": f"Mira Grease at level 3 ({RAISED}): 53%"},
        {},
    )
    table.set("retreat", "underwater", True)
    table.set("retreat", "difficult_terrain", True)
    assert table.foundry.ground == {"place": "underwater", "difficult": True}
    assert not any("Grease" in each or "Fly" in each for each in plans(table).values())


def test_a_combat_starts_with_what_its_scene_remembers_and_a_typed_speed_stands(fight):
    table = fight([("mira", [], {})], [creature("red", **DRAGON)])
    table.foundry.ground = {"place": "underwater", "difficult": True}
    table.settle()
    setup = table.window["setup"]
    assert (setup["place"], setup["difficult_terrain"]) == ("underwater", True)
    assert [table.force(name)["creatures"][0]["speed"] for name in ("Party", "Enemies")] == [15, 40]
    table.set("creature", "speed", 50, "Token.mira")
    assert table.force("Party")["creatures"][0]["speed"] == 50


def test_a_rider_goes_no_faster_than_a_mount_that_cannot_fly_here(fight):
    griffon = creature("griffon", disposition="friendly", size="lg", speeds={"walk": 30, "fly": 80})
    table = fight([("mira", [], {})], [griffon, *goblins(1)])
    table.set("creature", "rides", "Token.griffon", "Token.mira")
    table.set("retreat", "enclosed", True)
    assert [each["speed"] for each in table.force("Party")["creatures"]] == [30, 30]


def test_a_spell_that_grows_with_its_slot_is_raised_before_one_that_does_not(fight):
    table = fight([("mira", [spell("Grease", 1), spell("Fog Cloud", 1)], {})], goblins(1))
    assert plans(table)["best"] == "Mira Fog Cloud at level 3: 62%"


def test_a_friend_is_healed_from_afar_if_that_costs_no_more(fight):
    cleric = ("akra", [spell("Cure Wounds", 1), spell("Healing Word", 1)], {})
    table = fight([cleric, ("tor", [], DOWN), ("kesh", [], {}), ("vex", [], {})], goblins(6))
    assert plans(table)["best"] == "Akra Healing Word at level 3 (gets Tor back up): 53%"


def test_what_stops_one_foe_is_passed_over_against_a_crowd(fight):
    table = fight([("mira", [spell("Hold Monster", 3), spell("Fear", 3)], {})], goblins(3))
    assert plans(table)["best"] == "Mira Fear: 38%"


def test_what_stops_one_foe_is_judged_by_the_strongest(fight):
    foes = [creature("lich", cr=21, legendary_resistances=3), *goblins(1, cr=0.25)]
    table = fight([("mira", [spell("Polymorph", 3)], {}), ("tor", [], {})], foes)
    assert plans(table)["best"] == "Mira Polymorph (the foe may shrug it off): 62%"


@pytest.mark.parametrize(
    ("name", "foe"),
    [
        ("Arcane Hand", {"size": "grg"}),
        ("Insect Plague", {"size": "grg"}),
        ("Caltrops", {"size": "huge"}),
        ("Spirit Guardians", {"speeds": {"fly": 30}}),
        ("Conjure Woodland Beings", {"speeds": {"fly": 30}}),
    ],
)
def test_nothing_is_asked_that_is_too_small_or_too_short_for_the_foe(fight, name, foe):
    table = fight([("mira", [item(name) if name == "Caltrops" else spell(name, 3)], {})], goblins(1))
    assert name in plans(table)["best"]
    table.foundry.tokens["goblin0"] |= foe
    table.settle()
    assert plans(table) == {}


@pytest.mark.parametrize(
    ("feature", "foe", "note"),
    [
        (spell("Suggestion", 3), {"intelligence": 5}, "(the foe may not understand)"),
        (spell("Pass without Trace", 3), {"senses": ["blindsight"]}, "senses may not be fooled)"),
        (item("Odd Sweet", speed="faster"), {}, "(a guess: check that it helps)"),
    ],
)
def test_a_plan_says_why_it_is_unsure(fight, feature, foe, note):
    assert note in plans(fight([("mira", [feature], {})], goblins(1, **foe)))["best"]


def test_a_blinded_caster_is_asked_for_nothing_that_it_must_aim_by_sight(fight):
    kit = [spell("Hold Monster", 3), spell("Fog Cloud", 1)]
    table = fight([("mira", kit, {"statuses": ["blinded"]})], goblins(1))
    assert plans(table)["best"] == "Mira Fog Cloud at level 3: 20%"


def test_a_foe_is_frightened_only_once(fight):
    heroes = [("mira", [item("Abjure Foes")], {}), ("tor", [item("Pipes of Haunting")], {})]
    assert plans(fight(heroes, goblins(2)))["best"] in ("Mira Abjure Foes: 57%", "Tor Pipes of Haunting: 57%")


def test_one_who_stays_behind_does_not_hold_a_friend_in_the_air(fight):
    heroes = [("mira", [spell("Fly", 3), spell("Fog Cloud", 1)], {"level": 9}), ("tor", [], {"level": 1})]
    table = fight([*heroes, ("kesh", [], {"level": 1})], goblins(3))
    table.set("force", "adjustment", 10, "enemies")
    assert plans(table)["last_resort"] == "Mira Fog Cloud at level 3, and staying behind: 57%"


def test_nobody_is_told_to_stay_while_spells_are_enough_or_for_next_to_no_hope(fight):
    table = fight([("mira", [], {}), ("tor", [], {"level": 5})], goblins(2))
    assert hints(table) == {"stay": "Tor stays behind"}
    table.foundry.kits["Actor.mira"] = [spell("Slow", 3)]
    table.settle()
    assert hints(table) == {}
    table.set("force", "adjustment", 20, "enemies")
    assert (table.chance, hints(table)) == ("0%", {})


def test_nobody_is_told_to_take_cover_from_a_ghost(fight):
    table = fight([("mira", [], {})], [creature("ghost", speeds={"fly": 40})])
    assert "cover" in hints(table)
    table.foundry.tokens["ghost"]["immunities"] = ["prone"]
    table.settle()
    assert "cover" not in hints(table)
