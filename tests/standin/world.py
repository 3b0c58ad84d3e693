"""Builds the stored data that a stand-in starts from."""

import json
from copy import deepcopy

from .server.schema import COLLECTIONS, random_id

GM, SECOND_GM, ASSISTANT = "Gamemaster", "Second GM", "Assistant"
PLAYER_ONE, PLAYER_TWO, SERVICE = "Player One", "Player Two", "Service"
#: A world has no Trusted player until `add_user(TRUSTED, TRUSTED_ROLE)`.
TRUSTED, TRUSTED_ROLE = "Trusted Player", 2
_ROLES = {GM: 4, SECOND_GM: 4, ASSISTANT: 3, PLAYER_ONE: 1, PLAYER_TWO: 1, SERVICE: 1}


class World:
    """Six users and an empty scene. Each `add_*` returns the source dict, which may still be edited."""

    def __init__(self, world_id: str = "standin", title: str = "The Stand-in"):
        self.id = world_id
        self.title = title
        self.documents: dict[str, list] = {name: [] for name in COLLECTIONS.values()}
        self.bestiary: list[dict] = []
        self.passwords: dict[str, str] = {}
        self.client_settings: dict[str, dict] = {}
        for name, role in _ROLES.items():
            self.add_user(name, role)
        self.scene = self._add("scenes", {"name": "Crypt", "active": True, "tokens": [], "regions": []})

    def _add(self, collection: str, document: dict) -> dict:
        document["_id"] = document.get("_id") or random_id()
        self.documents[collection].append(document)
        return document

    def add_user(self, name: str, role: int = 1) -> dict:
        self.passwords[name] = f"{name.lower().replace(' ', '-')}-password"
        return self._add("users", {"_id": f"user{len(self.passwords):012}", "name": name, "role": role})

    def user_id(self, name: str) -> str:
        return {user["name"]: user["_id"] for user in self.documents["users"]}[name]

    def set_setting(self, key: str, value) -> None:
        """Preset a world setting, such as `dnd5e.rulesVersion`."""
        self.documents["settings"] = [s for s in self.documents["settings"] if s["key"] != key]
        self._add("settings", {"key": key, "value": json.dumps(value)})

    def set_client_setting(self, user: str, key: str, value) -> None:
        """Preset a client setting, written to localStorage when that user first opens the page."""
        self.client_settings.setdefault(user, {})[key] = value

    def add_actor(self, source: dict, *, owner: str | None = None) -> dict:
        ownership = {"default": 0} | ({self.user_id(owner): 3} if owner else {})
        return self._add("actors", deepcopy(source) | {"_id": None, "ownership": ownership})

    def add_to_bestiary(self, source: dict) -> str:
        """Put an actor in the world's compendium of actors. Returns its UUID."""
        self.bestiary.append(deepcopy(source) | {"_id": random_id()})
        return f"Compendium.world.bestiary.Actor.{self.bestiary[-1]['_id']}"

    def add_token(self, actor: dict | None, *, owner: str | None = None, **fields) -> dict:
        """Place an actor, adding it to the world first if need be. `fields` are the token's own."""
        token = {"_id": random_id(), "name": "Token", "x": 100 * len(self.scene["tokens"]), "y": 0}
        if actor:
            if not any(actor is known for known in self.documents["actors"]):
                actor = self.add_actor(actor, owner=owner)
            prototype, character = actor.get("prototypeToken", {}), actor["type"] == "character"
            token |= {
                "name": actor["name"],
                "actorId": actor["_id"],
                "actorLink": character,
                "disposition": 1 if character else -1,
            }
            token |= {
                k: prototype[k]
                for k in ("actorLink", "disposition", "displayName", "width", "height")
                if k in prototype
            }
        token |= fields
        self.scene["tokens"].append(token)
        return token

    def token(self, name: str) -> dict:
        return {token["name"]: token for token in self.scene["tokens"]}[name]

    def actor(self, name: str) -> dict:
        return {actor["name"]: actor for actor in self.documents["actors"]}[name]

    def add_region(self, name: str, behavior: str = "dnd5e.difficultTerrain", **system) -> dict:
        """A strip of the map below the tokens, with one behavior."""
        shape = {
            "type": "rectangle",
            "x": 0,
            "y": 1000 * (len(self.scene["regions"]) + 1),
            "width": 100_000,
            "height": 500,
        }
        region = {
            "_id": random_id(),
            "name": name,
            "shapes": [shape],
            "behaviors": [{"type": behavior, "system": system}],
        }
        self.scene["regions"].append(region)
        return region

    def add_table(self, name: str, *results: str, replacement: bool = True) -> dict:
        """A roll table with one face of its die for each result."""
        rows = [{"description": each, "range": [face, face]} for face, each in enumerate(results, 1)]
        fields = {"formula": f"1d{len(rows)}", "replacement": replacement, "results": rows}
        return self._add("tables", {"name": name, **fields})

    def add_combat(self, members: list[dict] | None = None, *, started: bool = True) -> dict:
        """Tokens, or actors with no token, in initiative order. By default, every token placed."""
        members = self.scene["tokens"] if members is None else members
        combatants = []
        for index, member in enumerate(members):
            if "system" in member:
                link = {"actorId": member["_id"]}
            else:
                link = {
                    "actorId": member.get("actorId"),
                    "tokenId": member["_id"],
                    "sceneId": self.scene["_id"],
                    "hidden": member.get("hidden", False),
                }
            combatants.append({"_id": random_id(), "initiative": max(20, len(members)) - index} | link)
        clock = {"round": 1, "turn": 0} if started else {}
        return self._add(
            "combats", {"scene": self.scene["_id"], "active": True, "combatants": combatants} | clock
        )
