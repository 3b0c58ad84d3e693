"""The private look gives a real retreat's numbers, and leaves no trace."""

from itertools import count

import pytest

from fight_or_flight.text.words import word
from tests.faults.foundry import Foundry, character, creature
from tests.table.conftest import Table
from tests.table.test_plans import spell

SLOTS = {f"spell{level}": {"kind": "slot", "left": 2, "level": level} for level in (1, 2, 3)}
SPELLS = [spell("Web", 2), spell("Fog Cloud", 1), spell("Healing Word", 1)]
DRAGON = creature(
    "dragon", cr=17, size="huge", speeds={"walk": 40, "fly": 80}, legendary_actions=3, creature_type="dragon"
)
GOBLIN = creature("goblin", cr=0.25, size="sm")
ZOMBIE = creature("zombie", cr=0.25, speeds={"walk": 20})


def heroes(**mira):
    others = (character(name, "bob", hp=hp) for name, hp in (("tor", 20), ("kesh", 18), ("vex", 12)))
    return [character("mira", "ann", **mira), *others]


@pytest.fixture
def seat(tmp_path):
    """A GM with these creatures in a combat, or with no combat."""
    tables, folders = [], count()

    def seat(*cast):
        foundry = Foundry(list(cast))
        foundry.combat = foundry.combat if cast else None
        (folder := tmp_path / str(next(folders))).mkdir()
        tables.append(Table(folder, gms=("gm", "other"), foundry=foundry))
        return tables[-1]

    yield seat
    for table in tables:
        table.__exit__()


def ask(table, party, foes, *, kit=None, **more):
    """A foe may be a pair of a creature and its count. Mira has the kit."""
    pairs = [each if isinstance(each, tuple) else (each, 1) for each in foes]
    question = {
        "type": "ask_look",
        "world": table.foundry.world(),
        "party": [{"creature": each} for each in party],
        "foes": [{"creature": each, "count": heads} for each, heads in pairs],
        "kits": [kit or {"pools": SLOTS, "features": SPELLS}],
        "actors": {"Actor.mira": 0},
    }
    request = table.tabs[0].request(lambda: question | more)
    table.settle()
    return request.reply.get("look") or word(request.reply["reason"])


def real_retreat(seat, cast, slots):
    table = seat(*cast)
    table.foundry.actors["Actor.mira"]["pools"] = dict(slots)
    table.foundry.kits = {uuid: [] for uuid in table.foundry.actors} | {"Actor.mira": SPELLS}
    table.do("open")
    return table


def offered_plans(table):
    return table.prompt("plans")["choices"] if table.offered("plans") else []


def goblins(heads):
    return [creature(f"goblin{n}", name="Goblin", cr=0.25, size="sm") for n in range(heads)]


@pytest.mark.parametrize("state", ["now", "spent"])
def test_the_odds_and_plans_are_those_of_a_real_retreat(seat, state):
    party = heroes()
    look = ask(seat(), party, [(GOBLIN, 7)])[state]
    if state == "spent":
        party[3] |= {"hp": 0, "statuses": ["unconscious"]}
    real = real_retreat(seat, [*party, *goblins(7)], SLOTS if state == "now" else {})
    assert look["contest"]["contest"] == real.window["contest"]
    assert look["group_check"]["group"] == real.window["group"]
    assert look["contest"]["plans"] == [each for each in offered_plans(real) if each["id"] != "cheapest"]
    real.set("retreat", "procedure", "group_check")
    assert look["group_check"]["plans"] == offered_plans(real)[-1:]
    assert bool(look["contest"]["plans"]) == (state == "now")
    assert look["group_check"]["plans"]


def test_the_foes_odds_and_the_places_are_those_of_a_real_retreat(seat):
    look, real = ask(seat(), heroes(), [DRAGON]), real_retreat(seat, [*heroes(), DRAGON], SLOTS)
    real.set("retreat", "fleeing", "enemies")
    assert look["foes"]["contest"] == real.window["contest"]
    real.set("retreat", "fleeing", "party")
    real.foundry.ground = {"place": "enclosed"}
    real.do("open")
    enclosed = {each["name"]: each for each in look["places"]}["enclosed"]
    assert enclosed["escapes"]["contest"] == real.window["contest"]["escape"]
    assert enclosed["escapes"]["group_check"] == real.window["group"]["escape"]

    indoors = ask(seat(), heroes(), [DRAGON], ground={"place": "enclosed", "difficult": False})
    assert indoors["now"]["contest"]["escape"] == enclosed["escapes"]["contest"]
    back = {each["name"]: each for each in indoors["places"]}["enclosed"]
    assert (back["on"], back["place"]) == (True, "open")
    assert back["escapes"]["contest"] == look["now"]["contest"]["escape"]


def test_a_place_that_changes_nothing_gives_no_odds(seat):
    places = ask(seat(), heroes(), [GOBLIN])["places"]
    assert {each["name"]: each["escapes"] for each in places}["enclosed"] == {}


@pytest.mark.parametrize(
    ("foes", "level", "way_out", "text"),
    [
        ([ZOMBIE], 3, "always", "even when they are spent: 77%."),
        ([(ZOMBIE, 5)], 3, "in_time", "in time: 57% now, and at best 48% when spent."),
        ([(GOBLIN, 6)], 3, "planned", "it takes a plan: 53% now, and at best 26% when spent."),
        ([(GOBLIN, 12)], 9, "sacrifice", "only if someone stays behind: 77%."),
        ([(GOBLIN, 30)], 1, "other", "other procedure. Group check: >99% at best."),
        ([DRAGON], 3, "none", "no likely way out: 0% at best."),
    ],
)
def test_one_line_says_whether_there_is_a_way_out(seat, foes, level, way_out, text):
    verdict = ask(seat(), [each | {"level": level} for each in heroes()], foes)["verdict"]
    assert (verdict["way_out"], word(verdict["text"])[-len(text) :]) == (way_out, text)


def test_the_line_goes_by_the_tables_procedure_if_the_party_can_play_it(seat):
    table = seat()
    table.foundry.settings["procedure"] = "group_check"
    look = ask(table, heroes(), [(GOBLIN, 30)])
    assert (look["procedure"], look["verdict"]["way_out"]) == ("group_check", "always")
    look = ask(table, [creature("guard", cr=1)], [GOBLIN])
    assert (look["procedure"], look["now"]["group_check"]["escape"]) == ("contest", None)
    assert "needs a character" in word(look["now"]["group_check"]["notes"])


@pytest.mark.parametrize(
    ("party", "chosen", "down"),
    [
        (heroes(), None, "Token.vex"),
        (heroes(), "Token.tor", "Token.tor"),
        (heroes(), "Token.gone", "Token.vex"),
        ([*heroes(), creature("owl", hp=1, owners=["ann"], cr=0)], None, "Token.vex"),
        (heroes(hp=0), None, None),
        (heroes()[:1], None, None),
    ],
)
def test_the_frailest_character_is_down_unless_one_is_already_or_it_is_alone(seat, party, chosen, down):
    look = ask(seat(), party, [GOBLIN], down=chosen)
    running = [each["name"] for each in look["spent"]["group_check"]["group"]["characters"]]
    assert look["down"] == down
    assert running == [
        each["name"] for each in party if each["key"] != down and each["hp"] and "level" in each
    ]


def test_odds_that_rise_when_one_is_down_are_explained(seat):
    look = ask(seat(), heroes()[:3], [DRAGON])
    now, spent = (look[state]["group_check"] for state in ("now", "spent"))
    assert spent["escape"]["share"] > now["escape"]["share"]
    assert word(spent["notes"][-1]) == "This is higher only because whoever is down no longer counts."
    assert "higher" not in word(look["spent"]["contest"]["notes"])


@pytest.mark.parametrize(("recovery", "is_left"), [("turn", True), ("short_rest", False), ("never", False)])
def test_a_spent_party_keeps_only_what_comes_back_within_the_fight(seat, recovery, is_left):
    web = spell("Web", 2, needs_slot=False, costs=[{"pool": "uses", "amount": 1}])
    kit = {"pools": {"uses": {"kind": "uses", "left": 1, "recovery": recovery}}, "features": [web]}
    look = ask(seat(), heroes(), [GOBLIN], kit=kit)
    assert look["now"]["contest"]["plans"]
    assert bool(look["spent"]["contest"]["plans"]) == is_left


def test_a_foe_that_is_hidden_or_friendly_for_now_counts_like_any_other(seat):
    table = seat()
    waiting = GOBLIN | {"hidden": True, "disposition": "friendly"}
    assert ask(table, heroes(), [(waiting, 6)]) == ask(table, heroes(), [(GOBLIN, 6)])


def test_what_cannot_be_counted_is_said_once(seat):
    foes = [(GOBLIN | {"estimated": True}, 3), (creature("blur", summon=True), 2)]
    doubt = [word(each) for each in ask(seat(), heroes(), foes)["warnings"]]
    assert (len(doubt), doubt[0]) == (2, "Blur is not counted: a summon with no CR.")


def test_a_fight_that_cannot_be_had_is_refused(seat):
    table = seat()
    assert ask(table, heroes(), [GOBLIN | {"hp": 0}]) == "Nobody in Enemies is able to fight."
    assert ask(table, [], [GOBLIN]) == "Nobody in Party is able to fight."
    assert "2000" in ask(table, heroes(), [(GOBLIN, 1_999)]).replace(",", "")


def test_a_look_stores_nothing_and_answers_only_the_tab_that_asked(seat):
    table, heard = seat(*heroes(), GOBLIN), []
    table.do("open")
    stored = table.database.connection.total_changes
    table.inspect = lambda message: heard.append(message["type"])
    assert ask(table, heroes(), [DRAGON])["verdict"]
    assert (heard, table.database.connection.total_changes) == (["look"], stored)
