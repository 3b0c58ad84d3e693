"""Tries this round, and Fight criticals, through splits, merges, corrections and undo."""


def counts(table, name):
    return table.force(name)["attempts"], table.force(name)["criticals"]


def test_a_split_inherits_and_a_merge_takes_the_larger(table):
    table.do("open")
    table.roll(1, 20)
    table.do("open")
    table.do("move", creatures=["Token.tor"], to="new")
    assert counts(table, "Tor") == (1, 1)
    table.set("retreat", "fleeing", table.force("Tor")["id"])
    table.roll(9, 5)
    table.do("open")
    assert (counts(table, "Party"), counts(table, "Tor")) == ((1, 1), (2, 1))
    table.do("merge", force=table.force("Tor")["id"], into="party")
    assert counts(table, "Party") == (2, 1)
    table.choose("undo", "undo")
    assert counts(table, "Party") == (1, 1)


def test_later_tries_add_to_a_correction_and_a_new_round_clears_them(table):
    table.do("open")
    table.set("force", "attempts", 2, "party")
    table.set("force", "criticals", 1, "party")
    table.roll(5, 9)
    table.do("open")
    assert counts(table, "Party") == (3, 1)
    for _ in range(4):
        table.next_turn()
    assert counts(table, "Party") == (0, 1)
    table.set("force", "criticals", None, "party")
    assert counts(table, "Party") == (0, 0)


def test_undo_passes_back_from_card_to_card_and_each_shows_what_is_stored(table):
    def undoable():
        panels = table.tabs[0].panels.values()
        return [any(":undo" in prompt["id"] for prompt in panel["prompts"]) for panel in panels]

    for _ in range(3):
        table.do("open")
        table.roll(5, 9)
    assert undoable() == [False, False, True]
    for left in ([False, True, False], [True, False, False], [False, False, False]):
        table.choose("undo", "undo")
        assert undoable() == left
        table.do("open")
        assert undoable() == left
        table.do("leave")
    assert [panel["void"] for panel in table.tabs[0].panels.values()] == [True] * 3


def test_a_correction_means_the_same_after_an_earlier_retreat_is_undone(table):
    table.do("open")
    table.roll(1, 20)
    table.do("open")
    table.set("force", "criticals", 0, "party")
    table.set("force", "attempts", 3, "party")
    table.choose("undo", "undo")
    assert counts(table, "Party") == (3, 0)
    table.roll(1, 20)
    table.do("open")
    assert counts(table, "Party") == (4, 1)
    table.choose("undo", "undo")
    assert counts(table, "Party") == (3, 0)
