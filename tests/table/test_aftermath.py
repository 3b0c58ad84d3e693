import pytest

from tests.faults.foundry import character, creature

COPIES = [
    creature(id_, key=f"Combat.fight.Combatant.{id_}", actor="Actor.goblin", shared=True)
    for id_ in ("gob", "lin")
]


@pytest.mark.parametrize(("fight", "what"), [(10, "again"), (12, "turn")])
def test_trying_again_and_ending_the_turn_last_only_for_that_turn(table, fight, what):
    table.do("open")
    table.roll(10, fight)
    assert table.offered(what)
    table.next_turn()
    assert not table.offered(what)


def test_an_empty_cost_is_refused_and_stays_open(table):
    table.do("open")
    table.roll(12, 10)
    assert table.refusal("cost", "apply", cost="note") == "Fill this in first: Note on the card."
    assert table.refusal("cost", "apply", cost="members").startswith("Pick who is captured")
    assert table.offered("cost")


def test_one_of_several_tokenless_copies_is_killed_without_touching_their_actor(sit):
    table = sit(*COPIES)
    table.do("open")
    table.set("retreat", "fleeing", "enemies")
    table.roll(12, 12)
    table.choose("cost", "apply", cost="members", fate1="killed", fate2="killed")
    assert [each["actor"] for each in table.foundry.journal if each["op"] == "add_dead"] == ["Actor.ghast"]
    assert table.notes == ["Mark Gob as dead by hand: its actor stands for other creatures too."]
    table.choose("undo", "undo")
    assert table.notes == ["If you marked Gob as dead, take that off by hand."]


def test_undo_lists_what_was_deducted_by_hand(table):
    table.do("open")
    table.do("take_part", creature="Token.tor", choice="contribute")
    table.choose("part", "pick", what="other", feature="Potion", bonus=1)
    table.roll(2, 9)
    assert table.notes == ["Deduct the cost of Tor’s Potion by hand."]
    table.choose("undo", "undo")
    assert table.notes == ["If you deducted the cost of Tor’s Potion, give it back by hand."]


def test_undo_lists_hit_dice_that_were_deducted_by_hand(sit):
    table = sit(*COPIES)
    table.do("open")
    table.set("retreat", "fleeing", "enemies")
    table.roll(12, 12)
    table.choose("cost", "apply", cost="hit_dice", hit_dice=1)
    table.choose("undo", "undo")
    assert table.notes == ["If you deducted hit dice from Gob, Lin, give them back by hand."]


@pytest.mark.parametrize(
    ("op", "note"),
    [
        ("add_defence", "If you gave Mira the Retreating effect, delete it by hand."),
        ("end_turn", "If you ended the turn by hand, go back to it yourself."),
    ],
)
def test_undo_lists_what_foundry_refused_and_the_gm_did_instead(table, op, note):
    setattr(table.foundry, f"_{op}", lambda **_: {"status": "refused", "detail": "No."})
    if op == "end_turn":
        table.do("open")
        table.roll(10, 12)
        table.choose("turn", "end_turn")
    else:
        table.declare()
        table.choose("main", "keep_all")
        for index in range(2):
            table.choose(f"check{index}", "typed", total=20)
    table.choose("undo", "undo")
    assert note in table.notes


def test_closing_the_window_keeps_who_is_carried(sit):
    table = sit(character("pip", "bob", hp=0))
    table.do("open")
    table.set("creature", "carrier", "", "Token.pip")
    table.do("leave")
    table.do("open")
    assert table.window["setup"]["down"] == [{"key": "Token.pip", "name": "Pip", "carrier": None}]
