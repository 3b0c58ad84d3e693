"""Every action, change of the tokens and fault, in any order. FOF_LONG=1 searches longer."""

import shutil
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from hypothesis import Phase, event, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from pydantic_core import to_jsonable_python

from fight_or_flight import read_encounter, resolve
from fight_or_flight.table.disclosure.retreat import disclose
from fight_or_flight.table.player_view.card import card
from fight_or_flight.table.procedures import procedure_of
from tests.faults import guards
from tests.faults.foundry import COMBAT, FULL, character, creature, new_actor
from tests.faults.game import Game
from tests.faults.plays import PLAYS, play
from tests.faults.tab import answer
from tests.faults.wires import TRANSPORTS

# A rule's choices depend on what is on screen, and drawing each would be slow, so it draws one seed.
SEED = st.integers(0, 2**32)
FLAG = [True, False]
SETTINGS = {
    "retreat": {
        "dc": [-5, 10, 30],
        "procedure": ["contest", "group_check"],
        "difficult_terrain": FLAG,
        "roller": ["ann", "bob", "nobody"],
    },
    "force": {
        "name": ["Wolves", "party", " ", "x" * 200],
        "using": [[], ["fly", "walk"]],
        "adjustment": [-12, 3, 12],
        "adjustment_label": ["luck"],
        "attempts": [0, 2],
        "criticals": [0, 1, 3],
    },
    "creature": {
        "size": ["tiny", "colossal"],
        "speed": [0, 7.5, 1_000_000],
        "moving": ["fly", "swim"],
        "level": [0, 5],
        "cr": [0.125, 30],
        "legendary_resistances": [3],
        "count": [0, 5, 2000],
        **dict.fromkeys(["counted", "legendary_actions", "inhibited", "impeded", "frightened"], FLAG),
        **dict.fromkeys(["colossal", "monstrous"], FLAG),
    },
}
ODD_VALUES = [None, None, "", "text", -1, 0.5, True, ["walk"]]
TOKEN_CHANGES = {
    "hp": [0, -3, 9],
    "statuses": [[], ["frightened"], ["stunned"], ["grappled"], ["unconscious"]],
    "speeds": [{}, {"walk": 5}, {"fly": 80}, {"walk": 30}],
    "defeated": FLAG,
    "size": ["tiny", "huge", "odd"],
    "units": ["m", "ft"],
    "disposition": ["neutral", "hostile", "friendly", "secret"],
}
WORLD_CHANGES = {
    "procedure": ["contest", "group_check"],
    "rules": [
        {"critical": critical, "group_threshold": threshold}
        for critical in ("margin", "natural_20", "either")
        for threshold in ("half", "more_than_half")
    ],
    "edition": [2014, 2024],
    "units": ["ft", "m"],
    "secrets": [
        {"odds": odds, "enemy_modifiers": shown, "dice": dice, "dc": odds}
        for odds in FLAG
        for shown in ("none", "total", "each")
        for dice in ("public", "gm", "blind")
    ],
}


class WatchedGame(Game):
    random = None
    checked = ()

    def inspect(self, message):
        if message in self.checked:  # the other tab's copy
            return
        self.checked = [*self.checked[-5:], message]
        guards.check(message)
        assert message.get("code") not in ("bad_message", "storage"), message
        for user, view in message.get("players", {}).items():
            assert all(user in prompt["audience"] for prompt in view["prompts"])

    def throw(self, prompt, roll):
        if not self.random:
            return super().throw(prompt, roll)
        faces = [self.random.randint(1, 20) for _ in range(roll.get("count", 1 + roll.get("advantage", 0)))]
        return {"faces": faces, "keep": "highest", "total": max(faces) + 3}


def fill_in(random, prompt):
    values = {}
    for field in prompt["fields"]:
        if field["kind"] == "select":
            values[field["name"]] = random.choice(field["options"])["value"]
        elif field["kind"] == "number":
            values[field["name"]] = random.randint(field["min"], min(field["max"], 20))
        else:
            values[field["name"]] = "SECRET note" if field["name"] == "loss_note" else "<b>{text}</b>"
        if random.random() < 0.03:
            values[field["name"]] = random.choice(ODD_VALUES)
    return values


class Table(RuleBasedStateMachine):
    game = None

    @initialize(seed=SEED, transport=st.sampled_from(list(TRANSPORTS)), name=st.sampled_from(list(PLAYS)))
    def sit_down(self, seed, transport, name):
        """Partway through a retreat, so that even a short run starts somewhere deep."""
        self.old_prompts, self.dice, self.outcomes = [], {}, {}
        self.folder = Path(tempfile.mkdtemp())
        game = self.game = WatchedGame(self.folder, transport)
        random = Random(f"{seed} {transport} {name}")
        play(game, PLAYS[name], random.randint(1, 12))
        game.random = random
        for each in (character("wren", "ann"), creature("ox", disposition="neutral")):
            game.foundry.add(each)
        game.foundry.settings = {name: random.choice(values) for name, values in WORLD_CHANGES.items()}
        game.settle()

    def _random(self, seed):
        self.game.random.seed(f"{seed} {self.game.random.random()}")
        return self.game.random

    def _go_on(self, random):
        """Usually to the end, but sometimes only a few steps, so that the next rule cuts in."""
        if random.random() < 0.75:
            self.game.settle()
        else:
            steps = iter(range(random.randint(0, 25)))
            self.game.run(until=lambda _: next(steps, None) is None)

    def _keys(self):
        guests = self.game.store.combat(COMBAT).guests
        return [*(token["key"] for token in self.game.foundry.tokens.values()), *guests]

    def _force(self, random):
        return random.choice([*self.game.store.combat(COMBAT).forces] * 5 + ["gone"])

    def _click(self, random, **action):
        tab = random.choice(self.game.tabs)
        if not (tab.view and tab.view["window"]) and random.random() < 0.7:
            tab.click({"do": "open"})
        tab.click(action)
        self._go_on(random)

    @rule(seed=SEED, times=st.integers(1, 12))
    def play_on(self, seed, times):
        random = self._random(seed)
        for _ in range(times):
            tab = random.choice(self.game.tabs)
            prompts = self.game.prompts(tab)
            self.old_prompts = [*self.old_prompts, *prompts][-40:]
            if random.random() < 0.1:
                prompts = self.old_prompts
            choices = [(prompt, choice) for prompt in prompts for choice in prompt["choices"]]
            if not choices or random.random() < 0.1:
                tab.click({"do": "open"})
            else:
                weights = [0.15 if choice["id"] in ("cancel", "undo") else 1 for _, choice in choices]
                [(prompt, choice)] = random.choices(choices, weights)
                tab.answer(prompt["id"], choice, fill_in(random, prompt))
            self._go_on(random)

    @rule(seed=SEED, user=st.sampled_from(["ann", "bob"]))
    def a_player_clicks(self, seed, user):
        random = self._random(seed)
        view = random.choice(self.game.tabs).players.get(user, {"prompts": []})
        choices = [(prompt, choice) for prompt in view["prompts"] for choice in prompt["choices"]]
        action = {"do": "call"}
        if choices:
            prompt, choice = random.choice(choices)
            action = answer(self.game, {}, prompt["id"], choice, fill_in(random, prompt))
        self.game.relay(user, action)
        self._go_on(random)

    @rule(seed=SEED, user=st.sampled_from(["ann", "bob", "eve"]))
    def a_player_tries_all_that_is_not_theirs(self, seed, user):
        random = self._random(seed)
        game = self.game
        game.settle()
        before = game.state()
        own = game.writer.players.get(user, {"prompts": []})["prompts"] if game.foundry.combat else []
        own = {(prompt["id"], choice["id"]) for prompt in own for choice in prompt["choices"]}
        owned = [each["name"] for each in game.foundry.tokens.values() if user in each.get("owners", ())]
        assert all(
            prompt["title"] in owned
            for prompt in game.writer.players.get(user, {"prompts": []})["prompts"]
            if any(what in prompt["id"] for what in (":partToken", ":runner", ":check"))
        )
        actions = [{"do": "open"}, {"do": "take_part", "creature": "Token.mira", "choice": "stay"}] + [
            answer(game, {}, prompt["id"], choice, fill_in(random, prompt))
            for prompt in game.prompts(game.writer)
            for choice in prompt["choices"]
            if (prompt["id"], choice["id"]) not in own
        ]
        tries = [game.writer.relay(user, game.new_id(), action) for action in actions]
        game.settle()
        assert {each.code for each in tries} <= {"forbidden", "already"}
        assert game.state() == before

    @rule(seed=SEED, on=st.sampled_from(list(SETTINGS)))
    def override(self, seed, on):
        random = self._random(seed)
        force, key = self._force(random), random.choice(self._keys())
        pointing = {
            "retreat": {"fleeing": [force], "giver": [key]},
            "force": {"opposes": FLAG},
            "creature": {"carrier": ["", *self._keys()]},
        }
        field, values = random.choice([*SETTINGS[on].items(), *pointing[on].items()])
        target = key if on == "creature" else f"{force}>{self._force(random)}"
        value = random.choice(ODD_VALUES if random.random() < 0.2 else values)
        self._click(random, do="set", on=on, target=target, field=field, value=value)

    @rule(seed=SEED)
    def arrange(self, seed):
        random = self._random(seed)
        force, keys = self._force(random), random.sample(self._keys(), random.choice([0, 1, 1, 1, 2]))
        guest = random.choice([creature("wolf", cr=0.25), character("squire", "ann")])
        actions = [
            *({"do": "move", "creatures": keys, "to": to} for to in (force, "aside", "new", "rout", "rout")),
            {"do": "merge", "force": force, "into": self._force(random)},
            {"do": "join", "force": force, "creature": guest, "count": random.randint(1, 3)},
            {"do": "leave"},
        ]
        self._click(random, **random.choice(actions))

    @rule(seed=SEED, choice=st.sampled_from(["stay", "run", "contribute", "withdraw"]))
    def take_part(self, seed, choice):
        random = self._random(seed)
        self._click(random, do="take_part", creature=random.choice(self._keys()), choice=choice)

    @rule(seed=SEED)
    def foundry_changes(self, seed):
        random = self._random(seed)
        foundry, roll = self.game.foundry, random.random()
        token = random.choice(list(foundry.tokens.values()))
        if not foundry.combat:
            foundry.combat = {"round": 0, "combatant": None}
        elif roll < 0.3:
            for _ in range(random.randint(1, 8)):
                foundry.next_turn()
        elif roll < 0.6:
            field, values = random.choice(list(TOKEN_CHANGES.items()))
            token[field] = random.choice(values)
        elif roll < 0.7:
            (foundry.remove if token["combatant"] in foundry.order else foundry.restore)([token["combatant"]])
        elif roll < 0.77:  # polymorph
            token["actor"] = f"Actor.{self.game.new_id()}"
            foundry.actors[token["actor"]] = new_actor()
        elif roll < 0.84:
            foundry.actors[token["actor"]]["pools"]["spell1"]["left"] = random.choice([0, FULL])
        elif roll < 0.9:
            foundry.players[random.choice(["ann", "bob"])]["online"] = random.choice(FLAG)
        elif roll < 0.97:
            name, values = random.choice(list(WORLD_CHANGES.items()))
            foundry.settings[name] = random.choice(values)
        else:
            foundry.combat = None
        self._go_on(random)

    @rule(seed=SEED, fault=st.sampled_from(["cut", "silence", "twice", "reload", "stall", "kill"]))
    def a_fault(self, seed, fault):
        random = self._random(seed)
        game, tab = self.game, random.choice(self.game.tabs)
        # Time must not pass between a check and its write: that is the one exception.
        game.run(until=lambda _: not any(each.work and each.work[0] == "write" for each in game.tabs))
        if fault == "kill":
            game.kill()
        elif fault == "reload":
            game.reload(tab)
        elif fault == "stall":
            game.stall(tab, random.choice([25, 70]))
        elif fault == "twice" and (step := next(game.steps(), None)):
            step.take(times=2)
        elif fault == "cut" and tab.wire:
            tab.wire.cut()
        elif tab.wire:
            tab.wire.dead = True
        self._go_on(random)

    @invariant()
    def nothing_is_written_twice(self):
        made = Counter(
            (each["op"], each.get("receipt"), each.get("id"), each.get("revision"), each.get("actor"))
            for each in self.game.foundry.journal
            if each["op"] in ("spend", "refund", "add_dead", "put_card")
        )
        assert max(made.values(), default=1) == 1
        assert not any("note.raced" in tab.notices for tab in self.game.tabs)

    @invariant()
    def what_is_held_is_what_is_stored(self):
        session, store = self.game.hub.sessions.get(self.game.world), self.game.store
        for combat, retreats in session.tables._held.values() if session else ():
            assert store.combat(combat.id) == combat
            assert combat.live <= retreats.keys() and len(retreats) <= 4
            for id_, held in retreats.items():
                assert store.retreat(id_).model_dump_json() == held.model_dump_json()

    @invariant()
    def the_first_dice_stand(self):
        for retreat in self.game.store.log():
            runners = getattr(retreat.procedure, "runners", [])
            dice = getattr(retreat.procedure, "dice", {}) | {
                each.key: each.check.faces for each in runners if each.check
            }
            assert all(dice[die] == first for die, first in self.dice.get(retreat.id, {}).items())
            self.dice[retreat.id] = dice
            # Only the GM's correction of a total, which counts as an answer, may change a result.
            answers = sum(each.answers for each in runners if each.check)
            result = retreat.outcome, [each.check and each.check.total for each in runners]
            if retreat.outcome:
                assert self.outcomes.setdefault((retreat.id, answers), result) == result

    def teardown(self):
        if self.game:
            try:
                self.game.settle()
                self._check_the_end()
            finally:
                self.game.database.close()
                shutil.rmtree(self.folder)

    def _check_the_end(self):
        foundry, retreats = self.game.foundry, self.game.store.log()
        cards = [message["retreat"] for message in foundry.messages.values() if message["retreat"]]
        assert sorted(cards) == sorted(retreat.id for retreat in retreats)
        effects = [each for actor in foundry.actors.values() for each in actor["effects"].values()]
        if all(retreat.stage == "done" for retreat in retreats):
            assert {effect["status"].split()[0] for effect in effects} <= {"dead", "injured", "captured"}
        marks = [retreat.aftermath.captive_marks for retreat in retreats if not retreat.void]
        captured = [effect["receipt"] for effect in effects if effect["status"] == "captured"]
        assert sorted(captured) == sorted(receipt for each in marks for receipt in each.values())
        for retreat in retreats:
            event(f"{retreat.procedure.kind}: {retreat.outcome}{', void' * retreat.void}")
            table = self.game.hub.sessions[self.game.world].tables.get(retreat.combat)
            assert foundry.messages[retreat.id]["card"] == to_jsonable_python(card(disclose(table, retreat)))
            if retreat.outcome and (encounter := procedure_of(retreat).replay(retreat)):
                result = resolve(read_encounter(encounter.model_dump_json()))
                assert (result.outcome, result.stayers) == (retreat.outcome, retreat.aftermath.stayers)
            for write in retreat.writes.values():
                assert write.status
                if retreat.void and write.command.op in ("add_dead", "add_injury"):
                    assert all(effect["receipt"] != write.command.receipt for effect in effects)
                if retreat.void and write.command.op == "spend" and write.status != "stale":
                    assert write.reversed


# Shrinking gets nowhere, since dropping one step changes the seed of every later one.
Table.TestCase.settings = settings(
    max_examples=settings().max_examples // 5, stateful_step_count=40, phases=[Phase.generate]
)
TestTable = Table.TestCase
