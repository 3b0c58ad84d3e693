"""Change any secret, and all that reaches a player stays the same, but for what the result reveals."""

import json
import random
import re

import pytest

from fight_or_flight.rules import contest
from fight_or_flight.rules.modifiers import Modifier, Shown, modifiers
from fight_or_flight.rules.outcomes import outcome
from fight_or_flight.rules.phrase import say
from fight_or_flight.text.words import word
from tests.faults.foundry import Foundry, character, creature
from tests.sampling import FULL
from tests.table.conftest import Table
from tests.table.test_sides import new_force, opponents, tokens

NOBODY = {"secrets": {"enemy_modifiers": "none"}}


def test_a_traitor_in_the_partys_force_keeps_its_numbers_from_a_hero_who_flees_it(sit):
    table = sit(creature("spy", disposition="friendly", statuses=["frightened"]))
    table.foundry.settings = NOBODY
    table.do("open")
    hero = new_force(table, "mira")
    table.do("move", creatures=tokens("tor"), to="aside")
    table.set("retreat", "fleeing", hero)
    table.set("force", "opposes", True, f"party>{hero}")
    table.set("force", "adjustment", 7, "party")
    table.roll(10, 9, 9)
    fights = [pairing["fight"] for pairing in table.card["pairings"]]
    assert [(each["rows"], each["modifier"]) for each in fights] == [([], None)] * 2


@pytest.mark.parametrize(
    ("declared", "rows", "total"),
    [
        ({}, [], None),
        ({"shown": Shown(label=True)}, [("Curse", "?", "")], None),
        ({"shown": Shown(label=True, value="always")}, [("Curse", "-3", "")], "-3"),
        ({"shown": Shown(label=True, value="always", reason=True)}, [("Curse", "-3", "A hag's")], "-3"),
    ],
)
def test_a_new_modifier_shows_players_only_what_it_declares(table, monkeypatch, declared, rows, total):
    def with_a_curse(own, other, encounter, *, fleeing):
        found = modifiers(own, other, encounter, fleeing=fleeing)
        if fleeing:
            reason = say("plain", text="A hag's")
            found.house.append(Modifier("curse", -3, reason, house_name="Curse", **declared))
        return found

    monkeypatch.setattr(contest, "modifiers", with_a_curse)
    table.foundry.settings = {"secrets": {"enemy_modifiers": "each", "odds": True}}
    table.do("open")
    table.choose("main", "ask")
    view = table.writer.players["ann"]
    assert table.window["contest"]["pairings"][0]["flight"]["total"] == -3
    assert ("chance" in view, "Curse" in json.dumps(view)) == (total is not None, bool(rows))
    table.roll(10, 9)
    flight = table.card["pairings"][0]["flight"]
    assert [(word(row["label"]), row["value"], word(row.get("reason", ""))) for row in flight["rows"]] == rows
    assert flight["modifier"] == total


def test_a_boss_who_flees_with_hostages_is_still_the_foe(sit):
    table = sit(*(creature(name, disposition="friendly") for name in ("maid", "cook")))
    table.foundry.settings = NOBODY
    table.do("open")
    boss = new_force(table, "ghoul", "maid", "cook")
    table.set("retreat", "fleeing", boss)
    table.set("force", "adjustment", 7, boss)
    assert opponents(table) == ["Party"]
    table.roll(10, 9)
    flight = table.card["pairings"][0]["flight"]
    assert (flight["rows"], flight["modifier"]) == ([], None)


def test_a_hidden_force_that_flees_has_a_card_that_says_nothing(sit):
    table = sit(creature("dragon", hidden=True, speeds={"walk": 100}))
    table.do("open")
    table.set("retreat", "fleeing", new_force(table, "dragon"))
    table.set("retreat", "roller", "ann")
    table.choose("main", "ask")
    assert table.writer.players == {}
    table.roll(17, 9)
    assert table.retreat.escaped
    card = table.card
    assert (card["private"], card["pairings"], card["rolls"], card["lines"]) == (True, [], [], [])


def test_foes_who_are_all_hidden_do_not_show_in_the_partys_own_numbers(sit):
    table = sit(*(creature(f"bat{n}", speeds={"fly": 5}, hidden=True) for n in range(6)))
    for name in ("ghoul", "ghast"):
        table.foundry.tokens[name]["hidden"] = True
    table.do("open")
    assert table.window["contest"]["pairings"][0]["flight"]["total"] == -13
    table.roll(15, 9)
    flight = table.card["pairings"][0]["flight"]
    assert (flight["rows"], flight["total"]) == ([], 15)


def test_when_the_unseen_change_the_outcome_the_enemys_total_takes_the_difference(sit):
    table = sit(*(creature(f"bat{n}", hidden=True) for n in range(2)))
    table.foundry.settings = {"secrets": {"enemy_modifiers": "each"}}
    table.do("open")
    table.roll(12, 9)
    [pairing] = table.card["pairings"]
    assert (word(table.card["headline"]), pairing["flight"]["total"]) == ("Stopped", 12)
    assert (pairing["fight"]["total"], [row["value"] for row in pairing["fight"]["rows"]]) == (14, ["+5"])
    assert "unseen" not in str([word(line) for line in table.card["lines"]])


@pytest.mark.parametrize("seed", range(300 if FULL else 30))
def test_the_sums_on_a_card_give_its_outcome_and_the_partys_own_never_move(sit, seed):
    rng = random.Random(seed)
    hidden = [
        creature(
            f"bat{n}",
            hidden=True,
            disposition=rng.choice(["hostile", "friendly"]),
            size=rng.choice(["med", "huge"]),
            statuses=rng.choice([[], ["frightened"]]),
        )
        for n in range(rng.randint(1, 5))
    ]
    table, fleeing = sit(creature("dragon", hidden=True), *hidden), rng.choice(["party", "enemies"])
    critical = rng.choice(["margin", "natural_20", "either"])
    table.foundry.settings = {"secrets": {"enemy_modifiers": "each"}, "rules": {"critical": critical}}
    table.do("open")
    if rng.random() < 0.5:
        new_force(table, "dragon")
    table.set("retreat", "fleeing", fleeing)
    table.roll(*(rng.choice([20, rng.randint(1, 20), rng.randint(8, 12)]) for _ in range(3)))
    rules, [pairing] = table.retreat.scene.encounter.settings, table.card["pairings"]
    flight, fight = pairing["flight"], pairing["fight"]
    for side in (flight, fight):
        assert side["total"] == side["dice"][0] + sum(int(row["value"]) for row in side["rows"])
    lead = int(flight["modifier"]) - int(fight["modifier"])
    assert (rules.critical, int((flight if fleeing == "party" else fight)["modifier"])) == (critical, 0)
    assert outcome(flight["dice"][0], fight["dice"][0], lead, rules) == table.retreat.outcome


@pytest.mark.parametrize("critical", ["natural_20", "either"])
@pytest.mark.parametrize("fleeing", ["party", "enemies"])
@pytest.mark.parametrize("faces", [(15, 3, 20), (19, 20, 19), (20, 20, 19), (12, 20, 20)])
def test_a_hidden_forces_natural_20_or_lack_of_one_is_explained(sit, critical, fleeing, faces):
    table = sit(creature("dragon", hidden=True))
    table.foundry.settings = {"secrets": {"enemy_modifiers": "each"}, "rules": {"critical": critical}}
    table.do("open")
    dragon = new_force(table, "dragon")
    table.set("retreat", "fleeing", fleeing)
    table.set("force", "opposes", True, f"{dragon}>{fleeing}")
    table.set("force", "adjustment", 3, fleeing)
    table.set("force", "adjustment", 12, dragon)
    table.roll(*faces)
    [pairing] = table.card["pairings"]
    flight, fight = pairing["flight"], pairing["fight"]
    lead, rules = int(flight["modifier"]) - int(fight["modifier"]), table.retreat.scene.encounter.settings
    assert outcome(flight["dice"][0], fight["dice"][0], lead, rules) == table.retreat.outcome


def test_a_die_that_a_player_has_cast_is_shown_as_it_fell(sit):
    table = sit(creature("dragon", hidden=True))
    table.foundry.settings = {"secrets": {"enemy_modifiers": "each"}, "rules": {"critical": "natural_20"}}
    table.do("open")
    dragon = new_force(table, "dragon")
    table.set("retreat", "fleeing", "enemies")
    table.set("force", "opposes", True, f"{dragon}>enemies")
    table.set("retreat", "roller", "ann")
    table.roll(10, 3, 20)
    table.player("ann", "die1", "roll")
    assert (table.retreat.outcome, table.card["pairings"][0]["fight"]["dice"]) == ("fight_critical", [3])


@pytest.mark.parametrize(("before", "after"), [("gm", "public"), ("public", "gm")])
def test_a_die_that_a_player_is_told_is_private_stays_off_the_card(table, before, after):
    table.foundry.settings = {"secrets": {"dice": before}}
    table.do("open")
    table.set("retreat", "roller", "ann")
    table.roll(15, 9)
    table.foundry.settings = {"secrets": {"dice": after}}
    table.settle()
    assert table.prompt("die0", "ann")["choices"][0]["roll"]["private"]
    table.player("ann", "die0", "roll")
    assert (table.card["pairings"][0]["flight"]["dice"], table.card["rolls"]) == ([], [])


@pytest.mark.parametrize(("kinds", "told"), [(True, "two goblins"), (False, "two small humanoids")])
def test_a_foe_whose_name_is_hidden_is_called_what_players_see(tmp_path, kinds, told):
    goblin = {"kind_name": "Goblin", "creature_type": "humanoid", "size": "sm", "name_hidden": True}
    cast = [character("mira", "ann"), *(creature(id_, **goblin) for id_ in ("snik", "grub"))]
    with Table(
        tmp_path, gms=("gm",), foundry=Foundry([*cast, creature("boss", **goblin, hidden=True)])
    ) as table:
        table.foundry.settings = {"secrets": {"kinds": kinds}}
        table.do("open")
        table.choose("main", "ask")
        assert table.told("ann")[0] == f"You are running from {told}."


def test_a_lone_foes_kind_may_be_its_name_and_is_not_told(sit):
    villain = {"kind_name": "Lady Vane", "creature_type": "undead", "name_hidden": True}
    table = sit(creature("vane", **villain), creature("double", **villain, hidden=True))
    for number, name in enumerate(("ghoul", "ghast"), 1):
        table.foundry.tokens[name]["name"] = f"Ghoul {number}"
    table.do("open")
    table.choose("main", "ask")
    assert table.told("ann")[0] == "You are running from two Ghouls and a medium-sized undead creature."


class Overheard(Table):
    """Keeps each thing that a player's browser is given."""

    def __init__(self, *args, **options):
        self.heard = []
        super().__init__(*args, **options)

    def settle(self):
        super().settle()
        now = json.dumps([self.writer.players, [each["card"] for each in self.foundry.messages.values()]])
        self.heard += [now] * (self.heard[-1:] != [now])


@pytest.mark.parametrize("ending", ["roll", "surrender"])
@pytest.mark.parametrize(
    ("title", "runners", "disposition"),
    [("Enemies", ("ghoul", "ghast"), "hostile"), ("Party", ("mira", "tor", "guide"), "friendly")],
)
def test_a_rout_that_leaves_only_the_hidden_behind_looks_like_its_whole_force(
    tmp_path, title, runners, disposition, ending
):
    def heard(*unseen):
        cast = [character("mira", "ann"), character("tor", "bob"), creature("guide", disposition="friendly")]
        cast += [creature("ghoul"), creature("ghast"), *unseen]
        (folder := tmp_path / str(len(unseen))).mkdir()
        with Overheard(folder, gms=("gm",), foundry=Foundry(cast)) as table:
            table.do("open")
            table.do("move", creatures=tokens(*runners), to="rout")
            table.choose("main", "ask")
            if ending == "roll":
                table.roll(18, 3)
            else:
                table.choose("surrender", "surrender")
                for user in ("ann", "bob") if title == "Party" else ():
                    table.player(user, "consent", "agree")
            assert title in word(table.card["title"])
            return [re.sub(r"[0-9a-f]{16}", "id", each) for each in table.heard]

    assert heard(creature("lurker", hidden=True, disposition=disposition)) == heard()


@pytest.mark.parametrize("twist", ["turncoats", "change of side", "second flight"])
def test_such_a_rout_still_looks_like_its_whole_force_after_a_twist(tmp_path, twist):
    def heard(*unseen):
        cast = [character("mira", "ann"), creature("ghoul"), creature("ghast"), *unseen]
        (folder := tmp_path / str(len(unseen))).mkdir()
        with Overheard(folder, gms=("gm",), foundry=Foundry(cast)) as table:
            table.do("open")
            if twist == "turncoats":  # A rout of these would be taken for prisoners who bolt.
                table.set("force", "side", "party", "enemies")
                table.set("force", "side", "third", "party")
            table.do("move", creatures=tokens("ghoul", "ghast"), to="rout")
            if twist == "change of side":
                table.set("force", "side", "third", table.window["setup"]["fleeing"])
            if twist == "second flight":
                table.roll(20, 1)
                assert table.retreat.escaped
                table.do("open")
                table.set("retreat", "giver", "Token.ghoul")
            table.choose("main", "ask")
            table.roll(18, 3, 3)
            assert "Enemies" in word(table.card["title"])
            return [re.sub(r"[0-9a-f]{16}", "id", each) for each in table.heard]

    assert heard(creature("lurker", hidden=True)) == heard()


def test_a_rout_that_was_seen_to_leave_others_keeps_its_name_once_they_are_gone(table):
    table.do("open")
    table.do("move", creatures=tokens("ghoul"), to="rout")
    table.roll(20, 1)
    assert table.retreat.escaped
    table.do("open")
    table.do("move", creatures=tokens("ghast"), to="aside")
    table.set("retreat", "giver", "Token.ghoul")
    table.roll(18, 3)
    assert word(table.card["title"]) == "Retreat: Ghoul"


def test_a_prisoner_who_bolts_from_a_hidden_hero_does_not_pass_for_the_party(tmp_path):
    cast = [character("mira", "ann") | {"hidden": True}, creature("ghoul")]
    with Table(tmp_path, gms=("gm",), foundry=Foundry(cast)) as table:
        table.do("open")
        table.do("move", creatures=tokens("ghoul"), to="party")
        table.do("move", creatures=tokens("ghoul"), to="rout")
        table.roll(18, 3)
        assert (word(table.retreat.scene.fleeing.title), table.retreat.scene.fleeing.side) == (
            "Ghoul",
            "foes",
        )


def cast_of(public, secret):
    """`public` settles what players can see, and `secret` all that they cannot."""

    def foe(id_, **facts):
        most = secret.randint(10, 300)
        stats = {"cr": secret.choice([0, 0.5, 4, 20]), "max_hp": most, "hp": secret.randint(1, most)}
        stats["immunities"] = secret.choice([[], ["frightened"]])
        stats["senses"] = secret.choice([[], ["truesight"]])
        named = {"name": f"Secret {secret.random()}", "name_hidden": True}
        return creature(id_, **stats | named | {"legendary_resistances": secret.randint(0, 3)} | facts)

    def looks(rng):
        return {
            "size": rng.choice(["sm", "med", "huge"]),
            "colossal": rng.random() < 0.1,
            "speeds": rng.choice([{"walk": 20}, {"walk": 50}, {"fly": 80}]),
            "statuses": rng.choice([[], [], ["frightened"], ["blinded"]]),
        }

    seen = [character("mira", "ann", **looks(public)), character("tor", "bob"), character("pip", "bob", hp=0)]
    seen += [foe("prisoner", disposition="friendly")]
    seen += [foe("corpse", hp=0, defeated=True, owners=["ann", "bob"], owned_by_all=True)]
    seen += [foe(f"foe{n}", **looks(public)) for n in range(public.randint(0, 3))]
    unseen = [foe("lurker", hidden=True, **looks(secret))]
    for n in range(secret.randint(0, 5)):
        side = secret.choice(["hostile", "hostile", "friendly"])
        unseen.append(foe(f"hidden{n}", hidden=True, disposition=side, **looks(secret)))
    if secret.random() < 0.5:
        unseen.append(foe("dying", hidden=True, disposition="friendly", hp=0, statuses=["unconscious"]))
    return seen + unseen


def play(table, public, secret):
    """The GM's own modifier settles the outcome, whatever the secrets are."""
    foes_flee = "foe0" in table.foundry.tokens and public.random() < 0.4
    shown = {
        "odds": public.random() < 0.5,
        "dice": public.choice(["public", "gm", "blind"]),
        "enemy_modifiers": public.choice(["none", "total", "each"]),
        "kinds": public.random() < 0.5,
    }
    table.foundry.settings = {"secrets": shown}
    # Where the settings show the foes' numbers, or odds made from them, the GM's modifiers are no secret.
    numbers = public if shown["odds"] or shown["enemy_modifiers"] != "none" else secret
    spells = public.choice([["Slow"], ["Slow", "Invisibility", "Fear", "Healing Word", "Calm Emotions"]])
    table.foundry.kits = {
        "Actor.mira": [{"id": name, "name": name, "spell_level": 1, "needs_slot": True} for name in spells]
    }
    table.do("open")
    table.set("force", "adjustment", public.choice([-1, 1]) * numbers.randint(200, 300), "enemies")
    table.set("force", "adjustment_label", f"Secret {secret.random()}", "enemies")
    table.set("force", "speed", numbers.randint(-9, 9), "enemies")
    table.set("force", "adjustment", 1, "party")
    table.set("force", "adjustment_label", "A head start", "party")
    if public.random() < 0.25 and not foes_flee:
        table.set("retreat", "procedure", "group_check")
        table.set("retreat", "dc", secret.randint(14, 25))
        table.choose("main", "declare")
        table.player("ann", "runner0", "forgo")
        table.choose("main", "keep_all")
        table.player("ann", "check0", "roll")
        table.choose("check1", "typed", total=1)
        table.player("ann", "decision", "loss")
        table.choose(
            "loss", "save", loss_title=f"Secret {secret.random()}", loss_note=f"Secret {secret.random()}"
        )
        return
    table.set("retreat", "fleeing", "enemies" if foes_flee else "party")
    table.choose("main", "ask")
    table.player("ann", "partToken.mira", "use0")
    if not foes_flee:
        table.player("bob", "partToken.tor", "volunteer")
        table.player("bob", "partToken.tor", public.choice(["stay", "back"]))
        table.do("take_part", creature="Token.prisoner", choice=public.choice(["stay", "run"]))
    table.roll(public.randint(1, 20), public.randint(1, 20), public.randint(1, 20))


def give_up(table, public, secret):
    """The foes' morale is secret too: what would break them, the DC, and the save."""
    table.foundry.settings = {"cue": True, "rules": {"morale": {"dc": secret.randint(5, 20)}}}
    for token in table.foundry.tokens.values():
        token["flees"] = {"at_once": True, "hp": secret.randint(0, 300), "ally": f"Secret {secret.random()}"}
    table.dice = {"save": secret.randint(1, 20)}
    table.settle()
    table.choose("cue", "save")
    if "foe0" in table.foundry.tokens and public.random() < 0.6:
        table.choose("cue", "they_surrender")
    else:
        table.choose("cue", "dismiss")
        table.do("open")
        table.choose("surrender", "surrender")
        for user, answer in (("bob", "resist"), ("ann", "agree"), ("bob", "agree")):
            table.player(user, "consent", answer)
        table.choose("fates", "apply")
    table.choose("undo", "undo")


def play_with_mixed_sides(table, public, secret):
    """A traitor flees from the Party, alone or with a hostage, in a rout or in a Force of its own."""
    table.foundry.settings = {"secrets": {"enemy_modifiers": "none"}}
    table.do("open")
    runners = ["prisoner", *["tor"] * public.randint(0, 1)]
    if public.random() < 0.5:
        table.do("move", creatures=tokens(*runners), to="rout")
    else:
        force = new_force(table, runners[-1])
        table.do("move", creatures=tokens(*runners, *["lurker"] * secret.randint(0, 1)), to=force)
        table.set("retreat", "fleeing", force)
    force = table.window["setup"]["fleeing"]
    table.set("force", "opposes", True, f"party>{force}")
    table.set("force", "opposes", False, f"enemies>{force}")
    table.set("creature", "frightened", secret.random() < 0.5, "Token.prisoner")
    table.set("force", "adjustment", public.choice([-1, 1]) * secret.randint(200, 300), force)
    table.set("force", "adjustment_label", f"Secret {secret.random()}", force)
    table.choose("main", "ask")
    table.player("ann", "vote", "stop")
    table.roll(public.randint(1, 20), public.randint(1, 20))


def play_until_the_heroes_drop(table, public, secret):
    """A hero who runs alone keeps its numbers, and is told the same on dropping, whoever hides beside it."""
    table.do("open")
    force = new_force(table, "mira")
    # That somebody opposes is no secret, since the dice are rolled. So the last foe stays where it is.
    beside = ["lurker"] * secret.randint(0, "foe0" in table.foundry.tokens)
    table.do("move", creatures=tokens("mira", *beside), to=force)
    table.set("retreat", "fleeing", force)
    table.set("force", "adjustment", 200, force)
    table.choose("main", "ask")
    for hp in (0, 20):
        table.foundry.tokens["mira"]["hp"] = hp
        table.settle()
    table.roll(public.randint(1, 19), public.randint(1, 20))


def leave_loose_ends(table, public, secret):
    """What a roll table gives, a creature's resistances and worth, and the GM's notes are all secret."""
    table.foundry.settings = {
        "rules": {"critical": "natural_20"},
        "tables": {"t": f"Secret {secret.random()}"},
    }
    for token in table.foundry.tokens.values():
        token["xp"] = secret.randint(10, 5000)
        table.foundry.actors[token["actor"]]["resists"] = secret.choice([[], ["fire"]])
    fleeing = "enemies" if "foe0" in table.foundry.tokens and public.random() < 0.3 else "party"
    table.do("open")
    table.set("retreat", "fleeing", fleeing)
    table.set("creature", "carrier", "", "Token.pip")
    table.set("force", "adjustment", 200, fleeing)
    table.foundry.settings["secrets"] = {"enemy_modifiers": "none"}
    table.roll(10, 10)
    table.dice["thrown"] = {"total": 7, "drawn": [f"Secret {secret.random()}"]}
    cost = public.choice(["table", "damage", "exhaustion"])
    table.choose("cost", "apply", cost=cost, damage_type="fire")
    if table.offered("fates"):
        table.choose("fates", "apply")
    if table.offered("loose0"):
        table.choose("loose0", public.choice(["save_note", "settle"]), loss_note=f"Secret {secret.random()}")


def kept_in_the_world(table):
    """The recap, and whose sheets show that they are captives."""
    request = table.tabs[0].request(lambda: {"type": "ask_recap", "since": "2000-01-01T00:00:00Z"})
    table.settle()
    captives = [each["actor"] for each in table.foundry.journal if each["op"] == "add_captured"]
    return json.dumps([request.reply["entries"], captives])


@pytest.mark.parametrize(
    ("evening", "seed"),
    [
        *((each, seed) for each in (play, give_up) for seed in range(200 if FULL else 16)),
        *((play_with_mixed_sides, seed) for seed in range(60 if FULL else 6)),
        *((play_until_the_heroes_drop, seed) for seed in range(30 if FULL else 4)),
        *((leave_loose_ends, seed) for seed in range(60 if FULL else 8)),
    ],
)
def test_no_secret_changes_what_a_player_is_sent(tmp_path, evening, seed):
    def heard(secrets):
        public, secret = random.Random(seed), random.Random(f"{seed} {secrets}")
        (folder := tmp_path / secrets).mkdir()
        with Overheard(folder, gms=("gm",), foundry=Foundry(cast_of(public, secret))) as table:
            evening(table, public, secret)
            assert table.foundry.messages
            return [re.sub(r"[0-9a-f]{16}", "id", each) for each in (kept_in_the_world(table), *table.heard)]

    one, other = heard("one"), heard("other")
    assert one == other
    assert "Secret" not in "".join(one)
