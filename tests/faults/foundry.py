"""Foundry's documents, and the module's commands on them (`foundry-module/scripts/foundry/write/`)."""

from copy import deepcopy

COMBAT = "fight"
SKILLS = {"ath": {"ability": "str", "check": 3}, "acr": {"ability": "dex", "check": 2}}
CHECKS = {"abilities": {each: {"check": 1, "with_skill": 1} for each in ("str", "dex")}, "skills": SKILLS}
GONE = {"status": "gone"}


def creature(id_, **facts):
    usual = {"name": id_.title(), "hp": 20, "max_hp": 20, "speeds": {"walk": 30}, "disposition": "hostile"}
    return {"key": f"Token.{id_}", "combatant": id_, "actor": f"Actor.{id_}", **usual, **facts}


def character(id_, owner, **facts):
    return creature(
        id_, **{"owners": [owner], "level": 3, "disposition": "friendly", "checks": CHECKS, **facts}
    )


def usual_cast():
    """What players must never learn has SECRET in it, or is one of the numbers 7919, 7927 and 7933."""
    return [
        character("mira", "ann"),
        character("tor", "bob"),
        character("pip", "bob", hp=0),
        creature("ghoul", cr=1, hp=7919, max_hp=7927, legendary_resistances=0),
        creature("lurker", name="SECRET lurker", cr=1, hidden=True),
        creature("stranger", name="SECRET stranger", cr=0.5, name_hidden=True, max_hp=7933, hp=7933),
    ]


class Foundry:
    def __init__(self, cast=None):
        self.tokens = {each["combatant"]: each for each in cast or usual_cast()}
        self.order = list(self.tokens)
        self.combat = {"round": 1, "combatant": self.order[0]}
        self.actors = {each["actor"]: new_actor() for each in self.tokens.values()}
        self.messages = {}
        self.players = {user: {"name": user.title(), "online": True} for user in ("ann", "bob")}
        self.settings = {}
        self.nearby = []
        self.ground = {}
        self.drawn = set()  # roll tables' results
        self.kits = {}  # features by actor. If there are any, the tabs report resources unasked.
        self.concentration = {}  # by actor
        self.in_play = {}  # the features that dnd5e has used, by receipt
        self.journal = []  # every write that was made, in order

    def add(self, token):
        self.tokens[token["combatant"]], self.actors[token["actor"]] = token, new_actor()
        self.order.append(token["combatant"])

    def world(self):
        return {"combats": [COMBAT] if self.combat else [], "players": self.players, **self.settings}

    def snapshot(self):
        if not self.combat:
            return None
        on_turn = self.combat["combatant"]
        return {
            "combat": COMBAT,
            "round": self.combat["round"],
            "turn": self.order.index(on_turn) if on_turn else None,
            "order": self.order,
            "creatures": [self._facts(self.tokens[id_]) for id_ in self.order],
            "nearby": self.nearby,
            "scene": "The crypt",
            "ground": self.ground,
        }

    def stock(self):
        found = self._read_resources(list(self.actors))["resources"]
        return {
            "combat": COMBAT,
            "kits": list(found.values()),
            "actors": {id_: n for n, id_ in enumerate(found)},
        }

    def _facts(self, token):
        actor = self.actors[token["actor"]]
        statuses = [*token.get("statuses", []), *(each["status"] for each in actor["effects"].values())]
        defended = {"defended": "fight-or-flight-defence" in statuses} if token.get("level") else {}
        return {**token, **actor["tags"], "statuses": statuses, **defended}

    def documents(self):
        """What a user could see had changed, the cards aside."""
        actors = {
            uuid: (
                actor["pools"],
                sorted(each["status"] for each in actor["effects"].values()),
                actor["tags"],
            )
            for uuid, actor in self.actors.items()
        }
        return deepcopy({"actors": actors, "order": self.order, "combat": self.combat})

    def next_turn(self):
        on_turn = self.combat["combatant"]
        turn = self.order.index(on_turn) + 1 if on_turn else 0
        self.combat["round"] += turn >= len(self.order)
        self.combat["combatant"] = self.order[turn % len(self.order)] if self.order else None

    def remove(self, ids):
        later = self.order[self.order.index(self.combat["combatant"]) :] if self.combat["combatant"] else []
        self.order = [each for each in self.order if each not in ids]
        self.combat["combatant"] = next((each for each in later + self.order if each not in ids), None)

    def restore(self, ids):
        self.order = [each for each in self.tokens if each in self.order or each in ids]

    def check(self, command):
        """The outcome, or else the write that is to follow: a function that gives the outcome."""
        if "combat" in command and not self.combat:
            return {"status": "already"} if command["op"] == "end_combat" else GONE
        found = getattr(self, f"_{command['op']}")(**{k: v for k, v in command.items() if k != "op"})
        if not callable(found):
            return found

        def write():
            if "combat" in command and not self.combat:
                return {"status": "refused", "detail": "The combat does not exist."}
            outcome = {"status": "applied", **(found() or {})}
            if outcome["status"] == "applied":
                self.journal.append(command)
            return outcome

        return write

    def _where(self, status="applied"):
        return {"status": status, "position": dict(self.combat)}

    def _put_card(self, id, retreat, revision, create, card):
        message = self.messages.get(id)
        if message and message["revision"] >= revision:
            return {"status": "already"}
        if not message and not create:
            return GONE

        def write():
            if bool(message) != (id in self.messages):
                return {"status": "refused", "detail": "The id is taken, or the message is gone."}
            self.messages[id] = {"retreat": retreat, "revision": revision, "card": card}
            return None

        return write

    def _read_resources(self, actors):
        features = [{"id": "fog", "name": "Fog Cloud", "spell_level": 1, "needs_slot": True}]
        found = {
            uuid: {"pools": deepcopy(self.actors[uuid]["pools"]), "features": self.kits.get(uuid, features)}
            for uuid in actors
            if uuid in self.actors
        }
        return {"status": "applied", "resources": found}

    def _read_vitals(self, actors, damage, damage_type):
        def vitals(actor):
            held = {
                id_: {"pool": id_, "amount": pool["left"]}
                for id_, pool in actor["pools"].items()
                if pool["left"]
            }
            return {"damage": damage // 2 if damage_type in actor.get("resists", ()) else damage, **held}

        found = {uuid: vitals(self.actors[uuid]) for uuid in actors if uuid in self.actors}
        return {"status": "applied", "vitals": found}

    def _mark_drawn(self, results, drawn):
        wanted = self.drawn | set(results) if drawn else self.drawn - set(results)
        return {"status": "already"} if wanted == self.drawn else lambda: setattr(self, "drawn", wanted)

    def _update(self, actor, pool, left, receipt, mark):
        def write():
            self.actors[actor]["pools"][pool]["left"] = left
            self.actors[actor]["receipts"][receipt] = mark
            return {"left": left}

        return write

    def _spend(self, actor, pool, amount, receipt):
        left = self.actors[actor]["pools"][pool]["left"]
        if receipt in self.actors[actor]["receipts"]:
            return {"status": "already", "left": left}
        if left < amount:
            return {"status": "stale", "left": left}
        return self._update(actor, pool, left - amount, receipt, "spent")

    def _refund(self, actor, pool, amount, receipt, left):
        now, mark = self.actors[actor]["pools"][pool]["left"], self.actors[actor]["receipts"].get(receipt)
        if mark == "refunded":
            return {"status": "already", "left": now}
        if mark and left not in (None, now):
            return {"status": "stale", "left": now}
        write = self._update(actor, pool, min(FULL, now + amount) if mark else now, receipt, "refunded")
        return lambda: write() | {"short": max(0, now + amount - FULL) if mark else 0}

    def _read_concentration(self, actor):
        return {"status": "applied", "concentration": self.concentration.get(actor)}

    def _end_concentration(self, actor, concentration):
        if self.concentration.get(actor, {}).get("id") != concentration["id"]:
            return {"status": "already"}
        return lambda: self.concentration.pop(actor, None) and None

    def _resume_concentration(self, actor, concentration):
        if held := self.concentration.get(actor):
            return {"status": "already" if held["id"] == concentration["id"] else "stale"}
        return lambda: self.concentration.update({actor: concentration})

    def _use_feature(self, actor, feature, level, secret, receipt):
        if receipt in self.actors[actor]["receipts"]:
            return {"status": "already"}

        def write():
            self.actors[actor]["receipts"][receipt] = "used"
            self.in_play[receipt] = (feature, level, secret)

        return write

    def _withdraw_feature(self, receipt):
        return (
            (lambda: self.in_play.pop(receipt, None) and None)
            if receipt in self.in_play
            else {"status": "already"}
        )

    def _add_effect(self, actor, id_, status, receipt):
        def write():
            if id_ in self.actors[actor]["effects"]:
                return {"status": "refused", "detail": "The id is taken."}
            self.actors[actor]["effects"][id_] = {"status": status, "receipt": receipt}
            return None

        return write

    def _add_dead(self, actor, receipt):
        if dead := self.actors[actor]["effects"].get("dead"):
            return {"status": "already" if dead["receipt"] == receipt else "stale"}
        return self._add_effect(actor, "dead", "dead", receipt)

    def _add_defence(self, actor, id, receipt):
        if id in self.actors[actor]["effects"]:
            return {"status": "already"}
        return self._add_effect(actor, id, "fight-or-flight-defence", receipt)

    def _add_captured(self, actor, id, receipt):
        if id in self.actors[actor]["effects"]:
            return {"status": "already"}
        return self._add_effect(actor, id, "captured", receipt)

    def _add_injury(self, actor, injury, id, receipt):
        if id in self.actors[actor]["effects"]:
            return {"status": "already"}
        return self._add_effect(actor, id, f"injured {injury}", receipt)

    def _hide_tokens(self, tokens, hidden):
        def write():
            for token in self.tokens.values():
                if token["key"] in tokens:
                    token["hidden"] = hidden

        return write

    def _read_combat(self, combat):
        return {"status": "applied", "combatants": [self.combat | {"order": list(self.order)}]}

    def _restore_combat(self, source):
        def write():
            self.combat = dict(source)
            self.order = list(self.combat.pop("order"))

        return {"status": "already"} if self.combat else write

    def _clear_effects(self, receipt):
        held = [
            (actor["effects"], id_)
            for actor in self.actors.values()
            for id_, effect in actor["effects"].items()
            if effect["receipt"] == receipt
        ]

        def write():
            for effects, id_ in held:
                effects.pop(id_, None)

        return write if held else {"status": "already"}

    def _tag_actor(self, actor, tag, value):
        if actor not in self.actors:
            return GONE
        tags = self.actors[actor]["tags"]
        return {"status": "already"} if tags.get(tag, False) == value else lambda: tags.update({tag: value})

    def _tag_scene(self, combat, tag, value):
        return (
            {"status": "already"}
            if self.ground.get(tag) == value
            else lambda: self.ground.update({tag: value})
        )

    def _token_of(self, actor):
        return next(each for each in self.tokens.values() if each["actor"] == actor)

    def _mend(self, actor, revives, ends, receipt):
        token, receipts = self._token_of(actor), self.actors[actor]["receipts"]

        def write():
            receipts[receipt] = {"hp": token["hp"], "statuses": token.get("statuses", [])}
            token["statuses"] = [each for each in token.get("statuses", []) if each not in ends]
            token["hp"] = max(1, token["hp"]) if revives else token["hp"]

        return {"status": "already"} if receipt in receipts else write

    def _unmend(self, actor, receipt):
        token, receipts = self._token_of(actor), self.actors[actor]["receipts"]
        before = receipts[receipt]
        if before == "refunded":
            return {"status": "already"}
        if before["hp"] == 0 and token["hp"] != 1:
            return {"status": "stale"}
        return lambda: token.update(before) or receipts.update({receipt: "refunded"})

    def _end_turn(self, combat, expected):
        if self.combat != expected:
            return self._where("already")

        def write():
            if self.combat != expected:
                return self._where("already")
            self.next_turn()
            return self._where()

        return write

    def _set_turn(self, combat, expected, to):
        if self.combat == to:
            return self._where("already")
        if self.combat != expected:
            return self._where("stale")
        if to["combatant"] not in (None, *self.order):
            return self._where("gone")

        def write():
            if to["combatant"] in (None, *self.order):
                self.combat.update(to)
            return self._where()

        return write

    def _read_combatants(self, combat, ids):
        return self._where() | {"combatants": [{"_id": each} for each in ids if each in self.order]}

    def _remove_combatants(self, combat, ids):
        if set(ids).isdisjoint(self.order):
            return self._where("already")
        return lambda: self.remove(ids) or self._where()

    def _restore_combatants(self, combat, combatants):
        wanted = [each["_id"] for each in combatants if each["_id"] not in self.order]
        return (lambda: self.restore(wanted) or self._where()) if wanted else self._where("already")

    def _end_combat(self, combat):
        return lambda: setattr(self, "combat", None)


FULL = 4


def new_actor():
    pools = {
        "spell1": {"kind": "slot", "left": FULL, "level": 1},
        "d8": {"kind": "hit_dice", "left": FULL, "level": 8},
        **{id_: {"kind": "uses", "left": FULL} for id_ in ("temporary_hp", "hp", "stamina")},
    }
    return {"pools": pools, "receipts": {}, "effects": {}, "tags": {}}
