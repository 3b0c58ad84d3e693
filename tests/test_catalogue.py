"""One catalogue words everything, for Foundry and the terminal."""

import re

from fight_or_flight.bundle import FOLDER
from fight_or_flight.rules.phrase import say
from fight_or_flight.text.words import catalogue, word

SOURCES = [
    *FOLDER.parent.glob("bridge/**/*.py"),
    *FOLDER.glob("scripts/**/*.mjs"),
    *FOLDER.glob("templates/*.hbs"),
]
TEXT = "\n".join(path.read_text(encoding="utf-8") for path in SOURCES)


def test_every_key_that_is_written_out_is_in_the_catalogue():
    written = re.findall(r"""(?:\bsay\(\s*|fofSay )["']([a-z_]+\.[\w.]+)["']|["']FOF\.([\w.]+)["']""", TEXT)
    keys = {key for pair in written for key in pair if key} - {"self_test.status"}
    assert len(keys) > 250
    assert keys - catalogue().keys() == set()


def test_no_key_is_the_start_of_another_which_foundry_would_nest_over_it():
    keys = catalogue().keys()
    assert {key.rpartition(".")[0] for key in keys} & keys == set()


def test_a_list_counts_repeats_and_is_cut():
    assert word(["Ghoul", "Mira", "Ghoul"]) == "Ghoul ×2, Mira"
    assert word(list("ABCDEFG")) == "A, B, C, D, E, F, G"
    assert word(list("ABCDEFGH")) == "A, B, C, D, E, F, and 2 more"


def test_braces_in_a_name_stay_text():
    assert word(say("card.giver", names=["{names} {0.__class__}"])) == "{names} {0.__class__} gave the order."
