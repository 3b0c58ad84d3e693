"""Plans and hints in the window, and what players choose from."""

import pytest

from fight_or_flight.text.words import word
from tests.faults.foundry import FULL, creature


def spell(name, level, **more):
    identifier = name.lower().replace(" ", "-")
    return {
        "id": identifier,
        "identifier": identifier,
        "name": name,
        "spell_level": level,
        "needs_slot": True,
    } | more


@pytest.fixture
def table(sit):
    """Two heroes against three foes start at 38%."""
    table = sit(creature("wight", creature_type="undead"))
    table.foundry.actors["Actor.mira"]["pools"]["spell2"] = {"kind": "slot", "left": 1, "level": 2}
    table.foundry.actors["Actor.mira"]["pools"]["spell3"] = {"kind": "slot", "left": 1, "level": 3}
    table.foundry.kits = {
        "Actor.mira": [
            spell("Web", 2),
            spell("Hold Person", 2),
            spell("Detect Magic", 1),
            spell("Find Familiar", 1, activation="hour"),
            {"id": "trick", "name": "Odd Trick"},
        ],
        "Actor.tor": [spell("Fog Cloud", 1)],
    }
    table.do("open")
    return table


def plans(table):
    """Each plan as the GM reads it."""

    def line(step):
        return f"{word(step['names'])} {word(step['deed'])}" + f" ({word(step['notes'])})" * bool(
            step["notes"]
        )

    choices = table.prompt("plans")["choices"] if table.offered("plans") else []
    return {each["id"]: f"{'; '.join(map(line, each['steps']))}: {word(each['figure'])}" for each in choices}


def slots(table, name, level):
    return table.foundry.actors[f"Actor.{name}"]["pools"][f"spell{level}"]["left"]


def test_the_cheapest_plan_and_the_best_are_offered(table):
    assert plans(table) == {
        "cheapest": "Mira Web (last level 2 slot); Tor Fog Cloud: 53%",
        "best": "Mira Web at level 3 (the higher slot only adds to the roll, last level 3 slot); "
        "Tor Fog Cloud: 57%",
    }


def test_each_player_accepts_or_changes_their_share_and_nothing_is_spent_until_the_roll(table):
    table.choose("plans", "best")
    assert table.chance == "38%"
    assert table.told("ann")[-1] == "The plan asks you for Web: +3."
    table.player("ann", "partToken.mira", "accept_plan")
    assert "Mira offers Web." in table.told("bob")
    table.player("bob", "partToken.tor", "nothing")
    assert (table.chance, slots(table, "mira", 3)) == ("53%", 1)
    table.roll(10, 10)
    assert (slots(table, "mira", 3), slots(table, "tor", 1)) == (0, FULL)


def test_the_gm_can_accept_for_everyone(table):
    table.choose("plans", "best")
    assert word(table.prompt("proposed")["text"][0]) == "Waiting for Mira, Tor. If all accept: 57%."
    table.choose("proposed", "accept_all")
    assert table.chance == "57%"


def test_staying_behind_is_offered_only_when_spells_are_not_enough(table):
    table.set("force", "adjustment", 4, "enemies")
    assert plans(table)["last_resort"].endswith(
        "Mira Web at level 3, and staying behind "
        "(the higher slot only adds to the roll, last level 3 slot): 53%"
    )
    assert word(table.prompt("plans")["text"][0]) == "Spells and gear fall 3 short of 50%."
    table.set("force", "adjustment", 40, "enemies")
    assert plans(table) == {}
    assert word(table.prompt("plans")["text"][0]) == "Spells and gear fall 39 short of 50%."


def test_monsters_follow_a_plan_at_once(table):
    table.foundry.kits["Actor.ghoul"] = [spell("Fog Cloud", 1)]
    table.set("retreat", "fleeing", "enemies")
    before = table.window["contest"]["escape"]["share"]
    table.choose("plans", "best")
    assert table.window["contest"]["escape"]["share"] > before
    assert table.writer.players == {}


def test_a_player_sees_first_what_helps_each_once_with_a_choice_of_slot(table):
    table.choose("main", "ask")
    prompt = table.prompt("partToken.mira", "ann")
    assert [
        (word(each["label"]), word(each["figure"])) for each in prompt["choices"] if "figure" in each
    ] == [("Web", "+2")]
    assert [word(each["figure"]) for each in prompt["fields"][0]["options"]] == ["+2", "+3"]
    table.player("ann", "partToken.mira", "use0", use0="web|spell3")
    assert table.told("ann")[-1] == "Web: +3."


@pytest.mark.parametrize(
    ("what", "name", "suggested"), [("detect-magic|spell3", "Detect Magic", 3), ("trick|", "Odd Trick", None)]
)
def test_what_is_not_known_to_help_waits_for_the_gm_and_the_player_learns_its_fate(
    table, what, name, suggested
):
    table.choose("main", "ask")
    table.player("ann", "partToken.mira", "contribute")
    listed = [word(each["label"]) for each in table.prompt("partToken.mira", "ann")["fields"][0]["options"]]
    assert not any("Find Familiar" in each for each in listed)
    table.player("ann", "partToken.mira", "pick", what=what)
    assert (table.chance, table.prompt("partToken.mira")["fields"][0]["value"]) == ("38%", suggested)
    table.roll(10, 10)
    assert f"Mira offered {name}. It was not counted, and nothing was spent." in map(
        word, table.card["lines"]
    )
    assert slots(table, "mira", 3) == 1


def test_a_hint_is_a_button_that_gives_the_chance_on_it_and_can_be_taken_back(table):
    promised = next(
        word(each["figure"]) for each in table.prompt("hints")["choices"] if each["id"] == "restrain"
    )
    table.choose("hints", "restrain")
    assert table.chance == promised != "38%"
    table.choose("assumedrestrain", "take_back")
    assert table.chance == "38%"


def test_a_group_checks_plan_asks_players_to_give_up_their_defence(table):
    table.set("retreat", "procedure", "group_check")
    table.set("retreat", "dc", 19)
    assert plans(table)["cheapest"] == "Mira advantage in place of defence: 58%"
    table.choose("plans", "cheapest")
    table.choose("main", "declare")
    assert [table.told(user)[-1].startswith("The plan asks") for user in ("ann", "bob")] == [True, False]


def test_a_tables_own_switch_counts_once_it_is_on(table):
    rules = {"house_modifiers": [{"name": "Darkness", "value": -3, "applies_to": "pursuers"}]}
    table.foundry.settings = {"rules": rules}
    table.set("retreat", "switch", True, "Darkness")
    assert table.chance == "53%"
    table.roll(10, 10)
    table.foundry.settings = {}
    table.choose("cost", "apply")
    assert word(table.panel["contest"]["escape"]["percent"]) == "53%"


def first_choices(table, name="mira", user="ann"):
    choices = table.prompt(f"partToken.{name}", user)["choices"]
    return [word(each["label"]) for each in choices if "figure" in each]


@pytest.mark.parametrize(
    ("foes", "edition", "offered"),
    [
        ({"creature_type": "humanoid"}, 2014, ["Hold Person", "Command", "Net"]),
        ({"creature_type": "beast"}, 2014, ["Net"]),
        ({"creature_type": "beast"}, 2024, ["Command", "Net"]),
        ({"creature_type": "dragon", "size": "huge"}, 2024, ["Command"]),
        # Players cannot tell what someone with a name of their own really is.
        ({"creature_type": "humanoid", "kind_name": ""}, 2014, ["Command", "Net"]),
        ({"creature_type": "undead", "kind_name": ""}, 2014, ["Command", "Net"]),
    ],
)
def test_only_what_would_work_on_the_foes_as_players_know_them_comes_first(table, foes, edition, offered):
    table.foundry.settings = {"edition": edition}
    table.foundry.kits["Actor.mira"] = [
        spell("Hold Person", 2),
        spell("Command", 1),
        {"id": "net", "name": "Net"},
    ]
    for name in ("ghoul", "ghast", "wight"):
        table.foundry.tokens[name] |= {"kind_name": "Foe"} | foes
    table.choose("main", "ask")
    assert first_choices(table) == offered


def test_what_would_not_work_on_these_foes_waits_for_the_gm(table):
    table.choose("main", "ask")
    table.player("ann", "partToken.mira", "contribute")
    table.player("ann", "partToken.mira", "pick", what="hold-person|spell2")
    assert (table.chance, table.told("ann")[-1]) == ("38%", "Hold Person: waiting for the GM to allow it.")


def test_those_who_give_chase_are_not_offered_ways_to_hide(table):
    table.set("retreat", "fleeing", "enemies")
    table.choose("main", "ask")
    assert (first_choices(table), first_choices(table, "tor", "bob")) == (["Web"], [])


def test_a_spell_at_its_own_level_is_preferred_to_one_that_is_upcast(table):
    table.foundry.actors["Actor.tor"]["pools"]["spell3"] = {"kind": "slot", "left": 1, "level": 3}
    table.foundry.kits["Actor.tor"] = [spell("Slow", 3)]
    table.settle()
    assert plans(table)["cheapest"] == "Tor Slow (last level 3 slot): 53%"


@pytest.mark.parametrize("hidden", [False, True], ids=["ridden", "hidden"])
def test_the_last_resort_leaves_behind_neither_a_mount_nor_an_unseen_ally(table, hidden):
    table.foundry.add(creature("griffon", disposition="friendly", cr=9, hidden=hidden))
    table.set("creature", "rides", None if hidden else "Token.griffon", "Token.tor")
    table.set("force", "adjustment", 6, "enemies")
    assert [step.split()[0] for step in plans(table)["last_resort"].split("; ") if "staying" in step] == [
        "Mira"
    ]


def test_a_hint_that_was_followed_can_be_seen_and_taken_back_under_the_other_procedure(table):
    table.foundry.tokens["ghoul"]["speeds"] = {"walk": 90}
    table.settle()
    before = table.window["group"]["dc"]
    table.choose("hints", "restrain")
    table.set("retreat", "procedure", "group_check")
    assert word(table.prompt("assumed")["text"][0]) == "Counted as done: Restrain Ghoul."
    assert table.window["group"]["dc"] < before
    table.choose("assumed", "take_back")
    assert table.window["group"]["dc"] == before


def test_a_plan_is_taken_back_when_others_flee(table):
    table.choose("plans", "best")
    table.set("retreat", "fleeing", "enemies")
    assert table.told("ann")[-1] == "What do you do to help?"


def test_an_offer_that_can_no_longer_be_made_is_not_said_to_wait_for_the_gm(table):
    table.choose("main", "ask")
    table.player("ann", "partToken.mira", "use0")
    table.foundry.tokens["mira"]["statuses"] = ["stunned"]
    table.settle()
    assert not any("Mira offers" in line for line in table.told("bob"))
