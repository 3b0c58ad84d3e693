"""Who may write what (foundry-vtt-types common/documents/<name>, `metadata.permissions`).

The types name the private checks without showing them; those are read as narrowly as is plausible.
"""

ASSISTANT, GAMEMASTER, OWNER = 3, 4, 3
#: common/constants, USER_PERMISSIONS: the lowest role that has each by default.
_LOWEST_ROLES = {"FILES_BROWSE": 2, "FILES_UPLOAD": ASSISTANT}


def may(user: dict, permission: str) -> bool:
    return user["permissions"].get(permission, user["role"] >= _LOWEST_ROLES[permission])


def owns(user: dict, document: dict | None) -> bool:
    ownership = (document or {}).get("ownership", {})
    return ownership.get(user["_id"], ownership.get("default", 0)) >= OWNER


def allowed(database, user: dict, action: str, kind: str, document: dict, place, changed: set[str]) -> bool:
    if kind == "User" and "role" in changed:
        return user["role"] == GAMEMASTER
    if user["role"] >= ASSISTANT:
        return True
    match kind:
        case "ChatMessage" | "Macro":
            return document["author"] == user["_id"] and "author" not in changed
        case "Setting":
            return document["user"] == user["_id"]
        case "User":
            return action == "update" and document["_id"] == user["_id"] and "permissions" not in changed
        case "Actor":
            return action == "update" and owns(user, document) and "ownership" not in changed
        case "Item" | "ActiveEffect" | "ActorDelta":
            return owns(user, place.actor)
        case "Token":
            return action == "update" and owns(user, database.actor(document["actorId"]))
        case "Combatant":
            minor = changed <= {"initiative", "flags", "defeated", "system"}
            return action != "delete" and minor and owns(user, database.actor(document["actorId"]))
        case "Combat" if action == "update" and database.switches.players_end_turns:
            turns = sorted(document["combatants"], key=_turn_order)
            current = turns[document["turn"] or 0 :][:1]
            return changed <= {"round", "turn"} and any(
                owns(user, database.actor(c["actorId"])) for c in current
            )
    return False


def _turn_order(combatant: dict):
    return combatant["initiative"] is None, -(combatant["initiative"] or 0), combatant["_id"]
