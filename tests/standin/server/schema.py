"""Stored fields and their defaults. The page is handed the same table.

Source: foundry-vtt-types common/documents/<name>.
"""

import re
import secrets
import string
from copy import deepcopy

from . import dnd5e, migrate

COLLECTIONS = {
    "Actor": "actors",
    "ChatMessage": "messages",
    "Combat": "combats",
    "JournalEntry": "journal",
    "Macro": "macros",
    "RollTable": "tables",
    "Scene": "scenes",
    "Setting": "settings",
    "User": "users",
}
EMBEDDED = {
    "Actor": {"Item": "items", "ActiveEffect": "effects"},
    "Item": {"ActiveEffect": "effects"},
    "Scene": {"Token": "tokens", "Region": "regions"},
    "RollTable": {"TableResult": "results"},
    "JournalEntry": {"JournalEntryPage": "pages"},
    "Region": {"RegionBehavior": "behaviors"},
    "Combat": {"Combatant": "combatants", "CombatantGroup": "groups"},
}

_TYPED = {"type": "base", "system": {}, "flags": {}, "_stats": {}}
_FILED = {"name": "", "folder": None, "sort": 0, "ownership": {"default": 0}, "flags": {}, "_stats": {}}
_DURATION = dict.fromkeys(["startTime", "seconds", "combat", "rounds", "turns", "startRound", "startTurn"])
_FIELDS = {
    "Actor": {**_TYPED, **_FILED, "img": "icons/svg/mystery-man.svg", "prototypeToken": {}},
    "Item": {**_TYPED, **_FILED, "img": "icons/svg/item-bag.svg"},
    "ActiveEffect": {
        **_TYPED,
        "name": "",
        "img": None,
        "changes": [],
        "disabled": False,
        "duration": _DURATION,
        "description": "",
        "origin": None,
        "tint": "#ffffff",
        "transfer": True,
        "statuses": [],
        "sort": 0,
    },
    "Scene": {**_FILED, "active": False, "grid": {"size": 100, "distance": 5, "units": "ft"}},
    "Token": {
        "name": "",
        "actorId": None,
        "actorLink": False,
        "x": 0,
        "y": 0,
        "elevation": 0,
        "width": 1,
        "height": 1,
        "delta": {"system": {}, "items": [], "effects": [], "flags": {}},
        "texture": {"src": "icons/svg/mystery-man.svg"},
        "hidden": False,
        "disposition": -1,
        "displayName": 0,
        "movementAction": None,
        "_regions": [],
        "sort": 0,
        "flags": {},
    },
    "Region": {"name": "", "shapes": [], "elevation": {"bottom": None, "top": None}, "flags": {}},
    "RegionBehavior": {**_TYPED, "name": "", "disabled": False},
    "Combat": {**_TYPED, "scene": None, "active": False, "round": 0, "turn": None, "sort": 0},
    "Combatant": {
        **_TYPED,
        **dict.fromkeys(["actorId", "tokenId", "sceneId", "img", "initiative", "group"]),
        "name": "",
        "hidden": False,
        "defeated": False,
    },
    "CombatantGroup": {**_TYPED, "name": "", "img": None, "initiative": None, "ownership": {"default": 0}},
    "ChatMessage": {
        **_TYPED,
        "style": 0,
        "author": None,
        "timestamp": 0,
        "flavor": "",
        "content": "",
        "speaker": dict.fromkeys(["scene", "actor", "token"]),
        "whisper": [],
        "blind": False,
        "rolls": [],
        "sound": None,
        "emote": False,
    },
    "Macro": {
        **_FILED,
        "type": "chat",
        "author": None,
        "img": "icons/svg/dice-target.svg",
        "scope": "global",
        "command": "",
    },
    "User": {
        "name": "",
        "role": 1,
        "avatar": None,
        "character": None,
        "color": "#888888",
        "hotbar": {},
        "permissions": {},
        "flags": {},
        "_stats": {},
    },
    "JournalEntry": {**_FILED, "categories": []},
    "JournalEntryPage": {
        **_TYPED,
        "name": "",
        "type": "text",
        "title": {"show": True, "level": 1},
        "text": {"format": 1},
        "sort": 0,
        "ownership": {"default": -1},
    },
    "RollTable": {**_FILED, "description": "", "formula": "", "replacement": True, "displayRoll": True},
    "TableResult": {
        "type": "text",
        "name": "",
        "description": "",
        "documentUuid": None,
        "weight": 1,
        "range": [],
        "drawn": False,
        "flags": {},
    },
    "Setting": {"key": "", "value": None, "user": None, "_stats": {}},
}
_NAMED = {
    "Actor",
    "Item",
    "ActiveEffect",
    "Scene",
    "Macro",
    "User",
    "JournalEntry",
    "JournalEntryPage",
    "RollTable",
}


class Refused(Exception):
    """The server turns a request down; the message goes back to the client."""


def random_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(16))


def fields(generation: int) -> dict[str, dict]:
    table = deepcopy(_FIELDS)
    if generation >= 14:
        # crucible module/canvas/movement.mjs
        table["Token"] |= {"depth": 1, "level": None}
        del table["ActiveEffect"]["changes"]
        table["ActiveEffect"] |= {
            "system": {"changes": []},
            "start": None,
            "showIcon": 1,
            "duration": {"value": None, "units": "seconds", "expiry": None, "expired": False},
        }
    return table


class Schema:
    def __init__(self, generation: int, system_version: str):
        self.generation = generation
        self.system = tuple(map(int, system_version.split(".")[:2]))
        self.fields = fields(generation)

    def keys(self, kind: str) -> set[str]:
        return {"_id", *self.fields[kind], *EMBEDDED.get(kind, {}).values()}

    def clean(self, kind: str, data: dict, *, legacy_changes: bool = True) -> dict:
        """A stored document: defaults filled in, unknown fields dropped, old shapes migrated."""
        data = dict(data)
        if kind == "ActiveEffect":
            migrate.effect(data, self.generation, legacy_changes=legacy_changes)
        document = {"_id": data.get("_id") or random_id()}
        if not re.fullmatch(r"[A-Za-z0-9]{16}", str(document["_id"])):
            raise Refused(f"{kind} validation errors: _id must be 16 letters and digits")
        if kind in _NAMED and not data.get("name"):
            raise Refused(f"{kind} validation errors: name may not be blank")
        for key, default in self.fields[kind].items():
            value = data.get(key, default)
            document[key] = deepcopy(default | (value or {}) if isinstance(default, dict) else value)
        for child, field in EMBEDDED.get(kind, {}).items():
            document[field] = [self.clean(child, entry) for entry in data.get(field, [])]
        if kind == "Actor":
            dnd5e.actor(document, self.system)
        elif kind == "Item":
            dnd5e.item(document, self.system)
        elif kind == "Token":
            delta = document["delta"]
            for child, field in EMBEDDED["Actor"].items():
                delta[field] = [e if e.get("_tombstone") else self.clean(child, e) for e in delta[field]]
        return document
